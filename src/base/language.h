/* The language of Hob's own messages: English or Chinese. */
#pragma once

#include <glib.h>

/* Sets up gettext for "en" or "zh", or with NULL for the system's language. Call it first before
 * there are threads, and again, from the main thread, to switch. */
void language_apply(const char *lang);

/* The system's has changed, to one that LANGUAGE could name. It counts from the next
 * language_apply(). */
void language_note_system(const char *name);

/* "en" or "zh": the one that messages come out in. */
const char *language_current(void);

/* The Chinese catalogue, as a .mo file, or NULL if it is missing. */
GBytes *language_catalogue(void);

/* "en" or "zh": `lang` itself, or for NULL the system's. */
static inline const char *
language_or_systems(const char *lang)
{
    return lang ?: g_str_has_prefix(g_get_language_names()[0], "zh") ? "zh" : "en";
}
