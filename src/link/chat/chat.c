#include "link/chat/chat.h"

#include "base/clock.h"
#include "base/text.h"
#include "link/chat/lineup.h"
#include "link/chat/oracle.h"
#include "link/protocol/limits.h"
#include "link/protocol/rate.h"

enum { MAX_SENDS = 12, RATE_WINDOW_MS = 10 * 60 * 1000 };

struct PhoneChat {
    const Household *household;
    Settings *settings; /* NULL while the chat is off. */
    Oracle *oracle;     /* NULL until a phone asks something. */
    gint64 sent_at[MAX_SENDS];
    gboolean closed;
};

PhoneChat *
phone_chat_new(const Household *household)
{
    return g_memdup2(&(PhoneChat){ household }, sizeof(PhoneChat));
}

/* Whom the answer under way is for, or NULL. */
static const Asker *
waiting(const PhoneChat *chat)
{
    return chat->oracle ? oracle_asker(chat->oracle) : NULL;
}

static void
stop(PhoneChat *chat, Reason reason)
{
    if (!waiting(chat))
        return;
    asker_refuse(waiting(chat), reason);
    oracle_stop(chat->oracle);
}

static void
forget(PhoneChat *chat, Reason reason)
{
    stop(chat, reason);
    if (chat->oracle)
        oracle_forget(chat->oracle);
}

void
phone_chat_live(PhoneChat *chat, Settings *settings)
{
    g_clear_pointer(&chat->settings, settings_unref);
    if (chat->closed || !lineup_is_open(settings)) {
        forget(chat, REASON_OFF);
        return;
    }
    chat->settings = settings_ref(settings);

    g_autoptr(json_t) entry =
        waiting(chat) ? lineup_find(settings, oracle_model(chat->oracle)) : NULL;
    if (!entry)
        stop(chat, REASON_NOT_ALLOWED);
}

static void
take_send(PhoneChat *chat, const json_t *message, const Asker *asker)
{
    const char *words = json_get_text(message, "text");
    g_autoptr(json_t) entry =
        chat->settings ? lineup_find(chat->settings, json_get_text(message, "model")) : NULL;

    if (!*asker->id)
        return;
    if (!chat->settings) {
        asker_refuse(asker, REASON_OFF);
    } else if (text_is_blank(words)) {
        asker_refuse(asker, REASON_EMPTY);
    } else if (g_utf8_strlen(words, -1) > LINK_CHAT_CHARS) {
        asker_refuse(asker, REASON_TOO_LONG);
    } else if (!entry) {
        asker_refuse(asker, REASON_NOT_ALLOWED);
    } else if (waiting(chat)) {
        asker_refuse(asker, REASON_BUSY);
    } else if (!rate_admits(chat->sent_at, MAX_SENDS, RATE_WINDOW_MS, clock_now_ms())) {
        asker_refuse(asker, REASON_RATE);
    } else {
        chat->oracle = chat->oracle ?: oracle_new(&chat->household->with);
        oracle_ask(chat->oracle, asker, entry, words);
    }
}

static void
take_models(PhoneChat *chat, const json_t *message, const Asker *asker)
{
    g_autoptr(json_t) answer =
        json_pack("{ss so}", "type", "chatModels", "models",
                  chat->settings ? lineup_list(chat->settings) : json_array());

    asker->send(asker->phone, answer);
}

static void
take_cancel(PhoneChat *chat, const json_t *message, const Asker *asker)
{
    const Asker *other = waiting(chat);

    if (other && other->phone == asker->phone && g_str_equal(other->id, asker->id))
        stop(chat, REASON_CANCELED);
}

/* The conversation is every phone's, so an answer to another one would go on from nothing. */
static void
take_reset(PhoneChat *chat, const json_t *message, const Asker *asker)
{
    forget(chat, REASON_CANCELED);
}

gboolean
phone_chat_take(PhoneChat *chat, const json_t *message, PhoneChatSend send, gpointer phone)
{
    static const struct {
        const char *type;
        void (*take)(PhoneChat *chat, const json_t *message, const Asker *asker);
    } kinds[] = { { "chatModels", take_models },
                  { "chatSend", take_send },
                  { "chatCancel", take_cancel },
                  { "chatReset", take_reset } };
    const char *id = json_get_text(message, "id");
    Asker asker = { send, phone }; /* With no id, unless it is a valid one. */

    if (strlen(id) < sizeof asker.id &&
        !id[strspn(id, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-")])
        g_strlcpy(asker.id, id, sizeof asker.id);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(json_get_text(message, "type"), kinds[i].type)) {
            kinds[i].take(chat, message, &asker);
            return TRUE;
        }
    }
    return FALSE;
}

void
phone_chat_leave(PhoneChat *chat, gpointer phone)
{
    if (waiting(chat) && waiting(chat)->phone == phone)
        oracle_stop(chat->oracle);
}

void
phone_chat_close(PhoneChat *chat)
{
    chat->closed = TRUE;
    g_clear_pointer(&chat->settings, settings_unref);
    forget(chat, REASON_OFF);
}

gboolean
phone_chat_is_busy(const PhoneChat *chat)
{
    return chat->oracle && oracle_is_busy(chat->oracle);
}

void
phone_chat_free(PhoneChat *chat)
{
    g_clear_pointer(&chat->oracle, oracle_free);
    g_clear_pointer(&chat->settings, settings_unref);
    g_free(chat);
}
