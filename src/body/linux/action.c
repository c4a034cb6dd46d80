#include "body/linux/action.h"

#include "base/error.h"
#include "body/lineage.h"
#include "body/linux/batch.h"
#include "body/linux/menus.h"

enum { MAX_ACTIONS = 8 };

/* What toolkits call the action that a click stands for, the likeliest first. */
static const char *const clicks[] = { "click", "press",    "jump",     "toggle",
                                      "check", "uncheck",  "switch",   "select",
                                      "open",  "showmenu", "activate", "dodefault" };

typedef struct {
    Batch *batch;
    const char *key;
    GCancellable *cancel;
} Target;

static gboolean
run(const Target *target, GError **error)
{
    return batch_run(target->batch, BATCH_PATIENCE_MS, target->cancel, error);
}

static int
find_click(char *const *names, int count)
{
    for (gsize i = 0; i < G_N_ELEMENTS(clicks); i++) {
        for (int index = 0; index < count; index++) {
            if (names[index] && g_ascii_strcasecmp(names[index], clicks[i]) == 0)
                return index;
        }
    }
    return -1;
}

static gboolean
press(const Target *target, gboolean *done, GError **error)
{
    char *names[MAX_ACTIONS] = { 0 };
    int count = 0;

    batch_get(target->batch, target->key, ATSPI_ACTION, "NActions", batch_store_int, &count);
    if (!run(target, error))
        return FALSE;

    count = CLAMP(count, 0, MAX_ACTIONS);
    for (int i = 0; i < count; i++)
        batch_call(target->batch, target->key, ATSPI_ACTION, "GetName", batch_store_text, &names[i],
                   "i", i);

    gboolean answered = run(target, error);
    int index = find_click(names, count);
    for (int i = 0; i < count; i++)
        g_free(names[i]);
    if (!answered || index < 0)
        return answered;

    /* An app may not answer until a dialog that the action opened has closed. */
    *done = TRUE;
    batch_call(target->batch, target->key, ATSPI_ACTION, "DoAction", batch_store_int, done, "i",
               index);
    run(target, NULL);
    return TRUE;
}

static gboolean
choose(const Target *target, gboolean *done, GError **error)
{
    g_autofree char *parent = NULL;
    int index = -1;

    batch_get(target->batch, target->key, ATSPI_ACCESSIBLE, "Parent", batch_store_key, &parent);
    batch_call(target->batch, target->key, ATSPI_ACCESSIBLE, "GetIndexInParent", batch_store_int,
               &index, "");
    if (!run(target, error))
        return FALSE;
    if (parent && index >= 0)
        batch_call(target->batch, parent, "org.a11y.atspi.Selection", "SelectChild",
                   batch_store_int, done, "i", index);
    return run(target, error);
}

static gboolean
focus(const Target *target, gboolean *done, GError **error)
{
    batch_call(target->batch, target->key, ATSPI_COMPONENT, "GrabFocus", batch_store_int, done, "");
    return run(target, error);
}

/* A field's own action submits its form, and a row's opens it: more than a click would do. */
static gboolean
click(const Target *target, const Node *element, int times, gboolean *done, GError **error)
{
    if (element->flags & NODE_EDITABLE)
        return focus(target, done, error);
    if (times == 1 && !(element->flags & (NODE_CHECKABLE | NODE_FLOATING)) &&
        (node_is(element, "Cell") || node_is(element, "Item")))
        return choose(target, done, error);
    return press(target, done, error) && (*done || choose(target, done, error));
}

gboolean
action_perform(Desktop *desktop, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    const Node *element = gesture->element;
    const AtspiApp *app = desktop_app_of(desktop, element->key, error);
    gboolean done = FALSE;

    if (!app || (element->flags & NODE_FLOATING &&
                 !menus_choose(desktop, element, app->toolkit, &done, cancel, error)))
        return FALSE;
    if (done)
        return TRUE;

    /* Again, since each look renews the list of apps. */
    app = desktop_app_of(desktop, element->key, error);
    if (!app)
        return FALSE;

    g_autoptr(Batch) batch = batch_new(desktop->atspi, app);
    return click(&(Target){ batch, element->key, cancel }, element, gesture->clicks, &done,
                 error) &&
           (done ||
            error_set(
                error, HOB_ERROR_UNAVAILABLE,
                "The mouse cannot be aimed at that element on this desktop, and its app offers no other way to press it. Reach it with press_keys."));
}
