/* The coucou:// link, as a phone reads it. Pure. */
#pragma once

#include "base/json.h"

/* {host, port, fp, token, name} and, all or none, {relay, room, key, access}. The error never
 * quotes the link. */
json_t *pairing_link_parse(const char *link, GError **error);

/* The same members after another `start`, such as "hob://hub". */
json_t *pairing_link_parse_like(const char *link, const char *start, GError **error);

gboolean pairing_is_host(const char *host);
gboolean pairing_is_key(const char *key);
