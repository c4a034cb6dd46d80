#include "app/face/caption.h"

#include "app/face/presence.h"
#include "base/advice.h"
#include "base/text.h"
#include "voice/moods/script.h"

enum {
    MAX_CHARS = 320,
    GLANCE_MS = 3000,
    MS_PER_BYTE = 50, /* A Chinese character has three, and takes about as long as three letters. */
    LONGEST_MS = 20000,
    AFTER_SPEECH_MS = 2500,
};

void
caption_clear(Caption *caption)
{
    json_decref(g_steal_pointer(&caption->shown));
}

static gboolean
says(const json_t *data, const char *key, const char *value)
{
    return g_str_equal(json_get_text(data, key), value);
}

static gboolean
show(Caption *caption, const char *speaker, const char *words, gint64 now)
{
    g_autofree char *text = text_one_line(words, MAX_CHARS);

    if (!*text)
        return FALSE;
    caption_clear(caption);
    caption->shown = json_pack("{ss ss sb}", "text", text, "speaker", speaker, "is_final", TRUE);
    caption->until = now + MIN(LONGEST_MS, GLANCE_MS + MS_PER_BYTE * (gint64)strlen(text));
    return TRUE;
}

static gboolean
on_subtitle(Caption *caption, const json_t *data, gint64 now)
{
    const char *translation = json_get_string(data, "translation");

    if (!show(caption, json_get_string(data, "speaker") ?: "other", json_get_text(data, "text"),
              now))
        return FALSE;
    json_set_bool(caption->shown, "is_final", json_get_bool(data, "is_final"));
    if (!text_is_blank(translation))
        json_set_string(caption->shown, "translation", translation);
    if (says(data, "speaker", "hob"))
        caption->until = now + LONGEST_MS;
    return TRUE;
}

static gboolean
on_voice_state(Caption *caption, const json_t *data, gint64 now)
{
    gboolean has_finished = caption->is_speaking && says(caption->shown, "speaker", "hob");

    caption->is_speaking = says(data, "state", "speaking");
    caption->is_in_talk = !says(data, "state", "idle");
    if (has_finished)
        caption->until = MIN(caption->until, now + AFTER_SPEECH_MS);
    return has_finished;
}

static void
append_line(const ScriptLine *line, gpointer data)
{
    GString *text = data;
    gboolean is_spaced =
        text->len > 0 &&
        !g_unichar_iswide(g_utf8_get_char(g_utf8_prev_char(text->str + text->len)));

    g_string_append_printf(text, "%s%s", is_spaced ? " " : "", line->shown);
}

/* Words that will be heard get their subtitles as they are spoken. */
static gboolean
show_unspoken(Caption *caption, const char *reply, gint64 now)
{
    g_autofree char *start = text_shorten(reply, 4 * MAX_CHARS);
    g_autoptr(GString) plain = g_string_new(NULL);

    if (caption->is_in_talk && !caption->is_muted)
        return FALSE;
    script_read(start, append_line, plain);
    return show(caption, "hob", plain->str, now);
}

/* What a turn in the background has to say goes to the inbox. */
static gboolean
on_turn_end(Caption *caption, const json_t *data, gint64 now)
{
    if (!presence_shows_turn(data) || !says(data, "caller", "user_turn") ||
        json_get_bool(data, "stopped"))
        return FALSE;

    g_autofree char *error = advice_fit(json_get_string(data, "error"));
    if (error)
        return show(caption, "system", error, now);
    return show_unspoken(caption, json_get_text(data, "answer"), now);
}

static gboolean
on_letter(Caption *caption, const json_t *data, gint64 now)
{
    return !json_object_get(data, "device") &&
           show_unspoken(caption, json_get_text(data, "text"), now);
}

static gboolean
on_notice(Caption *caption, const json_t *data, gint64 now)
{
    return !json_get_bool(data, "for_terminal") &&
           show(caption, "system", json_get_text(data, "text"), now);
}

static gboolean
on_progress(Caption *caption, const json_t *data, gint64 now)
{
    gint64 done = json_get_int(data, "done", 0), total = json_get_int(data, "total", 0);
    g_autofree char *text = total > 0 ? g_strdup_printf("%s %d%%", json_get_text(data, "text"),
                                                        (int)(100 * done / total))
                                      : NULL;

    /* Only a download is long enough to need explaining, and speech matters more. */
    if (!text ||
        (caption->shown && now < caption->until && !says(caption->shown, "speaker", "system")))
        return FALSE;
    return show(caption, "system", text, now);
}

gboolean
caption_take(Caption *caption, const char *kind, const json_t *data, gint64 now)
{
    static const struct {
        const char *kind;
        gboolean (*take)(Caption *caption, const json_t *data, gint64 now);
    } kinds[] = {
        { "subtitle", on_subtitle }, { "voice.state", on_voice_state }, { "turn.end", on_turn_end },
        { "inbox.new", on_letter },  { "notice", on_notice },           { "progress", on_progress },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i].kind, kind))
            return kinds[i].take(caption, data, now);
    }
    return FALSE;
}
