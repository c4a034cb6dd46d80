/* What the table-driven tests share. Their JSON is written with ' in place of ". */
#pragma once

#include "base/error.h"
#include "base/json.h"

/* Each row runs, and fails, under its own `path`. */
#define ADD_ROWS(rows, test)                                                                       \
    for (gsize row = 0; row < G_N_ELEMENTS(rows); row++)                                           \
    g_test_add_data_func((rows)[row].path, &(rows)[row], test)

static inline char *
requote(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static inline json_t *
parse(const char *text)
{
    g_autofree char *quoted = requote(text);
    json_t *value = json_loads(quoted, JSON_DECODE_ANY, NULL);

    if (!value)
        g_error("the test's own JSON is broken: %s", text);
    return value;
}

/* The order of an object's members does not matter. */
static inline void
assert_json(const json_t *value, const char *expected)
{
    g_autoptr(json_t) wanted = parse(expected);
    g_autofree char *got = json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS);
    g_autofree char *want = json_dumps(wanted, JSON_ENCODE_ANY | JSON_SORT_KEYS);

    g_assert_cmpstr(got, ==, want);
}

static inline void
assert_holds(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        g_error("“%s” is missing from: %s", part, text ? text : "(null)");
}

static inline void
assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        g_error("“%s” must not be in: %s", part, text);
}

static inline char *
repeat(const char *text, guint times)
{
    GString *whole = g_string_new(NULL);

    while (times-- > 0)
        g_string_append(whole, text);
    return g_string_free(whole, FALSE);
}

#define PICK(rand, array) ((array)[g_rand_int_range(rand, 0, G_N_ELEMENTS(array))])
