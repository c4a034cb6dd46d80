/* The instance's end of `hob mcp`: lists and calls tools for a guest.
 *
 * A request is {visitor, pictures, marks}, and for a call also {name, arguments}. Every reply has
 * {digest, lives}: a checksum of the tools on offer, and whether this Hob is here to stay. A list
 * adds {tools, caveat}. A call adds {marks} and either {unknown} or MCP's {outcome}, with
 * {withheld} if this device cannot serve the tool. */
#include "base/framework.h"
#include "mind/todos/popup.h"
#include "wire/guest/offer.h"
#include "wire/services.h"

#include <glib/gi18n.h>

enum { MAX_VISITORS = 32 };

/* What is kept of a `hob mcp` between its calls. Its marks also travel with each request, so
 * forgetting a visitor, or a restart, can only make the gate ask more. */
typedef struct {
    char *id;
    Exposure *exposure;
    /* Passed from call to call until it is cancelled, since that is how the clearance knows a
     * caller who comes back to a menu. NULL while a call has it. */
    GCancellable *errand;
} Visitor;

typedef struct {
    const Faculties *with;
    GQueue visitors; /* The latest first. */
    guint calls;
    gulong listener;
    gboolean lives;
} Guests;

typedef struct {
    Guests *guests;
    GTask *reply;
    char *visitor;
    Caller caller;
    GCancellable *errand;
    gulong link;
    gboolean is_unknown, is_withheld;
} Visit;

static void
visitor_free(gpointer data)
{
    Visitor *visitor = data;

    g_free(visitor->id);
    exposure_unref(visitor->exposure);
    g_clear_object(&visitor->errand);
    g_free(visitor);
}

static int
compare_id(gconstpointer visitor, gconstpointer id)
{
    return strcmp(((const Visitor *)visitor)->id, id);
}

static Visitor *
find_visitor(Guests *guests, const char *id)
{
    GList *link = g_queue_find_custom(&guests->visitors, id, compare_id);
    Visitor *visitor =
        link ? link->data : g_memdup2(&(Visitor){ g_strdup(id), exposure_new() }, sizeof *visitor);

    g_queue_remove(&guests->visitors, visitor);
    g_queue_push_head(&guests->visitors, visitor);
    if (guests->visitors.length > MAX_VISITORS)
        visitor_free(g_queue_pop_tail(&guests->visitors));
    return visitor;
}

/* The person is looking at the client, and not at one of Hob's terminals. On the phone every
 * question is a notification already. */
static void
on_event(const char *kind, json_t *question, gpointer unused)
{
    if (!g_str_equal(kind, "approval.open") || framework_is_attached() ||
        !g_str_equal(json_get_text(question, "caller"), trust_name(TRUST_GUEST)))
        return;

    g_autofree char *text = g_strdup_printf(_("%s\nSee it and answer with: hob approvals"),
                                            json_get_text(question, "text"));
    popup_show(g_str_equal(json_get_text(question, "kind"), "approval")
                   ? _("Hob needs your approval")
                   : _("A guest of Hob says"),
               text, FALSE);
}

static json_t *
new_reply(const Guests *guests, const json_t *tools)
{
    g_autofree char *text = json_to_text(tools);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

    return json_pack("{ss sb}", "digest", digest, "lives", guests->lives);
}

static void
list(const Guests *guests, const Caller *caller, GTask *reply)
{
    const Body *body = guests->with->body;
    json_t *tools = offer_list(guests->with->registry, caller);
    json_t *result = new_reply(guests, tools);

    json_object_set_new(result, "tools", tools);
    json_set_string(result, "caveat", body && body->lacking ? _(body->lacking) : NULL);
    g_task_return_pointer(reply, result, json_release);
}

/* Steals the outcome. */
static void
end_visit(Visit *visit, json_t *outcome)
{
    Guests *guests = visit->guests;
    g_autoptr(json_t) tools = offer_list(guests->with->registry, &visit->caller);
    json_t *result = new_reply(guests, tools);

    json_object_set_new(result, "outcome", outcome);
    json_set_int(result, "marks", exposure_marks(visit->caller.exposure));
    json_set_bool(result, "unknown", visit->is_unknown);
    json_set_bool(result, "withheld", visit->is_withheld);

    g_cancellable_disconnect(g_task_get_cancellable(visit->reply), visit->link);
    if (!g_cancellable_is_cancelled(visit->errand))
        g_set_object(&find_visitor(guests, visit->visitor)->errand, visit->errand);
    if (--guests->calls == 0)
        bus_leave(guests->with->bus, guests->listener);
    g_task_return_pointer(visit->reply, result, json_release);

    g_object_unref(visit->reply);
    g_object_unref(visit->errand);
    exposure_unref(visit->caller.exposure);
    g_free(visit->visitor);
    g_free(visit);
}

static void
on_called(GObject *source, GAsyncResult *pending, gpointer visit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = dispatcher_call_finish(pending, &error);

    end_visit(visit, result ? offer_result(result) : offer_failure(error->message));
}

static void
pass_on(GCancellable *cancel, gpointer errand)
{
    g_cancellable_cancel(errand);
}

static void
call(Guests *guests, Caller caller, const json_t *request, GTask *reply)
{
    const Faculties *with = guests->with;
    const char *name = json_get_text(request, "name");
    gboolean is_withheld = !registry_find(with->registry, name, &caller, NULL);
    const Tool *tool = registry_tool(with->registry, name); /* Only until the next lookup. */
    Visitor *visitor = find_visitor(guests, json_get_text(request, "visitor"));
    Visit *visit = g_new(Visit, 1);

    caller.exposure = exposure_ref(visitor->exposure);
    exposure_add(caller.exposure, (guint)json_get_int(request, "marks", EXPOSED_TO_BOTH));
    *visit = (Visit){ guests,
                      g_object_ref(reply),
                      g_strdup(visitor->id),
                      caller,
                      g_steal_pointer(&visitor->errand) ?: g_cancellable_new(),
                      .is_unknown = !offer_includes(tool, &caller),
                      .is_withheld = is_withheld };
    visit->link = g_cancellable_connect(g_task_get_cancellable(reply), G_CALLBACK(pass_on),
                                        visit->errand, NULL);
    if (guests->calls++ == 0)
        guests->listener = bus_listen(with->bus, on_event, NULL);

    /* A barred tool goes on to the dispatcher, which refuses it and puts that on record. */
    if (tool && tool->realm == REALM_CATALOGUE)
        end_visit(visit, NULL);
    else
        dispatcher_call(with->dispatcher, &caller, name, json_object_get(request, "arguments"),
                        visit->errand, on_called, visit);
}

static void
guests_serve(gpointer self, const json_t *request, GTask *reply)
{
    Guests *guests = self;
    Caller caller = { TRUST_GUEST, (Pictures)json_get_int(request, "pictures", PICTURES_NEVER) };

    if (json_get_string(request, "name"))
        call(guests, caller, request, reply);
    else
        list(guests, &caller, reply);
}

static gpointer
guests_open(const Household *household)
{
    return g_memdup2(&(Guests){ &household->with }, sizeof(Guests));
}

static void
guests_live(gpointer self, Settings *settings)
{
    ((Guests *)self)->lives = TRUE;
}

static gboolean
guests_are_busy(gpointer self)
{
    return ((Guests *)self)->calls > 0;
}

static void
guests_free(gpointer self)
{
    g_queue_clear_full(&((Guests *)self)->visitors, visitor_free);
    g_free(self);
}

const Service guest_service = {
    .name = "guest",
    .open = guests_open,
    .live = guests_live,
    .serve = guests_serve,
    .is_busy = guests_are_busy,
    .free = guests_free,
};
