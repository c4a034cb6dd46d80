/* Android's recogniser. It serves one session at a time, so the others wait with their sound. */
#include "base/error.h"
#include "base/framework.h"
#include "voice/android/android.h"
#include "voice/android/pcm.h"
#include "voice/android/speaking.h"

#include <glib/gi18n.h>

enum { START_MS = 15000, LONGEST_ALONE_MS = 70000, FINAL_WAIT_MS = 10000 };
enum { BATCH_SAMPLES = AUDIO_RATE / 10, MOST_RETRIES = 3, RETRY_MS = 200 };

/* SpeechRecognizer's, and the shell's own for a phone without one. */
enum {
    ERROR_ABSENT = -1,
    ERROR_NETWORK_TIMEOUT = 1,
    ERROR_NETWORK = 2,
    ERROR_SPEECH_TIMEOUT = 6,
    ERROR_NO_MATCH = 7,
    ERROR_BUSY = 8,
    ERROR_PERMISSIONS = 9,
    ERROR_DISCONNECTED = 11,
    ERROR_LANGUAGE_NOT_SUPPORTED = 12,
    ERROR_LANGUAGE_UNAVAILABLE = 13,
};

typedef struct {
    gulong listener;
    GCancellable *closing;
    gboolean is_known;       /* The shell has said whether */
    gboolean takes_no_sound; /* it can only open the microphone itself, as before Android 13. */
    GQueue sessions;         /* That have not ended. Only the first may have begun. */
} Engine;

typedef struct {
    Engine *engine;
    Recognition *to;
    gint64 id;
    char *language, *partial;
    gboolean is_alone, has_begun, has_text, is_finished;
    GArray *sound;
    guint sent, retries, timer;
} Session;

static void advance(Engine *engine);

static void
tell(const Session *session, const char *kind)
{
    framework_tell(kind, json_pack("{sI}", "id", (json_int_t)session->id));
}

static void
withdraw(Session *session)
{
    g_clear_handle_id(&session->timer, g_source_remove);
    if (!g_queue_remove(&session->engine->sessions, session))
        return;
    if (session->has_begun)
        tell(session, "speech.close");
    advance(session->engine);
}

/* Some recognisers end without making their last guess final. */
static void
end(Session *session, const GError *error)
{
    if (session->partial && !error)
        recognition_report_text(session->to, session->partial, TRUE);
    recognition_report_end(session->to, error);
    withdraw(session);
}

static void
fail(Session *session, const char *sentence)
{
    g_autoptr(GError) error = g_error_new_literal(HOB_ERROR, HOB_ERROR_UNAVAILABLE, sentence);

    end(session, error);
}

static gboolean
on_retry(gpointer data)
{
    Session *session = data;

    session->timer = 0;
    advance(session->engine);
    return G_SOURCE_REMOVE;
}

/* The recogniser may still be letting go of the last session. */
static void
retry(Session *session)
{
    tell(session, "speech.close");
    session->has_begun = FALSE;
    session->sent = 0;
    g_clear_handle_id(&session->timer, g_source_remove);
    session->timer = g_timeout_add(RETRY_MS * ++session->retries, on_retry, session);
}

static void
take_end(Session *session, gint64 code)
{
    g_autofree char *other = g_strdup_printf(
        _("Android's recogniser has failed (error %d). Try again, or choose a cloud engine."),
        (int)code);

    if (code == 0 || code == ERROR_SPEECH_TIMEOUT || code == ERROR_NO_MATCH)
        end(session, NULL);
    else if ((code == ERROR_BUSY || code == ERROR_DISCONNECTED) && !session->has_text &&
             session->retries < MOST_RETRIES)
        retry(session);
    else if (code == ERROR_ABSENT)
        fail(session, _("This phone has no speech recogniser. Choose a cloud engine."));
    else if (code == ERROR_NETWORK || code == ERROR_NETWORK_TIMEOUT)
        fail(session, _("Android's recogniser cannot reach its server. Check the connection."));
    else if (code == ERROR_PERMISSIONS)
        fail(session,
             _("Android's recogniser may not use the microphone. Allow it for both Hob and "
               "the recogniser's own app."));
    else if (code == ERROR_LANGUAGE_NOT_SUPPORTED || code == ERROR_LANGUAGE_UNAVAILABLE)
        fail(session, _("Android's recogniser lacks this language. Download it in Android's "
                        "settings, or choose a cloud engine."));
    else
        fail(session, other);
}

static gboolean
on_silence(gpointer session)
{
    fail(session, _("Android's recogniser does not answer. Try again, or choose a cloud engine."));
    return G_SOURCE_REMOVE;
}

static void
take_ready(Session *session)
{
    g_clear_handle_id(&session->timer, g_source_remove);
    if (session->is_alone)
        session->timer = g_timeout_add(LONGEST_ALONE_MS, on_silence, session);
    recognition_report_ready(session->to);
}

static void
take_text(Session *session, const char *text, gboolean final)
{
    take_ready(session);
    if (*text) {
        session->has_text = TRUE;
        g_free(session->partial);
        session->partial = g_strdup(text);
    }
    if (session->partial)
        recognition_report_text(session->to, session->partial, final);
    if (final)
        g_clear_pointer(&session->partial, g_free);
}

static void
on_event(const char *kind, json_t *data, gpointer engine)
{
    Session *session = g_queue_peek_head(&((Engine *)engine)->sessions);

    if (!session || !session->has_begun || json_get_int(data, "id", 0) != session->id)
        return;
    if (g_str_equal(kind, "speech.ready"))
        take_ready(session);
    else if (g_str_equal(kind, "speech.text"))
        take_text(session, json_get_text(data, "text"), json_get_bool(data, "final"));
    else if (g_str_equal(kind, "speech.ended"))
        take_end(session, json_get_int(data, "error", 0));
}

static void
send_more(Session *session)
{
    guint unsent = session->sound->len - session->sent;

    if (!session->has_begun || (unsent < BATCH_SAMPLES && !session->is_finished))
        return;
    if (unsent)
        pcm_tell("speech.feed", session->id, &g_array_index(session->sound, gint16, session->sent),
                 unsent);
    session->sent += unsent;
    if (session->is_finished)
        tell(session, "speech.finish");
}

static void
advance(Engine *engine)
{
    static gint64 last_id;
    Session *session = g_queue_peek_head(&engine->sessions);

    if (!engine->is_known || !session || session->has_begun || session->timer)
        return;
    if (engine->takes_no_sound && !session->is_alone) {
        fail(session, _("Before Android 13, the phone's own recogniser cannot take a meeting. "
                        "Choose a cloud engine."));
        return;
    }
    session->id = ++last_id;
    session->has_begun = TRUE;
    session->timer = g_timeout_add(START_MS, on_silence, session);
    framework_tell("speech.listen",
                   json_pack("{sI ss* sb}", "id", (json_int_t)session->id, "language",
                             session->language, "fed", !session->is_alone));
    send_more(session);
}

static gpointer
start(gpointer data, const VoiceRequest *request, Recognition *to)
{
    Engine *engine = data;
    Session *session = g_new(Session, 1);

    *session = (Session){ engine, to, .language = g_strdup(request->language),
                          .is_alone = request->listens_alone,
                          .sound = g_array_new(FALSE, FALSE, sizeof(gint16)) };
    g_queue_push_tail(&engine->sessions, session);
    advance(engine);
    return session;
}

static void
feed(gpointer stream, const gint16 *samples, gsize count)
{
    Session *session = stream;

    g_array_append_vals(session->sound, samples, (guint)count);
    send_more(session);
}

static void
finish(gpointer stream)
{
    ((Session *)stream)->is_finished = TRUE;
    send_more(stream);
}

/* It may take sound no faster than it was spoken. */
static guint
final_wait_ms(gpointer stream)
{
    return FINAL_WAIT_MS + ((const Session *)stream)->sound->len / (AUDIO_RATE / 1000);
}

static void
session_free(gpointer stream)
{
    g_autofree Session *session = stream;

    withdraw(session);
    g_array_unref(session->sound);
    g_free(session->language);
    g_free(session->partial);
}

static gboolean
listens_alone(gpointer engine, const Settings *settings)
{
    return ((const Engine *)engine)->takes_no_sound || settings_is(settings, "voice_feed", "off");
}

static void
on_described(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) recogniser = framework_call_finish(pending, &error);
    Engine *engine = data;

    if (error_is_cancelled(error))
        return;
    engine->is_known = TRUE;
    engine->takes_no_sound = json_is_false(json_object_get(recogniser, "takes_sound"));
    advance(engine);
}

static gpointer
engine_open(Bus *bus, Scrubber *scrubber)
{
    Engine *engine = g_new(Engine, 1);

    *engine = (Engine){ bus_listen(framework_bus(), on_event, engine), g_cancellable_new() };
    framework_call_async("speech.recogniser", NULL, FRAMEWORK_PATIENCE_MS, engine->closing,
                         on_described, engine);
    return engine;
}

static void
engine_free(gpointer data)
{
    g_autofree Engine *engine = data;

    bus_leave(framework_bus(), engine->listener);
    g_cancellable_cancel(engine->closing);
    g_object_unref(engine->closing);
}

static const Recogniser recogniser = {
    start, feed, finish, final_wait_ms, session_free, listens_alone,
};

const VoiceEngine android_engine = { "system", engine_open, engine_free, &recogniser,
                                     &android_synthesiser };
