#include "app/enrolment.h"

#include "base/companion.h"
#include "base/error.h"
#include "link/host/pairings.h"
#include "link/host/qr.h"
#include "link/protocol/pairing-link.h"
#include "link/protocol/pairing-parse.h"
#include "store/keystore.h"
#include "wire/hub/invitation.h"
#include "wire/socket/dial.h"

#include <glib/gi18n.h>

#define START "hob://hub"

typedef struct {
    json_t *hub;
    char *url;
    Lane *lane;
} Enrolment;

json_t *
enrolment_invite(const Settings *settings, const char *name, const char *host, GError **error)
{
    json_t *invitation = invitation_make(settings, name, host, error);
    g_autoptr(GUri) url = g_uri_parse(json_get_text(invitation, "url"), G_URI_FLAGS_NONE, NULL);

    if (!url || json_get_bool(invitation, "is_local"))
        return invitation;

    __typeof__(qr_encode) *encode = companion_load("qr", "qr_encode", NULL);
    g_autofree char *own_name = pairings_desktop_name();
    g_autofree char *pairing = pairing_link_format(&(PairingLink){
        g_uri_get_host(url), (guint)g_uri_get_port(url), json_get_text(invitation, "certificate"),
        json_get_text(invitation, "token"), own_name });

    json_set_printf(invitation, "link", START "%s", strchr(pairing, '?'));
    if (encode)
        json_object_set_new(invitation, "qr", encode(json_get_text(invitation, "link")));
    return invitation;
}

gboolean
enrolment_is_link(const char *link)
{
    return g_regex_match_simple("^\\W*" START, link, G_REGEX_CASELESS, 0);
}

json_t *
enrolment_parse(const char *link, GError **error)
{
    return pairing_link_parse_like(link, START, error);
}

static void
enrolment_free(gpointer data)
{
    g_autofree Enrolment *enrolment = data;

    json_decref(enrolment->hub);
    g_free(enrolment->url);
}

/* The brain goes off the former hub first, which must never be sent the new one's token. */
static void
save(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    const Enrolment *enrolment = data;
    const SettingChange changes[] = {
        { "hub_url", enrolment->url },
        { "hub_certificate", json_get_text(enrolment->hub, "fp") },
        { "brain", "hub" },
    };
    g_autoptr(Settings) settings = settings_load();
    GError *error = NULL;

    if (settings_change(&(SettingChange){ "hub_url", NULL }, 1, &error) &&
        keystore_set(settings, "hub_token", json_get_text(enrolment->hub, "token"), &error) &&
        settings_change(changes, G_N_ELEMENTS(changes), &error)) {
        g_task_return_pointer(task, json_object(), json_release);
        return;
    }
    settings_change(&(SettingChange){ "hub_url", settings_get(settings, "hub_url") }, 1, NULL);
    g_task_return_error(task, error);
}

static void
on_dialled(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    const Enrolment *enrolment = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;
    Connection *connection = dial_finish(result, &error);

    if (!connection) {
        g_task_return_new_error(task, HOB_ERROR, HOB_ERROR_FAILED, _("The hub was not joined. %s"),
                                error->message);
        return;
    }
    connection_close(connection, SOUP_WEBSOCKET_CLOSE_NORMAL, "Only trying");
    lane_run(enrolment->lane, task, save);
}

void
enrolment_begin(json_t *hub, Lane *lane, GCancellable *cancel, GAsyncReadyCallback done,
                gpointer user_data)
{
    GTask *task = g_task_new(NULL, cancel, done, user_data);
    char *url = g_uri_join(G_URI_FLAGS_NONE, "wss", NULL, json_get_text(hub, "host"),
                           (int)json_get_int(hub, "port", 0), "", NULL, NULL);

    g_task_set_task_data(task,
                         g_memdup2(&(Enrolment){ json_incref(hub), url, lane }, sizeof(Enrolment)),
                         enrolment_free);
    dial_start(&(Dial){ url, json_get_text(hub, "token"), json_get_text(hub, "fp"),
                        CONNECTION_SMALL_MESSAGE },
               cancel, on_dialled, task);
}
