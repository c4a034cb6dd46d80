/* One run of llama-server, on loopback and behind a key of its own. */
#pragma once

#include "model/embedded/child.h"

#include <gio/gio.h>

typedef struct {
    const char *program;
    const char *weights;
    const char *projector; /* Or NULL. */
    guint context_tokens;  /* The server lowers this to what the model was trained for. */
    gboolean cpu_only;
    const char *log;
    guint time_limit_ms; /* For loading. */
} LlamaLaunch;

typedef struct {
    Child *child;
    char *address; /* http://127.0.0.1:PORT */
    char *key;
} LlamaServer;

/* Returns once the model is loaded. */
LlamaServer *llama_server_start(const LlamaLaunch *launch, GCancellable *cancel, GError **error);
void llama_server_stop(LlamaServer *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlamaServer, llama_server_stop)
