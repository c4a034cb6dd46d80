#include "model/quirks.h"

#include "base/json.h"
#include "base/paths.h"

/* Failures pass in silence: what is forgotten costs one refused request to learn again. */

static char *
quirks_path(void)
{
    return paths_get(FOLDER_STATE, "model-quirks.json");
}

guint
quirks_load(const char *origin)
{
    g_autofree char *path = quirks_path();
    g_autoptr(json_t) all = json_read_object(path, NULL);

    return (guint)json_get_int(all, origin, 0);
}

void
quirks_save(const char *origin, guint quirks)
{
    g_autofree char *path = quirks_path();
    g_autoptr(json_t) all = json_read_object(path, NULL);

    if (!all)
        all = json_object();
    json_set_int(all, origin, quirks);
    json_write_private(path, all, NULL);
}
