#include "app/card/assets.h"

#include "app/card/passes.h"
#include "base/language.h"

#define OFFER_PATH CARD_PATH "/offer/"
#define NOTHING_ALLOWED "default-src 'none'; sandbox"

/* No inline script or style, so that even markup that slipped through would do nothing. Frames are
 * offers, which have policies of their own. */
#define CARD_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "        \
    "connect-src 'self' ws://%s; frame-src 'self'; base-uri 'none'; form-action 'none'; "          \
    "frame-ancestors 'none'"

enum { OFFER_LIFETIME_S = 60 };

/* Made by the build, from web/. */
GResource *web_get_resource(void);

struct Assets {
    GHashTable *offers; /* By path. */
};

typedef struct {
    Assets *assets;
    char *path, *type, *policy;
    GBytes *bytes;
    guint expiry;
} Offer;

static void
offer_free(gpointer data)
{
    g_autofree Offer *offer = data;

    g_source_remove(offer->expiry);
    g_bytes_unref(offer->bytes);
    g_free(offer->path);
    g_free(offer->type);
    g_free(offer->policy);
}

static gboolean
withdraw(gpointer data)
{
    const Offer *offer = data;

    g_hash_table_remove(offer->assets->offers, offer->path);
    return G_SOURCE_REMOVE;
}

Assets *
assets_new(void)
{
    return g_memdup2(&(Assets){ g_hash_table_new_full(g_str_hash, g_str_equal, NULL, offer_free) },
                     sizeof(Assets));
}

void
assets_free(Assets *assets)
{
    g_hash_table_unref(assets->offers);
    g_free(assets);
}

char *
assets_offer(Assets *assets, GBytes *bytes, const char *type, const char *policy)
{
    g_autofree char *secret = pass_random();
    Offer *offer = g_new(Offer, 1);

    *offer = (Offer){
        .assets = assets,
        .path = g_strconcat(OFFER_PATH, secret, NULL),
        .type = g_strdup(type),
        .policy = g_strdup(policy ?: NOTHING_ALLOWED),
        .bytes = g_bytes_ref(bytes),
        .expiry = g_timeout_add_seconds(OFFER_LIFETIME_S, withdraw, offer),
    };
    g_hash_table_insert(assets->offers, offer->path, offer);
    return g_strdup(offer->path);
}

static void
respond(SoupServerMessage *message, guint status, GBytes *bytes, const char *type,
        const char *policy)
{
    static const char *const always[][2] = {
        { "Cache-Control", "no-store" },
        { "Cross-Origin-Opener-Policy", "same-origin" },
        { "Cross-Origin-Resource-Policy", "same-origin" },
        { "Referrer-Policy", "no-referrer" },
        { "X-Content-Type-Options", "nosniff" },
        { "X-DNS-Prefetch-Control", "off" },
    };
    SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);

    for (gsize i = 0; i < G_N_ELEMENTS(always); i++)
        soup_message_headers_replace(headers, always[i][0], always[i][1]);
    soup_message_headers_replace(headers, "Content-Security-Policy", policy);
    soup_message_headers_replace(headers, "Content-Type", type);
    if (g_bytes_get_size(bytes) > 0)
        soup_message_body_append_bytes(soup_server_message_get_response_body(message), bytes);
    soup_server_message_set_status(message, status, NULL);
}

void
assets_refuse(SoupServerMessage *message, guint status, const char *why)
{
    g_autoptr(GBytes) text = g_bytes_new_static(why, strlen(why));

    respond(message, status, text, "text/plain", NOTHING_ALLOWED);
}

static const char *
type_of(const char *name)
{
    static const char *const types[][2] = {
        { ".html", "text/html; charset=utf-8" },
        { ".js", "text/javascript; charset=utf-8" },
        { ".css", "text/css; charset=utf-8" },
        { ".svg", "image/svg+xml" },
        { ".png", "image/png" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    }
    return "application/octet-stream";
}

/* The card is translated from the same catalogue as the program. */
static GBytes *
load(const char *path)
{
    if (g_str_equal(path, CARD_PATH "/zh.mo"))
        return language_catalogue();
    return g_resource_lookup_data(web_get_resource(), path, 0, NULL);
}

void
assets_answer(Assets *assets, SoupServerMessage *message, const char *path, const char *host)
{
    const char *name = g_str_equal(path, CARD_PATH "/") ? CARD_PATH "/index.html" : path;
    Offer *offer = g_hash_table_lookup(assets->offers, path);
    g_autoptr(GBytes) bytes = load(name);
    g_autofree char *policy = g_strdup_printf(CARD_POLICY, host);

    if (offer) {
        respond(message, SOUP_STATUS_OK, offer->bytes, offer->type, offer->policy);
        withdraw(offer);
    } else if (bytes) {
        respond(message, SOUP_STATUS_OK, bytes, type_of(name), policy);
    } else if (g_str_equal(path, CARD_PATH)) {
        soup_server_message_set_redirect(message, SOUP_STATUS_FOUND, CARD_PATH "/");
    } else {
        assets_refuse(message, SOUP_STATUS_NOT_FOUND, "There is nothing here.\n");
    }
}
