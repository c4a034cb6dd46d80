/* musl's gettext ignores LANGUAGE and wants a file, so the program carries its own catalogue. */
#include "base/language.h"

#include <gio/gio.h>
#include <locale.h>
#include <stdlib.h>

/* The start of a .mo file. Its originals are sorted. */
typedef struct {
    guint32 magic, revision, count, originals, translations;
} Header;

typedef struct {
    guint32 length, offset;
} Entry;

GResource *catalogue_get_resource(void);
const char *language_translate(const char *message) __asm__("__wrap_gettext");

static const char *catalogue; /* NULL for English. */

const char *
language_translate(const char *message)
{
    const char *file = g_atomic_pointer_get(&catalogue);
    const Header *header = (const Header *)file;

    for (guint32 low = 0, high = file ? header->count : 0; low < high;) {
        guint32 middle = (low + high) / 2;
        int order =
            strcmp(message, file + ((const Entry *)(file + header->originals))[middle].offset);

        if (order == 0)
            return file + ((const Entry *)(file + header->translations))[middle].offset;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return message;
}

void
language_apply(const char *lang)
{
    gboolean is_chinese = g_str_has_prefix(lang ?: g_getenv("LANGUAGE") ?: "", "zh");
    g_autoptr(GBytes) bytes = is_chinese ? language_catalogue() : NULL;

    setlocale(LC_CTYPE, "C.UTF-8");
    /* The bytes are the program's own, and outlast their wrapper. */
    g_atomic_pointer_set(&catalogue, bytes ? g_bytes_get_data(bytes, NULL) : NULL);
}

/* GLib reads the variable too, on any thread, and musl's setenv() would free it under them. */
void
language_note_system(const char *name)
{
    g_autofree char *entry = g_strconcat("LANGUAGE=", name, NULL);

    putenv(GSIZE_TO_POINTER(g_intern_string(entry)));
}

const char *
language_current(void)
{
    return g_atomic_pointer_get(&catalogue) ? "zh" : "en";
}

GBytes *
language_catalogue(void)
{
    return g_resource_lookup_data(catalogue_get_resource(), "/zh.mo", 0, NULL);
}
