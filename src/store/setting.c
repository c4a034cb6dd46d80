#include "store/setting.h"

#include "base/error.h"
#include "base/text.h"
#include "store/setting-forms.h"
#include "store/settings.h"

#include <glib/gi18n.h>

#define ONE_OF(...) .choices = ((const char *const[]){ __VA_ARGS__, NULL })
#define SHOWN(in, as) .section = SECTION_##in, .label = (as)

/* When a setting is in play. */
#define RULE(name, holds)                                                                          \
    static gboolean name(const Settings *s)                                                        \
    {                                                                                              \
        return holds;                                                                              \
    }
#define SHOWS(service) setting_list_has(settings_get(s, "link_services"), service)
#define HEARS(engine) settings_is(s, "voice_provider", engine)
#define SPEAKS(engine)                                                                             \
    (settings_get(s, "speak_provider") ? settings_is(s, "speak_provider", engine) : HEARS(engine))

/* clang-format off */
RULE(thinks_on_hub, settings_is(s, "brain", "hub"))
RULE(thinks_here, !thinks_on_hub(s))
RULE(uses_server, thinks_here(s) && settings_get(s, "llm_base_url"))
RULE(uses_embedded, thinks_here(s) && !uses_server(s))
RULE(server_may_think, uses_server(s) && !settings_is(s, "llm_thinking", "off"))
RULE(server_may_cost, uses_server(s) && !settings_is(s, "llm_paid", "off"))
RULE(hears_locally, HEARS("local"))
RULE(hears_by_system, HEARS("system"))
RULE(speaks_locally, SPEAKS("local"))
RULE(uses_local_voice, HEARS("local") || SPEAKS("local"))
RULE(speaks_in_cloud, !SPEAKS("local") && !SPEAKS("system"))
RULE(hears_by_volcengine, HEARS("volcengine"))
RULE(speaks_by_volcengine, SPEAKS("volcengine"))
RULE(uses_volcengine, HEARS("volcengine") || SPEAKS("volcengine"))
RULE(hears_by_google, HEARS("google"))
RULE(speaks_by_google, SPEAKS("google"))
RULE(uses_google, HEARS("google") || SPEAKS("google"))
RULE(hears_by_openai, HEARS("openai"))
RULE(speaks_by_openai, SPEAKS("openai"))
RULE(uses_openai, HEARS("openai") || SPEAKS("openai"))
RULE(considers_chat, settings_is(s, "notify", "chat"))
RULE(reviews, thinks_here(s) && settings_is(s, "sweep", "on"))
RULE(has_body, !settings_is(s, "body", "none"))
RULE(has_computer, g_str_equal(settings_get(s, "body") ?: "linux", "linux"))
RULE(has_phone, g_str_has_prefix(settings_get(s, "body") ?: "", "adb"))
RULE(may_choose_body, !settings_is(s, "body", "android"))
RULE(has_own_diary, !has_phone(s) && !settings_is(s, "body", "android"))
RULE(links, settings_is(s, "link", "on"))
RULE(relays, links(s) && settings_get(s, "link_relay"))
RULE(shares_chat, links(s) && setting_list_has(settings_get(s, "link_share"), "chat"))
RULE(shows_stripe, SHOWS("stripe"))
RULE(shows_github, SHOWS("github"))
RULE(shows_vercel, SHOWS("vercel"))
RULE(shows_n8n, SHOWS("n8n"))
RULE(shows_resend, SHOWS("resend"))
RULE(shows_notion, SHOWS("notion"))
RULE(shows_calcom, SHOWS("calcom"))

/* The two rows of a service whose card the link shows. */
#define SERVICE(name, url, key_label, url_label)                                                   \
    { #name "_api_key", SETTING_SECRET, NULL,                                                      \
      N_("The key with which Hob reads this service. It is kept in the keystore."),                \
      SHOWN(LINK, key_label), .when = shows_##name },                                              \
    { #name "_base_url", SETTING_URL, url,                                                         \
      N_("The address to which that key is sent: https, or this computer."),                       \
      .parse = setting_parse_service_url, SHOWN(LINK, url_label), .when = shows_##name,            \
      .is_advanced = (url) != NULL }
/* clang-format on */

const Setting setting_table[] = {
    { "lang", SETTING_CHOICE, NULL, N_("The language of Hob's own messages. Unset: the system's."),
      ONE_OF("en", "zh"), SHOWN(GENERAL, N_("Language")) },
    { "theme", SETTING_CHOICE, "auto",
      N_("The colours of the card. auto: as the desktop has them."),
      ONE_OF("auto", "light", "dark"), SHOWN(GENERAL, N_("Theme")) },
    { "ball", SETTING_CHOICE, "hob", N_("Hob's look, and the manner that goes with it."),
      ONE_OF("hob", "ember", "moss", "pebble", "wisp", "magpie"),
      SHOWN(GENERAL, N_("Hob's look")) },
    { "outfit", SETTING_CHOICE, "auto", N_("What Hob wears. auto: it dresses for the season."),
      ONE_OF("auto", "none", "partyHat", "beanie", "crown", "sunglasses", "roundGlasses", "bow",
             "scarf", "witchHat", "pumpkin", "santaHat", "bunnyEars"),
      SHOWN(GENERAL, N_("Outfit")) },
    { "show_ball", SETTING_CHOICE, "always",
      N_("When the ball is on the desktop. Its prompts and subtitles appear in any case."),
      ONE_OF("always", "busy", "never"), SHOWN(GENERAL, N_("Show the ball")) },

    { "brain", SETTING_CHOICE, "local", N_("Where Hob thinks: here, or on the hub at hub_url."),
      ONE_OF("local", "hub"), SHOWN(MODEL, N_("Brain")) },
    { "hub_url", SETTING_TEXT, NULL, N_("The hub's address, starting with ws:// or wss://."),
      .parse = setting_parse_hub_url, SHOWN(MODEL, N_("Hub's address")), .when = thinks_on_hub },
    { "hub_token", SETTING_SECRET, NULL, N_("The hub's token. It is kept in the keystore."),
      SHOWN(MODEL, N_("Hub's token")), .when = thinks_on_hub },
    { "hub_certificate", SETTING_TEXT, NULL,
      N_("The SHA-256 fingerprint of the hub's certificate. Unset: the system's authorities."),
      .parse = setting_parse_fingerprint, SHOWN(MODEL, N_("Hub's certificate")),
      .when = thinks_on_hub },
    { "device_name", SETTING_TEXT, NULL, N_("What a hub calls this body. Unset: the host name."),
      SHOWN(MODEL, N_("Name on the hub")), .when = thinks_on_hub },
    { "llm_base_url", SETTING_URL, NULL,
      N_("The address of a model server. Unset: the embedded model."),
      SHOWN(MODEL, N_("Server's address")), .when = thinks_here },
    { "llm_model", SETTING_TEXT, NULL,
      N_("The model's name on that server. For the embedded model: a GGUF file, or unset."),
      SHOWN(MODEL, N_("Model")), .when = thinks_here },
    { "llm_api_key", SETTING_SECRET, NULL, N_("The server's key. It is kept in the keystore."),
      SHOWN(MODEL, N_("API key")), .when = uses_server },
    { "llm_api", SETTING_CHOICE, "chat", N_("The API that the server speaks."),
      ONE_OF("chat", "responses", "anthropic"), SHOWN(MODEL, N_("API")), .when = uses_server,
      .is_advanced = TRUE },
    { "llm_thinking", SETTING_CHOICE, "auto",
      N_("Whether the model thinks before it answers. auto: as it sees fit."),
      ONE_OF("auto", "on", "off"), SHOWN(MODEL, N_("Think before answering")),
      .when = thinks_here },
    { "llm_reasoning_effort", SETTING_CHOICE, "auto",
      N_("How hard the model thinks. auto: the server's choice, or high if llm_thinking is on."),
      ONE_OF("auto", "minimal", "low", "medium", "high", "xhigh", "max"),
      SHOWN(MODEL, N_("Effort")), .when = server_may_think },
    { "daily_tokens", SETTING_NUMBER, "2000000",
      N_("The most tokens that paid model servers may take in a day, or off."), .or_off = TRUE,
      .least = 0, .most = 2000000000, SHOWN(MODEL, N_("Daily cap on tokens")),
      .when = server_may_cost },
    { "llm_paid", SETTING_CHOICE, "auto",
      N_("Whether the server counts against daily_tokens. auto: unless its address is private."),
      ONE_OF("auto", "on", "off"), SHOWN(MODEL, N_("Paid server")), .when = uses_server,
      .is_advanced = TRUE },
    { "llm_vision", SETTING_CHOICE, "auto",
      N_("Whether the model gets screenshots. auto: until the server refuses one."),
      ONE_OF("auto", "on", "off"), SHOWN(MODEL, N_("Screenshots for the model")),
      .when = thinks_here, .is_advanced = TRUE },
    { "llm_timeout", SETTING_NUMBER, "300", N_("Seconds for which a model server may stay silent."),
      .least = 1, .most = 3600, SHOWN(MODEL, N_("Patience with the model")), .when = thinks_here,
      .is_advanced = TRUE },
    { "llm_context", SETTING_NUMBER, "16384", N_("The model's context, in tokens."), .least = 2048,
      .most = 262144, SHOWN(MODEL, N_("Size of the context")), .when = thinks_here,
      .is_advanced = TRUE },
    { "llm_gpu", SETTING_CHOICE, "on", N_("Whether the embedded model may use a GPU."),
      ONE_OF("on", "off"), SHOWN(MODEL, N_("Use the GPU")), .when = uses_embedded },
    { "llm_idle_seconds", SETTING_NUMBER, "600",
      N_("Idle seconds after which the embedded model is unloaded."), .least = 1, .most = 86400,
      SHOWN(MODEL, N_("Unload the model after")), .when = uses_embedded, .is_advanced = TRUE },

    { "mute", SETTING_CHOICE, "off", N_("Whether Hob keeps from speaking aloud."),
      ONE_OF("on", "off"), SHOWN(VOICE, N_("Mute")) },
    { "voice_lang", SETTING_CHOICE, "auto", N_("The language that is spoken to Hob."),
      ONE_OF("auto", "en", "zh"), SHOWN(VOICE, N_("Spoken language")) },
    { "follow_up_seconds", SETTING_NUMBER, "5",
      N_("How long Hob listens for a reply after it has spoken. 0: every request needs a summons."),
      .least = 0, .most = 60, SHOWN(VOICE, N_("Listen for a reply")) },
    { "voice_provider", SETTING_CHOICE, "local",
      N_("The engine that recognises speech. A phone has system in the place of local."),
      ONE_OF("local", "system", "volcengine", "google", "openai"),
      SHOWN(VOICE, N_("Engine that hears")) },
    { "speak_provider", SETTING_CHOICE, NULL,
      N_("The engine that speaks; system is espeak-ng, or a phone's own. Unset: as voice_provider."),
      ONE_OF("local", "system", "volcengine", "google", "openai"),
      SHOWN(VOICE, N_("Engine that speaks")) },
    { "voice_feed", SETTING_CHOICE, "on",
      N_("Whether Hob passes its own sound to the phone's recogniser. Turn it off if that misses "
         "your first words."),
      ONE_OF("on", "off"), SHOWN(VOICE, N_("Pass sound to the recogniser")),
      .when = hears_by_system, .is_advanced = TRUE },
    { "whisper_model", SETTING_TEXT, "base",
      N_("The local recogniser's model: tiny, base, small, turbo, or the path of a ggml file. "
         "small hears Chinese better than base, and takes three times as long."),
      .parse = setting_parse_whisper_model, ONE_OF("tiny", "base", "small", "turbo"),
      SHOWN(VOICE, N_("Whisper model")), .when = hears_locally },
    { "piper_voice", SETTING_TEXT, NULL,
      N_("A Piper voice's name, or the path of its .onnx file. Unset: the look's own."),
      .parse = setting_parse_piper_voice, SHOWN(VOICE, N_("Piper voice")), .when = speaks_locally,
      .is_advanced = TRUE },
    { "voice_idle_seconds", SETTING_NUMBER, "600",
      N_("Idle seconds after which the local speech engines are unloaded."), .least = 1,
      .most = 86400, SHOWN(VOICE, N_("Unload the voice after")), .when = uses_local_voice,
      .is_advanced = TRUE },
    { "cloud_voice", SETTING_TEXT, NULL,
      N_("The name of a voice of the cloud's engine. Unset: the look's own."),
      SHOWN(VOICE, N_("Cloud voice")), .when = speaks_in_cloud, .is_advanced = TRUE },
    { "volcengine_api_key", SETTING_SECRET, NULL,
      N_("The key for Volcengine's speech. It is kept in the keystore."),
      SHOWN(VOICE, N_("Volcengine key")), .when = uses_volcengine },
    { "volcengine_base_url", SETTING_URL, "https://openspeech.bytedance.com",
      N_("The address of Volcengine's speech services."), SHOWN(VOICE, N_("Volcengine address")),
      .when = uses_volcengine, .is_advanced = TRUE },
    { "volcengine_asr_resource", SETTING_TEXT, "volc.bigasr.sauc.duration",
      N_("The resource id of Volcengine's recogniser."), SHOWN(VOICE, N_("Volcengine recogniser")),
      .when = hears_by_volcengine, .is_advanced = TRUE },
    { "volcengine_tts_resource", SETTING_TEXT, "seed-tts-2.0",
      N_("The resource id of Volcengine's voices."), SHOWN(VOICE, N_("Volcengine voices")),
      .when = speaks_by_volcengine, .is_advanced = TRUE },
    { "google_api_key", SETTING_SECRET, NULL,
      N_("The key for Google's speech. It is kept in the keystore."),
      SHOWN(VOICE, N_("Google key")), .when = uses_google },
    { "google_project", SETTING_TEXT, NULL,
      N_("The number of the Google Cloud project, which the recogniser needs."),
      SHOWN(VOICE, N_("Google project")), .when = hears_by_google },
    { "google_location", SETTING_TEXT, "asia-northeast1", N_("The region of Google's recogniser."),
      SHOWN(VOICE, N_("Google region")), .when = hears_by_google, .is_advanced = TRUE },
    { "google_base_url", SETTING_URL, "https://aiplatform.googleapis.com",
      N_("The address of Google's speech services."), SHOWN(VOICE, N_("Google address")),
      .when = uses_google, .is_advanced = TRUE },
    { "google_asr_model", SETTING_TEXT, "gemini-3.5-transcribe-live-preview",
      N_("Google's model for recognising speech."), SHOWN(VOICE, N_("Google recogniser")),
      .when = hears_by_google, .is_advanced = TRUE },
    { "google_tts_model", SETTING_TEXT, "gemini-3.1-flash-tts-preview",
      N_("Google's model for speaking."), SHOWN(VOICE, N_("Google voice model")),
      .when = speaks_by_google, .is_advanced = TRUE },
    { "openai_speech_key", SETTING_SECRET, NULL,
      N_("The key of an OpenAI-compatible speech server. It is kept in the keystore."),
      SHOWN(VOICE, N_("Speech server's key")), .when = uses_openai },
    { "openai_speech_url", SETTING_URL, "https://api.openai.com/v1",
      N_("The address of that speech server."), SHOWN(VOICE, N_("Speech server's address")),
      .when = uses_openai },
    { "openai_asr_model", SETTING_TEXT, "gpt-transcribe",
      N_("That server's model for recognising speech."),
      SHOWN(VOICE, N_("Speech server's recogniser")), .when = hears_by_openai,
      .is_advanced = TRUE },
    { "openai_tts_model", SETTING_TEXT, "gpt-4o-mini-tts", N_("That server's model for speaking."),
      SHOWN(VOICE, N_("Speech server's voice model")), .when = speaks_by_openai,
      .is_advanced = TRUE },

    { "notify", SETTING_CHOICE, "chat",
      N_("Which notifications Hob considers: none, those of chat apps, or all."),
      ONE_OF("off", "chat", "all"), SHOWN(HABITS, N_("Notifications")) },
    { "notify_apps", SETTING_TEXT, NULL,
      N_("Changes to the list of chat apps: a comma list, with - before one to take away."),
      SHOWN(HABITS, N_("Chat apps")), .when = considers_chat },
    { "sweep", SETTING_CHOICE, "on", N_("Whether Hob reviews the conversation when it is alone."),
      ONE_OF("on", "off"), SHOWN(HABITS, N_("Quiet review")), .when = thinks_here },
    { "sweep_quiet_minutes", SETTING_NUMBER, "20", N_("Minutes of silence before a review."),
      .least = 5, .most = 240, SHOWN(HABITS, N_("Review after")), .when = reviews,
      .is_advanced = TRUE },
    { "sweep_daily_cap", SETTING_NUMBER, "12", N_("The most reviews in a day."), .least = 0,
      .most = 100, SHOWN(HABITS, N_("Reviews in a day")), .when = reviews, .is_advanced = TRUE },
    { "max_steps", SETTING_NUMBER, "25", N_("The most steps that one turn may take."), .least = 1,
      .most = 200, SHOWN(HABITS, N_("Steps in a turn")), .when = thinks_here },

    { "body", SETTING_TEXT, NULL,
      N_("What Hob operates: linux, adb, adb:SERIAL or none. Unset: linux if there is a display."),
      .parse = setting_parse_body, ONE_OF("linux", "adb", "none"),
      SHOWN(BODY, N_("What Hob operates")), .when = may_choose_body, .renews = TRUE },
    { "folders", SETTING_TEXT, NULL,
      N_("The folders whose files Hob may read, and change with your approval: a comma list."),
      .parse = setting_parse_folders, SHOWN(BODY, N_("Folders")) },
    { "calendars", SETTING_TEXT, NULL,
      N_("Your calendars: a comma list of .ics files, folders, and https or webcal addresses."),
      .parse = setting_parse_calendars, SHOWN(BODY, N_("Calendars")), .when = has_own_diary },
    { "contacts", SETTING_TEXT, NULL, N_("Your contacts: a comma list of .vcf files and folders."),
      .parse = setting_parse_contacts, SHOWN(BODY, N_("Contacts")), .when = has_own_diary },
    { "own_emails", SETTING_TEXT, NULL,
      N_("Your email addresses, by which Hob knows the invitations you declined: a comma list."),
      SHOWN(BODY, N_("Your email addresses")), .when = has_own_diary, .is_advanced = TRUE },
    { "evolution", SETTING_CHOICE, "on",
      N_("Whether Hob uses the calendars and contacts of GNOME and Evolution, where you have them."),
      ONE_OF("on", "off"), SHOWN(BODY, N_("GNOME's calendars and contacts")),
      .when = has_own_diary },
    { "adb_helper", SETTING_TEXT, "auto",
      N_("Hob's helper on a phone: auto to build it when needed, off, or the path of a built jar."),
      .parse = setting_parse_helper, ONE_OF("auto", "off"), SHOWN(BODY, N_("Helper on the phone")),
      .when = has_phone, .renews = TRUE },
    { "grounding", SETTING_CHOICE, "off",
      N_("Whether the last 200 taps are kept, each with a screenshot that is not sealed."),
      ONE_OF("on", "off"), SHOWN(BODY, N_("Keep a log of taps")), .when = has_body,
      .is_advanced = TRUE },
    { "camera", SETTING_TEXT, NULL,
      N_("The camera: a device such as /dev/video0, a video file, or off. Unset: Hob looks for one."),
      .parse = setting_parse_camera, SHOWN(BODY, N_("Camera")), .when = has_computer },
    { "dog_port", SETTING_TEXT, NULL,
      N_("The serial device of the robot dog's dongle. Unset: Hob looks for it on USB."),
      .parse = setting_parse_dog_port, SHOWN(BODY, N_("Robot dog's port")), .is_advanced = TRUE },
    { "dog_speed", SETTING_CHOICE, "normal", N_("How fast the robot dog's wheels go at first."),
      ONE_OF("slow", "normal", "fast", "turbo"), SHOWN(BODY, N_("Robot dog's speed")),
      .is_advanced = TRUE },
    { "dog_stance", SETTING_CHOICE, "normal", N_("How high the robot dog walks on its legs."),
      ONE_OF("normal", "high"), SHOWN(BODY, N_("Robot dog's stance")), .is_advanced = TRUE },

    { "link", SETTING_CHOICE, "off",
      N_("Whether paired phones on the local network may connect, and answer approvals."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Phone link")) },
    { "link_share", SETTING_TEXT, NULL,
      N_("What else phones get: a comma list of chat, details, answers, diffs, usage, recap and "
         "services."),
      .parse = setting_parse_link_share, SHOWN(LINK, N_("Shared with phones")), .when = links },
    { "link_chat_models", SETTING_TEXT, NULL,
      N_("The models of Hob's server that phones may chat with: a comma list, or none. Unset: "
         "Hob's own."),
      .parse = setting_parse_chat_models, SHOWN(LINK, N_("Models for phones")),
      .when = shares_chat },
    { "link_chat_hob", SETTING_CHOICE, "off",
      N_("Whether phones may talk to Hob itself, which reads your screen and notebook, and acts."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Talk to Hob from a phone")), .when = shares_chat },
    { "link_services", SETTING_TEXT, NULL,
      N_("The services that get a card: a comma list of stripe, github, vercel, n8n, resend, "
         "notion and calcom."),
      .parse = setting_parse_link_services, SHOWN(LINK, N_("Service cards")) },
    SERVICE(stripe, "https://api.stripe.com", N_("Stripe key"), N_("Stripe address")),
    SERVICE(github, "https://api.github.com", N_("GitHub key"), N_("GitHub address")),
    SERVICE(vercel, "https://api.vercel.com", N_("Vercel key"), N_("Vercel address")),
    SERVICE(n8n, NULL, N_("n8n key"), N_("n8n address")),
    SERVICE(resend, "https://api.resend.com", N_("Resend key"), N_("Resend address")),
    SERVICE(notion, "https://api.notion.com", N_("Notion key"), N_("Notion address")),
    SERVICE(calcom, "https://api.cal.com", N_("Cal.com key"), N_("Cal.com address")),
    { "link_relay", SETTING_TEXT, NULL,
      N_("Your relay, through which phones come from outside the local network: wss://HOST."),
      .parse = setting_parse_relay, SHOWN(LINK, N_("Relay's address")), .when = links },
    { "link_relay_key", SETTING_SECRET, NULL,
      N_("The relay's access key. It is kept in the keystore, and given to paired phones."),
      .parse = setting_parse_relay_key, SHOWN(LINK, N_("Relay's access key")), .when = relays },
    { "link_prefs", SETTING_CHOICE, "on", N_("Whether phones are told what Hob wears."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Share the outfit")), .when = links,
      .is_advanced = TRUE },
    { "link_port", SETTING_NUMBER, "47821", N_("The port to which phones connect."), .least = 1,
      .most = 65535, SHOWN(LINK, N_("Port for phones")), .when = links, .is_advanced = TRUE },
    { "link_announce", SETTING_CHOICE, "on",
      N_("Whether this computer tells the local network its name, so that phones find it at a new "
         "address."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Let phones find this computer")), .when = links,
      .is_advanced = TRUE },
    { "link_cgnat", SETTING_CHOICE, "off",
      N_("Whether 100.64.0.0/10 counts as local. Tailscale uses it, but so do some carriers."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Phones on Tailscale")), .when = links,
      .is_advanced = TRUE },
    { "say_waiting", SETTING_CHOICE, "off",
      N_("Whether Hob says aloud that a coding agent is waiting, here or on a joined computer."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Say when an agent waits")) },
    { "recap_projects", SETTING_CHOICE, "on",
      N_("Whether the coding agents' weekly recap names the project with the most turns."),
      ONE_OF("on", "off"), SHOWN(LINK, N_("Projects in the recap")) },

    { "keystore", SETTING_CHOICE, NULL,
      N_("Where new keys go. Unset: the system's keyring if there is one, otherwise a file."),
      ONE_OF("system", "file"), SHOWN(SYSTEM, N_("Where keys are kept")), .renews = TRUE },
    { "start_check", SETTING_CHOICE, "on",
      N_("Whether Hob tells you, as it starts, what the self-check finds."), ONE_OF("on", "off"),
      SHOWN(SYSTEM, N_("Check at the start")) },
    { "port", SETTING_NUMBER, "9008", N_("The port of the WebSocket server, or off."),
      .or_off = TRUE, .least = 1, .most = 65535, SHOWN(SYSTEM, N_("Port")), .is_advanced = TRUE },
    { "listen", SETTING_TEXT, "127.0.0.1",
      N_("The address on which the server and the hub listen. Any but loopback brings TLS."),
      .parse = setting_parse_listen, SHOWN(SYSTEM, N_("Listen on")), .is_advanced = TRUE },
    { "hub_port", SETTING_NUMBER, "9100", N_("The port on which “hob hub” serves bodies."),
      .least = 1, .most = 65535, SHOWN(SYSTEM, N_("Port as a hub")), .when = thinks_here,
      .is_advanced = TRUE },
    { NULL },
};

const Setting *
setting_find(const char *key, GError **error)
{
    g_autofree char *wanted = g_strdelimit(g_ascii_strdown(key, -1), "-", '_');

    for (const Setting *setting = setting_table; setting->key; setting++) {
        if (g_str_equal(setting->key, wanted))
            return setting;
    }

    g_autoptr(GString) known = g_string_new(NULL);
    for (const Setting *setting = setting_table; setting->key; setting++)
        text_list_add(known, setting->key);
    return error_null(error, HOB_ERROR_INVALID,
                      _("There is no setting “%s”. The settings are: %s."), key, known->str);
}

char *
setting_variable(const Setting *setting)
{
    g_autofree char *upper = g_ascii_strup(setting->key, -1);

    return g_strconcat("HOB_", upper, NULL);
}
