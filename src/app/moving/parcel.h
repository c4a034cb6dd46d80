/* An export's bytes on their way to or from a file: as they are, or sealed with a passphrase.
 * docs/formats.md has the layout. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct Parcel Parcel;

/* `passphrase` is NULL for no seal. The file is borrowed, and keeps any error of writing. */
Parcel *parcel_create(FILE *file, const char *passphrase, GError **error);
void parcel_write(Parcel *parcel, const char *text);
void parcel_finish(Parcel *parcel);

/* For reading. One that is sealed must be unlocked next. */
Parcel *parcel_open(const char *path, GError **error);
/* The same, taking the stream. */
Parcel *parcel_open_stream(FILE *file, GError **error);
gboolean parcel_is_sealed(const Parcel *parcel);
gboolean parcel_unlock(Parcel *parcel, const char *passphrase, GError **error);

/* Comes before each reading. */
void parcel_rewind(Parcel *parcel);

/* The next byte; EOF at the end, and from the first fault on. */
int parcel_read(Parcel *parcel);

/* Fails if it was a fault that ended the reading. */
gboolean parcel_check(const Parcel *parcel, GError **error);

void parcel_free(Parcel *parcel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parcel, parcel_free)
