/* The mind is a loop with aspects: the notebook, todos, scenes and so on. Each brings its own
 * tools, timers and part of the prompt, and they meet only on the bus and in the store. */
#pragma once

#include "body/sight.h"
#include "model/model.h"
#include "tools/dispatcher.h"

typedef struct Brain Brain;
typedef struct Mind Mind;
typedef struct Voice Voice;

/* What the mind works with. All of it is borrowed, and outlives the mind. */
typedef struct {
    Bus *bus;
    Store *store;
    Model *model;
    Registry *registry;
    Dispatcher *dispatcher;
    Scrubber *scrubber;
    Lane *lane; /* For the aspects' tools, which wait there for the store. */
    Lane *body_lane;
    Body *body; /* May be NULL. Its operations belong to `body_lane`. */
    Brain *brain;
    Voice *voice;
} Faculties;

typedef enum {
    TRIGGER_WORDS, /* The person's, spoken or typed. */
    TRIGGER_PROMISE,
    TRIGGER_NOTIFICATION,
    TRIGGER_MEETING_END,
    TRIGGER_CALL_SUMMARY,
    TRIGGER_PAGE_CLOSED,
} TriggerKind;

enum { DEVICE_HERE = 0 };

/* What starts a turn. */
typedef struct {
    Trust trust;
    const char *words;
    guint marks;              /* The exposure of whatever wrote them. */
    const char *app, *sender; /* Of a notification; else NULL. */
    TriggerKind kind;
    const json_t *facts;     /* What the wire tells of a notification or a page; else NULL. */
    gint64 device;           /* Whose turn it is: a row of TABLE_DEVICES, or DEVICE_HERE. */
    const json_t *photos;    /* Base64 PNGs that come with the person's words; or NULL. */
    const json_t *documents; /* The same: each is {name, text}. */
    gboolean is_spoken;      /* The words are what a recogniser made of the person's. */
} Trigger;

/* Any member may be NULL. All but `brief` run on the main thread; `self` is what `open` returned.
 */
typedef struct {
    /* Registers its tools. Quick, and touches no file: every command that reaches Hob pays for it.
     */
    gpointer (*open)(const Faculties *with, Mind *mind);
    /* Hob is here to stay, so timers and listeners may start. */
    void (*live)(gpointer self);
    /* Starts nothing from now on, and cancels what it can. Callbacks may come until `free`. */
    void (*close)(gpointer self);
    void (*free)(gpointer self);

    /* Before each turn, given {words, caller}. "text" in its result rides on the person's message,
     * and "marks" are added to the conversation's exposure. */
    StoreWork brief;
    /* The turn starts. `brief` is that result, or NULL if the store failed. */
    void (*begin)(gpointer self, const Trigger *trigger, const json_t *brief);
    /* Before each request: its section of the system prompt, or NULL. It must seldom change. */
    char *(*instruct)(gpointer self, const Settings *settings);
    /* Before each call of the turn: adds what the caller is granted. */
    void (*equip)(gpointer self, Caller *caller);
} Aspect;

extern const Aspect inbox_aspect, meetings_aspect, notebook_aspect, notifications_aspect,
    pages_aspect, persona_aspect, review_aspect, scenes_aspect, todos_aspect;
