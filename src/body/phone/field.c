#include "body/phone/field.h"

#include "base/error.h"
#include "base/wait.h"
#include "body/phone/dump/keys.h"

enum { RECHECK_MS = 40, MAX_CHARS = 100000 };

static gboolean
is_done(const Field *field)
{
    return (field->now.password ? contents_have_length
                                : contents_have_text)(field->typing, &field->before, &field->now);
}

/* A field that goes, as one for a code does with its last digit, leaves `now` without a text. */
static gboolean
read_back(Field *field, int patience_ms, GError **error)
{
    Deadline deadline = deadline_after_ms(patience_ms);
    g_autoptr(GError) why = NULL;

    while (field->ops->read(field, &field->now, &why)) {
        if (is_done(field) || deadline_passed(deadline))
            return TRUE;
        if (!wait_ms(RECHECK_MS, field->cancel, error))
            return FALSE;
    }
    contents_clear(&field->now);
    if (g_error_matches(why, HOB_ERROR, HOB_ERROR_NOT_FOUND))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&why));
    return FALSE;
}

gboolean
field_read_back(Field *field, GError **error)
{
    return !field->typing->field || read_back(field, READ_BACK_MS, error);
}

gboolean
field_hand_over(Field *field, gboolean *settled, GError **error)
{
    const Typing *typing = field->typing;
    g_autofree char *wanted = contents_wanted(typing, &field->before);
    gboolean taken;

    *settled = FALSE;
    /* What a password holds cannot be read, and so cannot be handed back with more. */
    if (!typing->field || (typing->append && field->before.password && field->before.length > 0))
        return TRUE;
    if (!field->ops->set_text(field, wanted, &taken, error) ||
        !read_back(field, taken ? READ_BACK_MS : 0, error))
        return FALSE;

    /* Text that was taken may yet arrive. That would double an append, but not a replacement. */
    *settled = !field->now.text || !contents_equal(&field->before, &field->now) ||
               (taken && (typing->append || is_done(field)));
    /* A field that has used the text and emptied itself, as after a wrong PIN, looks untouched. */
    return *settled || !taken || field->ops->ask_if_stirred(field, settled, error);
}

static void
field_clear(Field *field)
{
    contents_clear(&field->before);
    contents_clear(&field->now);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Field, field_clear)

gboolean
field_type(const FieldOps *ops, gpointer phone, const Typing *typing, Typed *typed,
           GCancellable *cancel, GError **error)
{
    const Node *node = typing->field;
    g_auto(Field) field = { ops, phone, typing, node ? keys_identity(node->key) : "", cancel };
    g_autoptr(GError) why = NULL;

    if (node && !ops->read(&field, &field.before, error))
        return FALSE;
    if (g_utf8_strlen(typing->text, -1) + (typing->append ? field.before.length : 0) > MAX_CHARS)
        return error_set(error, HOB_ERROR_INVALID,
                         "A field on a phone takes at most %d characters, so nothing was typed.",
                         MAX_CHARS);
    if (!ops->fill(&field, &typed->via, &why)) {
        if (node && !g_error_matches(why, HOB_ERROR, HOB_ERROR_REFUSED))
            g_prefix_error_literal(
                &why, "The text may be in the field already: read it before typing again. ");
        g_propagate_error(error, g_steal_pointer(&why));
        return FALSE;
    }

    typed->read_back = field.now.text != NULL;
    typed->exact = field.now.text && is_done(&field);
    if (node && !field.now.password && !(node->flags & NODE_SECRET))
        typed->content = g_steal_pointer(&field.now.text);
    return TRUE;
}
