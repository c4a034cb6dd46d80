#include "link/client/fetching.h"

#include "base/text.h"
#include "link/protocol/rate.h"

#include <glib/gi18n.h>

enum { DIFF_MS = 10000, MAX_ANSWER_BYTES = 1024 * 1024 };

typedef struct {
    Dialer *dialer; /* NULL once the computer has finished. */
    char *id;
    GString *text;
} Answering;

static gboolean
is_offered(Quest *quest, const Dialer *dialer, LinkCaps cap, const char *name)
{
    if (dialer_caps(dialer) & cap)
        return TRUE;
    quest_refuse(
        quest, HOB_ERROR_UNAVAILABLE,
        _("The computer does not share “%s”. Turn that on there; in Hob, it is part of the "
          "setting link_share."),
        name);
    return FALSE;
}

static void
refuse_for_pace(Quest *quest)
{
    quest_refuse(quest, HOB_ERROR_REFUSED, "%s",
                 _("Too many changes have been asked for. Wait ten seconds."));
}

void
fetching_diff(Quest *quest, Dialer *dialer, DiffPace *pace)
{
    const char *pill = json_get_text(quest->request, "pillId");
    json_int_t file = json_get_int(quest->request, "fileId", -1);

    if (!is_offered(quest, dialer, LINK_DIFFS, "diffs"))
        return;
    if (!*pill || strlen(pill) > LINK_PILL_BYTES || file < 0) {
        quest_refuse(quest, HOB_ERROR_INVALID, "%s",
                     _("Give a session and one of its files, as “hob link show” lists them."));
    } else if (!rate_admits(pace->asked_ms, LINK_DIFF_RATE, LINK_DIFF_RATE_MS,
                            g_get_monotonic_time() / 1000)) {
        refuse_for_pace(quest);
    } else {
        quest->awaits = AWAITS_DIFF;
        quest->work = json_pack("[nnnn]");
        quest->drop = json_release;
        quest_limit(quest, DIFF_MS);
        dialer_send(dialer,
                    json_pack("{ss ss sI}", "type", "getDiff", "pillId", pill, "fileId", file));
    }
}

/* NULL while one of the first `count` is missing. */
static json_t *
join_parts(const json_t *parts, gsize count)
{
    static const char *const envelope[] = { "type", "part", "parts" };
    g_autoptr(json_t) lines = json_array();
    gboolean is_truncated = FALSE;

    for (gsize i = 0; i < count; i++) {
        if (json_array_extend(lines, json_object_get(json_array_get(parts, i), "lines")) != 0)
            return NULL;
        is_truncated |= json_get_bool(json_array_get(parts, i), "truncated");
    }
    is_truncated |= json_array_size(lines) > LINK_DIFF_LINES;
    while (json_array_size(lines) > LINK_DIFF_LINES)
        json_array_remove(lines, LINK_DIFF_LINES);

    json_t *diff = json_copy(json_array_get(parts, 0));
    for (gsize i = 0; i < G_N_ELEMENTS(envelope); i++)
        json_object_del(diff, envelope[i]);
    json_object_set(diff, "lines", lines);
    json_set_bool(diff, "truncated", is_truncated);
    return diff;
}

static gboolean
agree(const json_t *one, const json_t *other, const char *key)
{
    return json_equal(json_object_get(one, key), json_object_get(other, key));
}

static void
take_part(const GQueue *open, const json_t *part)
{
    for (const GList *link = open->head; link; link = link->next) {
        Quest *quest = link->data;

        if (quest->awaits != AWAITS_DIFF || !agree(quest->request, part, "pillId") ||
            !agree(quest->request, part, "fileId"))
            continue;
        json_array_set_new(quest->work, json_get_int(part, "part", 0), json_deep_copy(part));

        json_t *diff = join_parts(quest->work, json_get_int(part, "parts", 1));
        if (diff)
            quest_grant(quest, diff);
        return;
    }
}

static void
drop_answering(gpointer data)
{
    g_autofree Answering *answering = data;

    if (answering->dialer)
        dialer_send(answering->dialer,
                    json_pack("{ss ss}", "type", "chatCancel", "id", answering->id));
    g_free(answering->id);
    g_string_free(answering->text, TRUE);
}

/* By its id or its label; with no name, the first. */
static const char *
choose_model(const json_t *models, const char *name)
{
    json_t *model;
    gsize i;

    json_array_foreach(models, i, model) {
        if (!name || g_str_equal(name, json_get_text(model, "id")) ||
            g_ascii_strcasecmp(name, json_get_text(model, "label")) == 0)
            return json_get_text(model, "id");
    }
    return NULL;
}

static void
send_words(Quest *quest, Dialer *dialer, const char *model, const char *words)
{
    Answering *answering = g_new(Answering, 1);

    *answering = (Answering){ dialer, g_uuid_string_random(), g_string_new(NULL) };
    quest->awaits = AWAITS_CHAT;
    quest->work = answering;
    quest->drop = drop_answering;
    dialer_send(dialer, json_pack("{ss ss ss ss}", "type", "chatSend", "id", answering->id, "model",
                                  model, "text", words));
}

void
fetching_chat(Quest *quest, Dialer *dialer, const json_t *models)
{
    const char *model = choose_model(models, json_get_string(quest->request, "model"));
    const char *words = json_get_text(quest->request, "text");

    if (!is_offered(quest, dialer, LINK_CHAT, "chat"))
        return;
    if (text_is_blank(words) || g_utf8_strlen(words, -1) > LINK_CHAT_CHARS)
        quest_refuse(quest, HOB_ERROR_INVALID, _("A message is 1 to %d characters."),
                     LINK_CHAT_CHARS);
    else if (!model)
        quest_refuse(
            quest, HOB_ERROR_NOT_FOUND, "%s",
            _("The computer offers no such model. “hob link status” lists those it does."));
    else if (quest_find(quest->open, AWAITS_CHAT))
        quest_refuse(quest, HOB_ERROR_REFUSED, "%s",
                     _("Another answer is still coming. Wait for it, or cancel it."));
    else
        send_words(quest, dialer, model, words);
}

/* The computer's own sentence is always English. */
static const char *
word_chat_error(const char *reason)
{
    static const char *const words[][2] = {
        { "off", N_("Chat is turned off on the computer.") },
        { "not_allowed", N_("The computer does not allow that model.") },
        { "busy", N_("The computer is still writing another answer.") },
        { "rate", N_("The computer's limit on messages is reached. Try again later.") },
        { "too_long", N_("The message is too long for the computer.") },
        { "empty", N_("The message is empty.") },
        { "no_key", N_("The computer has no key for that model's provider.") },
        { "unreachable", N_("The computer cannot reach that model's provider.") },
        { "auth", N_("That model's provider turned down the computer's key.") },
        { "provider", N_("That model's provider could not answer.") },
        { "canceled", N_("The answer was stopped.") },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_equal(reason, words[i][0]))
            return _(words[i][1]);
    }
    return _("Something went wrong on the computer, and no answer came.");
}

static void
take_chat(Quest *quest, const char *type, const json_t *message, Bus *bus)
{
    Answering *answering = quest->work;
    const char *text = json_get_string(message, "text");

    if (!g_str_equal(answering->id, json_get_text(message, "id")))
        return;
    if (g_str_equal(type, "chatDelta")) {
        g_string_append(answering->text, text ?: "");
        if (answering->text->len > MAX_ANSWER_BYTES)
            quest_refuse(quest, HOB_ERROR_FAILED, "%s",
                         _("The answer is too long, and was stopped."));
        else if (text)
            bus_emit(bus, "joined.chat", json_pack("{ss}", "text", text));
        return;
    }
    answering->dialer = NULL;
    if (g_str_equal(type, "chatDone"))
        quest_grant(quest, json_pack("{ss}", "text", text ?: answering->text->str));
    else
        quest_refuse(quest, HOB_ERROR_FAILED, "%s",
                     word_chat_error(json_get_text(message, "reason")));
}

static void
take_refusal(const GQueue *open, const json_t *refusal, Bus *bus)
{
    Quest *quest = quest_find(open, AWAITS_DIFF);

    if (!g_str_equal(json_get_text(refusal, "what"), "getDiff"))
        bus_notice(bus, _("The other computer did not take your answer (%s)."),
                   json_get_text(refusal, "reason"));
    else if (quest && g_str_equal(json_get_text(refusal, "reason"), "rate"))
        refuse_for_pace(quest);
}

static void
take_loss(const GQueue *open)
{
    for (Quest *quest; (quest = quest_find(open, AWAITS_DIFF) ?: quest_find(open, AWAITS_CHAT));)
        quest_refuse(quest, HOB_ERROR_NETWORK, "%s",
                     _("The link was lost before the computer had answered. Try again."));
}

void
fetching_take(const GQueue *open, const json_t *message, Bus *bus)
{
    const char *type = json_get_text(message, "type");
    Quest *chat = quest_find(open, AWAITS_CHAT);

    if (!message)
        take_loss(open);
    else if (g_str_equal(type, "diff"))
        take_part(open, message);
    else if (g_str_equal(type, "refused"))
        take_refusal(open, message, bus);
    else if (chat)
        take_chat(chat, type, message, bus);
}
