#include "app/app.h"

#include "app/bodies.h"
#include "app/card/card.h"
#include "body/diary/diary.h"
#include "tools/groups.h"
#include "tools/person.h"
#include "voice/voice.h"

#include <glib/gi18n.h>

App *
app_new(Settings *settings)
{
    App *app = g_new0(App, 1);

    app->bus = bus_new();
    app->scrubber = scrubber_new();
    app->store = store_new(settings);
    app->approvals = approvals_new(app->bus, APPROVAL_LIFETIME_MS);
    app->clearance = clearance_new(app->bus, app->store, app->approvals, app->scrubber);
    app->registry = registry_new();
    app->dispatcher = dispatcher_new(app->registry, app->bus, app->clearance, app->scrubber);
    app->usher = usher_new(app->bus);
    app_add_body(app, settings);
    person_tools_register(app->registry);
    app->cabinet = cabinet_new(app->registry, app->store);
    app->model = model_new(app->bus, app->store, app->scrubber);
    app->voice = voice_new_here(app->bus, app->scrubber);
    app->mind_lane = lane_new("mind");
    app->brain = brain_new(app->bus);

    Faculties with = { app->bus,       app->store,      app->model,
                       app->registry,  app->dispatcher, app->scrubber,
                       app->mind_lane, app->body_lane,  app->sight ? app->sight->body : NULL,
                       app->brain,     app->voice };
    app->mind = mind_new(&with);
    brain_seat(app->brain, app->mind);
    app->board = board_new(app->bus);
    app->card = card_new(app);
    app->services = services_open(
        &(Household){ with, app->mind, app->approvals, card_site(app->card), app->board });
    groups_register(app->registry);
    return app;
}

static void
note_silence(const char *kind, json_t *data, gpointer silenced)
{
    *(gboolean *)silenced |= g_str_equal(kind, "voice.state") || g_str_equal(kind, "voice.floor");
}

gboolean
app_stop(App *app, const char *reason)
{
    gboolean work = services_are_at_work(app->services);

    services_stop(app->services);
    work |= app->camera && camera_stop(app->camera);

    gboolean meeting = microphone_is_claimed(voice_microphone(app->voice), CLAIM_MEETING);
    gboolean silenced = FALSE;
    gulong listener = bus_listen(app->bus, note_silence, &silenced);
    /* A hub is not told of a stop that only ends a meeting. */
    gboolean turn = (!meeting || brain_is_busy(app->brain)) && brain_stop(app->brain, reason);
    gboolean calls = dispatcher_stop(app->dispatcher, reason) > 0;

    bus_leave(app->bus, listener);
    if (meeting)
        bus_emit(app->bus, "meeting.end", json_object());
    return work || meeting || turn || calls || silenced;
}

/* Takes in what the lanes handed back last. */
static void
drain(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

void
app_free(App *app)
{
    card_close(app->card);
    services_close(app->services);
    mind_close(app->mind);
    app_stop(app, _("Stopped: Hob is shutting down."));
    while (mind_is_busy(app->mind) || dispatcher_needs_store(app->dispatcher) ||
           services_are_busy(app->services) || card_is_busy(app->card))
        g_main_context_iteration(NULL, TRUE);

    usher_close(app->usher);
    lane_free(app->mind_lane);
    lane_free(app->body_lane);
    g_clear_pointer(&app->diary_lane, lane_free);
    g_clear_pointer(&app->camera, camera_free);
    cabinet_free(app->cabinet);
    model_free(app->model);
    drain();
    store_free(app->store);
    drain();

    services_free(app->services);
    card_free(app->card);
    board_free(app->board);
    mind_free(app->mind);
    voice_free(app->voice);
    brain_free(app->brain);
    dispatcher_free(app->dispatcher);
    registry_free(app->registry);
    clearance_free(app->clearance);
    approvals_free(app->approvals);
    json_decref(app->vault_tools.rest_of_card);
    vault_free(app->vault_tools.vault);
    g_clear_pointer(&app->diary, diary_free);
    scrubber_free(app->scrubber);
    g_clear_pointer(&app->sight, sight_free);
    usher_free(app->usher);
    bus_free(app->bus);
    g_free(app);
}
