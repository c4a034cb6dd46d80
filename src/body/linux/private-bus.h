/* A D-Bus connection that a lane has to itself, for one service's signals. Closing it gives up
 * whatever was claimed on it. Everything blocks. */
#pragma once

#include "base/wait.h"

typedef struct {
    GMainContext *context;       /* Where the signals arrive. */
    GDBusConnection *connection; /* NULL if it could not be opened. */
    guint subscription;
} PrivateBus;

/* `heard` gets each signal of `sender`, but only inside the functions below. Close it even if this
 * fails. */
gboolean private_bus_open(PrivateBus *bus, GBusType type, const char *sender,
                          GDBusSignalCallback heard, gpointer user_data, GCancellable *cancel,
                          GError **error);
void private_bus_close(PrivateBus *bus);

/* Hands out the signals that have come. */
void private_bus_drain(PrivateBus *bus);

/* Goes on doing so until `*done` is set, the deadline passes, or it is cancelled. */
void private_bus_await(PrivateBus *bus, const gboolean *done, Deadline deadline,
                       GCancellable *cancel);
