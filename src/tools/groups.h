/* Keeps the request's prefix small: only everyday tools are declared, and the rest are listed by
 * group. `load_tools` returns a group's schemas, and `use_tool` calls one of its tools. */
#pragma once

#include "tools/registry.h"

/* Adds `load_tools` and `use_tool`. */
void groups_register(Registry *registry);

/* The declarations for a model's request. They stay the same until the registry changes. */
json_t *groups_declare(const Registry *registry, const Caller *caller);

/* If `name` is `use_tool`, replaces `name` and `args` (both owned) with the call inside it. */
gboolean groups_unwrap(char **name, json_t **args, GError **error);
