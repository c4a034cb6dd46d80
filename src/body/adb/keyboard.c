#include "body/adb/keyboard.h"

#include "base/error.h"
#include "body/adb/observe.h"
#include "body/phone/keycodes.h"

enum { MAX_PLAIN_CHARS = 2000, BATCH = 200, KEY_MS = 30 };

static void
add_code(GStrvBuilder *words, int code)
{
    g_autofree char *number = g_strdup_printf("%d", code);

    g_strv_builder_add(words, number);
}

/* `held` ends with 0. */
static gboolean
input_keys(Phone *phone, const int *held, int code, int times, GCancellable *cancel, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    g_strv_builder_add_many(words, "input", *held ? "keycombination" : "keyevent", NULL);
    for (; *held; held++)
        add_code(words, *held);
    for (int i = 0; i < times; i++)
        add_code(words, code);

    g_auto(GStrv) argv = g_strv_builder_end(words);
    return phone_command(phone, (const char *const *)argv, times * KEY_MS, cancel, error);
}

static gboolean
repeat_key(Phone *phone, int code, int times, GCancellable *cancel, GError **error)
{
    for (; times > 0; times -= BATCH) {
        if (!input_keys(phone, &(int){ 0 }, code, MIN(times, BATCH), cancel, error))
            return FALSE;
    }
    return TRUE;
}

/* `input text` reads %s as a space and has no escape for it, so one is sent in two halves. */
static gboolean
input_text(Phone *phone, const char *text, GCancellable *cancel, GError **error)
{
    for (const char *end = text + strlen(text); text < end;) {
        const char *trap = strstr(text, "%s");
        gsize length = MIN((trap ? trap + 1 : end) - text, BATCH);
        g_autoptr(GString) piece = g_string_new_len(text, (gssize)length);

        g_string_replace(piece, " ", "%s", 0);
        if (!phone_command(phone, ADB_ARGV("input", "text", piece->str), (int)length * KEY_MS,
                           cancel, error))
            return FALSE;
        text += length;
    }
    return TRUE;
}

static gboolean
press_key(Phone *phone, const Keypress *key, GCancellable *cancel, GError **error)
{
    guint field = phone->seen.field;

    if (!phone->helper)
        return input_keys(phone, key->held, key->code, 1, cancel, error);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    /* As on the on-screen keyboard, whose Enter is Send or Search in a field of one line. */
    if (key->code == KEYCODE_ENTER && !key->meta && field && !(field & NODE_MULTILINE))
        return helper_submit(phone->helper, error);
    return helper_key(phone->helper, key->code, key->meta, error);
}

static gboolean
refuse_secret(GError **error)
{
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     "Hob's helper is not running on this phone, and without it text travels on a "
                     "command line, where a secret must never be. Nothing was typed. Call "
                     "hand_over, and let the person type it.");
}

static gboolean
is_plain_character(const Chord *chord)
{
    return chord->character && !chord->modifiers;
}

static gboolean
check_keys(const Phone *phone, const Chord *chords, gsize count, GError **error)
{
    if (!keypress_check_chords(chords, count, error))
        return FALSE;
    for (const Chord *chord = chords; chord < chords + count; chord++) {
        if (is_plain_character(chord) && !phone->helper && phone->seen.field & NODE_SECRET)
            return refuse_secret(error);
    }
    return TRUE;
}

gboolean
phone_press(Phone *phone, const Chord *chords, gsize count, GCancellable *cancel, GError **error)
{
    if (!phone_reach_unlocked(phone, cancel, error) || !check_keys(phone, chords, count, error))
        return FALSE;

    for (const Chord *chord = chords; chord < chords + count; chord++) {
        char character[] = { (char)chord->character, '\0' };
        Keypress key;

        keypress_from_chord(&key, chord);
        /* Before Android 13, `input` can hold Shift only for text. */
        if (!(is_plain_character(chord) && key.meta && !phone->helper
                  ? input_text(phone, character, cancel, error)
                  : press_key(phone, &key, cancel, error)))
            return FALSE;
    }
    return phone_settle(phone, cancel, error);
}

static gboolean
navigate(Phone *phone, const char *action, GCancellable *cancel, GError **error)
{
    Keypress key = { g_str_equal(action, "back")      ? KEYCODE_BACK
                     : g_str_equal(action, "home")    ? KEYCODE_HOME
                     : g_str_equal(action, "recents") ? KEYCODE_APP_SWITCH
                                                      : 0 };
    const char *panel =
        g_str_equal(action, "notifications") ? "expand-notifications" : "expand-settings";

    return key.code ? press_key(phone, &key, cancel, error)
                    : phone_command(phone, ADB_ARGV("cmd", "statusbar", panel), 0, cancel, error);
}

gboolean
phone_system_action(Phone *phone, const char *action, GCancellable *cancel, GError **error)
{
    return phone_reach_unlocked(phone, cancel, error) && navigate(phone, action, cancel, error) &&
           phone_settle(phone, cancel, error);
}

gboolean
phone_can_type(Phone *phone, const Typing *typing, GCancellable *cancel, GError **error)
{
    int to_clear = typing->field && !typing->append ? typing->field->length : 0;

    if (!phone_reach_unlocked(phone, cancel, error))
        return FALSE;
    if (phone->helper)
        return TRUE;
    if (typing->secret)
        return refuse_secret(error);
    for (const char *p = typing->text; *p; p++) {
        if (!g_ascii_isprint(*p))
            return error_set(error, HOB_ERROR_UNAVAILABLE,
                             "Hob's helper is not running on this phone, and without it only one "
                             "line of ASCII can be typed. Nothing was typed. Call hand_over if the "
                             "text must be exactly that.");
    }
    return MAX(strlen(typing->text), (gsize)to_clear) <= MAX_PLAIN_CHARS ||
           error_set(error, HOB_ERROR_UNAVAILABLE,
                     "Hob's helper is not running on this phone, and without it at most %d "
                     "characters can be typed or replaced in one call. Nothing was typed.",
                     MAX_PLAIN_CHARS);
}

/* End goes only to the end of a line, so there may be text on both sides of the caret. */
static gboolean
prepare_field(Phone *phone, const Typing *typing, GCancellable *cancel, GError **error)
{
    int length = typing->field ? typing->field->length : 0;
    int to_clear = typing->append ? 0 : length;

    return repeat_key(phone, KEYCODE_MOVE_END, length > 0, cancel, error) &&
           repeat_key(phone, KEYCODE_DEL, to_clear, cancel, error) &&
           repeat_key(phone, KEYCODE_FORWARD_DEL, to_clear, cancel, error);
}

static void
read_back(Phone *phone, const Typing *typing, Typed *typed, GCancellable *cancel)
{
    g_autoptr(Screen) screen = phone_observe(phone, cancel, NULL);
    const Node *root = screen ? screen->root : NULL;
    const Node *field = node_find_key(root, typing->field->key)
                            ?: node_find_flagged(root, NODE_FOCUSED | NODE_EDITABLE);
    g_autofree char *appended = g_strconcat(typing->field->value ?: "", typing->text, NULL);

    if (!field || !field->value)
        return;
    typed->read_back = TRUE;
    typed->content = g_strdup(field->value);
    /* An older phone gives an empty field's prompt as its text. */
    typed->exact = g_str_equal(field->value, typing->append ? appended : typing->text) ||
                   g_str_equal(field->value, typing->text);
}

static gboolean
type_plainly(Phone *phone, const Typing *typing, Typed *typed, GCancellable *cancel, GError **error)
{
    typed->via = "input";
    if (!prepare_field(phone, typing, cancel, error) ||
        !input_text(phone, typing->text, cancel, error))
        return FALSE;
    if (typing->field)
        read_back(phone, typing, typed, cancel);
    return TRUE;
}

gboolean
phone_type(Phone *phone, const Typing *typing, Typed *typed, GCancellable *cancel, GError **error)
{
    /* Again, since the helper may have ended meanwhile. */
    return phone_can_type(phone, typing, cancel, error) &&
           (phone->helper ? helper_type(phone->helper, typing, typed, cancel, error)
                          : type_plainly(phone, typing, typed, cancel, error)) &&
           phone_settle(phone, cancel, error);
}
