#include "body/linux/hearsay.h"

#include "body/linux/batch.h"

#include <atspi/atspi-constants.h>

enum { SURVEY_PATIENCE_MS = 500 };

typedef struct {
    SeatOps ops; /* The seat points here, which is how its operations find the rest. */
    const SeatOps *own;
    Atspi *atspi;
    GPtrArray *frames; /* As of the last survey. */
    char *active;      /* A key, or NULL. */
} Hearsay;

typedef struct {
    char *key, *title, *app;
    guint64 states;
    int role, pid;
} Frame;

typedef struct {
    Batch *batch;
    GPtrArray *frames;
} Survey;

static void
frame_free(gpointer data)
{
    Frame *frame = data;

    g_free(frame->key);
    g_free(frame->title);
    g_free(frame->app);
    g_free(frame);
}

/* From the key, so that another run of Hob gives the same. */
static WindowId
id_of(const char *key)
{
    return g_str_hash(key) % G_MAXINT + 1;
}

static void
on_frames(sd_bus_message *reply, gpointer data)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    Survey *survey = data;
    Batch *batch = survey->batch;

    batch_store_keys(reply, keys);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        g_autofree char *bus_name = atspi_bus_name(key);
        g_autofree char *root = g_strconcat(bus_name, ATSPI_ROOT_PATH, NULL);
        Frame *frame = g_new0(Frame, 1);

        frame->key = g_strdup(key);
        g_ptr_array_add(survey->frames, frame);
        batch_call(batch, key, ATSPI_ACCESSIBLE, "GetState", batch_store_states, &frame->states,
                   "");
        batch_call(batch, key, ATSPI_ACCESSIBLE, "GetRole", batch_store_int, &frame->role, "");
        batch_get(batch, key, ATSPI_ACCESSIBLE, "Name", batch_store_text, &frame->title);
        batch_get(batch, root, ATSPI_ACCESSIBLE, "Name", batch_store_text, &frame->app);
        batch_call(batch, "org.freedesktop.DBus/org/freedesktop/DBus", "org.freedesktop.DBus",
                   "GetConnectionUnixProcessID", batch_store_int, &frame->pid, "s", bus_name);
    }
}

static void
on_apps(sd_bus_message *reply, gpointer data)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    Survey *survey = data;

    batch_store_keys(reply, roots);
    for (guint i = 0; i < roots->len; i++)
        batch_call(survey->batch, roots->pdata[i], ATSPI_ACCESSIBLE, "GetChildren", on_frames,
                   survey, "");
}

/* A bare "window" is a menu, a tooltip, or the desktop shell itself. */
static gboolean
is_window(const Frame *frame)
{
    return HAS_STATE(frame->states, SHOWING) && frame->role != ATSPI_ROLE_WINDOW &&
           frame->role != ATSPI_ROLE_TOOL_TIP;
}

static gboolean
is_connected(Hearsay *self)
{
    if (self->atspi && atspi_is_broken(self->atspi))
        g_clear_pointer(&self->atspi, atspi_free);
    if (!self->atspi)
        self->atspi = atspi_connect(NULL, NULL);
    return self->atspi != NULL;
}

/* An app that hangs is left out. If two claim the focus, neither is believed. */
static void
survey_apps(Hearsay *self)
{
    guint claims = 0;

    g_ptr_array_set_size(self->frames, 0);
    g_clear_pointer(&self->active, g_free);
    if (!is_connected(self))
        return;

    g_autoptr(Batch) batch = batch_new(self->atspi, NULL);
    Survey survey = { batch, self->frames };
    batch_call(batch, "org.a11y.atspi.Registry" ATSPI_ROOT_PATH, ATSPI_ACCESSIBLE, "GetChildren",
               on_apps, &survey, "");
    batch_run(batch, SURVEY_PATIENCE_MS, NULL, NULL);

    for (guint i = self->frames->len; i-- > 0;) {
        const Frame *frame = self->frames->pdata[i];

        if (!is_window(frame)) {
            g_ptr_array_remove_index(self->frames, i);
        } else if (HAS_STATE(frame->states, ACTIVE)) {
            g_free(self->active);
            self->active = claims++ == 0 ? g_strdup(frame->key) : NULL;
        }
    }
}

static Frame *
find(const Hearsay *self, WindowId id)
{
    for (guint i = 0; i < self->frames->len; i++) {
        if (id_of(((Frame *)self->frames->pdata[i])->key) == id)
            return self->frames->pdata[i];
    }
    return NULL;
}

/* Asks one app, where a survey asks all. FALSE if the window has gone, or its app is silent. */
static gboolean
refresh(Hearsay *self, Frame *frame)
{
    if (!frame || !is_connected(self))
        return FALSE;

    g_autoptr(Batch) batch = batch_new(self->atspi, NULL);
    frame->states = 0;
    g_clear_pointer(&frame->title, g_free);
    batch_call(batch, frame->key, ATSPI_ACCESSIBLE, "GetState", batch_store_states, &frame->states,
               "");
    batch_get(batch, frame->key, ATSPI_ACCESSIBLE, "Name", batch_store_text, &frame->title);
    return batch_run(batch, BATCH_PATIENCE_MS, NULL, NULL) && is_window(frame);
}

static WindowId
hearsay_active(Seat *seat)
{
    Hearsay *self = (Hearsay *)seat->ops;
    Frame *last = self->active ? find(self, id_of(self->active)) : NULL;

    if (!refresh(self, last) || !HAS_STATE(last->states, ACTIVE))
        survey_apps(self);
    return self->active ? id_of(self->active) : NO_WINDOW;
}

static GArray *
hearsay_list(Seat *seat)
{
    Hearsay *self = (Hearsay *)seat->ops;
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(WindowId));

    survey_apps(self);
    for (guint i = 0; i < self->frames->len; i++) {
        const Frame *frame = self->frames->pdata[i];
        WindowId id = id_of(frame->key);

        g_array_insert_val(ids, HAS_STATE(frame->states, ACTIVE) ? 0 : ids->len, id);
    }
    return ids;
}

static const Frame *
find_afresh(Hearsay *self, WindowId id)
{
    if (id != NO_WINDOW && !refresh(self, find(self, id)))
        survey_apps(self);
    return find(self, id);
}

static Window *
hearsay_describe(Seat *seat, WindowId id)
{
    const Frame *frame = find_afresh((Hearsay *)seat->ops, id);

    if (!frame)
        return NULL;

    Window window = {
        .id = id,
        .pid = (guint)frame->pid,
        .title = g_strdup(frame->title ?: ""),
        .instance = g_strdup(frame->app ?: "unknown"),
        .class = g_strdup(frame->app ?: ""),
        .unplaced = TRUE,
        .local = TRUE,
        .scale = 1,
        .minimized = HAS_STATE(frame->states, ICONIFIED),
        .dialog = frame->role != ATSPI_ROLE_FRAME || HAS_STATE(frame->states, MODAL),
    };
    return g_memdup2(&window, sizeof window);
}

static void
hearsay_activate(Seat *seat, WindowId id)
{
    Hearsay *self = (Hearsay *)seat->ops;
    const Frame *frame = find_afresh(self, id);

    if (!frame)
        return;

    g_autoptr(Batch) batch = batch_new(self->atspi, NULL);
    batch_call(batch, frame->key, ATSPI_COMPONENT, "GrabFocus", batch_ignore, NULL, "");
    batch_run(batch, BATCH_PATIENCE_MS, NULL, NULL);
}

static gboolean
hearsay_knows_windows(Seat *seat)
{
    return is_connected((Hearsay *)seat->ops);
}

static gboolean
hearsay_is_broken(Seat *seat)
{
    const SeatOps *own = ((Hearsay *)seat->ops)->own;

    return own->is_broken(seat) || own->knows_windows(seat);
}

static void
hearsay_free(Seat *seat)
{
    Hearsay *self = (Hearsay *)seat->ops;

    seat->ops = self->own;
    seat_free(seat);
    g_clear_pointer(&self->atspi, atspi_free);
    g_ptr_array_unref(self->frames);
    g_free(self->active);
    g_free(self);
}

void
hearsay_attach(Seat *seat)
{
    Hearsay *self = g_new(Hearsay, 1);

    *self =
        (Hearsay){ *seat->ops, seat->ops, .frames = g_ptr_array_new_with_free_func(frame_free) };
    self->ops.is_broken = hearsay_is_broken;
    self->ops.free = hearsay_free;
    self->ops.knows_windows = hearsay_knows_windows;
    self->ops.active = hearsay_active;
    self->ops.list = hearsay_list;
    self->ops.describe = hearsay_describe;
    self->ops.activate = hearsay_activate;
    self->ops.window_at = NULL;
    self->ops.popups = NULL;
    self->ops.take_damage = NULL;
    seat->ops = &self->ops;
}
