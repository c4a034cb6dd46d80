/* The first route hands the field its whole text. The second is keys, of which there are few beyond
 * ASCII; it is tried only when the field is seen to be untouched by the first. */
#include "base/error.h"
#include "body/adb/helper/exchange.h"
#include "body/phone/field.h"
#include "body/phone/keycodes.h"

enum { MAX_KEYED_CHARS = 1000, KEY_MS = 30 };

static gboolean
read_field(const Field *field, Contents *contents, GError **error)
{
    g_autoptr(Frame) reply =
        exchange_ask(field->phone, frame_pack("fs", field->key), 0, field->cancel, error);

    if (!reply)
        return FALSE;
    contents_clear(contents);
    contents->password = frame_number(reply) != 0;
    contents->length = frame_number(reply);
    contents->text = frame_text(reply);
    return exchange_check(field->phone, reply, error);
}

static gboolean
check_keyable(const char *text, GError **error)
{
    if (g_utf8_strlen(text, -1) > MAX_KEYED_CHARS)
        return error_set(error, HOB_ERROR_REFUSED,
                         "This field takes text only key by key, at most %d in one call, so "
                         "nothing was typed. Add the rest with \"append\".",
                         MAX_KEYED_CHARS);
    if (strpbrk(text, "\t\r\n"))
        return error_set(error, HOB_ERROR_REFUSED,
                         "This field takes text only key by key, where a line break might send it "
                         "and a tab would leave it, so nothing was typed. Type one line.");
    return TRUE;
}

/* HOB_ERROR_REFUSED means that no key was pressed. */
static gboolean
key_in(const Field *field, GError **error)
{
    const Typing *typing = field->typing;
    int lead = !typing->field ? 0 : typing->append ? KEYCODE_MOVE_END : KEYCODE_A;
    g_autoptr(GError) why = NULL;

    if (!check_keyable(typing->text, error))
        return FALSE;

    g_autoptr(Frame) reply =
        exchange_ask(field->phone, frame_pack("Isiis", field->key, lead, META_CTRL, typing->text),
                     (int)strlen(typing->text) * KEY_MS, field->cancel, &why);
    if (reply)
        return lead != KEYCODE_A || *typing->text ||
               helper_key(field->phone, KEYCODE_DEL, 0, error);
    if (g_error_matches(why, HOB_ERROR, HOB_ERROR_REFUSED))
        return error_set(error, HOB_ERROR_REFUSED,
                         "Text goes in here only key by key, and the phone has no key for some of "
                         "these characters, so nothing was typed. Use a listed field and replace "
                         "its text, or keep to ASCII.");
    g_propagate_error(error, g_steal_pointer(&why));
    return FALSE;
}

/* Whether anything on the screen has changed since the last action. Given no time to wait, the
 * helper finds the screen at rest only if nothing has. */
static gboolean
ask_if_stirred(const Field *field, gboolean *stirred, GError **error)
{
    g_autoptr(Frame) reply =
        exchange_ask(field->phone, frame_pack("siii", 0, READ_BACK_MS, 0), 0, field->cancel, error);

    *stirred = !reply || !frame_number(reply);
    return reply && exchange_check(field->phone, reply, error);
}

static gboolean
set_text(const Field *field, const char *text, gboolean *taken, GError **error)
{
    g_autoptr(Frame) reply =
        exchange_ask(field->phone, frame_pack("Sss", field->key, text), 0, field->cancel, error);

    *taken = reply && frame_number(reply);
    return reply && exchange_check(field->phone, reply, error);
}

static gboolean
fill(Field *field, const char **via, GError **error)
{
    gboolean settled;

    if (!field_hand_over(field, &settled, error))
        return FALSE;
    *via = settled ? "set_text" : "keys";
    return settled || (key_in(field, error) && field_read_back(field, error));
}

gboolean
helper_type(Helper *helper, const Typing *typing, Typed *typed, GCancellable *cancel,
            GError **error)
{
    static const FieldOps ops = { read_field, set_text, ask_if_stirred, fill };

    return field_type(&ops, helper, typing, typed, cancel, error);
}
