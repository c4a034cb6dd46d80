/* Making and reading the findings of checks.h. */
#include "app/checks/checks.h"

static const char *const level_names[] = { "ok", "note", "warn", "fail" };

void
checks_add(json_t *findings, const char *id, Level level, const char *fix, const char *detail, ...)
{
    va_list arguments;

    va_start(arguments, detail);
    g_autofree char *text = g_strdup_vprintf(detail, arguments);
    va_end(arguments);
    json_array_append_new(findings,
                          json_pack("{ss ss so so}", "id", id, "level", level_names[level],
                                    "detail", json_text(text), "fix", json_text(fix ? fix : "")));
}

Level
finding_level(const json_t *finding)
{
    Level level = LEVEL_FAIL;

    while (level > LEVEL_OK &&
           g_strcmp0(level_names[level], json_get_string(finding, "level")) != 0)
        level--;
    return level;
}

Level
findings_worst(const json_t *findings)
{
    Level worst = LEVEL_OK;

    for (gsize i = 0; i < json_array_size(findings); i++)
        worst = MAX(worst, finding_level(json_array_get(findings, i)));
    return worst;
}
