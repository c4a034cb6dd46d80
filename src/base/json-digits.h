/* jansson writes every real with 17 digits, and so 0.3 as 0.29999999999999999. */
#pragma once

#include <jansson.h>

/* The flag for json_dumps() that writes fewer, if every real in `value` then reads back the same.
 */
size_t json_fewest_digits(const json_t *value);

/* A real with at most that many decimals, and never -0. */
json_t *json_rounded(double value, int decimals);
