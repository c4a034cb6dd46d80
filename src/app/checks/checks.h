/* The self-check: one list of findings. Ids and levels are for programs and never change with the
 * language; details and fixes are translated. Every check blocks. */
#pragma once

#include "base/json.h"
#include "store/settings.h"

typedef enum { LEVEL_OK, LEVEL_NOTE, LEVEL_WARN, LEVEL_FAIL } Level;

/* An array of {id, level, detail, fix}. `fix` is "" where there is nothing to do. */
json_t *checks_run(Settings *settings);

/* For a living Hob: "quick" or "probes", which together are all; "model"; or "start", which spends
 * no token and leaves the microphone alone. Each finding also has its `place` in the whole list,
 * and perhaps a `remedy` (health/remedy.h). */
json_t *checks_run_part(Settings *settings, const char *part, GError **error);

void checks_add(json_t *findings, const char *id, Level level, const char *fix, const char *detail,
                ...) G_GNUC_PRINTF(5, 6);
void checks_ball(json_t *findings, Settings *settings);
void checks_desk(json_t *findings, Settings *settings);
void checks_desktop(json_t *findings, Settings *settings);
void checks_device(json_t *findings, Settings *settings);
void checks_diary(json_t *findings, Settings *settings);
void checks_dog(json_t *findings, Settings *settings);
void checks_files(json_t *findings, Settings *settings);
void checks_model(json_t *findings, Settings *settings);
void checks_model_for_free(json_t *findings, Settings *settings);
void checks_store(json_t *findings, Settings *settings);
void checks_todos(json_t *findings, Settings *settings);
void checks_notifications(json_t *findings, Settings *settings);
void checks_phone(json_t *findings, Settings *settings);
void checks_server(json_t *findings, Settings *settings);
void checks_brain(json_t *findings, Settings *settings);
void checks_hooks(json_t *findings, Settings *settings);
void checks_hub(json_t *findings, Settings *settings);
void checks_joined(json_t *findings, Settings *settings);
void checks_link_chat(json_t *findings, Settings *settings);
void checks_link_services(json_t *findings, Settings *settings);
void checks_link(json_t *findings, Settings *settings);
void checks_relay(json_t *findings, const Settings *settings, const json_t *phones);
void checks_toolbox(json_t *findings, Settings *settings);
void checks_sound(json_t *findings, Settings *settings);
void checks_voice(json_t *findings, Settings *settings);
void checks_wake(json_t *findings, Settings *settings);
void checks_cloud(json_t *findings, Settings *settings);
void checks_vault(json_t *findings, Settings *settings);

Level finding_level(const json_t *finding);
Level findings_worst(const json_t *findings);
