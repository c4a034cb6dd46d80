/* Joining a hub by a link, which a phone scans: hob://hub, with the members of a coucou://pair. */
#pragma once

#include "base/lane.h"
#include "store/settings.h"

/* On the hub: invitation_make(), and unless that `is_local`, also its "link" and "qr". Blocks. */
json_t *enrolment_invite(const Settings *settings, const char *name, const char *host,
                         GError **error);

/* Whether it is meant as a hub's, however damaged. */
gboolean enrolment_is_link(const char *link);

/* {name, host, port, fp, token}. */
json_t *enrolment_parse(const char *link, GError **error);

/* Makes that hub the brain, in the settings. Nothing is changed unless its certificate matches and
 * it accepts the token. The result is a GTask's JSON. */
void enrolment_begin(json_t *hub, Lane *lane, GCancellable *cancel, GAsyncReadyCallback done,
                     gpointer user_data);
