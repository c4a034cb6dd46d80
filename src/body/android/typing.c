#include "body/android/typing.h"

#include "base/error.h"
#include "body/android/own.h"
#include "body/android/spare.h"
#include "body/android/windows.h"
#include "body/phone/field.h"

/* An editor's session begins a few frames after it has taken the focus. */
enum { SESSION_MS = 500, RECHECK_MS = 40 };

/* Where input is about to go. */
typedef struct {
    Windows *windows;
    json_t *status;
    GCancellable *cancel;
} Target;

static void
target_clear(Target *target)
{
    g_clear_pointer(&target->windows, windows_free);
    json_decref(target->status);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

static gboolean
find_target(Target *target, const Handset *handset, GError **error)
{
    target->windows = windows_ask(FALSE, target->cancel, error);
    if (!target->windows)
        return FALSE;
    if (handset->curtained || target->windows->front.own)
        return error_set(error, HOB_ERROR_REFUSED, OWN_PAGE);
    if (!handset_check_front(handset, target->windows->front.package, error))
        return FALSE;
    target->status = handset_ask("screen.status", NULL, 0, target->cancel, error);
    return target->status != NULL;
}

/* Steals `params`. The shell does nothing unless the editor with the focus is that app's. */
static gboolean
ask_editor(const Target *target, const char *method, json_t *params, gboolean *done, GError **error)
{
    g_autoptr(json_t) request = params;
    Deadline deadline = deadline_after_ms(SESSION_MS);

    *done = FALSE;
    json_set_string(request, "pkg", target->windows->front.package);
    while (json_get_bool(target->status, "input_method")) {
        if (!handset_try(method, json_deep_copy(request), 0, done, target->cancel, error))
            return FALSE;
        if (*done || deadline_passed(deadline))
            break;
        if (!wait_ms(RECHECK_MS, target->cancel, error))
            return FALSE;
    }
    return TRUE;
}

static json_t *
ask_field(const Field *field, GError **error)
{
    g_autoptr(json_t) reply =
        handset_ask("screen.field", json_pack("{ss}", "key", field->key), 0, field->cancel, error);

    if (reply && !json_get_string(reply, "text"))
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "That field is no longer there. Call get_screen_element.");
    return g_steal_pointer(&reply);
}

/* Some web pages keep a field's text from its node, but not from a keyboard. */
static gboolean
read_field(const Field *field, Contents *contents, GError **error)
{
    g_autoptr(json_t) reply = ask_field(field, error);
    const char *text = json_get_text(reply, "text"), *edited = json_get_text(reply, "edited");

    if (!reply)
        return FALSE;
    contents_clear(contents);
    contents->password = json_get_bool(reply, "password");
    contents->text = g_strdup(*text ? text : edited);
    contents->length = (int)(contents->password ? json_get_int(reply, "length", 0)
                                                : g_utf8_strlen(contents->text, -1));
    return TRUE;
}

static gboolean
set_text(const Field *field, const char *text, gboolean *taken, GError **error)
{
    return handset_try("screen.set_text", json_pack("{ss ss}", "key", field->key, "text", text), 0,
                       taken, field->cancel, error);
}

static gboolean
ask_if_stirred(const Field *field, gboolean *stirred, GError **error)
{
    return handset_ask_if_stirred(stirred, field->cancel, error);
}

static gboolean
commit(Field *field, gboolean *settled, GError **error)
{
    const Typing *typing = field->typing;
    json_t *params =
        json_pack("{ss ss sb}", "key", field->key, "text", typing->text, "append", typing->append);

    return ask_editor(field->phone, "screen.commit", params, settled, error) &&
           (!*settled || field_read_back(field, error));
}

/* A broadcast goes to whatever has the focus. */
static gboolean
check_focus(const Field *field, GError **error)
{
    g_autoptr(json_t) reply = field->typing->field ? ask_field(field, NULL) : NULL;

    return !field->typing->field || json_get_bool(reply, "focused") ||
           error_set(error, HOB_ERROR_REFUSED,
                     "The field has lost the focus, so nothing was typed. Tap it again.");
}

static gboolean
type_by_spare(Field *field, gboolean *settled, GError **error)
{
    const Target *target = field->phone;

    *settled = !field->typing->secret && !field->before.password && spare_is_usable(target->status);
    if (!*settled)
        return TRUE;
    if (!spare_borrow(target->status, field->cancel, error))
        return FALSE;

    gboolean typed = check_focus(field, error) && spare_type(field->typing, field->cancel, error) &&
                     field_read_back(field, error);
    spare_give_back();
    return typed;
}

static gboolean
fill(Field *field, const char **via, GError **error)
{
    static const struct {
        const char *name;
        gboolean (*try)(Field *field, gboolean *settled, GError **error);
    } routes[] = {
        { "input_method", commit },
        { "set_text", field_hand_over },
        { "adb_keyboard", type_by_spare },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(routes); i++) {
        gboolean settled;

        *via = routes[i].name;
        if (!routes[i].try(field, &settled, error))
            return FALSE;
        if (settled)
            return TRUE;
    }
    return error_set(error, HOB_ERROR_REFUSED,
                     "This app takes text by no route that Hob %s, so nothing was typed. Tap the "
                     "field and try once more, or call hand_over and let the person type it.",
                     field->typing->secret ? "may use for a secret" : "has on this phone");
}

gboolean
handset_type(Handset *handset, const Typing *typing, Typed *typed, GCancellable *cancel,
             GError **error)
{
    static const FieldOps ops = { read_field, set_text, ask_if_stirred, fill };
    g_auto(Target) target = { .cancel = cancel };

    return find_target(&target, handset, error) &&
           field_type(&ops, &target, typing, typed, cancel, error);
}

static gboolean
press_by_spare(const Target *target, const Keypress *key, gboolean *borrowed, GError **error)
{
    if (!spare_is_usable(target->status))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "That key was not pressed: Android lets Hob press keys only in a field "
                         "that has the focus%s. Use type_text, a tap or system_action.",
                         json_get_bool(target->status, "input_method")
                             ? ""
                             : ", and on this phone only Enter in a field of one line");
    *borrowed = *borrowed || spare_borrow(target->status, target->cancel, error);
    return *borrowed && spare_press(key, target->cancel, error);
}

static gboolean
press(const Target *target, guint field, const Chord *chord, gboolean *borrowed, GError **error)
{
    gboolean done = FALSE;
    Keypress key;

    keypress_from_chord(&key, chord);
    /* As on the on-screen keyboard, whose Enter is Send or Search in a field of one line. */
    if (key.code == KEYCODE_ENTER && !key.meta && field && !(field & NODE_MULTILINE) &&
        !handset_try("screen.submit", NULL, 0, &done, target->cancel, error))
        return FALSE;
    if (!done &&
        !ask_editor(target, "screen.key", json_pack("{si si}", "code", key.code, "meta", key.meta),
                    &done, error))
        return FALSE;
    if (!done && chord->character && field & NODE_SECRET)
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "Keys for a password cannot be pressed on this phone. Use type_text.");
    return done || press_by_spare(target, &key, borrowed, error);
}

static gboolean
check_keys(const Handset *handset, const Chord *chords, gsize count, GError **error)
{
    if (!keypress_check_chords(chords, count, error))
        return FALSE;
    /* Keys could move the focus into one of Hob's rows, and press what is there. */
    return handset->kept->len == 0 || (handset->seen.field && count == 1) ||
           error_set(error, HOB_ERROR_REFUSED,
                     "A part of this screen is " OWN_PART ", so no keys are pressed here. Tap.");
}

gboolean
handset_press(Handset *handset, const Chord *chords, gsize count, GCancellable *cancel,
              GError **error)
{
    g_auto(Target) target = { .cancel = cancel };
    gboolean borrowed = FALSE;
    gboolean pressed =
        find_target(&target, handset, error) && check_keys(handset, chords, count, error);

    for (gsize i = 0; pressed && i < count; i++)
        pressed = press(&target, handset->seen.field, &chords[i], &borrowed, error);
    if (borrowed)
        spare_give_back();
    return pressed;
}
