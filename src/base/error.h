/* Hob's error domain. A message is a whole sentence that names the cause and the next step. */
#pragma once

#include <gio/gio.h>

#define HOB_ERROR (hob_error_quark())

typedef enum {
    HOB_ERROR_FAILED,
    HOB_ERROR_INVALID,     /* The request itself is wrong; on the command line, bad usage. */
    HOB_ERROR_NOT_FOUND,   /* The tool, element, window, app or file is not there. */
    HOB_ERROR_UNAVAILABLE, /* This device cannot do it as it is set up now. */
    HOB_ERROR_REFUSED,     /* A guard said no, and nothing was done. */
    HOB_ERROR_TIMED_OUT,
    HOB_ERROR_STOPPED,
    HOB_ERROR_NETWORK, /* No answer from the address at all. */
} HobError;

GQuark hob_error_quark(void);

/* Sets a HOB_ERROR and returns FALSE, so that a failure is one statement. */
gboolean error_set(GError **error, HobError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same, for functions that return a pointer. */
#define error_null(...) (error_set(__VA_ARGS__), NULL)

gboolean error_is_cancelled(const GError *error);
