/* The embedded model: llama.cpp's server as Hob's child. Everything here blocks, and one lane must
 * make all the calls, since the child is tied to the thread that started it. */
#pragma once

#include "base/bus.h"
#include "model/endpoint.h"

#include <gio/gio.h>

typedef struct Engine Engine;

typedef struct {
    /* NULL for the default that suits this machine's memory; else a catalogue name, the path of a
     * GGUF file, or OWNER/REPOSITORY/FILE.gguf on Hugging Face. */
    const char *model;
    guint context_tokens;
    gboolean use_gpu;
} EngineOptions;

/* Reports downloads and loading on the bus. Starts nothing. */
Engine *engine_new(Bus *bus);

/* Fetches whatever is missing, starts the server unless it already runs with these options, and
 * says where it listens. */
gboolean engine_start(Engine *engine, const EngineOptions *options, Endpoint *endpoint,
                      GCancellable *cancel, GError **error);

/* Fails if a server was started, and has ended by itself. */
gboolean engine_check_alive(Engine *engine, GError **error);

/* Ends the server, if it runs, and so frees the model's memory. */
void engine_stop(Engine *engine);

/* Stops it too. May be called from another thread once the lane has ended. */
void engine_free(Engine *engine);

/* What is in place, found without the network and without starting anything. */
typedef struct {
    char *server_path;     /* NULL if llama-server has yet to be fetched. */
    char *model_name;      /* For people to read. */
    char *model_path;      /* NULL if the model has yet to be fetched. */
    gint64 download_bytes; /* Roughly what fetching the model takes; 0 if nothing or unknown. */
    char *gpu;             /* The GPU that would be used, or NULL. */
    gboolean slow;         /* The engine makes no use of a modern processor. */
} EngineStatus;

/* Fails if the options name no usable model. */
gboolean engine_inspect(const EngineOptions *options, EngineStatus *status, GError **error);
void engine_status_clear(EngineStatus *status);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EngineStatus, engine_status_clear)
