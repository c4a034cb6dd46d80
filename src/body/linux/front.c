/* Only the app whose process owns the window is asked, so that one which hangs elsewhere on the
 * desktop costs nothing. */
#include "body/linux/front.h"

#include "base/error.h"
#include "base/text.h"
#include "body/linux/batch.h"
#include "body/linux/roles.h"

enum { STRANGER_PATIENCE_MS = 300 };

typedef struct {
    guint64 states;
    int role;
    char *name;
} TopLevel;

static gboolean
is_unlisted(gpointer bus_name, gpointer app, gpointer roots)
{
    return !g_ptr_array_find_with_equal_func(roots, ((AtspiApp *)app)->root, g_str_equal, NULL);
}

static void
on_pid(sd_bus_message *reply, gpointer data)
{
    AtspiApp *app = data;

    batch_store_int(reply, &app->pid);
    app->window_pid = app->pid;
}

typedef struct {
    Atspi *atspi;
    GPtrArray *roots;
} Census;

static void
on_roots(sd_bus_message *reply, gpointer data)
{
    const Census *census = data;

    if (reply)
        atspi_meet_registry(census->atspi, sd_bus_message_get_sender(reply));
    batch_store_keys(reply, census->roots);
}

static gboolean
refresh_apps(Atspi *atspi, GCancellable *cancel, GError **error)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    Census census = { atspi, roots };
    g_autoptr(Batch) batch = batch_new(atspi, NULL);

    batch_call(batch, "org.a11y.atspi.Registry" ATSPI_ROOT_PATH, ATSPI_ACCESSIBLE, "GetChildren",
               on_roots, &census, "");
    if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, error))
        return FALSE;

    g_hash_table_foreach_remove(atspi->apps, is_unlisted, roots);
    for (guint i = 0; i < roots->len; i++) {
        const char *root = roots->pdata[i];
        g_autofree char *bus_name = atspi_bus_name(root);
        AtspiApp *app = atspi_app_of(atspi, root);

        if (!app) {
            app = atspi_app_new(root);
            g_hash_table_insert(atspi->apps, g_strdup(bus_name), app);
        }
        if (!app->pid)
            batch_call(batch, "org.freedesktop.DBus/org/freedesktop/DBus", "org.freedesktop.DBus",
                       "GetConnectionUnixProcessID", on_pid, app, "s", bus_name);
    }
    return batch_run(batch, BATCH_PATIENCE_MS, cancel, error);
}

static Toolkit
toolkit_named(const char *name, const char *version, const char *app)
{
    if (g_str_equal(name, "Gecko"))
        return TOOLKIT_GECKO;
    if (g_str_equal(name, "Chromium"))
        return TOOLKIT_CHROMIUM;
    if (g_str_equal(name, "Qt"))
        return TOOLKIT_QT;
    if (g_str_equal(name, "GAIL"))
        return TOOLKIT_GTK2;
    if (g_str_equal(name, "GTK") && g_str_has_prefix(version, "4."))
        return TOOLKIT_GTK4;
    return g_str_equal(app, "soffice") ? TOOLKIT_OFFICE : TOOLKIT_OTHER;
}

static gboolean
introduce(Atspi *atspi, AtspiApp *app, const Window *window, GCancellable *cancel, GError **error)
{
    g_autofree char *name = NULL, *toolkit = NULL, *version = NULL, *address = NULL;
    g_autoptr(Batch) batch = batch_new(atspi, app);

    batch_get(batch, app->root, ATSPI_ACCESSIBLE, "Name", batch_store_text, &name);
    batch_get(batch, app->root, ATSPI_APPLICATION, "ToolkitName", batch_store_text, &toolkit);
    batch_get(batch, app->root, ATSPI_APPLICATION, "Version", batch_store_text, &version);
    batch_call(batch, app->root, ATSPI_APPLICATION, "GetApplicationBusAddress", batch_store_text,
               &address, "");
    /* Chromium builds its tree only once it is asked for these. */
    batch_call(batch, app->root, ATSPI_ACCESSIBLE, "GetAttributes", batch_ignore, NULL, "");
    batch_call(batch, app->root, ATSPI_ACCESSIBLE, "GetRelationSet", batch_ignore, NULL, "");
    if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, error))
        return FALSE;

    app->name = text_one_line(text_is_blank(name) ? window->instance : name, 80);
    app->toolkit = toolkit_named(toolkit ? toolkit : "", version ? version : "", app->name);
    atspi_app_connect(app, address);
    return TRUE;
}

static gboolean
is_popup(const TopLevel *top)
{
    return top->role == ATSPI_ROLE_WINDOW || top->role == ATSPI_ROLE_MENU ||
           top->role == ATSPI_ROLE_POPUP_MENU || top->role == ATSPI_ROLE_LIST;
}

/* How sure it is that this is the X window: 0 for not at all, 4 for certain. */
static int
likeness(const TopLevel *top, const Window *window, guint rivals)
{
    gboolean titled = g_strcmp0(top->name, window->title) == 0;

    /* GTK 4 calls a dialog neither showing nor active. */
    if (!HAS_STATE(top->states, SHOWING) && HAS_STATE(top->states, VISIBLE) &&
        (window->dialog || HAS_STATE(top->states, MODAL)))
        return titled ? 3 : window->dialog && HAS_STATE(top->states, MODAL);
    if (!HAS_STATE(top->states, SHOWING))
        return 0;
    if (HAS_STATE(top->states, ACTIVE))
        return titled ? 4 : is_popup(top) ? 0 : 2;
    return titled ? 3 : rivals == 0;
}

static void
choose(const GPtrArray *keys, const TopLevel *tops, const Window *window, int least, Front *front)
{
    guint chosen = keys->len;

    for (guint i = 0; i < keys->len; i++) {
        int score = likeness(&tops[i], window, keys->len - 1);

        if (score >= least) {
            least = score;
            chosen = i;
        }
    }
    if (chosen == keys->len)
        return;

    front->window = g_strdup(keys->pdata[chosen]);
    for (guint i = 0; i < keys->len; i++) {
        if (i != chosen && is_popup(&tops[i]) && HAS_STATE(tops[i].states, SHOWING))
            g_ptr_array_add(front->popups, g_strdup(keys->pdata[i]));
    }
}

static gboolean
search_app(Atspi *atspi, const AtspiApp *app, const Window *window, gboolean owner, Front *front,
           GCancellable *cancel, GError **error)
{
    guint patience = owner ? BATCH_PATIENCE_MS : STRANGER_PATIENCE_MS;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Batch) batch = batch_new(atspi, app);

    batch_call(batch, app->root, ATSPI_ACCESSIBLE, "GetChildren", batch_store_keys, keys, "");
    if (!batch_run(batch, patience, cancel, error))
        return FALSE;

    g_autofree TopLevel *tops = g_new0(TopLevel, keys->len);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];

        batch_call(batch, key, ATSPI_ACCESSIBLE, "GetState", batch_store_states, &tops[i].states,
                   "");
        batch_call(batch, key, ATSPI_ACCESSIBLE, "GetRole", batch_store_int, &tops[i].role, "");
        batch_get(batch, key, ATSPI_ACCESSIBLE, "Name", batch_store_text, &tops[i].name);
    }

    gboolean answered = batch_run(batch, patience, cancel, error);
    if (answered)
        choose(keys, tops, window, owner ? 1 : 4, front);
    for (guint i = 0; i < keys->len; i++)
        g_free(tops[i].name);
    return answered;
}

static gboolean
search_owners(Atspi *atspi, const Window *window, Front *front, GCancellable *cancel,
              GError **error)
{
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, atspi->apps);
    while (!front->window && g_hash_table_iter_next(&iter, NULL, &value)) {
        AtspiApp *app = value;

        if (!window->pid || app->window_pid != window->pid)
            continue;
        front->app = app;
        if ((!app->name && !introduce(atspi, app, window, cancel, error)) ||
            !search_app(atspi, app, window, TRUE, front, cancel, error))
            return FALSE;
    }
    return TRUE;
}

/* A sandboxed app's window gives a process id from inside the sandbox. So the rest are asked,
 * briefly, for an active window of the same title. */
static gboolean
search_strangers(Atspi *atspi, const Window *window, Front *front, GCancellable *cancel,
                 GError **error)
{
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, atspi->apps);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        AtspiApp *app = value;

        search_app(atspi, app, window, FALSE, front, cancel, NULL);
        if (front->window) {
            front->app = app;
            app->window_pid = window->pid;
            return app->name || introduce(atspi, app, window, cancel, error);
        }
    }
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}

gboolean
front_find(Atspi *atspi, const Window *window, Front *front, GCancellable *cancel, GError **error)
{
    front->popups = g_ptr_array_new_with_free_func(g_free);
    return refresh_apps(atspi, cancel, error) &&
           search_owners(atspi, window, front, cancel, error) &&
           (front->window || search_strangers(atspi, window, front, cancel, error));
}

void
front_clear(Front *front)
{
    g_free(front->window);
    g_clear_pointer(&front->popups, g_ptr_array_unref);
}
