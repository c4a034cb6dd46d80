/* Runs one of Hob's own commands in a child process. Whatever that blocks on or loads is then
 * not the living Hob's, and it does exactly what the person would get by typing it. */
#pragma once

#include <gio/gio.h>

typedef struct {
    gboolean succeeded;
    char *output, *notes; /* Standard output, and standard error. */
} Subcommand;

/* `words` come after the program's name. Cancelling ends the child. */
void subcommand_run(const char *const *words, GCancellable *cancel, GAsyncReadyCallback done,
                    gpointer user_data);
Subcommand *subcommand_finish(GAsyncResult *result, GError **error);
void subcommand_free(Subcommand *subcommand);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subcommand, subcommand_free)
