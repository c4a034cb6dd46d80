/* What is made from the table of commands, for the shell and for man. NULL rows set groups apart.
 */
#pragma once

#include "app/commands/command.h"

/* Prints what may stand in place of the last word, as lines of "WORD\tMEANING"; or the one line
 * ":files" or ":folders", which the shell lists best itself. See data/completions. */
int usage_complete(const Command *const *commands, gsize count, char **words);

/* Prints the manual page, in roff. */
int usage_print_manual(const Command *const *commands, gsize count);
