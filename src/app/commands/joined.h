/* The verbs of “hob link” that are the phone's end. */
#pragma once

#include "base/json.h"

typedef struct {
    gboolean as_json, yes, fresh;
    char *model;
} JoinedOptions;

gboolean joined_takes(const char *verb);

/* The verb is the first operand. Returns as a Command's `run`. */
int joined_run(char **operands, const JoinedOptions *given, GError **error);

/* Each takes what docs/link-board.md describes. */
void joined_print_link(const json_t *state);
void joined_print_sessions(const json_t *state);
void joined_print_status(const json_t *state);
void joined_print_session(const json_t *session);
void joined_print_diff(const json_t *diff);
