#include "body/phone/dump/view.h"

#include "base/text.h"
#include "body/phone/dump/keys.h"

#define CHOICE NODE_CHECKABLE
#define FIELD (NODE_EDITABLE | NODE_CLICKABLE)

enum { MAX_COORDINATE = 1 << 24 };

typedef struct {
    const char *name;
    gsize offset;
} Attribute;

#define ATTRIBUTE(name, member)                                                                    \
    {                                                                                              \
        name, offsetof(View, member)                                                               \
    }

/* Sorted by name. */
static const Attribute known[] = {
    ATTRIBUTE("bounds", bounds),
    ATTRIBUTE("checkable", checkable),
    ATTRIBUTE("checked", checked),
    ATTRIBUTE("class", class),
    ATTRIBUTE("clickable", clickable),
    ATTRIBUTE("content-desc", content_desc),
    ATTRIBUTE("content-invalid", content_invalid),
    ATTRIBUTE("displayed", displayed),
    ATTRIBUTE("editable", editable),
    ATTRIBUTE("enabled", enabled),
    ATTRIBUTE("floating", floating),
    ATTRIBUTE("focused", focused),
    ATTRIBUTE("heading", heading),
    ATTRIBUTE("hint", hint),
    ATTRIBUTE("input-type", input_type),
    ATTRIBUTE("key", key),
    ATTRIBUTE("long-clickable", long_clickable),
    ATTRIBUTE("multiline", multiline),
    ATTRIBUTE("package", package),
    ATTRIBUTE("partial", partial),
    ATTRIBUTE("password", password),
    ATTRIBUTE("resource-id", resource_id),
    ATTRIBUTE("scrollable", scrollable),
    ATTRIBUTE("selected", selected),
    ATTRIBUTE("showing-hint", showing_hint),
    ATTRIBUTE("text", text),
    ATTRIBUTE("value", value),
    ATTRIBUTE("visible-to-user", displayed),
    ATTRIBUTE("window-title", window_title),
};

static int
compare_names(const void *name, const void *attribute)
{
    return strcmp(name, ((const Attribute *)attribute)->name);
}

View
view_read(const char *tag, const char **attributes)
{
    View view;

    for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
        G_STRUCT_MEMBER(const char *, &view, known[i].offset) = "";
    /* Appium names each element after its class. */
    view.class = tag;
    for (; *attributes; attributes += 2) {
        const Attribute *found =
            bsearch(attributes[0], known, G_N_ELEMENTS(known), sizeof *known, compare_names);

        if (found)
            G_STRUCT_MEMBER(const char *, &view, found->offset) = attributes[1];
    }
    return view;
}

static gboolean
view_says(const char *attribute)
{
    return g_str_equal(attribute, "true");
}

typedef struct {
    const char *ending; /* Of a class's name, so that an app's own subclasses match too. */
    const char *role;
    guint flags;
} Meaning;

static const Meaning *
meaning_of(const char *class)
{
    static const Meaning box = { "", "Group", NODE_LAYOUT };
    static const Meaning meanings[] = {
        { "Layout", "Group", NODE_LAYOUT },
        { "EditText", "Entry", FIELD },
        { "AutoCompleteTextView", "Entry", FIELD },
        { "SearchAutoComplete", "Entry", FIELD },
        { "CheckedTextView", "CheckBox" },
        { "TextView", "Label" },
        { "RadioButton", "Radio", CHOICE },
        { "ToggleButton", "Toggle", CHOICE },
        { "Button", "Button" },
        { "CheckBox", "CheckBox", CHOICE },
        { "Switch", "Switch", CHOICE },
        { "SwitchCompat", "Switch", CHOICE },
        { "ImageView", "Image" },
        { ".Image", "Image" },
        { "SeekBar", "Slider" },
        { "RatingBar", "Slider" },
        { "ProgressBar", "Progress" },
        { "Spinner", "ComboBox" },
        { "$Tab", "Tab" },
        { "TabWidget", "Tabs" },
        { "RecyclerView", "List" },
        { "ListView", "List" },
        { "GridView", "List" },
        { "ScrollView", "Pane", NODE_LAYOUT | NODE_SCROLLABLE },
        { "ViewPager", "Pane", NODE_LAYOUT | NODE_SCROLLABLE },
        { "Toolbar", "ToolBar" },
        { "Dialog", "Dialog" },
        { "MenuItem", "MenuItem" },
        { "WebView", "Page", NODE_DOCUMENT | NODE_OPAQUE },
        { "VideoView", "Video", NODE_OPAQUE },
        { "SurfaceView", "Canvas", NODE_OPAQUE },
        { "TextureView", "Canvas", NODE_OPAQUE },
        { "FlutterView", "Canvas", NODE_OPAQUE },
        { "UnityPlayer", "Canvas", NODE_OPAQUE },
        { "CanvasView", "Canvas", NODE_OPAQUE },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(meanings); i++) {
        if (g_str_has_suffix(class, meanings[i].ending))
            return &meanings[i];
    }
    return &box;
}

/* "[left,top][right,bottom]". What has scrolled out of a web page ends before it starts. */
static Rect
read_bounds(const char *text)
{
    static const char *const before[] = { "[", ",", "][", "," };
    int edges[G_N_ELEMENTS(before)];

    for (gsize i = 0; i < G_N_ELEMENTS(before); i++) {
        char *end;

        if (!g_str_has_prefix(text, before[i]))
            return (Rect){ 0 };

        gint64 edge = g_ascii_strtoll(text + strlen(before[i]), &end, 10);
        edges[i] = (int)CLAMP(edge, -MAX_COORDINATE, MAX_COORDINATE);
        text = end;
    }

    Rect bounds = { edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1] };
    return rect_is_empty(bounds) ? (Rect){ 0 } : bounds;
}

/* android.text.InputType still says so while an eye button shows the password. */
static gboolean
takes_password(const View *view)
{
    enum { KIND = 0xfff, MASKED = 0x81, SHOWN = 0x91, WEB = 0xe1, DIGITS = 0x12 };
    guint64 kind = g_ascii_strtoull(view->input_type, NULL, 10) & KIND;

    return view_says(view->password) || kind == MASKED || kind == SHOWN || kind == WEB ||
           kind == DIGITS;
}

static guint
flags_of(const View *view)
{
    return (view_says(view->clickable) || view_says(view->long_clickable) ? NODE_CLICKABLE : 0) |
           (view_says(view->editable) ? FIELD : 0) |
           (view_says(view->multiline) ? NODE_MULTILINE : 0) |
           (view_says(view->focused) ? NODE_FOCUSED : 0) |
           (view_says(view->checkable) ? NODE_CHECKABLE : 0) |
           (view_says(view->checked) ? NODE_CHECKED : 0) |
           (view_says(view->selected) ? NODE_SELECTED : 0) |
           (view_says(view->scrollable) ? NODE_SCROLLABLE : 0) |
           (view_says(view->content_invalid) ? NODE_INVALID : 0) |
           (view_says(view->partial) ? NODE_PARTIAL : 0) |
           (view_says(view->floating) ? NODE_FLOATING : 0) |
           (takes_password(view) ? NODE_PASSWORD : 0);
}

static char *
copy_words(const char *text)
{
    return text_is_blank(text) ? NULL : g_strdup(text);
}

/* Before Android 15 uiautomator does not tell a prompt, but what is typed here would be dots. The
 * text is still not shown, since a faulty app gives the password itself. */
static gboolean
asks_for_password(const View *view)
{
    return view_says(view->password) && !*view->hint &&
           (TEXT_MENTIONS(view->text, "password", "passcode", "密码", "密碼") ||
            strstr(view->text, "PIN"));
}

/* An empty field gives its prompt as its text. */
static void
fill_field(Node *node, const View *view)
{
    gboolean prompts = view_says(view->showing_hint) || g_str_equal(view->text, view->hint);
    const char *content = prompts || asks_for_password(view) ? "" : view->text;

    /* All that uiautomator leaves to tell a password that is being shown. */
    if (!*view->input_type && node->id && TEXT_MENTIONS(node->id, "password", "passwd", "pwd"))
        node->flags |= NODE_WITHHELD;
    node->role = node->flags & NODE_MULTILINE ? "Text" : "Entry";
    node->length = (int)g_utf8_strlen(content, -1);
    node->description = copy_words(prompts ? view->text : view->hint);
    if (!(node->flags & NODE_SECRET))
        node->value = g_strdup(content);
    if (!*content || !strstr(view->content_desc, content))
        node->name = copy_words(view->content_desc);
}

/* A switch's own text only repeats its state. */
static gboolean
is_state(const char *text)
{
    static const char *const states[] = {
        "ON", "OFF", "On", "Off", "开启", "关闭", "开", "关", NULL
    };

    return g_strv_contains(states, text);
}

static void
fill_words(Node *node, const View *view)
{
    gboolean is_switch = g_str_equal(node->role, "Switch");

    node->name = is_switch && is_state(view->text) ? NULL : copy_words(view->text);
    *(node->name ? &node->description : &node->name) = copy_words(view->content_desc);
    node->value = copy_words(view->value);
}

Node *
view_to_node(const View *view)
{
    const Meaning *meaning = meaning_of(view->class);
    const char *slash = strchr(view->resource_id, '/');
    Node *node = node_new(NULL, view_says(view->heading) ? "Heading" : meaning->role);

    node->key = keys_draft(view->key, view->class);
    node->id = copy_words(slash ? slash + 1 : view->resource_id);
    node->flags = meaning->flags | flags_of(view);
    if (!g_str_equal(view->displayed, "false"))
        node->bounds = read_bounds(view->bounds);
    if (node->flags & (NODE_CLICKABLE | NODE_CHECKABLE) && g_str_equal(view->enabled, "false"))
        node->flags |= NODE_DISABLED;
    if (node->flags & (NODE_EDITABLE | NODE_PASSWORD))
        fill_field(node, view);
    else
        fill_words(node, view);
    return node;
}
