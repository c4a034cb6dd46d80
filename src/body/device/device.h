/* What a device has besides its screen: a battery, contacts, messages. The tools in this folder are
 * written once, and each body fills in the operations that it can serve and leaves the rest NULL.
 *
 * Every operation blocks, on the body lane, and reports what the device says afterwards, never what
 * was asked of it. One that the device forbids fails with G_IO_ERROR_PERMISSION_DENIED, and one
 * whose hardware or service is missing with G_IO_ERROR_NOT_SUPPORTED. Times are Unix milliseconds.
 * Texts are whole, and a row leaves out those that it lacks. */
#pragma once

#include "body/body.h"

typedef struct {
    int percent;
    gboolean charging; /* Or full. */
    gboolean plugged;
} Battery;

typedef struct {
    const char *type; /* Static: wifi, cellular, ethernet, other or none. */
    gboolean online;  /* It is known to reach the internet. */
} Connectivity;

typedef struct {
    int level, max;
    gboolean muted; /* By a switch of its own, which keeps the level. */
} Volume;

typedef struct {
    char model[80], brand[80], release[80];
    int sdk;                                                            /* 0 off Android. */
    guint64 ram_total, ram_available, storage_total, storage_available; /* In bytes. */
} Facts;

typedef struct {
    double latitude, longitude, accuracy_m;
    gint64 time; /* 0 if there is none. */
} Fix;

enum { FIX_FRESH_MS = 5 * 60 * 1000 };

typedef enum { SENSE_LIGHT, SENSE_ACCELERATION } Sense;

typedef enum { CONSENT_GRANTED, CONSENT_WAITING, CONSENT_NO_DIALOG, CONSENT_DENIED } Consent;

typedef struct {
    const char *title, *location, *description; /* The last two may be NULL. */
    gint64 begin, end;
} Appointment;

typedef enum {
    DELIVERY_SENT,
    DELIVERY_UNKNOWN, /* It was handed over, and may well have gone. */
} Delivery;

typedef struct {
    gboolean (*battery)(Device *self, Battery *battery, GCancellable *cancel, GError **error);
    gboolean (*connectivity)(Device *self, Connectivity *connectivity, GCancellable *cancel,
                             GError **error);
    gboolean (*facts)(Device *self, Facts *facts, GCancellable *cancel, GError **error);
    /* Of media. These two only read if `level` is negative. */
    gboolean (*volume)(Device *self, int level, Volume *volume, GCancellable *cancel,
                       GError **error);
    /* Optional beside `volume`. */
    gboolean (*mute)(Device *self, gboolean muted, Volume *volume, GCancellable *cancel,
                     GError **error);
    /* From 1 to 255. */
    gboolean (*brightness)(Device *self, int level, int *now, GCancellable *cancel, GError **error);
    /* `message` may be NULL. */
    gboolean (*alarm)(Device *self, int hour, int minute, const char *message, GCancellable *cancel,
                      GError **error);

    /* A fresh one if that comes in time, and otherwise the last. */
    gboolean (*locate)(Device *self, int timeout_ms, Fix *fix, GCancellable *cancel,
                       GError **error);
    /* Lux, or metres a second squared along x, y and z. */
    gboolean (*sense)(Device *self, Sense sense, int timeout_ms, double values[3],
                      GCancellable *cancel, GError **error);
    /* Since it was last started. */
    gboolean (*steps)(Device *self, int timeout_ms, gint64 *steps, GCancellable *cancel,
                      GError **error);
    /* "" if it is empty. Fails for what a password manager has marked. */
    char *(*clipboard)(Device *self, GCancellable *cancel, GError **error);
    /* All that it knows: [{id, feature, granted, how}]. `how` is for the person to grant it. */
    json_t *(*permissions)(Device *self, GCancellable *cancel, GError **error);
    /* Has the system ask the person for one that is missing. */
    Consent (*request_permission)(Device *self, const char *id, GCancellable *cancel);

    /* These two return {rows, problems?}, where a problem is a sentence on what could not be read.
     * All of them, in any order: {name, number}, and perhaps the texts {nickname, organisation,
     * title, birthday} and the lists {numbers, emails, addresses} of {value, kind?}. */
    json_t *(*contacts)(Device *self, GCancellable *cancel, GError **error);
    /* At least those in that time, earliest first: {title, desc, location, begin, end, all_day}. A
     * day's start is in UTC. `more`, beside the rows, counts later ones that are left out. */
    json_t *(*events)(Device *self, gint64 from, gint64 to, GCancellable *cancel, GError **error);
    /* Returns the new event's address. */
    char *(*add_event)(Device *self, const Appointment *event, GCancellable *cancel,
                       GError **error);

    /* Newest first: [{name, number, type, when, duration_s}], with the tool's types. */
    json_t *(*calls)(Device *self, int limit, GCancellable *cancel, GError **error);
    /* A number holds nothing but digits and + * # , ; */
    gboolean (*open_dialer)(Device *self, const char *number, GCancellable *cancel, GError **error);
    /* `placed` is FALSE if the device took the request, but no call was seen to start. */
    gboolean (*call)(Device *self, const char *number, gboolean *placed, GCancellable *cancel,
                     GError **error);
    /* Newest first: [{address, body, when}]. `box` is inbox or sent. */
    json_t *(*messages)(Device *self, const char *box, int limit, GCancellable *cancel,
                        GError **error);
    /* Never sends twice. Fails if the message has not gone, or was not surely handed over. */
    gboolean (*send)(Device *self, const char *number, const char *text, Delivery *delivery,
                     GCancellable *cancel, GError **error);

    /* Newest first: those that are showing, and any that were seen to come and go. Each is
     * {pkg, app, title, text, when, is_chat, is_status, is_gone}. */
    json_t *(*notifications)(Device *self, GCancellable *cancel, GError **error);

    void (*free)(Device *self);
} DeviceOps;

struct Device {
    const DeviceOps *ops;
};
