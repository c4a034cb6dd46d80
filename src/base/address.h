/* Web addresses, as people type them and browsers show them. Pure. */
#pragma once

#include <glib.h>

/* Whether an address bar would go there, and not search for it. */
gboolean address_is_typed(const char *text);

/* The addresses (char *) in a person's words. */
GPtrArray *addresses_in(const char *words);

/* Whether the address is the known one, or the start of its path, so that it can carry nothing
 * that the known one does not. The scheme, "www." and a closing slash make no difference. */
gboolean address_adds_nothing(const char *address, const char *known);

/* "https://example.org:8443". For what has no host, its scheme: "about:". `url` may be NULL. */
char *address_origin(const char *url);

/* Whether a host's name or number means this machine. No name is looked up. */
gboolean address_is_loopback(const char *host);
