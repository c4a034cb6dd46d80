#include "model/embedded/catalogue.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MB ((gint64)1000 * 1000)
#define GIB ((guint64)1 << 30)

typedef struct {
    const char *name, *repository;
    const char *weights, *projector;
    gint64 weights_bytes, projector_bytes;
    guint64 memory; /* What it takes to run with vision beside a desktop. */
    /* Those unpack 4-bit weights so slowly that twice the bytes are at least twice as fast. */
    gboolean for_basic_kernels;
} Entry;

/* Best first. A machine sold with 8 GB reports a little over 7 GiB. */
static const Entry entries[] = {
    { "qwen3.5-4b-q8", "unsloth/Qwen3.5-4B-GGUF", "Qwen3.5-4B-Q8_0.gguf", "mmproj-F16.gguf",
      4482 * MB, 672 * MB, 11 * GIB, TRUE },
    { "qwen3.5-4b", "unsloth/Qwen3.5-4B-GGUF", "Qwen3.5-4B-Q4_K_M.gguf", "mmproj-F16.gguf",
      2741 * MB, 672 * MB, 7 * GIB },
    { "qwen3.5-2b", "unsloth/Qwen3.5-2B-GGUF", "Qwen3.5-2B-Q4_K_M.gguf", "mmproj-F16.gguf",
      1281 * MB, 668 * MB, 5 * GIB },
};

guint64
catalogue_machine_memory(void)
{
    return (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);
}

static gboolean
suits(const Entry *entry, Machine machine)
{
    return entry->memory <= machine.memory && (machine.basic_kernels || !entry->for_basic_kernels);
}

static const Entry *
entry_for_machine(Machine machine)
{
    gsize i = 0;

    while (i + 1 < G_N_ELEMENTS(entries) && !suits(&entries[i], machine))
        i++;
    return &entries[i];
}

static const Entry *
entry_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(entries); i++) {
        if (g_ascii_strcasecmp(entries[i].name, name) == 0)
            return &entries[i];
    }
    return NULL;
}

static ModelFile
remote_file(const char *repository, const char *name, gint64 bytes)
{
    g_autofree char *place = g_build_filename("models", repository, name, NULL);

    return (ModelFile){ paths_get(FOLDER_DOWNLOADS, place), g_strdup(name), bytes };
}

static void
choose_entry(const Entry *entry, guint64 memory, ModelChoice *choice)
{
    choice->name = g_strdup(entry->name);
    choice->repository = g_strdup(entry->repository);
    choice->weights = remote_file(entry->repository, entry->weights, entry->weights_bytes);
    if (memory >= entry->memory)
        choice->projector =
            remote_file(entry->repository, entry->projector, entry->projector_bytes);
}

/* No part may start with a dot, so the name cannot climb out of the downloads folder. */
static gboolean
is_remote_name(const char *wanted)
{
    return g_regex_match_simple("^(\\w[\\w.+-]*/){2,}\\w[\\w.+-]*\\.gguf$", wanted,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static void
choose_remote(const char *wanted, ModelChoice *choice)
{
    g_auto(GStrv) parts = g_strsplit(wanted, "/", 3);

    choice->name = g_path_get_basename(wanted);
    choice->repository = g_strconcat(parts[0], "/", parts[1], NULL);
    choice->weights = remote_file(choice->repository, parts[2], 0);
}

/* Another model's projector stops the server from loading, so one is taken only if it is named
 * after these weights, or if the two are alone in their folder. */
static char *
find_projector(const char *weights)
{
    g_autofree char *folder = g_path_get_dirname(weights);
    g_autofree char *own = g_path_get_basename(weights);
    g_autofree char *namesake = g_strconcat("mmproj-", own, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *projector = NULL;
    guint neighbours = 0;

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_str_equal(name, namesake))
            return g_build_filename(folder, name, NULL);
        if (!g_str_has_suffix(name, ".gguf") || g_str_equal(name, own))
            continue;
        if (++neighbours == 1 && TEXT_MENTIONS(name, "mmproj"))
            projector = g_build_filename(folder, name, NULL);
    }
    return neighbours == 1 ? g_steal_pointer(&projector) : NULL;
}

static gboolean
choose_local(const char *wanted, ModelChoice *choice, GError **error)
{
    g_autofree char *expanded = g_str_has_prefix(wanted, "~/")
                                    ? g_build_filename(g_get_home_dir(), wanted + 2, NULL)
                                    : g_strdup(wanted);

    choice->weights.path = g_canonicalize_filename(expanded, NULL);
    if (!g_file_test(choice->weights.path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, HOB_ERROR_NOT_FOUND,
                         _("There is no model file at %s. Correct llm_model, or run `hob setup`."),
                         choice->weights.path);

    choice->name = g_filename_display_basename(choice->weights.path);
    choice->projector.path = find_projector(choice->weights.path);
    return TRUE;
}

static gboolean
refuse_name(const char *wanted, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
        text_list_add(names, entries[i].name);
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     _("llm_model is \"%s\", which names no embedded model, and llm_base_url is "
                       "unset. Run `hob setup`, or set llm_model to %s, the path of a GGUF file or "
                       "OWNER/REPOSITORY/FILE.gguf."),
                     wanted, names->str);
}

static gboolean
choose(const char *wanted, Machine machine, ModelChoice *choice, GError **error)
{
    const Entry *entry = text_is_blank(wanted) ? entry_for_machine(machine) : entry_named(wanted);

    if (entry) {
        choose_entry(entry, machine.memory, choice);
        return TRUE;
    }
    if (g_file_test(wanted, G_FILE_TEST_IS_REGULAR))
        return choose_local(wanted, choice, error);
    if (is_remote_name(wanted)) {
        choose_remote(wanted, choice);
        return TRUE;
    }
    if (strchr("/~.", *wanted) || (g_str_has_suffix(wanted, ".gguf") && !strstr(wanted, "://")))
        return choose_local(wanted, choice, error);
    return refuse_name(wanted, error);
}

gboolean
catalogue_choose(const char *wanted, Machine machine, ModelChoice *choice, GError **error)
{
    *choice = (ModelChoice){ 0 };
    return choose(wanted, machine, choice, error) &&
           (model_file_is_missing(&choice->weights) || model_file_check(&choice->weights, error));
}

gboolean
model_file_is_missing(const ModelFile *file)
{
    return file->remote && !g_file_test(file->path, G_FILE_TEST_EXISTS);
}

gboolean
model_file_check(const ModelFile *file, GError **error)
{
    g_autoptr(GFile) location = g_file_new_for_path(file->path);
    g_autoptr(GFileInputStream) stream = g_file_read(location, NULL, error);
    char magic[sizeof "GGUF"] = "";

    if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), magic, sizeof magic - 1, NULL,
                                            NULL, error))
        return FALSE;
    if (!g_str_equal(magic, "GGUF"))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         _("%s is not a GGUF model. Set llm_model to a file in that format, or run "
                           "`hob setup`."),
                         file->path);
    return TRUE;
}

void
model_choice_clear(ModelChoice *choice)
{
    g_free(choice->name);
    g_free(choice->repository);
    g_free(choice->weights.path);
    g_free(choice->weights.remote);
    g_free(choice->projector.path);
    g_free(choice->projector.remote);
    *choice = (ModelChoice){ 0 };
}
