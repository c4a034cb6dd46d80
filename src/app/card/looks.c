/* The card's portraits of Hob, and trying its faces and its voice. */
#include "app/card/request.h"
#include "app/face/overlay.h"
#include "base/companion.h"
#include "base/error.h"
#include "base/framework.h"
#include "mind/talk/aloud.h"

enum { MAX_SIDE = 512, MAX_NAMES_BYTES = 256, SHELL_PATIENCE_MS = 30 * 1000 };

/* hob-portrait knows the names. Here it is only seen that the work is small. */
static gboolean
check_sitting(const json_t *args, GError **error)
{
    static const char *const keys[] = { "look", "mood", "outfit" };
    gint64 side = json_get_int(args, "size", 0);
    int lists = 0;

    if (side < 16 || side > MAX_SIDE)
        return error_set(error, HOB_ERROR_INVALID, "Give \"size\", from 16 to %d.", MAX_SIDE);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *names = json_get_text(args, keys[i]);

        if (!*names || strlen(names) > MAX_NAMES_BYTES)
            return error_set(error, HOB_ERROR_INVALID, "Give \"%s\", a name or a few.", keys[i]);
        lists += strchr(names, ',') || g_str_equal(names, "all");
    }
    if (lists + json_get_bool(args, "animate") > 1)
        return error_set(error, HOB_ERROR_INVALID, "Ask for one row, or for one moving portrait.");
    return TRUE;
}

static GSubprocess *
start_painting(const json_t *args, GError **error)
{
    g_autofree char *program = companion_path("hob-portrait", error);
    g_autofree char *side = g_strdup_printf("%d", (int)json_get_int(args, "size", 0));

    if (!program)
        return NULL;
    return g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error,
                            program, "--size", side, "--look", json_get_text(args, "look"),
                            "--mood", json_get_text(args, "mood"), "--outfit",
                            json_get_text(args, "outfit"), "--voice",
                            json_get_bool(args, "talking") ? "-1" : "0",
                            json_get_bool(args, "animate") ? "--animate" : NULL, NULL);
}

static void
pass_on_complaint(GBytes *complaint, GError **error)
{
    gsize length;
    const char *bytes = g_bytes_get_data(complaint, &length);
    g_autofree char *text = g_utf8_make_valid(length ? bytes : "", (gssize)length);

    error_set(error, HOB_ERROR_FAILED, "%s", length ? g_strstrip(text) : "hob-portrait failed.");
}

/* The phone has no hob-portrait, and its portraits are still. */
static json_t *
paint_in_shell(const json_t *args, GCancellable *cancel, GError **error)
{
    g_autofree char *outfits = overlay_outfits(json_get_text(args, "outfit"));
    json_t *order = json_deep_copy(args);

    json_set_string(order, "outfit", outfits);
    return framework_call("face.portrait", order, SHELL_PATIENCE_MS, cancel, error);
}

/* {size, look, mood, outfit, talking, animate} gives {png}, in base64. Names with commas between
 * them give a row of pictures. */
static json_t *
paint(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    if (!check_sitting(args, error))
        return NULL;
    if (framework_is_attached())
        return paint_in_shell(args, cancel, error);

    g_autoptr(GSubprocess) painter = start_painting(args, error);
    g_autoptr(GBytes) png = NULL;
    g_autoptr(GBytes) complaint = NULL;

    if (!painter)
        return NULL;
    if (!g_subprocess_communicate(painter, NULL, cancel, &png, &complaint, error)) {
        g_subprocess_force_exit(painter);
        return NULL;
    }
    if (!g_subprocess_get_successful(painter)) {
        pass_on_complaint(complaint, error);
        return NULL;
    }

    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    return json_pack("{ss}", "png", text);
}

/* {mood}: the ball wears it for a moment, as it would a feeling in a reply. */
static void
serve_try(App *app, const json_t *args, GTask *reply)
{
    bus_emit(app->bus, "mood", json_pack("{ss}", "name", json_get_text(args, "mood")));
    card_reply(reply, NULL, NULL);
}

typedef struct {
    GTask *reply; /* NULL once it is answered. */
    GSource *watch;
} Audition;

static void
answer(Audition *audition, json_t *result, GError *error)
{
    g_autoptr(GTask) reply = g_steal_pointer(&audition->reply);

    g_source_destroy(audition->watch);
    g_source_unref(audition->watch);
    card_reply(reply, result, error);
}

/* A voice may take minutes to fetch, and a tab that goes must not wait for that. */
static gboolean
on_abandoned(GCancellable *cancel, gpointer audition)
{
    answer(audition, NULL, NULL);
    return G_SOURCE_REMOVE;
}

static void
on_heard(json_t *result, gpointer data)
{
    g_autofree Audition *audition = data;

    if (audition->reply)
        answer(audition, result, NULL);
    else
        json_decref(result);
}

/* {text} gives {spoken}, and a `note` that says why not. */
static void
serve_say(App *app, const json_t *args, GTask *reply)
{
    Audition *audition = g_new(Audition, 1);
    GError *error = NULL;

    *audition =
        (Audition){ g_object_ref(reply), g_cancellable_source_new(g_task_get_cancellable(reply)) };
    g_source_set_callback(audition->watch, G_SOURCE_FUNC(on_abandoned), audition, NULL);
    g_source_attach(audition->watch, NULL);
    if (!aloud_ask(app->bus, args, on_heard, audition, &error)) {
        answer(audition, NULL, error);
        g_free(audition);
    }
}

const CardRequest card_looks_requests[] = {
    { "looks.portrait", .is_harmless = TRUE, .run = paint },
    { "looks.try", .serve = serve_try },
    { "looks.say", .serve = serve_say },
    { NULL },
};
