/* The hub's part of the view `phone`. An invitation is a secret, so only the status is harmless. */
#include "app/card/request.h"
#include "app/enrolment.h"
#include "wire/socket/token.h"

static json_t *
invite(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    json_t *invitation = enrolment_invite(settings, json_get_text(args, "name"), NULL, error);

    scrubber_learn(app->scrubber, json_get_text(invitation, "token"));
    json_object_del(invitation, "token");
    return invitation;
}

static json_t *
revoke_token(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    return token_revoke(json_get_text(args, "name"), error) ? json_object() : NULL;
}

const CardRequest card_hub_requests[] = {
    { "hub.status", .is_harmless = TRUE, .service = "hub", .fixed = "{\"do\":\"list\"}" },
    { "hub.invite", .run = invite },
    { "hub.forget", .service = "hub", .fixed = "{\"do\":\"forget\"}", .takes = "name" },
    { "hub.revoke", .run = revoke_token },
    { NULL },
};
