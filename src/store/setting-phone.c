#include "store/setting-phone.h"

#include "base/framework.h"

static gboolean
is(const Setting *setting, const char *key)
{
    return g_str_equal(setting->key, key);
}

const char *
setting_fallback(const Setting *setting)
{
    if (framework_is_attached() && is(setting, "body"))
        return "android";
    return setting->fallback ? setting_translate(setting, setting->fallback) : NULL;
}

/* A phone has no Whisper and no Piper, and a computer no recogniser of the system's. */
gboolean
setting_offers(const Setting *setting, const char *choice)
{
    return g_str_equal(setting_translate(setting, choice), choice) &&
           (framework_is_attached() || !is(setting, "voice_provider") ||
            !g_str_equal(choice, "system"));
}

const char *
setting_translate(const Setting *setting, const char *text)
{
    gboolean is_engine = is(setting, "voice_provider") || is(setting, "speak_provider");

    return framework_is_attached() && is_engine && g_str_equal(text, "local") ? "system" : text;
}
