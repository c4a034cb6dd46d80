/* The commands of `hob`. Each is one Command, beside its handler. */
#pragma once

#include "base/json.h"
#include "store/settings.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

typedef struct {
    const char *name;
    const char *operands; /* For the usage line. These three are untranslated. */
    const char *summary;
    const char *details;
    /* One that takes free text is a G_OPTION_ARG_FILENAME, which GLib does not convert from the
     * locale's encoding. It is checked to be UTF-8, unless its argument is called FILE. */
    const GOptionEntry *options;
    int most_operands;   /* -1 for any number. */
    const char *removal; /* Its verb for removing, which the usual others also stand for. */
    gboolean only_lists; /* It has no verbs, but takes "list" as the other listings do. */
    gboolean is_brains;  /* It is about what the brain keeps or uses, of which a hub has its own. */

    /* Returns the exit status, or sets the error. HOB_ERROR_INVALID counts as bad usage. */
    int (*run)(char **operands, GError **error);
    /* May be NULL. It takes the place of command_run(), for one with its own rules of exit. */
    int (*start)(char **arguments);
} Command;

/* `arguments` are those after the command's name. */
int command_run(const Command *command, char **arguments);

/* Whether the operands are that verb and from `least` to `most` more, where -1 is any number. With
 * no operand at all, the verb is "list". */
gboolean command_is(char **operands, const char *verb, int least, int most);

/* Those after the verb. */
char **command_rest(char **operands);

/* A number from 1 up, as a listing shows it, with or without a "#". */
gboolean command_parse_id(const char *text, gint64 *id);

/* A listing: the rows as JSON, or else each through `print`, or a note that there are none. */
void command_list(const json_t *rows, gboolean as_json, void (*print)(const json_t *row),
                  const char *none);

/* One request to Hob, with no events. Steals it. */
json_t *command_request(json_t *request, GError **error);

/* Runs a tool as the owner, asking at the terminal if it must. Steals `args`, which may be NULL. */
json_t *command_call(const char *tool, json_t *args, GError **error);

/* The same, but a soft failure is an error too. */
json_t *command_demand(const char *tool, json_t *args, GError **error);

/* Tells the person where a key that was just stored went. */
void command_note_key_place(const char *name);

/* Prints the self-check's findings for a person. Returns the exit status that they deserve. */
int command_print_findings(json_t *findings);

extern const Command agents_command, allow_command, answer_command, approvals_command, ask_command,
    call_command, chat_command, config_command, deny_command, doctor_command, grants_command,
    log_command, run_command, setup_command, stop_command, tools_command, usage_command,
    vault_command, notes_command, todos_command, inbox_command, autostart_command, pages_command,
    meetings_command, export_command, import_command, wipe_command, topics_command, history_command,
    notifications_command, scenes_command, token_command, hub_command, mcp_command, toolbox_command,
    outline_command, say_command, transcribe_command, wake_command, gnome_command, listen_command,
    card_command, launcher_command, files_command, quit_command, hook_command, link_command,
    relay_command, defer_command, android_command;
