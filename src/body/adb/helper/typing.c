/* The first route hands the field its whole text. The second is keys, of which there are few beyond
 * ASCII; it is tried only when the field is seen to be untouched by the first. */
#include "base/error.h"
#include "body/adb/helper/exchange.h"
#include "body/contents.h"
#include "body/phone/keycodes.h"

enum {
    READ_BACK_MS = 1500,
    RECHECK_MS = 40,
    MAX_CHARS = 100000,
    MAX_KEYED_CHARS = 1000,
    KEY_MS = 30,
};

typedef struct {
    Helper *helper;
    const Typing *typing;
    const char *key;
    GCancellable *cancel;
} Field;

static gboolean
read_field(const Field *field, Contents *contents, GError **error)
{
    g_autoptr(Frame) reply =
        exchange_ask(field->helper, frame_pack("fs", field->key), 0, field->cancel, error);

    if (!reply)
        return FALSE;
    contents_clear(contents);
    contents->password = frame_number(reply) != 0;
    contents->length = frame_number(reply);
    contents->text = frame_text(reply);
    return exchange_check(field->helper, reply, error);
}

static gboolean
is_done(const Typing *typing, const Contents *before, const Contents *now)
{
    return (now->password ? contents_have_length : contents_have_text)(typing, before, now);
}

/* Reads until the field holds what it should, or until the time is up. A field that goes, as one
 * for a code does with its last digit, leaves `now` without a text. */
static gboolean
read_back(const Field *field, const Contents *before, int patience_ms, Contents *now,
          GError **error)
{
    Deadline deadline = deadline_after_ms(patience_ms);
    g_autoptr(GError) why = NULL;

    while (read_field(field, now, &why)) {
        if (is_done(field->typing, before, now) || deadline_passed(deadline))
            return TRUE;
        if (!wait_ms(RECHECK_MS, field->cancel, error))
            return FALSE;
    }
    contents_clear(now);
    if (g_error_matches(why, HOB_ERROR, HOB_ERROR_NOT_FOUND))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&why));
    return FALSE;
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
        exchange_ask(field->helper, frame_pack("Isiis", field->key, lead, META_CTRL, typing->text),
                     (int)strlen(typing->text) * KEY_MS, field->cancel, &why);
    if (reply)
        return lead != KEYCODE_A || *typing->text ||
               helper_key(field->helper, KEYCODE_DEL, 0, error);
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
    g_autoptr(Frame) reply = exchange_ask(field->helper, frame_pack("siii", 0, READ_BACK_MS, 0), 0,
                                          field->cancel, error);

    *stirred = !reply || !frame_number(reply);
    return reply && exchange_check(field->helper, reply, error);
}

/* Sets `settled` unless the field is certain not to have the text, and never to get it. */
static gboolean
hand_over(const Field *field, const Contents *before, Contents *now, gboolean *settled,
          GError **error)
{
    g_autofree char *wanted = contents_wanted(field->typing, before);
    g_autoptr(Frame) reply =
        exchange_ask(field->helper, frame_pack("Sss", field->key, wanted), 0, field->cancel, error);
    gboolean taken = reply && frame_number(reply);

    if (!reply || !exchange_check(field->helper, reply, error) ||
        !read_back(field, before, taken ? READ_BACK_MS : 0, now, error))
        return FALSE;

    /* Text that was taken may yet arrive. That would double an append, but not a replacement. */
    *settled = !now->text || !contents_equal(before, now) ||
               (taken && (field->typing->append || is_done(field->typing, before, now)));
    /* A field that has used the text and emptied itself, as after a wrong PIN, looks untouched. */
    return *settled || !taken || ask_if_stirred(field, settled, error);
}

static gboolean
fill(const Field *field, const Contents *before, Contents *now, const char **via, GError **error)
{
    /* What a password holds cannot be read, and so cannot be handed back with more. */
    gboolean by_keys = field->typing->append && before->password && before->length > 0;
    gboolean settled = FALSE;

    if (!by_keys && !hand_over(field, before, now, &settled, error))
        return FALSE;
    *via = settled ? "set_text" : "keys";
    return settled || (key_in(field, error) && read_back(field, before, READ_BACK_MS, now, error));
}

gboolean
helper_type(Helper *helper, const Typing *typing, Typed *typed, GCancellable *cancel,
            GError **error)
{
    Field field = { helper, typing, typing->field ? exchange_key(typing->field->key) : "", cancel };
    g_auto(Contents) before = { 0 };
    g_auto(Contents) now = { 0 };
    g_autoptr(GError) why = NULL;

    if (!typing->field) {
        typed->via = "keys";
        return key_in(&field, error);
    }
    if (!read_field(&field, &before, error))
        return FALSE;
    if (g_utf8_strlen(typing->text, -1) + (typing->append ? before.length : 0) > MAX_CHARS)
        return error_set(error, HOB_ERROR_INVALID,
                         "A field on a phone takes at most %d characters, so nothing was typed.",
                         MAX_CHARS);
    if (!fill(&field, &before, &now, &typed->via, &why)) {
        if (!g_error_matches(why, HOB_ERROR, HOB_ERROR_REFUSED))
            g_prefix_error_literal(
                &why, "The text may be in the field already: read it before typing again. ");
        g_propagate_error(error, g_steal_pointer(&why));
        return FALSE;
    }

    typed->read_back = now.text != NULL;
    typed->exact = now.text && is_done(typing, &before, &now);
    if (!now.password && !(typing->field->flags & NODE_SECRET))
        typed->content = g_steal_pointer(&now.text);
    return TRUE;
}
