#include "mind/meetings/wording.h"

#include "base/clock.h"
#include "base/text.h"

#include <glib/gi18n.h>

typedef struct {
    const char *name, *words;
} Phrase;

/* The last row is for whatever else an import may bring. */
static const char *
look_up(const Phrase *phrases, const char *name)
{
    while (phrases->name && !g_str_equal(phrases->name, name))
        phrases++;
    return _(phrases->words);
}

char *
meeting_word_time(gint64 ms)
{
    long long seconds = MAX(ms, 0) / 1000;

    return g_strdup_printf("%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

const char *
meeting_word_end(const json_t *meeting)
{
    static const Phrase ends[] = {
        { "", N_("being recorded") },
        { "user", N_("ended by you") },
        { "brain", N_("ended by stop_meeting") },
        { "focus", N_("ended by a call or another app") },
        { "shutdown", N_("ended as Hob shut down") },
        { NULL, N_("cut off by a crash") },
    };

    return look_up(ends, json_get_text(meeting, "stopped_by"));
}

/* NULL if nothing is missing from it. */
static const char *
word_gap(const json_t *meeting, const json_t *stretch)
{
    static const Phrase gaps[] = {
        { "no_microphone", N_("the microphone was gone") },
        { "no_speakers", N_("the speakers could not be recorded") },
        { "no_sound", N_("no sound came; the computer may have slept") },
        { NULL, N_("recognition did not finish, so words may be missing") },
    };
    const char *kind = json_get_text(stretch, "kind");

    if (g_str_equal(kind, "settled") ||
        (g_str_equal(kind, "draft") && json_get_bool(meeting, "recording")))
        return NULL;
    return look_up(gaps, kind);
}

char *
meeting_word_transcript(const json_t *meeting, gboolean with_times)
{
    GString *lines = g_string_new(NULL);
    json_t *stretch;
    gsize i;

    json_array_foreach(json_object_get(meeting, "stretches"), i, stretch) {
        g_autofree char *from = meeting_word_time(json_get_int(stretch, "from_ms", 0));
        g_autofree char *to = meeting_word_time(json_get_int(stretch, "to_ms", 0));
        const char *text = json_get_text(stretch, "text"), *gap = word_gap(meeting, stretch);

        if (!text_is_blank(text))
            g_string_append_printf(lines, "%s%s%s\n", with_times ? from : "",
                                   with_times ? "  " : "", text);
        if (gap)
            g_string_append_printf(lines, "[%s–%s: %s]\n", from, to, gap);
    }
    return g_strchomp(g_string_free(lines, FALSE));
}

char *
meeting_word_file(const json_t *meeting)
{
    g_autofree char *when = clock_word(json_get_int(meeting, "started_at", 0));
    g_autofree char *transcript = meeting_word_transcript(meeting, FALSE);
    g_autofree char *text =
        g_strdup_printf("# %s\n# %s\n\n%s\n", json_get_text(meeting, "title"), when, transcript);

    return text_printable(text);
}

gboolean
meeting_has_words(const json_t *meeting)
{
    json_t *stretch;
    gsize i;

    json_array_foreach(json_object_get(meeting, "stretches"), i, stretch) {
        if (!text_is_blank(json_get_text(stretch, "text")))
            return TRUE;
    }
    return FALSE;
}

guint
meeting_count_gaps(const json_t *meeting)
{
    const json_t *stretches = json_object_get(meeting, "stretches");
    guint count = 0;

    for (gsize i = 0; i < json_array_size(stretches); i++)
        count += word_gap(meeting, json_array_get(stretches, i)) != NULL;
    return count;
}

char *
meeting_abridge(const json_t *meeting, const char *transcript, glong limit)
{
    glong length = g_utf8_strlen(transcript, -1), half = limit / 2;

    if (length <= limit)
        return NULL;
    return g_strdup_printf(
        "%.*s\n[%ld characters are left out here. The whole of it: hob meetings show %lld]\n%s",
        (int)(g_utf8_offset_to_pointer(transcript, half) - transcript), transcript,
        length - 2 * half, (long long)json_get_int(meeting, "id", 0),
        g_utf8_offset_to_pointer(transcript, length - half));
}
