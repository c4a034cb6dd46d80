/* The view of meetings. */
#include "app/card/request.h"
#include "mind/meetings/wording.h"

static void
word_file(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) reply = data;
    GError *error = NULL;
    g_autoptr(json_t) meeting = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *text = meeting ? meeting_word_file(meeting) : NULL;

    card_reply(reply, json_pack("{ss?}", "text", text), error);
}

static void
serve_export(App *app, const json_t *args, GTask *reply)
{
    g_autoptr(GTask) reading =
        g_task_new(NULL, g_task_get_cancellable(reply), word_file, g_object_ref(reply));

    card_request_serve(card_request_find("meetings.read"), app, args, reading);
}

const CardRequest card_meetings_requests[] = {
    { "meetings.list", .is_harmless = TRUE, .tool = "manage_meeting",
      .fixed = "{\"action\":\"list\"}" },
    { "meetings.read", .is_harmless = TRUE, .tool = "manage_meeting",
      .fixed = "{\"action\":\"read\"}", .takes = "id" },
    { "meetings.status", .is_harmless = TRUE, .tool = "meeting_status" },
    { "meetings.export", .serve = serve_export },
    { "meetings.manage", .tool = "manage_meeting" },
    { "meetings.start", .tool = "start_meeting" },
    { "meetings.stop", .tool = "end_meeting" },
    { NULL },
};
