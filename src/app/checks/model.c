#include "model/model.h"
#include "app/checks/checks.h"
#include "base/error.h"
#include "base/text.h"
#include "model/client.h"
#include "model/http.h"
#include "model/refusal.h"

#include <glib/gi18n.h>

enum { MAX_LISTED_MODELS = 8 };

static void
check_embedded(json_t *findings, const Settings *settings)
{
    EngineOptions options = model_engine_options(settings);
    g_auto(EngineStatus) status = { 0 };
    g_autoptr(GError) error = NULL;
    const char *first_use = _("The first “hob ask” fetches it. For a server instead: hob setup");

    if (!engine_inspect(&options, &status, &error)) {
        checks_add(findings, "brain", LEVEL_FAIL, _("Choose a model with: hob setup"), "%s",
                   error->message);
        return;
    }

    g_autofree char *size = g_format_size((guint64)status.download_bytes);
    if (status.model_path)
        checks_add(findings, "brain", LEVEL_OK, NULL, _("The embedded model is %s."),
                   status.model_path);
    else if (status.download_bytes > 0)
        checks_add(findings, "brain", LEVEL_NOTE, first_use,
                   _("The embedded model, %s, is not downloaded yet (about %s)."),
                   status.model_name, size);
    else
        checks_add(findings, "brain", LEVEL_NOTE, first_use,
                   _("The embedded model, %s, is not downloaded yet."), status.model_name);

    if (status.server_path)
        checks_add(findings, "engine", LEVEL_OK, NULL, _("%s runs it, on: %s."), status.server_path,
                   status.gpu ? status.gpu : "CPU");
    else
        checks_add(findings, "engine", LEVEL_NOTE, first_use, "%s",
                   _("llama.cpp is not installed yet."));
    if (status.slow)
        checks_add(
            findings, "speed", LEVEL_WARN,
            _("Put a llama-server from llama.cpp's own releases on PATH, or run: hob setup"), "%s",
            _("conda-forge's llama.cpp does not use AVX, so without a GPU it is several times slower than it could be."));
}

static char *
offer_models(GStrv offered)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; offered && offered[i] && i <= MAX_LISTED_MODELS; i++)
        text_list_add(names, i < MAX_LISTED_MODELS ? offered[i] : "…");
    if (names->len == 0)
        return g_strdup(_("Set the right name with: hob config set llm_model NAME"));
    return g_strdup_printf(
        _("Set one that the server offers (%s) with: hob config set llm_model NAME"), names->str);
}

/* With a "cause", so that a program can tell them apart in any language. */
static void
add_failure(json_t *findings, const GError *error, GStrv offered)
{
    g_autofree char *offer = offer_models(offered);
    const struct {
        GQuark domain;
        int code;
        const char *cause;
        Level level;
        const char *fix;
    } causes[] = {
        { MODEL_ERROR, MODEL_ERROR_KEY, "key", LEVEL_FAIL,
          _("Set the key with: hob config set llm_api_key") },
        { MODEL_ERROR, MODEL_ERROR_MODEL, "model", LEVEL_FAIL, offer },
        { MODEL_ERROR, MODEL_ERROR_CREDIT, "credit", LEVEL_FAIL, _("Top the account up.") },
        { MODEL_ERROR, MODEL_ERROR_RATE, "rate", LEVEL_WARN, _("Try again later.") },
        { MODEL_ERROR, MODEL_ERROR_SERVER, "server", LEVEL_FAIL, _("Try again later.") },
        { MODEL_ERROR, MODEL_ERROR_ADDRESS, "address", LEVEL_FAIL,
          _("Set the right address with: hob config set llm_base_url URL") },
        { HOB_ERROR, HOB_ERROR_NETWORK, "address", LEVEL_FAIL,
          _("Check the network, or set the right address with: hob config set llm_base_url URL") },
        { HOB_ERROR, HOB_ERROR_TIMED_OUT, "timeout", LEVEL_FAIL, _("Try again later.") },
        { error->domain, error->code, "other", LEVEL_FAIL, _("Choose a model with: hob setup") },
    };
    gsize i = 0;

    while (!g_error_matches(error, causes[i].domain, causes[i].code))
        i++;
    checks_add(findings, "backend", causes[i].level, causes[i].fix, "%s", error->message);
    json_set_string(json_array_get(findings, json_array_size(findings) - 1), "cause",
                    causes[i].cause);
}

/* After a probe, which has found out what the server takes. */
static void
check_effort(json_t *findings, const Settings *settings, const Client *client)
{
    const char *wanted = settings_get(settings, "llm_reasoning_effort");
    const char *sent = client_effort(client);

    if (!g_str_equal(wanted, "auto") && !settings_is(settings, "llm_thinking", "off") &&
        g_strcmp0(wanted, sent) != 0)
        checks_add(findings, "effort", LEVEL_NOTE,
                   _("Choose another with: hob config set llm_reasoning_effort LEVEL"),
                   _("This model does not take the effort “%s”, so Hob uses “%s”."), wanted,
                   sent ? sent : "auto");
}

static void
check_server(json_t *findings, Settings *settings, gboolean may_spend)
{
    g_auto(Endpoint) endpoint = { 0 };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) offered = NULL;

    if (!client_find_server(settings, &endpoint, NULL, &error)) {
        checks_add(findings, "brain", LEVEL_FAIL, _("Set the key with: hob config set llm_api_key"),
                   "%s", error->message);
        return;
    }
    if (endpoint.key && g_str_has_prefix(endpoint.base_url, "http:") &&
        !http_is_loopback(endpoint.base_url))
        checks_add(findings, "brain", LEVEL_WARN, _("Use an https address."),
                   _("The key and the screen's text go to %s unencrypted."), endpoint.base_url);
    else
        checks_add(findings, "brain", LEVEL_OK, NULL, _("Hob uses %s at %s."), endpoint.model,
                   endpoint.base_url);

    g_autoptr(Client) client = client_new(&endpoint, settings, NULL, NULL);
    if (may_spend ? !client_probe(client, &offered, NULL, &error)
                  : !client_knock(client, NULL, &error)) {
        add_failure(findings, error, offered);
        return;
    }
    if (!may_spend)
        return;
    checks_add(findings, "backend", LEVEL_OK, NULL, "%s", _("The model answers."));
    check_effort(findings, settings, client);
}

static void
check(json_t *findings, Settings *settings, gboolean may_spend)
{
    if (settings_is(settings, "brain", "hub"))
        return;
    if (settings_get(settings, "llm_base_url"))
        check_server(findings, settings, may_spend);
    else
        check_embedded(findings, settings);
}

void
checks_model(json_t *findings, Settings *settings)
{
    check(findings, settings, TRUE);
}

void
checks_model_for_free(json_t *findings, Settings *settings)
{
    check(findings, settings, FALSE);
}
