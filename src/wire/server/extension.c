#include "wire/server/extension.h"

#include "base/error.h"
#include "base/socket/frame.h"
#include "base/text.h"
#include "mind/brain.h"
#include "wire/socket/awaited.h"

#include <glib/gi18n.h>

enum { TIMEOUT_MS = 25000, MAX_SUBTITLE_CHARS = 1000 };

#define GONE "The call extension has gone. Connect it again."

struct Extension {
    const Faculties *with;
    Connection *connection; /* This and the rest are NULL while nobody is there. */
    Awaited *awaited;
    Loan *loan;
    char *scene;
};

Extension *
extension_new(const Faculties *with)
{
    return g_memdup2(&(Extension){ with }, sizeof(Extension));
}

void
extension_free(Extension *extension)
{
    g_free(extension);
}

gboolean
extension_is_there(const Extension *extension)
{
    return extension->connection != NULL;
}

gboolean
extension_is(const Extension *extension, const Connection *connection)
{
    return extension->connection == connection;
}

static void
on_answered(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GTask) reply = data;
    GError *error = NULL;
    json_t *result = awaited_finish(pending, &error);

    if (result)
        g_task_return_pointer(reply, result, json_release);
    else
        g_task_return_error(reply, error);
}

static void
forward(const char *name, const ToolCall *call, GTask *reply, gpointer data)
{
    Extension *extension = data;

    if (extension->awaited)
        awaited_ask(extension->awaited, name, json_object_size(call->args) > 0 ? call->args : NULL,
                    TIMEOUT_MS, g_task_get_cancellable(reply), on_answered, g_object_ref(reply));
    else
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_NETWORK, GONE);
}

/* The person gave it a token, so it is believed when it asks for more care, and never for less. */
static Effect
effect_of(const json_t *declared)
{
    return g_str_equal(json_get_text(declared, "effect"), effect_name(EFFECT_COMMIT))
               ? EFFECT_COMMIT
               : EFFECT_ACT;
}

/* One that cannot be taken costs only itself. */
static Loan *
borrow(Extension *extension, const json_t *tools)
{
    Loan *loan = loan_new(forward, extension);
    g_autoptr(GError) first = NULL;
    json_t *tool;
    gsize i;

    json_array_foreach(tools, i, tool) {
        loan_add(loan,
                 &(LentTool){ json_get_string(tool, "name"), json_get_string(tool, "description"),
                              json_object_get(tool, "parameters"), effect_of(tool) },
                 first ? NULL : &first);
    }
    if (first)
        bus_notice(extension->with->bus, _("A tool of the call extension was left out. %s"),
                   first->message);
    registry_borrow(extension->with->registry, loan);
    return loan;
}

static void
give_back(Extension *extension)
{
    registry_give_back(extension->with->registry, extension->loan);
    g_clear_pointer(&extension->loan, loan_unref);
    g_clear_pointer(&extension->scene, g_free);
}

static const json_t *
registered(const json_t *registration, const char *key)
{
    return json_object_get(registration, key)
               ?: json_object_get(json_object_get(registration, "data"), key);
}

void
extension_register(Extension *extension, Connection *connection, const json_t *registration)
{
    if (extension->connection)
        give_back(extension);
    else
        extension->awaited = awaited_new(connection);
    extension->connection = connection;
    extension->scene = g_strdup(json_string_value(registered(registration, "scene")));
    extension->loan = borrow(extension, registered(registration, "tools"));
}

void
extension_leave(Extension *extension)
{
    extension->connection = NULL;
    awaited_free(g_steal_pointer(&extension->awaited), GONE);
    give_back(extension);
}

static void
pass_subtitle_on(Extension *extension, const json_t *data)
{
    g_autofree char *text = text_one_line(json_get_text(data, "source_text"), MAX_SUBTITLE_CHARS);
    g_autofree char *translation =
        text_one_line(json_get_text(data, "translation_text"), MAX_SUBTITLE_CHARS);

    bus_emit(extension->with->bus, "subtitle",
             json_pack("{ss ss sb}", "text", text, "translation", translation, "is_final",
                       json_get_bool(data, "is_final")));
}

void
extension_hear(Extension *extension, const json_t *frame)
{
    const char *kind = frame_is(frame, "event") ? json_get_text(frame, "kind") : "";
    const json_t *data = json_object_get(frame, "data");

    if (frame_is(frame, "response"))
        awaited_answer(extension->awaited, frame);
    else if (g_str_equal(kind, "call.subtitle"))
        pass_subtitle_on(extension, data);
    else if (g_str_equal(kind, "call.summary"))
        brain_call_ended(extension->with->brain, json_get_string(data, "scene") ?: extension->scene,
                         json_get_string(data, "transcript"));
}

Loan *
extension_lend(Extension *extension, const char *method, char **name)
{
    g_autoptr(Loan) loan = extension->connection ? loan_new(forward, extension) : NULL;

    if (!loan || !loan_add(loan, &(LentTool){ method, .effect = EFFECT_ACT }, NULL))
        return NULL;

    const Entry *entry = loan_entries(loan)->pdata[0];
    *name = g_strdup(entry->tool->name);
    /* It may have declared it after all, under a name that Hob had to change. */
    return loan_ref(loan_find(extension->loan, *name) ? extension->loan : loan);
}
