#include "app/commands/link.h"

#include "app/terminal.h"
#include "link/hook/install.h"
#include "store/settings.h"

#include <glib/gi18n.h>
#include <stdio.h>

static gboolean
agrees(const char *question, gboolean usually)
{
    if (feof(stdin))
        return FALSE;

    g_autofree char *prompt = g_strconcat(question, usually ? " [Y/n]" : " [y/N]", NULL);
    g_autofree char *answer = terminal_ask(prompt, FALSE);

    if (!answer)
        terminal_note("%s", "");
    if (!answer || !*answer)
        return answer && usually;
    return terminal_means_yes(answer);
}

static gboolean
set(const char *key, const char *value, GError **error)
{
    return settings_change(&(SettingChange){ key, value }, 1, error);
}

/* One agent's broken settings are no reason not to pair. */
static void
offer_hooks(const json_t *report)
{
    const char *state = json_get_text(report, "state");
    g_autofree char *question =
        g_strdup_printf(_("Let %s ask through Hob? This adds hooks to %s."),
                        json_get_text(report, "name"), json_get_text(report, "path"));
    g_autoptr(GError) error = NULL;

    if (!json_get_bool(report, "found") ||
        !(g_str_equal(state, "absent") || g_str_equal(state, "stale")) || !agrees(question, TRUE))
        return;

    g_autoptr(json_t) installed = hooks_install(json_get_text(report, "agent"), &error);
    terminal_note("%s", installed ? json_get_text(installed, "detail") : error->message);
}

static gboolean
offer_capabilities(GError **error)
{
    static const char *const questions[][2] = {
        { "chat", N_("Let phones chat with your model?") },
        { "details",
          N_("Show them each session's steps and folder name, which include commands?") },
        { "answers", N_("Let them answer questions, and not only approvals?") },
        { "diffs", N_("Show them the changes that agents make to files?") },
        { "usage", N_("Show them how much of your Claude and Codex plans is used?") },
        { "recap", N_("Show them last week's totals?") },
        { "services", N_("Show them the cards of the services that you set in link_services?") },
    };
    g_autoptr(GString) chosen = g_string_new(NULL);

    terminal_note("%s", _("Phones always get approvals, with their commands, and each session's "
                          "state. The rest is up to you, now or later in the setting link_share."));
    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
        if (agrees(_(questions[i][1]), FALSE))
            g_string_append_printf(chosen, "%s%s", chosen->len ? "," : "", questions[i][0]);
    }
    if (feof(stdin))
        return TRUE;
    if (!set("link_share", chosen->len ? chosen->str : "none", error))
        return FALSE;
    return !strstr(chosen->str, "chat") ||
           !agrees(_("May the chat also reach Hob itself, which can operate this computer?"),
                   FALSE) ||
           set("link_chat_hob", "on", error);
}

gboolean
link_offer_setup(GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(json_t) reports = hooks_list();

    if (!settings_check(settings, error))
        return FALSE;
    if (!settings_is(settings, "link", "on") &&
        settings_source(settings, "link") != SOURCE_ENVIRONMENT &&
        agrees(_("Turn the link on, so that Hob listens for phones on the local network?"), TRUE) &&
        !set("link", "on", error))
        return FALSE;
    for (gsize i = 0; i < json_array_size(reports); i++)
        offer_hooks(json_array_get(reports, i));
    return settings_get(settings, "link_share") || offer_capabilities(error);
}
