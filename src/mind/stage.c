#include "mind/stage.h"

#include "base/error.h"
#include "base/language.h"
#include "mind/prompt.h"
#include "tools/lent.h"

#include <glib/gi18n.h>

void
stage_open_turn(const Stage *stage, const json_t *brief)
{
    const Trigger *trigger = stage->trigger;
    Conversation *conversation = stage->conversation;
    gboolean by_person = trigger->trust == TRUST_USER_TURN || trigger->trust == TRUST_PHONE_TURN;
    const char *language = language_or_systems(settings_get(stage->settings, "lang"));
    g_autofree char *clock =
        prompt_clock(stage->began, by_person ? NULL : language, trigger->is_spoken);
    g_autofree char *rider = g_strconcat(json_get_text(brief, "text"), stage->news, NULL);

    if (stage->news)
        exposure_add(conversation->exposure, EXPOSED_TO_OUTSIDE_TEXT);
    exposure_add(conversation->exposure, trigger->marks | (guint)json_get_int(brief, "marks", 0));
    history_open_turn(conversation->history, trigger->trust, stage->began, clock, trigger->words,
                      rider);
}

/* A photo is private, and may show a stranger's words. */
static gboolean
show_photos(const Stage *stage, GError **error)
{
    const json_t *photos = stage->trigger->photos;

    if (json_array_size(photos) == 0)
        return TRUE;
    if (model_is_blind(stage->with->model))
        return error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                         _("This model cannot see photos. Ask without them, or choose a model "
                           "that can."));
    exposure_add(stage->conversation->exposure, EXPOSED_TO_BOTH);
    history_add_photos(stage->conversation->history, photos);
    return TRUE;
}

/* They become one text, so that it is paged as a long result is. */
static void
show_documents(const Stage *stage)
{
    g_autoptr(json_t) names = json_array();
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *document;
    gsize i;

    json_array_foreach(stage->trigger->documents, i, document) {
        json_array_append(names, json_object_get(document, "name"));
        g_string_append_printf(text, "[document: %s]\n%s\n", json_get_text(document, "name"),
                               json_get_text(document, "text"));
    }
    if (text->len == 0)
        return;

    g_autoptr(json_t) whole = json_pack("{sO ss}", "names", names, "text", text->str);
    g_autoptr(json_t) clean = scrubber_clean_json(stage->with->scrubber, whole);
    g_autofree char *page = pager_take(stage->pager, clean, NULL);

    exposure_add(stage->conversation->exposure, EXPOSED_TO_BOTH);
    history_add_documents(stage->conversation->history, page);
}

gboolean
stage_attach(const Stage *stage, GError **error)
{
    if (!show_photos(stage, error))
        return FALSE;
    show_documents(stage);
    return TRUE;
}

Caller
stage_caller(const Stage *stage, gint64 replied_at)
{
    Caller caller = { stage->trigger->trust,
                      model_is_blind(stage->with->model) ? PICTURES_NEVER : PICTURES_WHEN_NEEDED,
                      replied_at, stage->conversation->exposure, .body = stage->seat->tools };

    aspects_equip(stage->aspects, &caller);
    return caller;
}

const Tool *
stage_find_tool(const Stage *stage, const char *name)
{
    Caller caller = stage_caller(stage, 0);
    const Entry *entry = registry_find(stage->with->registry, name, &caller, NULL);

    return entry ? entry->tool : NULL;
}

gboolean
stage_knows_tool(const Stage *stage, const char *name)
{
    return registry_tool(stage->with->registry, name) ||
           (stage->seat->tools && loan_find(stage->seat->tools, name));
}

GString *
stage_system_prompt(const Stage *stage)
{
    const Seat *seat = stage->seat;
    const Body *body = stage->with->body;
    guint caps = seat->tools ? seat->caps : body ? body->caps : 0;
    GString *system = prompt_system(seat->tools ? seat->title
                                    : body      ? body->kind
                                                : "a computer",
                                    caps, model_is_blind(stage->with->model));

    if (!(caps & CAP_SCREEN) && stage->trigger->trust >= TRUST_WAKE_TURN &&
        registry_tool(stage->with->registry, "use_body"))
        g_string_append(system, "\nAnother body may have a screen. Before you give up on an app, "
                                "call list_bodies, and move to one with use_body.\n");
    aspects_instruct(stage->aspects, stage->trigger, stage->settings, system);
    return system;
}
