#include "body/outline.h"

#include "base/text.h"
#include "body/prune.h"

enum { MAX_INDENT = 10, NUMBER_BYTES = 8 };

typedef struct {
    const Element *element;
    char *columns; /* All that follows the number. NULL once the line is dropped. */
} Line;

/* Screen text can end neither its line nor its column. */
static void
append_label(GString *line, const Element *element)
{
    const char *id = element->node->id;
    g_autofree char *source = element->label      ? g_strdup(element->label)
                              : text_is_blank(id) ? g_strdup("")
                                                  : g_strconcat("#", id, NULL);
    g_autofree char *flat = text_one_line(source, OUTLINE_LABEL_CHARS);
    g_autoptr(GString) label = g_string_new(flat);

    g_string_replace(label, "|", "¦", 0);
    g_string_append(line, label->str);
}

static void
append_value(GString *states, const Node *node)
{
    g_autofree char *printable = text_printable(node->value);
    g_autofree char *start = text_shorten(printable, OUTLINE_VALUE_CHARS);
    g_autoptr(json_t) value = json_string(start);
    g_autofree char *quoted = json_to_text(value);

    g_string_append_printf(states, " value=%s", quoted);
    g_string_replace(states, "|", "¦", 0);
    if (node->length > OUTLINE_VALUE_CHARS)
        g_string_append_printf(states, " chars=%d", node->length);
}

static void
append_states(GString *line, const Node *node)
{
    static const struct {
        guint mask, flags;
        const char *word;
    } words[] = {
        { NODE_FOCUSED, NODE_FOCUSED, "focused" },
        { NODE_DISABLED, NODE_DISABLED, "disabled" },
        { NODE_CHECKED, NODE_CHECKED, "checked" },
        { NODE_CHECKED | NODE_CHECKABLE, NODE_CHECKABLE, "unchecked" },
        { NODE_SELECTED, NODE_SELECTED, "selected" },
        { NODE_EXPANDED, NODE_EXPANDED, "expanded" },
        { NODE_REQUIRED, NODE_REQUIRED, "required" },
        { NODE_INVALID, NODE_INVALID, "invalid" },
        { NODE_PASSWORD, NODE_PASSWORD, "password" },
        { NODE_SECRET, NODE_WITHHELD, "withheld" },
        { NODE_OPAQUE, NODE_OPAQUE, "drawn" },
        { NODE_PARTIAL, NODE_PARTIAL, "partial" },
        { NODE_MODAL, NODE_MODAL, "modal" },
        { NODE_MORE_ABOVE, NODE_MORE_ABOVE, "more-above" },
        { NODE_MORE_BELOW, NODE_MORE_BELOW, "more-below" },
    };
    g_autoptr(GString) states = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if ((node->flags & words[i].mask) == words[i].flags)
            g_string_append_printf(states, " %s", words[i].word);
    }
    if (node->flags & NODE_SECRET)
        g_string_append(states, node->length > 0 ? " filled" : " empty");
    else if (node->value && *node->value)
        append_value(states, node);
    if (states->len > 0)
        g_string_append_printf(line, "|%s", states->str + 1);
}

static char *
render_columns(const Element *element, Size screen)
{
    const Node *node = element->node;
    Point centre = point_to_units(rect_centre(element->visible), screen);
    GString *line = g_string_new(node->flags & NODE_CLICKABLE ? "*" : "");

    g_string_append_printf(line, "|%s|", node->role);
    append_label(line, element);
    g_string_append_printf(line, "|[%d,%d]", centre.x, centre.y);
    append_states(line, node);
    return g_string_free(line, FALSE);
}

static guint
indent_of(const Line *line)
{
    return 2 * MIN(line->element->depth, MAX_INDENT);
}

static gsize
bytes_of(const Line *line)
{
    return indent_of(line) + NUMBER_BYTES + strlen(line->columns);
}

static gboolean
has_words(const Element *element)
{
    return element->label || !text_is_blank(element->node->id) ||
           !text_is_blank(element->node->value);
}

/* The order in which lines go when there are too many. */
typedef enum { WORTH_LITTLE, WORTH_USUAL, WORTH_MUCH, WORTH_MOST } Worth;

static Worth
worth_of(const Line *lines, guint count, guint i)
{
    const Element *element = lines[i].element;
    gboolean leaf = i + 1 == count || lines[i + 1].element->depth <= element->depth;

    if (element->node->flags & NODE_FOCUSED || element->depth == 0)
        return WORTH_MOST;
    if (element->node->flags & NODE_FLOATING)
        return WORTH_MUCH;
    return leaf && !has_words(element) && !(element->node->flags & NODE_CLICKABLE) ? WORTH_LITTLE
                                                                                   : WORTH_USUAL;
}

static guint
drop_to_fit(Line *lines, guint count)
{
    guint kept = count;
    gsize bytes = 0;

    for (guint i = 0; i < count; i++)
        bytes += bytes_of(&lines[i]);
    for (Worth worth = WORTH_LITTLE; worth <= WORTH_MOST; worth++) {
        for (guint i = count; i-- > 0 && (kept > OUTLINE_MAX_LINES || bytes > OUTLINE_MAX_BYTES);) {
            if (worth_of(lines, count, i) != worth)
                continue;
            bytes -= bytes_of(&lines[i]);
            kept--;
            g_clear_pointer(&lines[i].columns, g_free);
        }
    }
    return count - kept;
}

static guint
count_nodes(const Node *node)
{
    guint count = 1;

    for (guint i = 0; i < node->children->len; i++)
        count += count_nodes(node->children->pdata[i]);
    return count;
}

Outline
outline_render(const Screen *screen, Numbering *numbering)
{
    g_autoptr(GArray) elements = prune_screen(screen);
    g_autofree Line *lines = g_new(Line, elements->len);
    Outline outline = { .total = screen->root ? count_nodes(screen->root) : 0 };
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < elements->len; i++) {
        const Element *element = &g_array_index(elements, Element, i);

        lines[i] = (Line){ element, render_columns(element, screen->size) };
    }
    outline.dropped = drop_to_fit(lines, elements->len);

    numbering_begin(numbering, screen->epoch);
    for (guint i = 0; i < elements->len; i++) {
        const Element *element = lines[i].element;
        g_autofree char *columns = lines[i].columns;

        if (!columns)
            continue;
        g_string_append_printf(text, "%s%*se%u%s", text->len ? "\n" : "", (int)indent_of(&lines[i]),
                               "", numbering_assign(numbering, element->node->key, element->label),
                               columns);
        outline.kept++;
        outline.useful += has_words(element) ? 1 : 0;
    }
    outline.text = g_string_free(text, FALSE);
    return outline;
}

void
outline_clear(Outline *outline)
{
    g_free(outline->text);
}
