/* Standard input and output. Results go to standard output, and all else to standard error. */
#pragma once

#include "base/json.h"

/* A line. Text from a model or a screen cannot steer the terminal. */
void terminal_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void terminal_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Indented on a terminal, one line otherwise. */
void terminal_print_json(const json_t *value);

/* In columns, which is not in characters for Chinese. */
int terminal_width_of(const char *text);
char *terminal_pad(const char *text, int columns);

/* Prompts if standard input is a terminal, and reads one line. NULL at the end of input. */
char *terminal_ask(const char *prompt, gboolean secret);

/* The same without echo, and keeping the line's spaces. "" at the end of input. */
char *terminal_ask_secret(const char *prompt, GError **error);

/* In either language, and in any case. NULL is not. */
gboolean terminal_means_yes(const char *typed);

/* Reads on to tell whether more than white space is left. Never on a terminal. */
gboolean terminal_has_more_input(void);

/* All of standard input, as UTF-8. */
char *terminal_read_all(gsize limit, GError **error);
