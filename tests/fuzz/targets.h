/* The fuzz targets. Each gives any bytes to a parser, and asserts what must hold of the result. */
#pragma once

#include "base/json.h"

/* `text` has a NUL after its `length` bytes, and may have others among them. */
typedef void Fuzz(const char *text, gsize length);

typedef struct {
    const char *name; /* Also of its file in corpus/, and of its row in `run`. */
    Fuzz *fuzz;
} Target;

/* To one without a name. */
extern const Target targets[];

void target_run(const Target *target, const void *bytes, gsize length);

Fuzz fuzz_event_stream, fuzz_mood_tags, fuzz_volcengine;
Fuzz fuzz_link_lines, fuzz_pairing_link, fuzz_relay_frames, fuzz_relay_door;
Fuzz fuzz_hook_input, fuzz_jsonc, fuzz_toml;
Fuzz fuzz_screen_dump, fuzz_phone_output, fuzz_dongle;
Fuzz fuzz_cron, fuzz_time_phrase, fuzz_diary;
Fuzz fuzz_lenient_json, fuzz_gauge, fuzz_scrubber, fuzz_markup, fuzz_vault_import;

/* The length of the next piece when a stream comes in pieces, which the bytes themselves choose. */
static inline gsize
piece_length(const char *text, gsize left)
{
    return MIN(left, 1 + (guchar)*text % 7u);
}

static inline void
assert_utf8(const char *text)
{
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
}
