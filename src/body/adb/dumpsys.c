#include "body/adb/dumpsys.h"

enum { MAX_SIDE = 16384, FLAG_SECURE = 0x2000 };

/* The first match's groups, after the whole of it; NULL if there is none. */
static GStrv
find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static int
pixels(const char *digits)
{
    return (int)MIN(g_ascii_strtoull(digits, NULL, 10), MAX_SIDE);
}

/* The default display is listed first. Its base has the panel's state; its override, which is null
 * while the phone starts, has the size that apps see. */
gboolean
dumpsys_read_display(const char *text, Display *display)
{
    g_auto(GStrv) lines =
        find("mBaseDisplayInfo=(.*)(?:\\s+mOverrideDisplayInfo=(Display.*))?", text);

    if (!lines)
        return FALSE;

    const char *base = lines[1];
    g_auto(GStrv) shape = find(" real (\\d+) x (\\d+).* rotation (\\d)", lines[2] ?: base);
    g_auto(GStrv) panel = find("uniqueId \"local:(\\d+)\"", base);
    g_auto(GStrv) others = find("(?s)\"local:(\\d+)\".*\"local:(?!\\1\")", text);

    if (!shape)
        return FALSE;
    *display = (Display){
        .size = { pixels(shape[1]), pixels(shape[2]) },
        .rotation = shape[3][0] - '0',
        .awake = !strstr(base, " state OFF") && !strstr(base, " state DOZE"),
        .panel = panel ? g_ascii_strtoull(panel[1], NULL, 10) : 0,
        .has_several_panels = panel && others,
    };
    return !rect_is_empty(rect_of_size(display->size));
}

/* Flags are named from Android 9 on, and were a number before. Samsung's still are, without a #. */
static gboolean
is_secure(const char *text, const char *token)
{
    g_autofree char *heading =
        g_strdup_printf("Window #\\d+ Window\\{%s (?s:.*?)\\sfl=(.*)", token);
    g_auto(GStrv) flags = find(heading, text);

    if (!flags)
        return FALSE;

    g_auto(GStrv) number = find("^(?:#|0x)?([0-9a-f]+)\\b", flags[1]);
    if (number)
        return (g_ascii_strtoull(number[1], NULL, 16) & FLAG_SECURE) != 0;
    return g_regex_match_simple("\\bSECURE\\b", flags[1], G_REGEX_RAW, 0);
}

static Rect
find_keyboard(const char *text)
{
    g_auto(GStrv) found = find("type=(?:ime|ITYPE_IME) frame=\\[(\\d+),(\\d+)\\]\\[(\\d+),(\\d+)\\]"
                               ".*? visible=(\\w+)",
                               text);

    if (!found || !g_str_equal(found[5], "true"))
        return (Rect){ 0 };
    return (Rect){ pixels(found[1]), pixels(found[2]), pixels(found[3]) - pixels(found[1]),
                   pixels(found[4]) - pixels(found[2]) };
}

Front
dumpsys_read_front(const char *text)
{
    /* What comes before is a copy from when an app last hung. */
    const char *now = strstr(text, "WINDOW MANAGER POLICY STATE") ?: text;
    g_auto(GStrv) lock = find("KeyguardServiceDelegate\\s+showing=true", now);
    g_auto(GStrv) focus = find("mCurrentFocus=Window\\{([0-9a-f]+) u\\d+ (?:([\\w.]+)/)?", now);
    Front front = { .locked = lock != NULL, .keyboard = find_keyboard(now) };

    if (focus) {
        front.token = (guint)g_ascii_strtoull(focus[1], NULL, 16);
        front.secure = is_secure(now, focus[1]);
        g_strlcpy(front.package, focus[2] ?: "", sizeof front.package);
    }
    return front;
}
