#include "app/face/presence.h"

#include <math.h>

enum {
    FEELING_MS = 4000,
    VERDICT_MS = 2000,
    LINGER_MS = 1500, /* Bridges the gap between two steps on the screen. */
    SLEEP_AFTER_MS = 10 * 60 * 1000,
    MAX_MOOD_BYTES = 16,
};

typedef enum { VOICE_IDLE, VOICE_LISTENING, VOICE_THINKING, VOICE_SPEAKING } VoiceState;

/* A mood that wears off. */
typedef struct {
    char name[MAX_MOOD_BYTES];
    gint64 until;
} Passing;

typedef struct {
    gboolean is_on;
    gboolean is_task; /* The person asked for it, or it has come to use the screen. */
    gboolean used_tools;
    char feeling[MAX_MOOD_BYTES]; /* The last one in its reply. */
} Turn;

struct Presence {
    VoiceState voice;
    double level;
    Turn turn;
    int questions;
    int screen_calls;
    gint64 drives_until, pretends_until;
    Passing feeling; /* Outranks work. */
    Passing verdict; /* On the last turn; any new work replaces it. */
    gboolean recording, walking;
    char *scene;
    gint64 stirred;
};

Presence *
presence_new(gint64 now)
{
    return g_memdup2(&(Presence){ .stirred = now }, sizeof(Presence));
}

void
presence_free(Presence *presence)
{
    g_free(presence->scene);
    g_free(presence);
}

static gboolean
says(const json_t *data, const char *key, const char *value)
{
    return g_str_equal(json_get_text(data, key), value);
}

static gboolean
is_mood(const char *name)
{
    static const char *const moods[] = {
        "calm",     "happy",     "curious",   "tense",  "anxious",   "concerned", "wink",
        "wave",     "protect",   "celebrate", "rest",   "listening", "holding",   "thinking",
        "speaking", "searching", "success",   "failed", "sleeping",  NULL,
    };

    return g_strv_contains(moods, name);
}

static void
wear(Passing *mood, const char *name, gint64 until)
{
    g_strlcpy(mood->name, name, sizeof mood->name);
    mood->until = until;
}

gboolean
presence_shows_turn(const json_t *turn)
{
    return !json_object_get(turn, "device") && !says(turn, "caller", "silent_turn");
}

/* Each of these returns whether the event mattered. */

static gboolean
on_turn_start(Presence *self, const json_t *data, gint64 now)
{
    if (!presence_shows_turn(data))
        return FALSE;
    self->turn = (Turn){ TRUE, says(data, "caller", "user_turn") };
    self->verdict.until = 0;
    if (self->voice != VOICE_SPEAKING)
        self->feeling.until = 0;
    return TRUE;
}

static gboolean
on_turn_text(Presence *self, const json_t *data, gint64 now)
{
    if (self->turn.is_on && says(data, "kind", "mood") && is_mood(json_get_text(data, "text")))
        g_strlcpy(self->turn.feeling, json_get_text(data, "text"), sizeof self->turn.feeling);
    return FALSE;
}

static gboolean
on_turn_end(Presence *self, const json_t *data, gint64 now)
{
    const Turn turn = self->turn;

    if (!presence_shows_turn(data))
        return FALSE;
    self->turn = (Turn){ 0 };
    self->drives_until = 0;
    if (json_get_bool(data, "stopped"))
        return TRUE;
    if (json_object_get(data, "error"))
        wear(&self->verdict, "failed", now + FEELING_MS);
    else if (*turn.feeling)
        wear(&self->verdict, turn.feeling, now + FEELING_MS);
    else if (turn.is_task && turn.used_tools)
        wear(&self->verdict, "success", now + VERDICT_MS);
    return TRUE;
}

static gboolean
drives(const json_t *call)
{
    return json_get_bool(call, "driving") &&
           g_str_has_prefix(json_get_text(call, "method"), "screen.");
}

static gboolean
on_tool_start(Presence *self, const json_t *data, gint64 now)
{
    self->turn.used_tools |= !says(data, "caller", "owner");
    if (!drives(data))
        return FALSE;
    self->screen_calls++;
    self->turn.is_task |= self->turn.is_on;
    return TRUE;
}

static gboolean
on_tool_end(Presence *self, const json_t *data, gint64 now)
{
    if (!drives(data) || self->screen_calls == 0)
        return FALSE;
    self->screen_calls--;
    self->drives_until = now + LINGER_MS;
    return TRUE;
}

static gboolean
on_question_open(Presence *self, const json_t *data, gint64 now)
{
    self->questions++;
    return TRUE;
}

static gboolean
on_question_close(Presence *self, const json_t *data, gint64 now)
{
    self->questions = MAX(0, self->questions - 1);
    return TRUE;
}

static gboolean
on_voice_state(Presence *self, const json_t *data, gint64 now)
{
    VoiceState was = self->voice;

    self->voice = says(data, "state", "listening")  ? VOICE_LISTENING
                  : says(data, "state", "thinking") ? VOICE_THINKING
                  : says(data, "state", "speaking") ? VOICE_SPEAKING
                                                    : VOICE_IDLE;
    self->level = 0;
    /* A spoken feeling lasts as long as the speech, and never leaks into the next. */
    if (was == VOICE_SPEAKING || (self->voice == VOICE_SPEAKING && self->feeling.until <= now))
        self->feeling = (Passing){ 0 };
    return TRUE;
}

static gboolean
on_voice_level(Presence *self, const json_t *data, gint64 now)
{
    double level = json_number_value(json_object_get(data, "level"));

    if (self->voice != VOICE_SPEAKING || !says(data, "speaker", "hob"))
        return FALSE;
    self->level = round(CLAMP(level, 0, 1) * 10) / 10;
    return TRUE;
}

static gboolean
on_mood(Presence *self, const json_t *data, gint64 now)
{
    if (!is_mood(json_get_text(data, "name")))
        return FALSE;
    wear(&self->feeling, json_get_text(data, "name"), now + FEELING_MS);
    return TRUE;
}

static gboolean
on_scene(Presence *self, const json_t *data, gint64 now)
{
    g_free(self->scene);
    self->scene = g_strdup(json_get_string(data, "title"));
    return TRUE;
}

static gboolean
on_meeting(Presence *self, const json_t *data, gint64 now)
{
    self->recording = json_get_bool(data, "recording");
    return TRUE;
}

static gboolean
on_dog(Presence *self, const json_t *data, gint64 now)
{
    self->walking = json_get_bool(data, "moving");
    return TRUE;
}

static gboolean
on_demo(Presence *self, const json_t *data, gint64 now)
{
    self->pretends_until = now + 1000 * json_get_int(data, "seconds", 0);
    return TRUE;
}

/* A stop or a real request ends the demonstration. */
static gboolean
on_trigger(Presence *self, const json_t *data, gint64 now)
{
    gboolean was_pretending = now < self->pretends_until;

    self->pretends_until = 0;
    return was_pretending;
}

gboolean
presence_take(Presence *presence, const char *kind, const json_t *data, gint64 now)
{
    static const struct {
        const char *kind;
        gboolean (*take)(Presence *self, const json_t *data, gint64 now); /* NULL: it only wakes. */
    } kinds[] = {
        { "voice.level", on_voice_level },
        { "voice.state", on_voice_state },
        { "turn.start", on_turn_start },
        { "turn.text", on_turn_text },
        { "turn.end", on_turn_end },
        { "tool.start", on_tool_start },
        { "tool.end", on_tool_end },
        { "approval.open", on_question_open },
        { "approval.close", on_question_close },
        { "mood", on_mood },
        { "scene", on_scene },
        { "meeting", on_meeting },
        { "dog", on_dog },
        { "face.demo", on_demo },
        { "brain.event", on_trigger },
        { "face.touch" },
        { "card.open" },
        { "inbox.new" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i].kind, kind) &&
            (!kinds[i].take || kinds[i].take(presence, data, now))) {
            presence->stirred = now;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_driving(const Presence *self, gint64 now)
{
    return self->screen_calls > 0 || now < self->drives_until || now < self->pretends_until;
}

/* The voice outranks work, and work outranks sleep. NULL if nothing at all is going on. */
static const char *
waking_mood(const Presence *self, gint64 now)
{
    if (self->voice == VOICE_LISTENING)
        return "listening";
    if (self->voice == VOICE_SPEAKING)
        return *self->feeling.name ? self->feeling.name : "speaking";
    if (now < self->feeling.until)
        return self->feeling.name;
    if (self->questions > 0)
        return "holding";
    if (is_driving(self, now))
        return "searching";
    if (self->turn.is_on || self->voice == VOICE_THINKING)
        return "thinking";
    if (self->recording)
        return "listening";
    if (now < self->verdict.until)
        return self->verdict.name;
    return now < self->stirred + SLEEP_AFTER_MS ? "calm" : NULL;
}

json_t *
presence_describe(const Presence *presence, gint64 now)
{
    const char *mood = waking_mood(presence, now);

    return json_pack("{ss sb sb sf sb sb sb ss?}", "mood", mood ?: "sleeping", "busy",
                     presence->turn.is_task || is_driving(presence, now) || presence->walking,
                     "talking", presence->voice == VOICE_SPEAKING, "level", presence->level,
                     "asleep", !mood, "recording", presence->recording, "walking",
                     presence->walking, "scene", presence->scene);
}

gint64
presence_next_change(const Presence *presence, gint64 now)
{
    const gint64 times[] = { presence->drives_until, presence->pretends_until,
                             presence->feeling.until, presence->verdict.until,
                             presence->stirred + SLEEP_AFTER_MS };
    gint64 next = G_MAXINT64;

    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        if (times[i] > now)
            next = MIN(next, times[i]);
    }
    return next;
}
