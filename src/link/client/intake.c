#include "link/client/intake.h"

#include "base/text.h"
#include "link/host/show.h"
#include "link/protocol/cut.h"
#include "link/protocol/limits.h"
#include "link/protocol/pairing-parse.h"
#include "link/protocol/request.h"
#include "store/setting.h"

enum { MODEL_ID_CHARS = 300, WORD_CHARS = 32, MOST_LINES = 10000000 };

static gboolean
matches(const json_t *object, const char *key, const char *pattern)
{
    return g_regex_match_simple(pattern, json_get_text(object, key),
                                G_REGEX_ANCHORED | G_REGEX_DOLLAR_ENDONLY, 0);
}

static gboolean
is_within(const json_t *object, const char *key, double least, double most)
{
    const json_t *number = json_object_get(object, key);

    return json_is_number(number) && json_number_value(number) >= least &&
           json_number_value(number) <= most;
}

static json_int_t
count_of(const json_t *object, const char *key)
{
    gint64 count = json_get_int(object, key, 0);

    return CLAMP(count, 0, MOST_LINES);
}

static json_t *
line_of(const json_t *object, const char *key, gsize limit)
{
    return cut_line(json_get_string(object, key), limit);
}

static json_t *
flag_of(const json_t *object, const char *key)
{
    return json_get_bool(object, key) ? json_true() : NULL;
}

static json_t *
unless_empty(json_t *array)
{
    if (json_array_size(array) == 0)
        g_clear_pointer(&array, json_decref);
    return array;
}

json_t *
intake_name_agent(const char *pill)
{
    if (g_str_has_prefix(pill, "integration_claude"))
        return json_string("Claude Code");

    g_autofree char *name = g_strdup(pill + (g_str_has_prefix(pill, "agent_") ? 6 : 0));
    name[0] = g_ascii_toupper(name[0]);
    return json_string(name);
}

static json_t *
read_steps(const json_t *sent)
{
    json_t *steps = json_array();

    for (gsize i = 0; i < json_array_size(sent) && json_array_size(steps) < LINK_STEPS; i++)
        json_array_append_new(
            steps, cut_line(json_string_value(json_array_get(sent, i)), LINK_STEP_CHARS));
    return unless_empty(steps);
}

static json_t *
read_files(const json_t *sent)
{
    json_t *files = json_array(), *file;
    gsize i;

    json_array_foreach(sent, i, file) {
        g_autoptr(json_t) name = cut_last_segment(json_get_string(file, "name"), LINK_FILE_CHARS);

        if (name && json_get_int(file, "id", -1) >= 0)
            json_array_append_new(files, json_pack("{sI sO sI sI so* so*}", "id",
                                                   (json_int_t)json_get_int(file, "id", 0), "name",
                                                   name, "added", count_of(file, "added"),
                                                   "removed", count_of(file, "removed"), "tooLarge",
                                                   flag_of(file, "tooLarge"), "isNew",
                                                   flag_of(file, "isNew")));
        if (json_array_size(files) > LINK_FILES)
            json_array_remove(files, 0);
    }
    return unless_empty(files);
}

static json_t *
read_session(const json_t *sent)
{
    g_autoptr(json_t) pill = line_of(sent, "pillId", LINK_PILL_BYTES);
    gboolean has_state = matches(sent, "state",
                                 "(working|thinking|searching|approval|question|error|finished|"
                                 "ratelimit|sleeping|dizzy)$");

    if (!pill)
        return NULL;
    return json_pack(
        "{sO so ss so* sI sI sI so* so* so* ss* so*}", "pillId", pill, "agent",
        line_of(sent, "agent", LINK_NAME_CHARS) ?: intake_name_agent(json_string_value(pill)),
        "state", has_state ? json_get_text(sent, "state") : "idle", "statusText",
        line_of(sent, "statusText", LINK_STEP_CHARS), "stepIndex", count_of(sent, "stepIndex"),
        "stepCount", count_of(sent, "stepCount"), "updatedAt",
        (json_int_t)json_get_int(sent, "updatedAt", 0), "steps",
        read_steps(json_object_get(sent, "steps")), "finalLine",
        line_of(sent, "finalLine", LINK_STEP_CHARS), "project",
        cut_last_segment(json_get_string(sent, "project"), LINK_NAME_CHARS), "color",
        matches(sent, "color", "#[0-9A-Fa-f]{6}$") ? json_get_text(sent, "color") : NULL, "files",
        read_files(json_object_get(sent, "files")));
}

static json_t *
read_sessions(const json_t *message, LinkCaps caps)
{
    const json_t *sent = json_object_get(message, "sessions");
    g_autoptr(json_t) sessions = json_array();

    for (gsize i = 0; i < json_array_size(sent); i++) {
        if (json_array_append_new(sessions, read_session(json_array_get(sent, i))) != 0)
            return NULL;
    }
    return json_is_array(sent) ? json_pack("{sO}", "sessions", sessions) : NULL;
}

static json_t *
read_fingerprint(const json_t *message, LinkCaps caps)
{
    return matches(message, "fingerprint", "[0-9a-f]{64}$")
               ? json_pack("{ss}", "fingerprint", json_get_text(message, "fingerprint"))
               : NULL;
}

static json_t *
shape_approval(const json_t *message, const RequestOrigin *origin)
{
    const json_t *truncated = json_object_get(message, "truncated");
    const char *tool = json_get_string(message, "tool");
    const char *command = json_get_string(message, "command");

    return tool && command && json_is_number(json_object_get(message, "createdAt"))
               ? request_approval(origin, tool, command, truncated && !json_is_false(truncated))
               : NULL;
}

/* It is shaped as a computer must shape it, so what is over a limit can only be denied. */
static json_t *
read_request(const json_t *message, LinkCaps caps)
{
    g_autoptr(json_t) fingerprint = read_fingerprint(message, caps);
    g_autoptr(json_t) pill = line_of(message, "pillId", LINK_PILL_BYTES);
    RequestOrigin origin = { json_string_value(pill), "", "",
                             json_get_int(message, "createdAt", 0) };

    if (!fingerprint || !pill)
        return NULL;

    json_t *request = g_str_equal(json_get_text(message, "type"), "approval")
                          ? shape_approval(message, &origin)
                          : request_question(&origin, json_object_get(message, "questions"));
    json_object_update(request, fingerprint);
    return request;
}

static json_t *
read_diff_line(const json_t *line)
{
    const char *kind = json_string_value(json_array_get(line, 0)) ?: "";
    g_autofree char *cut =
        cut_plain(json_string_value(json_array_get(line, 1)), LINK_DIFF_LINE_CHARS);
    g_autofree char *text = g_strdelimit(text_printable(cut), "\n", ' ');

    return json_pack("[ss]", strlen(kind) == 1 && strchr("+-@", *kind) ? kind : " ", text);
}

static json_t *
read_diff(const json_t *message, LinkCaps caps)
{
    const json_t *sent = json_object_get(message, "lines");
    json_int_t file = json_get_int(message, "fileId", -1);
    json_int_t part = json_get_int(message, "part", 0), parts = json_get_int(message, "parts", 0);

    if (!json_get_string(message, "pillId") || file < 0 || !json_is_array(sent) ||
        json_array_size(sent) > LINK_DIFF_PART_LINES || part < 0 || part >= parts ||
        parts > LINK_DIFF_PARTS)
        return NULL;

    json_t *lines = json_array();
    for (gsize i = 0; i < json_array_size(sent); i++)
        json_array_append_new(lines, read_diff_line(json_array_get(sent, i)));
    return json_pack(
        "{so* sI sI sI so* sI sI sb sb sb so}", "pillId",
        line_of(message, "pillId", LINK_PILL_BYTES), "fileId", file, "part", part, "parts", parts,
        "name", cut_last_segment(json_get_string(message, "name"), LINK_FILE_CHARS), "added",
        count_of(message, "added"), "removed", count_of(message, "removed"), "tooLarge",
        json_get_bool(message, "tooLarge"), "gone", json_get_bool(message, "gone"), "truncated",
        json_get_bool(message, "truncated"), "lines", lines);
}

/* A computer clamps what is out of range, but a phone drops it. */
static json_t *
read_usage(const json_t *message, LinkCaps caps)
{
    static const char *const windows[] = { "fiveHour", "sevenDay" };
    g_autoptr(json_t) sent = json_deep_copy(message);
    const char *name;
    json_t *plan;

    json_object_foreach(sent, name, plan) {
        for (gsize i = 0; i < G_N_ELEMENTS(windows); i++) {
            if (!is_within(json_object_get(plan, windows[i]), "pct", 0, 100))
                json_object_del(plan, windows[i]);
        }
        if (!is_within(plan, "resetCredits", 0, LINK_RESET_CREDITS))
            json_object_del(plan, "resetCredits");
    }
    return show_usage(sent, caps);
}

static json_t *
read_recap(const json_t *message, LinkCaps caps)
{
    g_autoptr(json_t) recap = show_recap(message, caps);
    const char *key;
    json_t *value;

    json_object_foreach(recap, key, value) {
        if (json_is_integer(value) && !json_equal(value, json_object_get(message, key)))
            return json_object();
    }
    return g_steal_pointer(&recap);
}

static json_t *
read_services(const json_t *message, LinkCaps caps)
{
    const json_t *cards = json_object_get(message, "services");

    return json_is_array(cards) ? show_services(cards, caps) : NULL;
}

static json_t *
read_prefs(const json_t *message, LinkCaps caps)
{
    const char *outfit = json_get_text(message, "outfit");

    return g_strv_contains(setting_find("outfit", NULL)->choices, outfit)
               ? json_pack("{ss}", "outfit", outfit)
               : NULL;
}

static json_t *
read_models(const json_t *message, LinkCaps caps)
{
    const json_t *sent = json_object_get(message, "models");
    g_autoptr(json_t) models = json_array();
    json_t *model;
    gsize i;

    json_array_foreach(sent, i, model) {
        g_autoptr(json_t) id = line_of(model, "id", MODEL_ID_CHARS);

        if (json_equal(id, json_object_get(model, "id")) && matches(model, "id", ".+/"))
            json_array_append_new(
                models, json_pack("{sO so* so}", "id", id, "provider",
                                  line_of(model, "provider", LINK_NAME_CHARS), "label",
                                  line_of(model, "label", LINK_LABEL_CHARS) ?: json_incref(id)));
    }
    return json_is_array(sent) ? json_pack("{sO}", "models", models) : NULL;
}

static json_t *
read_chat(const json_t *message, LinkCaps caps)
{
    const char *sent = json_get_string(message, "text");
    g_autofree char *text = sent ? text_printable(sent) : NULL;

    if (!matches(message, "id", "[A-Za-z0-9_-]{1,64}$"))
        return NULL;
    return json_pack("{ss ss* so* so*}", "id", json_get_text(message, "id"), "text", text, "reason",
                     cut_word(json_get_string(message, "reason"), "_", WORD_CHARS), "message",
                     line_of(message, "message", LINK_STEP_CHARS));
}

static json_t *
read_welcome(const json_t *message, LinkCaps caps)
{
    if (!json_is_number(json_object_get(message, "v")))
        return NULL;
    return json_pack("{sI so* so*}", "v", (json_int_t)json_get_int(message, "v", 0), "os",
                     cut_word(json_get_string(message, "os"), "", WORD_CHARS), "caps",
                     link_caps_to_json(link_caps_from_json(json_object_get(message, "caps"))));
}

static json_t *
read_error(const json_t *message, LinkCaps caps)
{
    return json_pack("{sb so*}", "auth", g_str_equal(json_get_text(message, "code"), "auth"),
                     "message", line_of(message, "message", LINK_STEP_CHARS));
}

static json_t *
read_refusal(const json_t *message, LinkCaps caps)
{
    return json_pack("{so* so*}", "what",
                     cut_word(json_get_string(message, "what"), "", WORD_CHARS), "reason",
                     cut_word(json_get_string(message, "reason"), "", WORD_CHARS));
}

static json_t *
read_access(const json_t *message, LinkCaps caps)
{
    const char *access = json_get_text(message, "access");

    return pairing_is_key(access) ? json_pack("{ss}", "access", access) : NULL;
}

json_t *
intake_read(const json_t *message, LinkCaps caps)
{
    static const struct {
        const char *type;
        json_t *(*read)(const json_t *message, LinkCaps caps);
        LinkCaps needs;
    } kinds[] = {
        { "welcome", read_welcome },
        { "error", read_error },
        { "pong" },
        { "sessions", read_sessions },
        { "approval", read_request },
        { "approvalResolved", read_fingerprint },
        { "question", read_request, LINK_ANSWERS },
        { "diff", read_diff, LINK_DIFFS },
        { "usage", read_usage, LINK_USAGE },
        { "recap", read_recap, LINK_RECAP },
        { "services", read_services, LINK_SERVICES },
        { "prefs", read_prefs, LINK_PREFS },
        { "chatModels", read_models, LINK_CHAT },
        { "chatDelta", read_chat, LINK_CHAT },
        { "chatDone", read_chat, LINK_CHAT },
        { "chatError", read_chat, LINK_CHAT },
        { "refused", read_refusal, LINK_REASONS },
        { "relayAccess", read_access, LINK_RELAY },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(json_get_text(message, "type"), kinds[i].type) &&
            (caps & kinds[i].needs) == kinds[i].needs) {
            json_t *read = kinds[i].read ? kinds[i].read(message, caps) : json_object();

            json_set_string(read, "type", kinds[i].type);
            return read;
        }
    }
    return NULL;
}
