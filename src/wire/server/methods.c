#include "wire/server/methods.h"

#include "base/socket/frame.h"
#include "base/text.h"
#include "mind/brain.h"
#include "mind/talk/aloud.h"

#include <glib/gi18n.h>

enum { MAX_TURNS = 8, MAX_METHOD_CHARS = 80, USUAL_DEMO_S = 20, MAX_DEMO_S = 300 };

/* One that is no tool. */
typedef struct {
    const char *name;
    Scope scopes; /* It takes them all. */
    gboolean is_for_loopback;
    void (*serve)(Request *request, const json_t *params);
} Method;

static const Faculties *
faculties(const Request *request)
{
    return &request->server->household->with;
}

/* Trimmed. NULL, once the request is refused, if there is none that will do. */
static char *
take_text(Request *request, const json_t *params)
{
    const char *text = json_get_string(params, "text");

    if (!text_is_blank(text) && g_utf8_strlen(text, -1) <= MIND_MAX_WORDS_CHARS)
        return g_strstrip(g_strdup(text));
    request_refuse(request, "Give \"text\", a string of 1 to %d characters.", MIND_MAX_WORDS_CHARS);
    return NULL;
}

static void
on_spoken(json_t *result, gpointer request)
{
    request_answer(request, result);
}

static void
speak(Request *request, const json_t *params)
{
    g_autoptr(GError) error = NULL;

    if (!aloud_ask(faculties(request)->bus, params, on_spoken, request, &error))
        request_refuse(request, "%s", error->message);
}

static void
on_turn_ended(GObject *source, GAsyncResult *pending, gpointer data)
{
    Server *server = data;

    json_decref(brain_finish(pending, NULL));
    server->turns--;
}

/* The turn is a guest's, or a token would gain the notebook and the person's grants by speaking. */
static void
say(Request *request, const json_t *params)
{
    Server *server = request->server;
    g_autofree char *text = take_text(request, params);

    if (!text)
        return;
    if (server->turns >= MAX_TURNS) {
        request_refuse(request, "%d turns are already waiting. Say it again later.", MAX_TURNS);
        return;
    }
    /* First, since the turn is announced at once. */
    request_answer(request, json_pack("{ss}", "submitted", text));
    server->turns++;
    brain_wake(server->household->with.brain,
               &(Trigger){ TRUST_GUEST, text, EXPOSED_TO_OUTSIDE_TEXT }, on_turn_ended, server);
}

static void
sweep(Request *request, const json_t *params)
{
    g_queue_push_tail(&request->server->sweeps, request);
    bus_emit(faculties(request)->bus, "review.ask",
             json_pack("{sb}", "skip", json_get_bool(params, "skip")));
}

void
methods_answer_sweeps(Server *server, gboolean started)
{
    for (Request *request; (request = g_queue_pop_head(&server->sweeps));)
        request_answer(request, json_pack("{sb sb}", "started", started, "forced",
                                          json_get_bool(frame_params(request->frame), "skip")));
}

static const char *
card_named(const json_t *params)
{
    return json_get_string(params, "card") ?: "tasks";
}

static void
on_shown(GObject *source, GAsyncResult *pending, gpointer data)
{
    Request *request = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) shown = g_task_propagate_pointer(G_TASK(pending), &error);

    if (shown)
        request_answer(request,
                       json_pack("{ss}", "opened", card_named(frame_params(request->frame))));
    else
        request_refuse(request, "%s", error->message);
}

/* A bare name, so that a guest chooses nothing else of the card's address. */
static void
open_card(Request *request, const json_t *params)
{
    Site *site = request->server->household->site;
    const char *name = card_named(params);

    if (!site) {
        request_refuse(request, "This Hob has no card.");
    } else if (!g_regex_match_simple("^[a-z]{1,20}\\z", name, 0, 0)) {
        request_refuse(request, "Give \"card\": tasks, or a view from `hob card --help`.");
    } else {
        g_autoptr(GTask) reply = g_task_new(NULL, NULL, on_shown, request);

        site->show(site, g_str_equal(name, "tasks") ? "todos" : name, reply);
    }
}

/* Only the face pretends. A made-up turn would reach the review, the phone and the dog. */
static void
demonstrate(Request *request, const json_t *params)
{
    gint64 seconds =
        json_object_get(params, "seconds") ? json_get_int(params, "seconds", 0) : USUAL_DEMO_S;
    Bus *bus = faculties(request)->bus;

    if (seconds < 1 || seconds > MAX_DEMO_S) {
        request_refuse(request, "\"seconds\" is a whole number from 1 to %d.", MAX_DEMO_S);
        return;
    }
    request_answer(request, json_pack("{sb si}", "started", TRUE, "seconds", (int)seconds));
    bus_emit(bus, "face.demo", json_pack("{si}", "seconds", (int)seconds));
    bus_notice(bus, "%s", _("This is how Hob looks at work. Nothing is being done."));
}

static const Method methods[] = {
    { ALOUD_METHOD, SCOPE_ACT, FALSE, speak },
    { "debug.say", SCOPE_SAY | SCOPE_ACT, TRUE, say }, /* Its turn may act. */
    { "debug.sweep", SCOPE_SAY, TRUE, sweep },
    { "debug.open", SCOPE_ACT, TRUE, open_card },
    { "debug.worklog", SCOPE_ACT, TRUE, demonstrate },
};

static const Method *
find_method(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (g_str_equal(methods[i].name, name))
            return &methods[i];
    }
    return NULL;
}

static Scope
scopes_missing(Scope held, const Method *method, const Tool *tool)
{
    if (method)
        return method->scopes & ~held;
    if (held & SCOPE_ACT)
        return 0;
    /* Not use_tool, which may wrap anything, nor the reads that put questions to the person. */
    return tool && tool->effect == EFFECT_READ && tool->realm == REALM_DEVICE ? SCOPE_LOOK & ~held
                                                                              : SCOPE_ACT;
}

static void
refuse_scope(Request *request, const char *name, Scope scopes)
{
    g_autofree char *shown = text_one_line(name, MAX_METHOD_CHARS);
    g_autoptr(json_t) names = token_name_scopes(scopes);

    request_refuse(request, "%s takes a token with the scope %s. See `hob token --help`.", shown,
                   json_string_value(json_array_get(names, 0)));
}

/* What Hob does not know may be the extension's, even if it did not declare it. */
static void
call_unknown(Request *request, const char *name)
{
    g_autofree char *lent_name = NULL;
    g_autoptr(Loan) loan = g_str_has_prefix(name, "debug.")
                               ? NULL
                               : extension_lend(request->server->extension, name, &lent_name);

    request_call(request, loan ? lent_name : name, loan);
}

void
methods_serve(Request *request)
{
    const char *name = json_get_text(request->frame, "method");
    const Method *method = find_method(name);
    const Tool *tool = method ? NULL : registry_tool(faculties(request)->registry, name);
    Scope missing = scopes_missing(request->scopes, method, tool);

    if (!*name)
        request_refuse(request, "Give \"method\", a tool's name or its method.");
    else if (missing)
        refuse_scope(request, name, missing);
    else if (method && method->is_for_loopback && !request->is_local)
        request_refuse(request, "%s is served only over loopback.", name);
    else if (method)
        method->serve(request, frame_params(request->frame));
    else if (tool)
        request_call(request, name, NULL);
    else
        call_unknown(request, name);
}
