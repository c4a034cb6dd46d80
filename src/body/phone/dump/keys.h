/* Tells one element from another across dumps. uiautomator gives them no identity, and the helper
 * gives that of a view, which a list reuses for one row after another. So a key is a hash of where
 * the element stands and, where that could mislead, of the words of its row. In doubt an element
 * gets a new key, and never another's. Pure. */
#pragma once

#include "body/screen.h"

/* What a node's key holds until keys_assign(). `identity` is "" if the dump gives none. */
char *keys_draft(const char *identity, const char *class);

/* Trees with different `circumstances` share no key. Where the dump gave an identity, the key ends
 * in "=" and that. */
void keys_assign(Node *root, const char *circumstances);

/* That identity, by which our Java knows the element; "" if the key has none. */
const char *keys_identity(const char *key);
