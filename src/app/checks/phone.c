#include "app/checks/phone.h"

#include "app/checks/checks.h"
#include "app/home.h"
#include "app/terminal.h"
#include "base/error.h"
#include "body/adb/adb-body.h"
#include "body/adb/exercise.h"
#include "body/adb/server.h"

#include <glib/gi18n.h>

/* The rest of the minute is for tidying up on a phone that hangs. */
enum { EXERCISE_MS = 52000, BUILD_POLL_MS = 250 };

static const char *
words_of(const GError *error)
{
    return error_is_cancelled(error) ? _("The minute was over.") : error->message;
}

static gboolean
check_connection(json_t *findings, Adb *adb, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    g_auto(Roster) roster = { 0 };

    if (!adb_look_for_phone(adb, &roster, cancel, &error)) {
        checks_add(findings, "adb", LEVEL_FAIL, _("See docs/android-adb.md."), "%s",
                   words_of(error));
        return FALSE;
    }
    checks_add(findings, "adb", LEVEL_OK, NULL, "%s", _("The adb server answers."));
    if (roster.serial)
        checks_add(findings, "phone", LEVEL_OK, NULL, _("The phone %s is connected."),
                   roster.serial);
    else
        checks_add(findings, "phone", LEVEL_FAIL, roster.fix, "%s", roster.trouble);
    return roster.serial != NULL;
}

/* `locked` is how bad that is. */
static gboolean
check_screen(json_t *findings, Adb *adb, Level locked, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    Display display;
    Front front;

    if (!phone_ask_display(adb, &display, cancel, &error) ||
        !phone_ask_front(adb, &front, cancel, &error)) {
        checks_add(findings, "display", LEVEL_FAIL, _("Plug the phone in again."), "%s",
                   words_of(error));
        return FALSE;
    }
    checks_add(findings, "display", LEVEL_OK, NULL, _("Android, %d by %d pixels."),
               display.size.width, display.size.height);
    if (front.locked)
        checks_add(findings, "lock", locked,
                   _("Unlock it. “Stay awake”, in its Developer options, keeps it so while it is "
                     "plugged in."),
                   "%s", _("The phone is locked, so Hob cannot use its screen."));
    else
        checks_add(findings, "lock", LEVEL_OK, NULL, "%s", _("The phone is unlocked."));
    return !front.locked;
}

static void
note_plain_path(json_t *findings, const Phone *phone, const char *why)
{
    checks_add(findings, "helper", helper_program_is_off(phone->program) ? LEVEL_NOTE : LEVEL_WARN,
               _("Without it Hob is slower, types only ASCII and fills in no secrets. See "
                 "docs/adb-helper.md."),
               "%s", why);
}

static void
init_as_set(Phone *phone, const Settings *settings)
{
    phone_init(phone, adb_body_serial(settings_get(settings, "body")),
               settings_get(settings, "adb_helper"), NULL);
}

void
checks_phone(json_t *findings, Settings *settings)
{
    if (!adb_body_is_named(settings_get(settings, "body")))
        return;

    g_autoptr(GError) error = NULL;
    g_auto(Phone) phone;

    init_as_set(&phone, settings);
    if (check_connection(findings, phone.adb, NULL))
        check_screen(findings, phone.adb, LEVEL_WARN, NULL);
    if (helper_program_is_off(phone.program))
        note_plain_path(findings, &phone, _("The helper on the phone is turned off."));
    else if (!helper_program_check(phone.program, &error))
        note_plain_path(findings, &phone, error->message);
    else
        checks_add(findings, "helper", LEVEL_NOTE, _("To try it now: hob doctor --exercise"), "%s",
                   _("The helper on the phone starts when it is first needed."));
}

static gint64
ms_since(gint64 start)
{
    return (g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}

/* To the end, however long it takes: the build would not outlive the command. */
static void
build_helper(Phone *phone)
{
    if (!helper_program_needs_build(phone->program) ||
        !helper_program_check(phone->program, NULL) || !adb_check(phone->adb, NULL, NULL))
        return;
    terminal_note("%s", _("Hob is building its helper for the phone. The first time, this "
                          "downloads about 150 MB."));
    while (phone_connect(phone, NULL, NULL) && !phone->helper && !phone->helper_trouble)
        wait_ms(BUILD_POLL_MS, NULL, NULL);
}

static gboolean
try_helper(json_t *findings, Phone *phone, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    gint64 start = g_get_monotonic_time();

    if (home_is_occupied())
        checks_add(findings, "instance", LEVEL_WARN, _("If steps fail, end it and try again."),
                   "%s",
                   _("Hob is running, and only one program at a time can read a phone's screen."));
    if (!phone_reach(phone, cancel, &error)) {
        checks_add(findings, "helper", LEVEL_FAIL, NULL, "%s", words_of(error));
        return FALSE;
    }
    if (phone->helper)
        checks_add(findings, "helper", LEVEL_OK, NULL, "%s [%" G_GINT64_FORMAT " ms]",
                   _("The helper runs on the phone."), ms_since(start));
    else
        note_plain_path(findings, phone,
                        phone->helper_trouble ?: _("The helper is still being built."));
    return TRUE;
}

static gpointer
cancel_in_time(gpointer cancel)
{
    wait_ms(EXERCISE_MS, cancel, NULL);
    g_cancellable_cancel(cancel);
    return NULL;
}

static void
take_steps(json_t *findings, Phone *phone, GCancellable *cancel)
{
    for (const ExerciseStep *step = exercise_steps; step->id; step++) {
        g_autoptr(GError) error = NULL;
        gint64 start = g_get_monotonic_time();
        g_autofree char *found = g_cancellable_set_error_if_cancelled(cancel, &error)
                                     ? NULL
                                     : step->run(phone, cancel, &error);

        checks_add(findings, step->id, found ? LEVEL_OK : LEVEL_FAIL, NULL,
                   "%s [%" G_GINT64_FORMAT " ms]", found ?: words_of(error), ms_since(start));
    }
}

static void
replace_in_details(json_t *findings, const char *personal, const char *instead)
{
    json_t *finding;
    gsize i;

    json_array_foreach(personal &&strlen(personal) > 1 ? findings : NULL, i, finding) {
        g_autoptr(GString) detail = g_string_new(json_get_string(finding, "detail"));

        g_string_replace(detail, personal, instead, 0);
        json_set_string(finding, "detail", detail->str);
    }
}

static void
depersonalise(json_t *findings, const char *serial, const char *listing)
{
    g_auto(GStrv) lines = g_strsplit(listing ?: "", "\n", -1);

    replace_in_details(findings, serial, "SERIAL");
    for (char **line = lines; *line; line++)
        replace_in_details(findings, g_strdelimit(*line, "\t", '\0'), "SERIAL");
    replace_in_details(findings, g_get_home_dir(), "~");
}

json_t *
checks_exercise_phone(const Settings *settings)
{
    json_t *findings = json_array();
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    g_auto(Phone) phone;

    init_as_set(&phone, settings);
    build_helper(&phone);

    GThread *timer = g_thread_new("exercise", cancel_in_time, cancel);
    g_autofree char *listing = adb_server_list(cancel, NULL);

    checks_add(findings, "version", LEVEL_OK, NULL, "Hob %s.", HOB_VERSION);
    if (check_connection(findings, phone.adb, cancel) &&
        check_screen(findings, phone.adb, LEVEL_FAIL, cancel) &&
        try_helper(findings, &phone, cancel))
        take_steps(findings, &phone, cancel);
    g_cancellable_cancel(cancel);
    g_thread_join(timer);
    depersonalise(findings, adb_serial(phone.adb), listing);
    return findings;
}
