/* The phone's sound, its own speech engines, and the dog. Hob is whole without any of them. */
#include "app/checks/dog-sensor.h"
#include "app/health/android.h"
#include "base/framework.h"
#include "dog/android/android.h"
#include "voice/voice.h"

#include <glib/gi18n.h>

enum { VOICE_PATIENCE_MS = 25000 };

static void
check_speakers(json_t *findings, const Settings *settings, const json_t *status)
{
    if (settings_is(settings, "mute", "on"))
        checks_add(findings, "speakers", LEVEL_NOTE, "hob config set mute off", "%s",
                   _("Hob is muted."));
    else if (json_get_bool(status, "speaker_muted"))
        checks_add(findings, "speakers", LEVEL_NOTE, NULL, "%s",
                   _("The media volume is at zero. Turn it up."));
    else if (json_get_bool(status, "in_call"))
        checks_add(findings, "speakers", LEVEL_NOTE, NULL, "%s",
                   _("Hob keeps silent during a call."));
    else
        checks_add(findings, "speakers", LEVEL_OK, NULL, "%s", _("Hob can play sound."));
}

static void
check_microphone(json_t *findings, const json_t *status)
{
    if (!json_get_bool(status, "permitted")) {
        checks_add(findings, "microphone", LEVEL_NOTE, _("Allow it, to talk to Hob."), "%s",
                   _("Hob may not use the microphone."));
        checks_offer_fix(findings, "microphone");
    } else if (json_get_bool(status, "microphone_muted")) {
        checks_add(findings, "microphone", LEVEL_NOTE, NULL, "%s",
                   _("The phone's microphone is switched off."));
    } else {
        checks_add(findings, "microphone", LEVEL_OK, NULL, "%s", _("Hob may use the microphone."));
    }
}

void
checks_android_sound(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) status =
        framework_call("audio.status", NULL, FRAMEWORK_PATIENCE_MS, NULL, NULL);

    if (!status)
        return;
    check_speakers(findings, settings, status);
    check_microphone(findings, status);
}

static void
check_recogniser(json_t *findings)
{
    g_autoptr(json_t) recogniser =
        framework_call("speech.recogniser", NULL, FRAMEWORK_PATIENCE_MS, NULL, NULL);

    if (!json_get_bool(recogniser, "present"))
        checks_add(findings, "recogniser", LEVEL_NOTE, NULL, "%s",
                   _("This phone has no speech recogniser. Choose a cloud engine."));
    else if (!json_get_bool(recogniser, "takes_sound"))
        checks_add(
            findings, "recogniser", LEVEL_NOTE, NULL, "%s",
            _("Before Android 13, the phone's own recogniser hears you only after the chime, "
              "and cannot take a meeting. A cloud engine can."));
    else
        checks_add(findings, "recogniser", LEVEL_OK, NULL, "%s",
                   _("Hob hears with the phone's own recogniser."));
    if (!json_get_bool(recogniser, "present") || !json_get_bool(recogniser, "takes_sound"))
        checks_offer_view(findings, "settings/voice_provider", _("Choose an engine"));
}

static void
check_voice(json_t *findings, const Settings *settings)
{
    g_autoptr(json_t) voice = framework_call(
        "speech.voice", json_pack("{ss}", "language", voice_usual_language(settings)),
        VOICE_PATIENCE_MS, NULL, NULL);

    if (voice) {
        checks_add(findings, "voice", LEVEL_OK, NULL, _("Hob speaks with %s."),
                   json_get_string(voice, "engine") ?: "Android");
        return;
    }
    checks_add(findings, "voice", LEVEL_NOTE, _("Install one, or choose a cloud engine."), "%s",
               _("The phone has no voice for your language."));
    checks_offer_fix(findings, "speech");
}

void
checks_android_speech(json_t *findings, Settings *settings)
{
    if (settings_is(settings, "voice_provider", "system"))
        check_recogniser(findings);
    if (g_str_equal(voice_speak_provider(settings), "system"))
        check_voice(findings, settings);
}

/* Without opening the dongle, which would restart it. */
void
checks_android_dog(json_t *findings, Settings *settings)
{
    const Hardware *hardware = android_dog_hardware();
    g_auto(Dongle) dongle = hardware->find(NULL);

    if (!dongle.path)
        return;
    checks_add(findings, "dog", dongle.is_permitted ? LEVEL_OK : LEVEL_NOTE, NULL,
               dongle.is_permitted
                   ? _("Hob takes the USB device %s for the dog's dongle.")
                   : _("The USB device %s may be the dog's dongle. Android asks at its first use."),
               dongle.usb_id);
    checks_dog_sensor(findings, hardware);
}
