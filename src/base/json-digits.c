#include "base/json-digits.h"

#include <glib.h>
#include <math.h>

#define SHORT_DIGITS 15

static gboolean
survives_shortening(json_t *value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const char *key;
    json_t *child;
    gsize i;

    if (json_is_real(value)) {
        g_ascii_formatd(text, sizeof text, "%." G_STRINGIFY(SHORT_DIGITS) "g",
                        json_real_value(value));
        return g_ascii_strtod(text, NULL) == json_real_value(value);
    }
    json_array_foreach(value, i, child) {
        if (!survives_shortening(child))
            return FALSE;
    }
    json_object_foreach(value, key, child) {
        if (!survives_shortening(child))
            return FALSE;
    }
    return TRUE;
}

size_t
json_fewest_digits(const json_t *value)
{
    return survives_shortening((json_t *)value) ? JSON_REAL_PRECISION(SHORT_DIGITS) : 0;
}

json_t *
json_rounded(double value, int decimals)
{
    double unit = pow(10, decimals);

    return json_real(round(value * unit) / unit + 0.0); /* The sum makes -0 into 0. */
}
