#include "model/message.h"

enum { MAX_NAME_LENGTH = 64 };

static void
call_free(gpointer data)
{
    ModelCall *call = data;

    g_free(call->id);
    g_free(call->name);
    json_decref(call->args);
    g_free(call->problem);
    json_decref(call->replay);
    g_free(call);
}

Message *
message_new(Role role, const char *text)
{
    Message *message = g_atomic_rc_box_new0(Message);

    message->role = role;
    message->text = g_utf8_make_valid(text, -1);
    message->calls = g_ptr_array_new_with_free_func(call_free);
    return message;
}

Message *
message_ref(Message *message)
{
    return g_atomic_rc_box_acquire(message);
}

static void
message_clear(gpointer data)
{
    Message *message = data;

    g_free(message->text);
    json_decref(message->images);
    g_free(message->call_id);
    g_ptr_array_unref(message->calls);
    json_decref(message->replay);
    g_free(message->origin);
}

void
message_unref(Message *message)
{
    g_atomic_rc_box_release_full(message, message_clear);
}

GPtrArray *
message_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)message_unref);
}

/* A name outside these letters would make every later request invalid. */
static char *
replayable_name(const char *name)
{
    g_autofree char *bare = g_strstrip(g_strndup(name, MAX_NAME_LENGTH));
    const char *own = g_str_has_prefix(bare, "functions.") ? bare + strlen("functions.") : bare;

    return g_strcanon(g_strdup(*own ? own : "unnamed"),
                      G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
}

ModelCall *
message_add_call(Message *message, const char *id, const char *name, json_t *args)
{
    ModelCall *call = g_new0(ModelCall, 1);

    /* Nine letters and digits: the one shape of id that every server takes. */
    call->id = id && *id ? g_strdup(id) : g_strdup_printf("c%08x", g_random_int());
    call->name = replayable_name(name);
    call->args = args;
    g_ptr_array_add(message->calls, call);
    return call;
}
