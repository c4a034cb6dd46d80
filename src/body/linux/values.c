#include "body/linux/values.h"

#include "base/error.h"
#include "body/lineage.h"
#include "body/linux/keyboard.h"
#include "body/linux/sheets.h"

#include <math.h>

enum { READ_BACK_MS = 1000, RECHECK_MS = 30, MAX_CELL_CHARS = 5000 };

static void
on_option(sd_bus_message *reply, gpointer data)
{
    const Choice *choice = data;
    g_autofree char *key = batch_read_key(reply);

    if (key)
        batch_get(choice->batch, key, ATSPI_ACCESSIBLE, "Name", batch_store_text,
                  &choice->combo->value);
}

static void
ask_selection(Choice *choice, const char *key)
{
    batch_call(choice->batch, key, ATSPI_SELECTION, "GetSelectedChild", on_option, choice, "i", 0);
}

static void
on_list(sd_bus_message *reply, gpointer choice)
{
    g_autofree char *key = batch_read_key(reply);

    if (key)
        ask_selection(choice, key);
}

void
values_read_choice(Choice *choice, Toolkit toolkit)
{
    Node *combo = choice->combo;

    if (toolkit == TOOLKIT_QT)
        combo->value = g_strdup(combo->name);
    else if (TOOLKIT_IS_BROWSER(toolkit))
        batch_call(choice->batch, combo->key, ATSPI_ACCESSIBLE, "GetChildAtIndex", on_list, choice,
                   "i", 0);
    else
        ask_selection(choice, combo->key);
}

static void
on_attributes(sd_bus_message *reply, gpointer data)
{
    char **text = data;
    const char *name, *value;

    if (!reply || sd_bus_message_enter_container(reply, 'a', "{ss}") <= 0)
        return;
    while (sd_bus_message_read(reply, "{ss}", &name, &value) > 0) {
        if (g_str_equal(name, "valuetext")) {
            g_free(*text);
            *text = g_strdup(value);
        }
    }
}

void
values_read_spinner(Batch *batch, Toolkit toolkit, const Node *node, char **text)
{
    if (toolkit == TOOLKIT_CHROMIUM && node_is(node, "Spinner") && !(node->flags & NODE_SECRET))
        batch_call(batch, node->key, ATSPI_ACCESSIBLE, "GetAttributes", on_attributes, text, "");
}

char *
values_word_number(double number)
{
    return g_ascii_formatd(g_malloc(G_ASCII_DTOSTR_BUF_SIZE), G_ASCII_DTOSTR_BUF_SIZE, "%g",
                           number);
}

static gboolean
parse_in_range(const char *text, double least, double most, double *number, GError **error)
{
    g_autofree char *plain = g_strstrip(g_strdup(text));
    g_autofree char *from = values_word_number(least), *to = values_word_number(most);
    char *end;

    *number = g_ascii_strtod(plain, &end);
    return (*plain && !*end && *number >= least && *number <= most) ||
           error_set(error, HOB_ERROR_INVALID, "This slider takes a number from %s to %s.", from,
                     to);
}

/* Browsers keep the number as a float. */
static gboolean
is_near(double a, double b)
{
    return fabs(a - b) <= 1e-6 * MAX(fabs(b), 1);
}

static gboolean
set_slider(Desktop *desktop, Batch *batch, const Typing *typing, Typed *typed, GCancellable *cancel,
           GError **error)
{
    const char *key = typing->field->key;
    double least = 0, most = 0, now = NAN, wanted;

    batch_get(batch, key, ATSPI_VALUE, "MinimumValue", batch_store_double, &least);
    batch_get(batch, key, ATSPI_VALUE, "MaximumValue", batch_store_double, &most);
    if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, error) ||
        !parse_in_range(typing->text, least, most, &wanted, error))
        return FALSE;

    batch_call(batch, key, "org.freedesktop.DBus.Properties", "Set", batch_ignore, NULL, "ssv",
               ATSPI_VALUE, "CurrentValue", "d", wanted);
    for (Deadline deadline = deadline_after_ms(READ_BACK_MS);;) {
        batch_get(batch, key, ATSPI_VALUE, "CurrentValue", batch_store_double, &now);
        if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, error))
            return FALSE;
        if (is_near(now, wanted) || deadline_passed(deadline))
            break;
        if (!desktop_await_event(desktop, deadline_after_ms(RECHECK_MS), cancel, error))
            return FALSE;
    }
    *typed = (Typed){ "value", TRUE, is_near(now, wanted), values_word_number(now) };
    return TRUE;
}

static gboolean
key_into_cell(Desktop *desktop, const Typing *typing, const char **via, GCancellable *cancel,
              GError **error)
{
    static const Chord edit = { .name = "F2" };
    /* Delete drops the ending that the sheet offers from the column, or else empties the cell. */
    static const Chord finish[] = { { .name = "Delete" }, { .name = "Return" } };

    if (strchr(typing->text, '\t') || g_utf8_strlen(typing->text, -1) > MAX_CELL_CHARS)
        return error_set(error, HOB_ERROR_INVALID,
                         "A cell takes at most %d characters, and no tab. Fill one cell in a call.",
                         MAX_CELL_CHARS);
    return (!typing->append || keyboard_press(desktop, &edit, 1, TRUE, cancel, error)) &&
           keyboard_type(desktop, typing->text, typing->secret, NULL, via, cancel, error) &&
           keyboard_press(desktop, finish, G_N_ELEMENTS(finish), TRUE, cancel, error) &&
           desktop_pause(desktop, cancel, error);
}

static gboolean
shows_typed(const Typing *typing, const char *shown)
{
    return typing->append ? g_str_has_suffix(shown, typing->text)
                          : g_str_equal(shown, typing->text);
}

/* A cell shows a formula's result, and a number or a date in its own format. */
static gboolean
is_reworded(const char *text)
{
    return *text && strchr("=+-$'0123456789", *text);
}

static gboolean
set_cell(Desktop *desktop, Batch *batch, const Typing *typing, Typed *typed, GCancellable *cancel,
         GError **error)
{
    if (!key_into_cell(desktop, typing, &typed->via, cancel, error))
        return FALSE;

    for (Deadline deadline = deadline_after_ms(READ_BACK_MS);;) {
        g_autoptr(Node) cell = sheet_read_cell(batch, typing->field->key, cancel, error);

        if (!cell)
            return FALSE;
        g_free(typed->content);
        typed->content = g_steal_pointer(&cell->value);
        if (shows_typed(typing, typed->content) || deadline_passed(deadline) ||
            !g_str_equal(typed->content, typing->field->value))
            break;
        if (!desktop_await_event(desktop, deadline_after_ms(RECHECK_MS), cancel, error))
            return FALSE;
    }
    typed->read_back = TRUE;
    typed->exact =
        shows_typed(typing, typed->content) || (is_reworded(typing->text) && *typed->content);
    return TRUE;
}

gboolean
values_set(Desktop *desktop, const Typing *typing, Typed *typed, GCancellable *cancel,
           GError **error)
{
    const AtspiApp *app = desktop_app_of(desktop, typing->field->key, error);
    g_autoptr(Batch) batch = app ? batch_new(desktop->atspi, app) : NULL;

    return batch && (sheet_has_key(typing->field->key) ? set_cell : set_slider)(
                        desktop, batch, typing, typed, cancel, error);
}
