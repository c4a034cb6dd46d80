/* The XDG autostart entry that runs this Hob at login. Each home has its own. */
#pragma once

#include <glib.h>

typedef enum {
    AUTOSTART_OFF,
    AUTOSTART_ON,
    AUTOSTART_BROKEN, /* The program that it names has gone. */
} Autostart;

char *autostart_path(void);
Autostart autostart_state(void);

/* The systemd unit that the person has enabled, which then counts instead. NULL for none. */
const char *autostart_unit(void);

/* Whether it starts `hob hub`, and not `hob run`. */
gboolean autostart_is_hub(void);

gboolean autostart_enable(gboolean as_hub, GError **error);
gboolean autostart_disable(GError **error);

/* Has any desktop entry run this Hob, in this home, with these words. */
gboolean autostart_set_command(GKeyFile *entry, const char *words, GError **error);
