#include "mind/talk/answer.h"

#include "base/advice.h"
#include "mind/narration.h"

struct Answer {
    Talk *talk;
    char *words;
    Script *script;
    gboolean is_under_way, is_coming, has_end, is_lost;
    char *text; /* Once it is whole, until it is shown. */
    gint64 marks;
};

static void
on_line(const ScriptLine *line, gpointer data)
{
    Answer *answer = data;

    if (talk_silence(answer->talk))
        answer_lose(answer);
    else
        mouth_say(answer->talk->mouth, line, NULL);
}

Answer *
answer_new(Talk *talk, const char *words)
{
    Answer *answer = g_new(Answer, 1);

    *answer = (Answer){ talk, g_strdup(words), script_new(on_line, answer), .is_coming = TRUE };
    return answer;
}

void
answer_free(Answer *answer)
{
    script_free(answer->script);
    g_free(answer->words);
    g_free(answer->text);
    g_free(answer);
}

void
answer_lose(Answer *answer)
{
    if (!answer)
        return;

    g_autofree char *text = g_steal_pointer(&answer->text);
    answer->is_lost = TRUE;
    talk_show(answer->talk, text, answer->marks);
}

static void
take_piece(Answer *answer, const json_t *piece)
{
    PieceKind kind;

    if (!narration_read(piece, &kind)) {
        script_finish(answer->script);
        answer->is_coming = FALSE;
        return;
    }
    answer->is_coming = TRUE;
    answer->has_end |= kind == PIECE_END;
    answer->is_lost |= kind == PIECE_CODE;
    script_take(kind, json_get_text(piece, "text"), answer->script);
}

void
answer_take_event(Answer *answer, const char *kind, const json_t *data)
{
    if (g_str_equal(kind, "turn.start") && answer->words) {
        answer->is_under_way =
            g_str_equal(json_get_text(data, "text"), answer->words) &&
            g_str_equal(json_get_text(data, "caller"), trust_name(TRUST_USER_TURN)) &&
            !json_object_get(data, "device");
    } else if (g_str_equal(kind, "turn.text") && answer->is_under_way) {
        take_piece(answer, data);
    } else if (g_str_equal(kind, "turn.end") && answer->is_under_way) {
        answer->is_under_way = FALSE;
        answer->marks = json_get_int(data, "marks", EXPOSED_TO_BOTH);
        g_clear_pointer(&answer->words, g_free);
    }
}

gboolean
answer_conclude(Answer *answer, const json_t *result, const GError *error)
{
    answer->is_coming = FALSE;
    answer->text = error ? advice_fit(error->message) : g_strdup(json_get_text(result, "answer"));
    if (!error)
        bus_emit(answer->talk->bus, "talk.answer", json_pack("{ss}", "text", answer->text));
    if (error)
        talk_say(answer->talk, answer->text);
    if (error || answer->is_lost) /* An error names a command, which is better read. */
        answer_lose(answer);
    return !error && !answer->has_end;
}

gboolean
answer_is_under_way(const Answer *answer)
{
    return answer && answer->is_under_way;
}

gboolean
answer_is_coming(const Answer *answer)
{
    return answer && answer->is_coming;
}
