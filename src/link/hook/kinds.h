/* The coding agents that have hooks, and how each wants them written. */
#pragma once

#include "link/hook/jsonc.h"

typedef struct {
    const char *name;
    int seconds; /* After which the agent gives up on the hook. */
} HookEvent;

typedef enum { HOOKS_RUN, HOOKS_DISABLED, HOOKS_UNTRUSTED } HooksLeave;

typedef struct {
    const char *id, *name; /* The id is also its program. */
    /* The settings are $variable/moved_file, or else ~/file. */
    const char *variable, *moved_file, *file;
    const HookEvent *events; /* To one without a name. */
    int timeout_units;       /* In a second. */
    const char *tail;        /* Of the command. */
    gboolean reads_comments, has_status_line;
    gboolean minds_mark; /* It ignores a file that begins with a byte order mark. */
    /* Whether it would run the hooks in those settings. If a faulty file casts doubt, they count as
     * untrusted, and `error` says why. */
    HooksLeave (*leave)(const char *path, const Jsonc *settings, GError **error);
} AgentKind;

/* To one without an id. */
extern const AgentKind agent_kinds[];

const AgentKind *agent_kind_find(const char *id, GError **error);
char *agent_kind_path(const AgentKind *kind);
gboolean agent_kind_is_here(const AgentKind *kind);
