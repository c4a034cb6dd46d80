#include "app/card/card.h"

#include "app/card/assets.h"
#include "app/card/passes.h"
#include "app/card/tab.h"
#include "app/face/window.h"
#include "base/error.h"
#include "base/framework.h"
#include "wire/socket/listener.h"

#include <glib/gi18n.h>

#define SOCKET_PATH CARD_PATH "/socket"

enum { MAX_TABS = 32, CLOSE_SIGNED_OUT = 4401 };

struct Card {
    Site site;
    Tabs tabs;
    Assets *assets;
    gulong bus_listener; /* While it lives. */
    guint port;          /* On the server, or else on `own`. */
    guint moving;
};

/* A port of the card's own stays bound while Hob opens its App anew. Tabs come back to it with
 * their sessions, which whoever had taken it meanwhile would learn. */
static struct {
    guint port;
    Listener *listener;
    Card *tenant;
} own;

/* Another name for this address would make another's site the card's own origin. */
static gboolean
is_own_host(SoupServerMessage *message, const char *host)
{
    guint port = g_inet_socket_address_get_port(
        G_INET_SOCKET_ADDRESS(soup_server_message_get_local_address(message)));
    g_autofree char *numeric = g_strdup_printf("127.0.0.1:%u", port);
    g_autofree char *named = g_strdup_printf("localhost:%u", port);

    return g_strcmp0(host, numeric) == 0 || g_strcmp0(host, named) == 0;
}

static gboolean
answer(Site *site, SoupServerMessage *message, const char *path)
{
    const Card *card = (Card *)site;
    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    const char *host = soup_message_headers_get_one(headers, "Host");
    g_autofree char *origin = g_strconcat("http://", host, NULL);

    if (!is_own_host(message, host))
        assets_refuse(message, SOUP_STATUS_FORBIDDEN, "Use the address from `hob card --url`.\n");
    else if (!g_str_equal(soup_server_message_get_method(message), "GET"))
        assets_refuse(message, SOUP_STATUS_METHOD_NOT_ALLOWED, "Only GET is served.\n");
    else if (!g_str_equal(path, SOCKET_PATH))
        assets_answer(card->assets, message, path, host);
    else if (g_strcmp0(soup_message_headers_get_one(headers, "Origin"), origin) != 0)
        assets_refuse(message, SOUP_STATUS_FORBIDDEN, "This is for the card alone.\n");
    else
        return TRUE;
    return FALSE;
}

/* The session's secret, or NULL. */
static char *
sign_in(GUri *address)
{
    g_autoptr(GHashTable) form = soup_form_decode(g_uri_get_query(address) ?: "");
    gboolean has_code = pass_admits(PASS_CODE, g_hash_table_lookup(form, "code"));
    const char *session = g_hash_table_lookup(form, "session");

    if (pass_admits(PASS_SESSION, session))
        return g_strdup(session);
    return has_code ? pass_issue(PASS_SESSION) : NULL;
}

/* A browser hides the status of a failed handshake, so a refusal is a close code. */
static void
welcome(Site *site, Connection *connection, GUri *address)
{
    Card *card = (Card *)site;
    g_autofree char *session = card->bus_listener ? sign_in(address) : NULL;

    if (!card->bus_listener) {
        connection_close(connection, SOUP_WEBSOCKET_CLOSE_GOING_AWAY, "Try again later.");
    } else if (!session) {
        connection_close(connection, CLOSE_SIGNED_OUT, "Sign in with `hob card`.");
    } else {
        g_autoptr(json_t) hello =
            json_pack("{ss sb}", "session", session, "driving", card->tabs.hob_drives);

        /* The newest is the one that the person is looking at. */
        if (card->tabs.all.length >= MAX_TABS)
            tab_close(card->tabs.all.head->data, CLOSE_SIGNED_OUT, "Too many tabs are open.");
        g_atomic_int_set(&usher_aside(card->tabs.app->usher)->card_port, (int)card->port);
        tab_tell(tab_open(&card->tabs, connection), "hello", hello);
    }
}

static gboolean
send_tabs_along(gpointer data)
{
    Card *card = data;

    card->moving = 0;
    for (GList *link = card->tabs.all.head; link; link = link->next) {
        g_autofree char *address = card_address(card, NULL, NULL);
        g_autoptr(json_t) move = json_pack("{ss}", "address", address);

        if (move)
            tab_tell(link->data, "moved", move);
    }
    return G_SOURCE_REMOVE;
}

static void
moved(Site *site, guint port)
{
    Card *card = (Card *)site;

    if (own.tenant == card || port == card->port)
        return;
    card->port = port;
    /* The server may be about to listen elsewhere. */
    if (card->tabs.all.length > 0 && !card->moving)
        card->moving = g_idle_add(send_tabs_along, card);
}

static void
show(Site *site, const char *view, GTask *reply)
{
    card_window_open(view, reply);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    static const char *const inward[] = { "model.text", "brain.event", "speak.ask", NULL };
    Card *card = user_data;

    if (g_str_equal(kind, "driving"))
        card->tabs.hob_drives = json_get_bool(data, "active");
    if (g_strv_contains(inward, kind))
        return;
    for (GList *link = card->tabs.all.head; link; link = link->next)
        tab_tell(link->data, kind, data);
}

Card *
card_new(App *app)
{
    return g_memdup2(&(Card){ { CARD_PATH, answer, welcome, moved, show }, { app }, assets_new() },
                     sizeof(Card));
}

Site *
card_site(Card *card)
{
    return &card->site;
}

static gboolean
answer_for_tenant(Site *site, SoupServerMessage *message, const char *path)
{
    if (own.tenant)
        return answer(&own.tenant->site, message, path);
    assets_refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, "Try again later.\n");
    return FALSE;
}

static void
welcome_for_tenant(Site *site, Connection *connection, GUri *address)
{
    if (own.tenant)
        welcome(&own.tenant->site, connection, address);
    else
        connection_close(connection, SOUP_WEBSOCKET_CLOSE_GOING_AWAY, "Try again later.");
}

static gboolean
listen_alone(Card *card, GError **error)
{
    static const Reception nobody = { 0 };
    static Site site = { CARD_PATH, answer_for_tenant, welcome_for_tenant };

    if (!own.listener) {
        own.listener = listener_new("127.0.0.1", own.port, &nobody, NULL, NULL)
                           ?: listener_new("127.0.0.1", 0, &nobody, NULL, error);
        if (!own.listener)
            return FALSE;
        own.port = listener_host(own.listener, &site);
    }
    own.tenant = card;
    card->port = own.port;
    return TRUE;
}

void
card_live(Card *card)
{
    card->bus_listener = bus_listen(card->tabs.app->bus, on_event, card);
    /* On a phone every app is another user, so the server's port, which comes and goes, will not
     * do. */
    if (own.port || framework_is_attached())
        listen_alone(card, NULL);
}

char *
card_address(Card *card, const char *view, GError **error)
{
    if (!card->bus_listener)
        return error_null(error, HOB_ERROR_UNAVAILABLE, "%s",
                          _("The card needs a running Hob. Start one with: hob run"));
    if (!card->port && !listen_alone(card, error))
        return NULL;

    g_autofree char *code = pass_issue(PASS_CODE);
    g_autofree char *place = g_uri_escape_string(view ?: "", "/", FALSE);
    return g_strdup_printf("http://127.0.0.1:%u" CARD_PATH "/#%s?code=%s", card->port, place, code);
}

guint
card_port(const Card *card)
{
    return card->port;
}

void
card_keep_port(const Card *card)
{
    own.port = card->port;
}

char *
card_offer(Card *card, GBytes *bytes, const char *type, const char *policy)
{
    return assets_offer(card->assets, bytes, type, policy);
}

void
card_close(Card *card)
{
    if (card->bus_listener)
        bus_leave(card->tabs.app->bus, card->bus_listener);
    card->bus_listener = 0;
    g_clear_handle_id(&card->moving, g_source_remove);
    if (own.tenant == card)
        own.tenant = NULL;
    while (card->tabs.all.length > 0)
        tab_close(g_queue_peek_head(&card->tabs.all), SOUP_WEBSOCKET_CLOSE_GOING_AWAY,
                  "Hob is shutting down.");
}

gboolean
card_is_busy(const Card *card)
{
    return card->tabs.requests > 0;
}

gboolean
card_is_at_work(const Card *card)
{
    return card->tabs.requests > card->tabs.waits;
}

void
card_free(Card *card)
{
    assets_free(card->assets);
    g_free(card);
}
