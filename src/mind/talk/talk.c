#include "mind/talk/talk.h"

#include "base/scrubber-async.h"
#include "base/text.h"
#include "mind/brain.h"
#include "mind/talk/aloud.h"
#include "mind/todos/wording.h"

enum { MAX_BACKLOG = 100, MAX_LETTER_CHARS = 600 };

typedef struct {
    Talk *talk;
    json_t *ask; /* Until its first line takes it. */
} Reading;

typedef struct {
    Talk *talk;
    Unlocked then;
    json_t *data;
    gpointer user_data;
} LockCheck;

static void
ask_body(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    Body *body = data;

    g_task_return_boolean(task, body && body->ops->is_locked && body->ops->is_locked(body));
}

static void
on_lock_checked(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autofree LockCheck *check = data;
    Talk *talk = check->talk;

    talk->lock_checks--;
    talk->is_locked = g_task_propagate_boolean(G_TASK(pending), NULL);
    if (check->then && !talk->is_locked && !talk->closed)
        check->then(check->data, check->user_data);
    json_decref(check->data);
}

void
talk_check_lock(Talk *talk, Unlocked then, json_t *data, gpointer user_data)
{
    LockCheck check = { talk, then, json_incref(data), user_data };
    g_autoptr(GTask) task =
        g_task_new(NULL, NULL, on_lock_checked, g_memdup2(&check, sizeof check));

    talk->lock_checks++;
    g_task_set_task_data(task, talk->household->with.body, NULL);
    g_task_run_in_thread(task, ask_body);
}

const char *
talk_silence(const Talk *talk)
{
    if (talk->closed)
        return "Hob is shutting down.";
    if (settings_is(talk->settings, "mute", "on"))
        return "Hob is muted.";
    if (talk->in_meeting)
        return "A meeting is being recorded.";
    if (talk->in_call)
        return "The person is in a call.";
    return talk->is_voiceless ? "Speech has failed." : NULL;
}

/* Someone who has taught no phrase, or is typing to Hob, does not expect a voice. */
gboolean
talk_may_volunteer(const Talk *talk)
{
    const Brain *brain = talk->household->with.brain;

    return ears_is_taught(talk->ears) && (!brain_is_busy(brain) || brain_is_in_background(brain)) &&
           mouth_backlog(talk->mouth) < MAX_BACKLOG;
}

static void
read_line(const ScriptLine *line, gpointer data)
{
    Reading *reading = data;

    if (!talk_silence(reading->talk))
        mouth_say(reading->talk->mouth, line,
                  *line->spoken ? g_steal_pointer(&reading->ask) : NULL);
}

gboolean
talk_say(Talk *talk, const char *text)
{
    script_read(text, read_line, &(Reading){ talk });
    return !talk_silence(talk);
}

void
talk_show(Talk *talk, const char *text, gint64 marks)
{
    if (talk->has_terminal || text_is_blank(text))
        return;
    talk->letters_due++;
    bus_emit(talk->bus, "tell",
             json_pack("{so sI}", "text", json_text(text), "marks", (json_int_t)marks));
}

/* It is scrubbed while it is whole: cut up and without its marks, a secret would not be known. */
static void
read_ask(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autofree Reading *reading = data;
    Talk *talk = reading->talk;
    g_autoptr(json_t) ask = reading->ask;
    g_autofree char *text = g_strdup(json_get_text(ask, "text"));

    talk->asks--;
    talk->is_voiceless = FALSE;
    if (mouth_backlog(talk->mouth) >= MAX_BACKLOG) {
        aloud_answer(talk->bus, ask, "Too much is waiting to be said. Say it again later.");
        return;
    }
    scrubber_clean(talk->household->with.scrubber, &text);
    if (!talk_silence(talk))
        script_read(text, read_line, reading);
    if (reading->ask)
        aloud_answer(talk->bus, ask, talk_silence(talk) ?: "Nothing in it can be spoken.");
}

void
talk_take_ask(Talk *talk, json_t *ask)
{
    talk->is_voiceless = FALSE;
    /* What will not be said is no reason to open the vault. */
    if (talk_silence(talk)) {
        aloud_answer(talk->bus, ask, talk_silence(talk));
        return;
    }

    Reading reading = { talk, json_incref(ask) };
    talk->asks++;
    scrubber_refresh_async(talk->household->with.scrubber, talk->lane, read_ask,
                           g_memdup2(&reading, sizeof reading));
}

static void
read_offer(json_t *offer, gpointer data)
{
    Talk *talk = data;

    talk->is_voiceless = FALSE;
    talk_say(talk, json_get_text(offer, "text"));
}

void
talk_take_offer(Talk *talk, json_t *offer)
{
    if (mouth_backlog(talk->mouth) < MAX_BACKLOG)
        talk_check_lock(talk, read_offer, offer, talk);
}

/* An answer speaks for itself. A bare reminder needs its title, which says if a stranger set it. */
static void
read_letter(json_t *letter, gpointer data)
{
    Talk *talk = data;
    g_autofree char *title = wording_title(letter);
    g_autofree char *text = text_shorten(json_get_text(letter, "text"), MAX_LETTER_CHARS);

    talk->is_voiceless = FALSE;
    if (g_str_equal(json_get_text(letter, "kind"), "reminder"))
        talk_say(talk, title);
    talk_say(talk, text);
}

void
talk_take_letter(Talk *talk, json_t *letter)
{
    if (talk->letters_due > 0 && g_str_equal(json_get_text(letter, "kind"), "message"))
        talk->letters_due--;
    else if (!json_object_get(letter, "device") && talk_may_volunteer(talk))
        talk_check_lock(talk, read_letter, letter, talk);
}
