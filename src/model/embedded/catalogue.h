/* Turns the llm_model setting into the files of a model, without the network. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;   /* Where it is or will be. NULL if the model has no such file. */
    char *remote; /* Its name in the repository. NULL for a file of the person's own. */
    gint64 bytes; /* Roughly; 0 if unknown. */
} ModelFile;

typedef struct {
    char *name;
    char *repository; /* OWNER/NAME on Hugging Face, or NULL. */
    ModelFile weights;
    ModelFile projector; /* The "mmproj" file, with which it can see. */
} ModelChoice;

typedef struct {
    guint64 memory;
    gboolean basic_kernels; /* As install_has_basic_kernels(). */
} Machine;

guint64 catalogue_machine_memory(void);

/* `wanted` is as EngineOptions.model. Weights that are already on disk are checked to be GGUF. */
gboolean catalogue_choose(const char *wanted, Machine machine, ModelChoice *choice, GError **error);

gboolean model_file_is_missing(const ModelFile *file);
gboolean model_file_check(const ModelFile *file, GError **error);
void model_choice_clear(ModelChoice *choice);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelChoice, model_choice_clear)
