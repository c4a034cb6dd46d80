#include "link/chat/lineup.h"

#include "link/protocol/cut.h"
#include "store/setting-forms.h"

#include <string.h>

enum { MAX_LABEL_CHARS = 200, OLLAMA_PORT = 11434, LM_STUDIO_PORT = 1234 };

gboolean
lineup_is_open(const Settings *settings)
{
    return settings_is(settings, "link", "on") &&
           setting_list_has(settings_get(settings, "link_share"), "chat");
}

/* A phone has a colour for the providers that it knows. */
static const char *
provider_of(const char *url)
{
    static const char *const hosts[][2] = {
        { "api.anthropic.com", "anthropic" }, { "api.deepseek.com", "deepseek" },
        { "api.openai.com", "openai" },       { "generativelanguage.googleapis.com", "google" },
        { "openrouter.ai", "openrouter" },
    };
    g_autofree char *host = NULL;
    int port = 0;

    if (!url)
        return "embedded";
    g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, &port, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(hosts); i++) {
        if (g_strcmp0(host, hosts[i][0]) == 0)
            return hosts[i][1];
    }
    return port == OLLAMA_PORT ? "ollama" : port == LM_STUDIO_PORT ? "lmstudio" : "server";
}

/* A model may be named by the path of its file, which says where the person keeps things. */
static json_t *
entry_new(const char *provider, const char *name)
{
    gboolean is_file = g_path_is_absolute(name) || g_str_has_suffix(name, ".gguf");
    g_autofree char *bare = is_file ? g_path_get_basename(name) : g_strdup(name);
    g_autofree char *label = cut_plain(bare, MAX_LABEL_CHARS);

    return json_pack("{ss++ ss ss}", "id", provider, "/", label, "provider", provider, "label",
                     label);
}

static void
add_models(json_t *entries, const Settings *settings)
{
    const char *provider = provider_of(settings_get(settings, "llm_base_url"));
    const char *chosen = settings_get(settings, "link_chat_models");
    g_auto(GStrv) names = g_strsplit(chosen && !g_str_equal(chosen, "none") ? chosen : "", ",", -1);

    /* With a hub for its brain, Hob has no model of its own. */
    if (!chosen && settings_is(settings, "brain", "local"))
        json_array_append_new(
            entries, entry_new(provider, settings_get(settings, "llm_model") ?: "default"));
    for (char **name = names; *name; name++) {
        json_t *entry = entry_new(provider, *name);

        json_set_string(entry, "name", *name);
        json_array_append_new(entries, entry);
    }
}

static json_t *
entries_of(const Settings *settings)
{
    json_t *entries = json_array();

    if (!lineup_is_open(settings))
        return entries;
    if (settings_is(settings, "link_chat_hob", "on") && settings_is(settings, "brain", "local"))
        json_array_append_new(entries, json_pack("{ss ss ss sb}", "id", "hob/hob", "provider",
                                                 "hob", "label", "Hob", "hob", TRUE));
    add_models(entries, settings);
    return entries;
}

json_t *
lineup_list(const Settings *settings)
{
    json_t *entries = entries_of(settings), *entry;
    gsize i;

    json_array_foreach(entries, i, entry) {
        json_object_del(entry, "name");
        json_object_del(entry, "hob");
    }
    return entries;
}

json_t *
lineup_find(const Settings *settings, const char *id)
{
    g_autoptr(json_t) entries = entries_of(settings);
    json_t *entry;
    gsize i;

    json_array_foreach(entries, i, entry) {
        if (g_str_equal(json_get_text(entry, "id"), id))
            return json_incref(entry);
    }
    return NULL;
}
