#include "voice/local/whisper-server.h"

#include "base/environment.h"
#include "base/error.h"
#include "model/embedded/child.h"
#include "model/embedded/loopback.h"
#include "model/http.h"
#include "voice/audio.h"
#include "voice/clips.h"
#include "voice/local/whisper.h"
#include "voice/wav.h"

#include <glib/gi18n.h>

/* Without an example, Whisper writes Mandarin in traditional characters as often as not. */
#define CHINESE_HINT "这段话用简体字记录。"

enum { LOAD_LIMIT_MS = 5 * 60 * 1000, SILENCE_S = 15 * 60, MOST_REPLY = 1 << 20 };

/* The encoder's positions, each of 20 ms. Its time goes with their number, and its accuracy falls
 * if there are none to spare. */
enum { POSITION_MS = 20, SPARE_POSITIONS = 128, FEWEST_POSITIONS = 256, ALL_POSITIONS = 1500 };

/* With few positions, Whisper tends to start over in the quiet at a clip's end. It is stopped at
 * the first end of a sentence that it places this close to there. */
enum { TAIL_MS = CLIPS_MARGIN_MS + 200, LEAST_DURATION_MS = 200 };

struct WhisperServer {
    Bus *bus;
    gboolean expects_chinese;
    /* The rest is set while it runs. */
    Child *child;
    char *address, *model;
};

WhisperServer *
whisper_server_new(Bus *bus)
{
    return g_memdup2(&(WhisperServer){ bus }, sizeof(WhisperServer));
}

void
whisper_server_stop(WhisperServer *server)
{
    g_clear_pointer(&server->child, child_free);
    g_clear_pointer(&server->address, g_free);
    g_clear_pointer(&server->model, g_free);
}

void
whisper_server_free(WhisperServer *server)
{
    whisper_server_stop(server);
    g_free(server);
}

static gboolean
spawn(WhisperServer *server, const char *program, const char *weights, GError **error)
{
    g_autofree char *port = loopback_free_port(error);

    if (!port)
        return FALSE;

    /* It takes no key and lets any web page call it, so it is given a path that none can guess. */
    g_autofree char *random = g_uuid_string_random();
    g_autofree char *path = g_strconcat("/", random, NULL);
    g_autofree char *kernels = whisper_find_kernels();
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    /* Threads that spin while they wait are ruinous on a busy machine. */
    g_auto(GStrv) environment =
        g_environ_setenv(environment_for_child(), "OMP_WAIT_POLICY", "passive", FALSE);

    g_strv_builder_add_many(command, program, "--model", weights, "--public", "/dev/null", NULL);
    g_strv_builder_add_many(command, "--host", LOOPBACK_HOST, "--port", port, NULL);
    g_strv_builder_add_many(command, "--request-path", path, NULL);
    if (kernels) {
        environment = g_environ_setenv(environment, "LD_PRELOAD", kernels, TRUE);
        /* Flash attention goes round them. */
        g_strv_builder_add(command, "--no-flash-attn");
    }

    g_auto(GStrv) argv = g_strv_builder_end(command);
    server->address = g_strconcat("http://" LOOPBACK_HOST ":", port, path, NULL);
    server->child = child_spawn(argv, environment, error);
    return server->child != NULL;
}

static gboolean
await_loading(WhisperServer *server, const char *weights, GCancellable *cancel, GError **error)
{
    if (loopback_await_health(server->child, server->address, NULL, LOAD_LIMIT_MS, cancel))
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    if (child_is_running(server->child))
        return error_set(error, HOB_ERROR_TIMED_OUT, "%s",
                         _("whisper-server did not start in time. Choose a smaller "
                           "whisper_model."));

    g_autofree char *why = child_explain_end(server->child);
    return error_set(error, HOB_ERROR_FAILED,
                     _("whisper-server could not load %s (%s). Check whisper_model."), weights,
                     why);
}

gboolean
whisper_server_start(WhisperServer *server, const char *model, GCancellable *cancel, GError **error)
{
    if (g_strcmp0(server->model, model) == 0 && child_is_running(server->child))
        return TRUE;
    whisper_server_stop(server);

    g_autofree char *weights = whisper_get_model(model, server->bus, cancel, error);
    g_autofree char *program = weights ? whisper_get_program(server->bus, cancel, error) : NULL;
    if (!program || !spawn(server, program, weights, error) ||
        !await_loading(server, weights, cancel, error)) {
        whisper_server_stop(server);
        return FALSE;
    }
    server->model = g_strdup(model);
    return TRUE;
}

static void
add_number(SoupMultipart *form, const char *name, gsize number)
{
    g_autofree char *text = g_strdup_printf("%zu", number);

    soup_multipart_append_form_string(form, name, text);
}

/* The server may keep the fields of a request that failed, so every one is always given. */
static SoupMultipart *
new_form(GBytes *clip, gboolean chinese, gboolean weigh_languages)
{
    gsize count = g_bytes_get_size(clip) / sizeof(gint16), ms = count * 1000 / AUDIO_RATE;
    g_autoptr(GBytes) file = wav_encode(g_bytes_get_data(clip, NULL), count, AUDIO_RATE);
    SoupMultipart *form = soup_multipart_new(SOUP_FORM_MIME_TYPE_MULTIPART);

    soup_multipart_append_form_file(form, "file", "clip.wav", "audio/wav", file);
    soup_multipart_append_form_string(form, "language", chinese ? "zh" : "en");
    soup_multipart_append_form_string(form, "prompt", chinese ? CHINESE_HINT : "");
    soup_multipart_append_form_string(form, "response_format",
                                      weigh_languages ? "verbose_json" : "json");
    add_number(form, "audio_ctx",
               CLAMP(ms / POSITION_MS + SPARE_POSITIONS, FEWEST_POSITIONS, ALL_POSITIONS));
    add_number(form, "duration", MAX(ms, TAIL_MS + LEAST_DURATION_MS) - TAIL_MS);
    /* Or it breaks lines, even inside a word. */
    add_number(form, "max_len", G_MAXINT16);
    return form;
}

static json_t *
ask(WhisperServer *server, GBytes *clip, gboolean chinese, gboolean weigh_languages,
    GCancellable *cancel, GError **error)
{
    g_autofree char *url = g_strconcat(server->address, "/inference", NULL);
    g_autoptr(SoupSession) session = http_session_new(url, SILENCE_S);
    g_autoptr(SoupMultipart) form = new_form(clip, chinese, weigh_languages);
    g_autoptr(SoupMessage) message = soup_message_new_from_multipart(url, form);
    g_autoptr(GInputStream) body = http_send(session, message, cancel, NULL);
    g_autofree char *text = body ? http_read_text(body, MOST_REPLY, cancel, NULL) : NULL;
    g_autoptr(json_t) reply = text ? json_loads(text, 0, NULL) : NULL;

    if (json_get_string(reply, "text"))
        return g_steal_pointer(&reply);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return NULL;
    whisper_server_stop(server);
    return error_null(error, HOB_ERROR_FAILED, "%s",
                      _("whisper-server stopped answering. If memory is short, choose a smaller "
                        "whisper_model."));
}

/* Left to itself, Whisper chooses among a hundred languages, and badly for a few words. So it is
 * given the last one heard, and asked only which of the two is the likelier. */
static json_t *
ask_in_either(WhisperServer *server, GBytes *clip, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) reply = ask(server, clip, server->expects_chinese, TRUE, cancel, error);
    const json_t *odds = json_object_get(reply, "language_probabilities");
    double expected =
        json_number_value(json_object_get(odds, server->expects_chinese ? "zh" : "en"));
    double other = json_number_value(json_object_get(odds, server->expects_chinese ? "en" : "zh"));

    if (other <= expected)
        return g_steal_pointer(&reply);
    server->expects_chinese = !server->expects_chinese;
    return ask(server, clip, server->expects_chinese, FALSE, cancel, error);
}

/* After the hint, Whisper may place no sentence's end at all. Then nothing stops it at the tail,
 * and it says the whole clip again. */
static char *
without_repeats(const char *text)
{
    g_autoptr(GRegex) repeated =
        g_regex_new("^(\\p{Han}.{3,}?)(?:[，。？！,.?! ]+\\1)+(?=[。？！.?!]?$)", 0, 0, NULL);

    return g_regex_replace(repeated, text, -1, 0, "\\1", 0, NULL);
}

char *
whisper_server_transcribe(WhisperServer *server, GBytes *clip, const char *language,
                          GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) reply =
        language ? ask(server, clip, g_str_equal(language, "zh"), FALSE, cancel, error)
                 : ask_in_either(server, clip, cancel, error);

    if (!reply)
        return NULL;

    g_autoptr(GString) text = g_string_new(json_get_string(reply, "text"));
    g_string_replace(text, CHINESE_HINT, "", 0);

    g_autofree char *words = clips_clean_text(text->str);
    return without_repeats(words);
}
