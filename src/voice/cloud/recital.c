#include "voice/cloud/recital.h"

enum { MAX_PIECE_CHARS = 1000 };

/* The lane's. The stream itself is only the visit. */
struct Recital {
    const RecitalApi *api;
    Visit *visit;
    Speech *to;
    char *speaker;
    Intake intake;
};

gboolean
recital_add(Recital *recital, const guint8 *bytes, gsize length, GError **error)
{
    GBytes *samples = intake_take(&recital->intake, bytes, length);

    if (!samples)
        return visit_misunderstood(recital->visit, error);
    speech_post_sound(recital->to, samples, recital->visit->cancel);
    return TRUE;
}

static gboolean
recite_piece(Recital *recital, const char *text, GError **error)
{
    g_autoptr(SoupMessage) message = NULL;
    g_autoptr(json_t) request =
        recital->api->compose(recital->visit, text, recital->speaker, &message);
    char *json = json_to_text(request);
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));

    soup_message_set_request_body_from_bytes(message, "application/json", bytes);
    recital->intake = intake_for(text);

    g_autoptr(GInputStream) body = visit_send(recital->visit, message, error);
    return body && recital->api->read(recital, recital->visit, message, body, error) &&
           intake_check(&recital->intake, recital->visit, error);
}

/* After the last sentence that fits, or else the last word. */
static const char *
end_of_piece(const char *text)
{
    const char *end = text, *sentence = NULL, *word = NULL;

    for (int i = 0; *end && i < MAX_PIECE_CHARS; i++) {
        gunichar c = g_utf8_get_char(end);

        end = g_utf8_next_char(end);
        if (g_utf8_strchr("。！？\n", -1, c) || (g_utf8_strchr(".!?", -1, c) && *end == ' '))
            sentence = end;
        else if (g_unichar_isspace(c))
            word = end;
    }
    return *end ? sentence ?: word ?: end : end;
}

static gpointer
recite(Visit *visit, gpointer recital, GError **error)
{
    for (const char *start = visit->text, *end; *start; start = end) {
        end = end_of_piece(start);

        g_autofree char *piece = g_strstrip(g_strndup(start, (gsize)(end - start)));
        if (voicing_has_words(piece) && !recite_piece(recital, piece, error))
            return NULL;
    }
    return recital;
}

static void
on_recited(gpointer recital, const GError *error, gpointer to)
{
    speech_report_end(to, error);
}

static void
free_job(gpointer data)
{
    g_autofree Recital *recital = data;

    g_free(recital->speaker);
}

gpointer
recital_start(gpointer cloud, const RecitalApi *api, const VoiceRequest *request, const char *text,
              Speech *to)
{
    static const VisitStep reciting = { recite, on_recited, free_job };
    Visit *visit = visit_new(cloud, api->provider, request->settings, text);
    Recital recital = { api, visit, to, g_strdup(voicing_speaker(api->cast, request)) };

    visit_run(visit, &reciting, g_memdup2(&recital, sizeof recital), to);
    return visit;
}

void
recital_free(gpointer stream)
{
    visit_end(stream);
}
