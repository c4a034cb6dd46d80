/* The accessibility bus and the apps on it, spoken to with sd-bus.
 *
 * An accessible object is named by its key: its bus name followed by its path. */
#pragma once

#include "base/wait.h"

#include <systemd/sd-bus.h>

#define ATSPI_ACCESSIBLE "org.a11y.atspi.Accessible"
#define ATSPI_ACTION "org.a11y.atspi.Action"
#define ATSPI_APPLICATION "org.a11y.atspi.Application"
#define ATSPI_COLLECTION "org.a11y.atspi.Collection"
#define ATSPI_COMPONENT "org.a11y.atspi.Component"
#define ATSPI_DOCUMENT "org.a11y.atspi.Document"
#define ATSPI_EDITABLE_TEXT "org.a11y.atspi.EditableText"
#define ATSPI_SELECTION "org.a11y.atspi.Selection"
#define ATSPI_TABLE "org.a11y.atspi.Table"
#define ATSPI_TEXT "org.a11y.atspi.Text"
#define ATSPI_VALUE "org.a11y.atspi.Value"
#define ATSPI_ROOT_PATH "/org/a11y/atspi/accessible/root"

#define GECKO_PADDING "\xef\xbb\xbf" /* Firefox puts it after each emoji of a text. */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sd_bus, sd_bus_close_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sd_bus_message, sd_bus_message_unref)

typedef enum {
    TOOLKIT_OTHER,
    TOOLKIT_GTK4,
    TOOLKIT_GECKO,
    TOOLKIT_QT,
    TOOLKIT_CHROMIUM,
    TOOLKIT_GTK2,
    TOOLKIT_OFFICE, /* LibreOffice's own widgets, inside GTK 3. */
} Toolkit;

#define TOOLKIT_IS_BROWSER(toolkit) ((toolkit) == TOOLKIT_GECKO || (toolkit) == TOOLKIT_CHROMIUM)

typedef struct {
    char *root; /* Its key. */
    guint pid;
    guint window_pid; /* The one that its windows give, which in a sandbox is another. */

    /* Known once it has been in front. */
    char *name;
    Toolkit toolkit;
    sd_bus *peer; /* A direct connection, which is faster than the bus; or NULL. */
} AtspiApp;

typedef struct {
    sd_bus *bus;
    char *id;         /* Of this run of the bus. */
    char *registry;   /* The bus name of the one that has Hob's wishes for events. */
    GHashTable *apps; /* Bus name to AtspiApp. */
    sd_bus_slot *watch;
    guint watched_pid; /* Only the events of the app in front count as changes. */
    gint64 changed_at; /* Monotonic. */
    gboolean reacted;  /* Some event was more than the echo of a click. */
} Atspi;

/* `x11_address` is the one that the root window gives, or NULL. Turns accessibility on for the
 * session, since many apps show nothing otherwise. */
Atspi *atspi_connect(const char *x11_address, GError **error);
/* Another connection to the same bus, which knows no apps; NULL if the bus refuses. */
Atspi *atspi_connect_again(const Atspi *atspi);
/* Tells of the registry that has just answered. One that was started anew knows no listener. */
void atspi_meet_registry(Atspi *atspi, const char *bus_name);

void atspi_free(Atspi *atspi);
gboolean atspi_is_broken(Atspi *atspi);

AtspiApp *atspi_app_new(const char *root);
void atspi_app_connect(AtspiApp *app, const char *address);

char *atspi_bus_name(const char *key);

/* The app that owns the key, or NULL. */
AtspiApp *atspi_app_of(const Atspi *atspi, const char *key);

/* This connection asks for events only during an action, so that none pile up while Hob idles. */
void atspi_watch(Atspi *atspi, gboolean watching);
void atspi_pump(Atspi *atspi);
GPollFD atspi_poll_fd(sd_bus *connection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Atspi, atspi_free)
