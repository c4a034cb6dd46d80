#include "mind/talk/dictation.h"

#include "base/text.h"

typedef struct {
    Dictation *dictation;
    Recognition *recognition; /* NULL once it has ended. */
    GString *text;
} Stretch;

struct Dictation {
    Voice *voice;
    Bus *bus;
    DictationDone done;
    gpointer user_data;
    GPtrArray *stretches;
    Stretch *live;
};

static void
stretch_free(gpointer data)
{
    Stretch *stretch = data;

    g_clear_pointer(&stretch->recognition, recognition_free);
    g_string_free(stretch->text, TRUE);
    g_free(stretch);
}

Dictation *
dictation_new(Voice *voice, Bus *bus, DictationDone done, gpointer user_data)
{
    Dictation dictation = { voice, bus, done, user_data,
                            g_ptr_array_new_with_free_func(stretch_free) };

    return g_memdup2(&dictation, sizeof dictation);
}

void
dictation_free(Dictation *dictation)
{
    g_ptr_array_unref(dictation->stretches);
    g_free(dictation);
}

gboolean
dictation_is_empty(const Dictation *dictation)
{
    return dictation->stretches->len == 0;
}

gboolean
dictation_is_live(const Dictation *dictation)
{
    return dictation->live != NULL;
}

void
dictation_clear(Dictation *dictation)
{
    dictation->live = NULL;
    g_ptr_array_set_size(dictation->stretches, 0);
}

static char *
text_so_far(const Dictation *dictation, const char *partial)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < dictation->stretches->len; i++)
        g_string_append(text, ((const Stretch *)dictation->stretches->pdata[i])->text->str);
    g_string_append_printf(text, " %s", partial);
    return text_one_line(text->str, G_MAXSIZE);
}

static void
deliver_if_whole(Dictation *dictation)
{
    for (guint i = 0; i < dictation->stretches->len; i++) {
        if (((const Stretch *)dictation->stretches->pdata[i])->recognition)
            return;
    }

    g_autofree char *text = text_so_far(dictation, "");
    dictation_clear(dictation);
    dictation->done(text, NULL, dictation->user_data);
}

static void
on_text(const char *text, gboolean final, gpointer data)
{
    Stretch *stretch = data;

    if (final)
        g_string_append_printf(stretch->text, " %s", text);

    g_autofree char *so_far = text_so_far(stretch->dictation, final ? "" : text);
    bus_emit(stretch->dictation->bus, "subtitle",
             json_pack("{ss sb ss}", "text", so_far, "is_final", FALSE, "speaker", "person"));
}

static void
on_recognised(const GError *error, gpointer data)
{
    Stretch *stretch = data;
    Dictation *dictation = stretch->dictation;

    if (error) {
        g_autoptr(GError) kept = g_error_copy(error);

        dictation_clear(dictation);
        dictation->done(NULL, kept, dictation->user_data);
        return;
    }
    if (dictation->live == stretch)
        dictation->live = NULL;
    g_clear_pointer(&stretch->recognition, recognition_free);
    deliver_if_whole(dictation);
}

void
dictation_begin(Dictation *dictation, Settings *settings, gboolean listens_alone)
{
    static const RecognitionListener listener = { on_text, on_recognised };
    const VoiceRequest request = { settings, .listens_alone = listens_alone };
    Stretch *stretch = g_new(Stretch, 1);

    *stretch = (Stretch){
        dictation,
        voice_recognise(dictation->voice, &request, &listener, stretch),
        g_string_new(NULL),
    };
    g_ptr_array_add(dictation->stretches, stretch);
    dictation->live = stretch;
}

void
dictation_feed(Dictation *dictation, const gint16 *frame)
{
    recognition_feed(dictation->live->recognition, frame, AUDIO_FRAME);
}

void
dictation_finish(Dictation *dictation)
{
    const Stretch *stretch = g_steal_pointer(&dictation->live);

    recognition_finish(stretch->recognition);
}

void
dictation_retract(Dictation *dictation)
{
    g_ptr_array_remove(dictation->stretches, g_steal_pointer(&dictation->live));
    deliver_if_whole(dictation);
}
