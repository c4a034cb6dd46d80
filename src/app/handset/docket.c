#include "app/handset/docket.h"

#include "app/handset/consent.h"
#include "app/handset/placard.h"
#include "base/framework.h"

void
docket_show(const json_t *question)
{
    framework_tell("notice.show", placard_make(question));
}

void
docket_hide(const json_t *question)
{
    framework_tell("notice.hide", json_pack("{sO}", "key", json_object_get(question, "id")));
}

static void
on_answered(GObject *source, GAsyncResult *result, gpointer self)
{
    g_autoptr(GError) error = NULL;

    json_decref(handset_finish(self, result, &error));
    handset_conclude(error ? error->message : NULL);
}

/* An action with no reply, like the notification itself, leads to the card. */
void
docket_act(Handset *self, const json_t *act)
{
    json_t *reply = json_object_get(act, "reply");

    if (json_is_object(reply)) {
        g_autoptr(GTask) task = handset_task(self, on_answered, self);

        json_set_string(reply, "id", json_get_text(act, "key"));
        consent_give(self, reply, "notification", task);
        return;
    }
    if (!json_get_bool(act, "is_offer"))
        bus_emit(self->household->with.bus, "card.open",
                 json_pack("{ss*}", "view", json_get_string(act, "view")));
    handset_conclude(NULL);
}
