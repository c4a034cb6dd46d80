#include "app/pocket/docket.h"

#include "app/pocket/consent.h"
#include "app/pocket/placard.h"
#include "base/framework.h"

void
docket_show(const json_t *question)
{
    framework_tell("notice.show", placard_make(question));
}

void
docket_hide(const char *id)
{
    framework_tell("notice.hide", json_pack("{ss}", "key", id));
}

static void
on_answered(GObject *source, GAsyncResult *result, gpointer self)
{
    g_autoptr(GError) error = NULL;

    json_decref(pocket_finish(self, result, &error));
    pocket_conclude(error ? error->message : NULL);
}

/* An action with no reply, like the notification itself, leads to the card. */
void
docket_act(Pocket *self, const json_t *act)
{
    json_t *reply = json_object_get(act, "reply");

    if (json_is_object(reply)) {
        g_autoptr(GTask) task = pocket_task(self, on_answered, self);

        json_set_string(reply, "id", json_get_text(act, "key"));
        consent_give(self, reply, "notification", task);
        return;
    }
    if (!json_get_bool(act, "is_offer"))
        bus_emit(self->household->with.bus, "card.open",
                 json_pack("{ss*}", "view", json_get_string(act, "view")));
    pocket_conclude(NULL);
}
