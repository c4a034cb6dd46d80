#include "body/files/cabinet.h"

#include "base/framework.h"
#include "body/files/tools.h"

Cabinet *
cabinet_new(Registry *registry, Store *store)
{
    static const Tool *const tools[] = {
        &list_files_tool, &search_files_tool,   &read_file_tool,
        &write_file_tool, &move_files_tool,     &trash_files_tool,
        &undo_files_tool, &request_folder_tool, &manage_files_tool,
    };
    Cabinet *cabinet = g_new(Cabinet, 1);

    *cabinet = (Cabinet){ store, lane_new("files") };
    /* The Android app can reach no folder of the person's. */
    for (gsize i = 0; !framework_is_attached() && i < G_N_ELEMENTS(tools); i++)
        registry_add(registry, tools[i], cabinet->lane, cabinet);
    return cabinet;
}

void
cabinet_free(Cabinet *cabinet)
{
    lane_free(cabinet->lane);
    g_free(cabinet->open_key);
    g_free(cabinet->open_text);
    g_free(cabinet);
}
