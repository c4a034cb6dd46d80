/* The form of Codex's hooks.json. One slip in it costs every hook in the file. */
#pragma once

#include <glib.h>

/* Takes the text, since a Jsonc does not tell 30 from 30.0. `error` names the first slip, and its
 * place. What cannot be parsed passes. */
gboolean codex_form_check(const char *text, GError **error);
