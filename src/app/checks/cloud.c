/* The cloud's speech engines. One that is not chosen gets no row, and is not contacted. */
#include "app/checks/checks.h"
#include "voice/cloud/engines.h"
#include "voice/voice.h"

#include <glib/gi18n.h>

static gboolean
check_key(json_t *findings, const Settings *settings, const Provider *provider, gboolean hears)
{
    g_autofree char *key = NULL;
    g_autoptr(GError) error = NULL;

    if (!provider_get_key(provider, settings, &key, NULL, &error) ||
        (hears && provider == &google_provider && !google_check_project(settings, &error))) {
        g_autofree char *way_back =
            g_strdup_printf(_("Do that, or go back to this device's engines: hob config unset %s"),
                            hears ? "voice_provider" : "speak_provider");

        checks_add(findings, "voice_key", LEVEL_WARN, way_back, "%s", error->message);
        return FALSE;
    }
    if (key) {
        checks_add(findings, "voice_key", LEVEL_OK, NULL, _("%s is set."), provider->key_name);
        return TRUE;
    }

    g_autofree char *fix = g_strdup_printf("hob config set %s", provider->key_name);
    checks_add(findings, "voice_key", LEVEL_NOTE, fix,
               _("%s is not set, which suits only a server of your own."), provider->key_name);
    return settings_source(settings, provider->url_name) != SOURCE_DEFAULT;
}

/* Only a connection is made, since a request would cost money. */
static void
check_host(json_t *findings, const Settings *settings, const Provider *provider)
{
    enum { PATIENCE_S = 5 };
    const char *url = settings_get(settings, provider->url_name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocketConnection) tcp = provider_reach(provider, settings, PATIENCE_S, NULL, &error);
    g_autofree char *fix = g_strdup_printf(_("Check the network, and %s."), provider->url_name);

    if (tcp)
        checks_add(findings, "voice_host", LEVEL_OK, NULL,
                   _("Speech goes through %s, which can be reached."), url);
    else
        checks_add(findings, "voice_host", LEVEL_WARN, fix, _("Cannot reach %s (%s)."), url,
                   error->message);
}

void
checks_cloud(json_t *findings, Settings *settings)
{
    static const struct {
        const VoiceEngine *engine;
        const Provider *provider;
    } clouds[] = { { &volcengine_engine, &volcengine_provider },
                   { &google_engine, &google_provider },
                   { &openai_engine, &openai_provider } };

    for (gsize i = 0; i < G_N_ELEMENTS(clouds); i++) {
        gboolean hears = settings_is(settings, "voice_provider", clouds[i].engine->name);

        if ((hears || g_str_equal(voice_speak_provider(settings), clouds[i].engine->name)) &&
            check_key(findings, settings, clouds[i].provider, hears))
            check_host(findings, settings, clouds[i].provider);
    }
}
