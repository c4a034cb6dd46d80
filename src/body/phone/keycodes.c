#include "body/phone/keycodes.h"

#include "base/error.h"

enum { KEYCODE_F1 = 131 };

static const struct {
    const char *name;
    int code;
} named[] = {
    { "Return", KEYCODE_ENTER },
    { "Escape", 111 },
    { "Tab", 61 },
    { "space", 62 },
    { "BackSpace", KEYCODE_DEL },
    { "Delete", KEYCODE_FORWARD_DEL },
    { "Insert", 124 },
    { "Home", 122 },
    { "End", KEYCODE_MOVE_END },
    { "Menu", 82 },
    { "Page_Up", 92 },
    { "Page_Down", 93 },
    { "Up", 19 },
    { "Down", 20 },
    { "Left", 21 },
    { "Right", 22 },
    { "plus", 81 },
    { "minus", 69 },
    { "equal", 70 },
    { "comma", 55 },
    { "period", 56 },
    { "slash", 76 },
    { "Print", 120 },
    { "Super_L", 117 },
    { "Alt_L", 57 },
};

static const struct {
    Modifier modifier;
    int code, meta;
} modifiers[] = {
    { MODIFIER_CTRL, 113, META_CTRL },
    { MODIFIER_ALT, 57, 0x12 },
    { MODIFIER_SHIFT, 59, 0x41 },
    { MODIFIER_SUPER, 117, 0x30000 },
};

static int
code_of_name(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(named); i++) {
        if (g_str_equal(named[i].name, name))
            return named[i].code;
    }
    return KEYCODE_F1 + (int)g_ascii_strtoull(name + 1, NULL, 10) - 1;
}

/* 0 if no key gives it. The layout is the American one, whatever the phone's language. */
static int
code_of_character(gunichar character, guint *held)
{
    static const char plain[] = "0123456789*#,.`-=[]\\;'/@+";
    static const char shifted[] = ")!@#$%^&*(*#<>~_+{}|:\"?@+";
    static const int codes[] = { 7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 55,
                                 56, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 81 };
    char ascii = (char)(character < 0x80 ? character : 0);

    G_STATIC_ASSERT(sizeof plain == sizeof shifted && sizeof plain - 1 == G_N_ELEMENTS(codes));
    if (!g_ascii_isgraph(ascii))
        return 0;
    if (strchr(plain, ascii))
        return codes[strchr(plain, ascii) - plain];
    if (!g_ascii_islower(ascii))
        *held |= MODIFIER_SHIFT;
    if (g_ascii_isalpha(ascii))
        return KEYCODE_A + g_ascii_tolower(ascii) - 'a';
    return codes[strchr(shifted, ascii) - shifted];
}

gboolean
keypress_from_chord(Keypress *key, const Chord *chord)
{
    guint held = chord->modifiers;
    gsize count = 0;

    *key = (Keypress){ chord->name ? code_of_name(chord->name)
                                   : code_of_character(chord->character, &held) };
    for (gsize i = 0; i < G_N_ELEMENTS(modifiers); i++) {
        if (held & modifiers[i].modifier) {
            key->meta |= modifiers[i].meta;
            key->held[count++] = modifiers[i].code;
        }
    }
    return key->code != 0;
}

gboolean
keypress_check_chords(const Chord *chords, gsize count, GError **error)
{
    for (gsize i = 0; i < count; i++) {
        if (!keypress_from_chord(&(Keypress){ 0 }, &chords[i]))
            return error_set(error, HOB_ERROR_INVALID,
                             "A phone has keys only for ASCII, so nothing was pressed. Other "
                             "characters go to type_text.");
    }
    return TRUE;
}
