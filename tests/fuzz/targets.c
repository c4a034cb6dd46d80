#include "targets.h"

const Target targets[] = {
    { "event-stream", fuzz_event_stream },
    { "link-lines", fuzz_link_lines },
    { "relay-frames", fuzz_relay_frames },
    { "pairing-link", fuzz_pairing_link },
    { "volcengine", fuzz_volcengine },
    { "screen-dump", fuzz_screen_dump },
    { "cron", fuzz_cron },
    { "mood-tags", fuzz_mood_tags },
    { "dongle", fuzz_dongle },
    { "hook-input", fuzz_hook_input },
    { "lenient-json", fuzz_lenient_json },
    { "jsonc", fuzz_jsonc },
    { "toml", fuzz_toml },
    { "gauge", fuzz_gauge },
    { "time-phrase", fuzz_time_phrase },
    { "markup", fuzz_markup },
    { "phone-output", fuzz_phone_output },
    { "diary", fuzz_diary },
    { "vault-import", fuzz_vault_import },
    { "relay-door", fuzz_relay_door },
    { "scrubber", fuzz_scrubber },
    { 0 },
};

void
target_run(const Target *target, const void *bytes, gsize length)
{
    /* Of just that size, so that a read past its end is caught. */
    g_autofree char *text = g_malloc0(length + 1);

    if (length > 0)
        memcpy(text, bytes, length);
    target->fuzz(text, length);
}
