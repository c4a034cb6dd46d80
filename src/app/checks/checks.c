#include "app/checks/checks.h"

#include "app/health/remedy.h"
#include "app/home.h"
#include "base/companion.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "store/keyring.h"
#include "store/keystore.h"

#include <glib/gi18n.h>
#include <sys/statvfs.h>

enum { LOW_SPACE_MB = 500, NO_SPACE_MB = 100 };

static void
check_settings(json_t *findings, Settings *settings)
{
    g_autofree char *path = settings_path();
    g_autoptr(GString) ignored = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    for (const char *const *key = settings_ignored(settings); *key; key++)
        text_list_add(ignored, *key);

    if (!settings_check(settings, &error))
        checks_add(findings, "settings", LEVEL_FAIL,
                   _("Correct it there, or with “hob config set” or “hob config unset”."), "%s",
                   error->message);
    else if (ignored->len > 0)
        checks_add(findings, "settings", LEVEL_WARN,
                   _("Remove those lines. “hob config list” names the settings; a key is set with "
                     "“hob config set llm_api_key”."),
                   _("Hob ignores these in %s: %s."), path, ignored->str);
    else
        checks_add(findings, "settings", LEVEL_OK, NULL, _("Settings are kept in %s."), path);
}

static void
check_keystore(json_t *findings, Settings *settings)
{
    g_autofree char *path = keystore_path();
    g_autoptr(GError) error = NULL;
    gboolean wants_file = settings_is(settings, "keystore", "file");
    gboolean keyring = !wants_file && keyring_is_present(NULL);
    const char *get_keyring =
        _("Run a keyring such as GNOME Keyring or KWallet, and set the key again.");
    KeyPlace place;

    if (!keystore_locate("llm_api_key", &place, &error))
        checks_add(findings, "keystore", LEVEL_FAIL,
                   _("Mend it, or restore it from a backup: it also leads to the store's key."),
                   "%s", error->message);
    else if (keyring && place == KEY_IN_FILE)
        checks_add(findings, "keystore", LEVEL_WARN,
                   _("Set it again to move it: hob config set llm_api_key"),
                   _("There is a keyring, but the key is in the file %s."), path);
    else if (keyring)
        checks_add(findings, "keystore", LEVEL_OK, NULL, "%s",
                   _("Keys go in the system's keyring."));
    else if (!wants_file &&
             (place == KEY_IN_KEYRING || settings_is(settings, "keystore", "system")))
        checks_add(findings, "keystore", LEVEL_FAIL, get_keyring, "%s",
                   _("Keys belong in the system's keyring, but none is running."));
    else
        checks_add(findings, "keystore", LEVEL_WARN,
                   wants_file ? _("To use a keyring: hob config unset keystore") : get_keyring,
                   _("No keyring is in use, so keys go in %s, protected only by its permissions."),
                   path);
}

static void
check_storage(json_t *findings, Settings *settings)
{
    g_autofree char *path = paths_get(FOLDER_DATA, NULL);
    g_autoptr(GError) error = NULL;
    struct statvfs disk;

    if (!paths_make_folder(path, &error) || access(path, W_OK) != 0 || statvfs(path, &disk) != 0) {
        checks_add(findings, "storage", LEVEL_FAIL, _("Mend its permissions, or set HOB_HOME."),
                   _("Hob cannot write to %s."), path);
        return;
    }

    guint64 bytes = (guint64)disk.f_bavail * disk.f_frsize;
    guint64 megabytes = bytes / 1000000;
    Level level = megabytes < NO_SPACE_MB    ? LEVEL_FAIL
                  : megabytes < LOW_SPACE_MB ? LEVEL_WARN
                                             : LEVEL_OK;
    g_autofree char *size = g_format_size(bytes);
    checks_add(findings, "storage", level,
               level == LEVEL_OK ? NULL : _("Free some space on that disk."),
               _("%s is free in %s."), size, path);
}

static void
check_instance(json_t *findings, Settings *settings)
{
    pid_t running = home_tenant();

    if (running > 0 && companion_is_outdated(running))
        checks_add(findings, "instance", LEVEL_WARN,
                   _("End it with “hob quit”, and start it again."), "%s",
                   _("Hob has been updated, but the old one is still running."));
    else if (running)
        checks_add(findings, "instance", LEVEL_OK, NULL, "%s", _("Hob is running."));
    else
        checks_add(findings, "instance", LEVEL_NOTE,
                   _("Start it with “hob run”, or at each login with “hob autostart on”."), "%s",
                   _("Hob is not running, so no todo, review or notification starts a turn."));
}

enum {
    QUICK = 1 << 0,
    PROBE = 1 << 1, /* It waits for a server, a device or a large file. */
    MODEL = 1 << 2,
    ON_DEMAND = 1 << 3, /* It is not run at the start. */
    AT_START = 1 << 4,  /* It is run only then. */
};

/* In the order in which they are shown. */
static const struct {
    void (*run)(json_t *findings, Settings *settings);
    guint parts;
} checks[] = {
    { check_settings, QUICK },
    { checks_desktop, QUICK },
    { checks_desk, QUICK },
    { checks_ball, QUICK },
    { checks_phone, PROBE },
    { checks_brain, PROBE | MODEL },
    { checks_model, PROBE | MODEL | ON_DEMAND },
    { checks_model_for_free, AT_START },
    { check_keystore, QUICK },
    { checks_store, PROBE },
    { checks_vault, QUICK },
    { checks_sound, PROBE | ON_DEMAND },
    { checks_voice, QUICK },
    { checks_wake, QUICK },
    { checks_device, PROBE | ON_DEMAND },
    { checks_dog, QUICK },
    { checks_files, QUICK },
    { checks_diary, PROBE | ON_DEMAND },
    { checks_todos, QUICK },
    { checks_notifications, PROBE },
    { checks_cloud, PROBE },
    { checks_server, QUICK },
    { checks_hub, QUICK },
    { checks_link_chat, QUICK },
    { checks_link_services, PROBE | ON_DEMAND },
    { checks_toolbox, QUICK },
    { checks_link, PROBE },
    { checks_joined, PROBE },
    { checks_hooks, QUICK },
    { check_storage, QUICK },
    { check_instance, QUICK },
};

json_t *
checks_run(Settings *settings)
{
    json_t *findings = json_array();

    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        if (checks[i].parts != AT_START)
            checks[i].run(findings, settings);
    }
    return findings;
}

static json_t *
run_some(Settings *settings, guint with, guint without)
{
    json_t *findings = json_array();

    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        gsize first = json_array_size(findings);

        if (checks[i].parts & with && !(checks[i].parts & without))
            checks[i].run(findings, settings);
        for (gsize at = first; at < json_array_size(findings); at++) {
            json_t *finding = json_array_get(findings, at);

            json_set_int(finding, "place", (gint64)i);
            json_object_set_new(finding, "remedy", remedy_find(finding, settings));
        }
    }
    return findings;
}

json_t *
checks_run_part(Settings *settings, const char *part, GError **error)
{
    static const struct {
        const char *name;
        guint with, without;
    } parts[] = {
        { "quick", QUICK },
        { "probes", PROBE },
        { "model", MODEL },
        { "start", QUICK | PROBE | AT_START, ON_DEMAND },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (g_str_equal(part, parts[i].name))
            return run_some(settings, parts[i].with, parts[i].without);
    }
    return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."), "--part",
                      part, "quick, probes, model, start");
}
