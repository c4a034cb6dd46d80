/* The turn under way, as the hub sees it: the body that it acts on, the tools with which it lists
 * the others and moves to one, and its progress. */
#pragma once

#include "wire/hub/link.h"

/* Ends with a row that has no name. */
extern const Tool helm_tools[];

Helm *helm_new(Hub *hub);
void helm_free(Helm *helm);

/* Whether it is acting on that body, and if so whose turn it is. */
gboolean helm_is_on(const Helm *helm, const Member *member, gint64 *device);

/* The body at which a question is most likely to find the person; NULL if they are at the hub
 * itself, or there is none. */
Link *helm_find_person(const Helm *helm);

/* Whether the turn under way is another device's, which a request from this one must wait for. */
gboolean helm_serves_another(const Helm *helm, const Member *member);
