#include "app/moving/parcel.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sodium.h>

#define STREAM(name) crypto_secretstream_xchacha20poly1305_##name
#define MAGIC "hob-sealed-export "
#define FIRST_LINE MAGIC "1\n"

/* The version fixes the costs, so that no file can ask for more. */
enum { PASSES = 3, MEMORY_BYTES = 64 << 20, CHUNK_BYTES = 64 << 10, CHECK_BYTES = 16 };

typedef struct {
    guchar key[STREAM(KEYBYTES)];
    guchar proof[CHECK_BYTES];
} Derived;

/* The proof and the checksum tell a wrong passphrase from damage, which have different remedies. */
typedef struct {
    char first_line[sizeof FIRST_LINE - 1];
    guchar salt[crypto_pwhash_SALTBYTES];
    guchar proof[CHECK_BYTES];
    guchar stream[STREAM(HEADERBYTES)];
    guchar checksum[CHECK_BYTES];
} Header;

struct Parcel {
    FILE *file;
    gboolean owns_file, sealed, ended, damaged;
    Header header;
    Derived derived;
    STREAM(state) state;
    gsize filled, taken;
    guchar plain[CHUNK_BYTES], box[CHUNK_BYTES + STREAM(ABYTES)];
};

static Parcel *
parcel_new(FILE *file)
{
    Parcel *parcel = g_new0(Parcel, 1);

    if (sodium_init() < 0)
        g_error("libsodium cannot start");
    parcel->file = file;
    return parcel;
}

void
parcel_free(Parcel *parcel)
{
    if (parcel->owns_file)
        fclose(parcel->file);
    sodium_memzero(parcel, sizeof *parcel);
    g_free(parcel);
}

static gboolean
derive(Parcel *parcel, const char *passphrase, GError **error)
{
    /* Another machine's keyboard may compose the same letters differently. */
    g_autofree char *normal = g_utf8_normalize(passphrase, -1, G_NORMALIZE_NFC);

    if (crypto_pwhash((guchar *)&parcel->derived, sizeof parcel->derived, normal, strlen(normal),
                      parcel->header.salt, PASSES, MEMORY_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("A passphrase needs 64 MB of memory. Free some, and try again."));
    return TRUE;
}

static void
sum_up(const Header *header, guchar *checksum)
{
    crypto_generichash(checksum, CHECK_BYTES, (const guchar *)header, offsetof(Header, checksum),
                       NULL, 0);
}

Parcel *
parcel_create(FILE *file, const char *passphrase, GError **error)
{
    g_autoptr(Parcel) parcel = parcel_new(file);
    Header *header = &parcel->header;

    if (!passphrase)
        return g_steal_pointer(&parcel);
    parcel->sealed = TRUE;
    memcpy(header->first_line, FIRST_LINE, sizeof header->first_line);
    randombytes_buf(header->salt, sizeof header->salt);
    if (!derive(parcel, passphrase, error))
        return NULL;
    memcpy(header->proof, parcel->derived.proof, CHECK_BYTES);
    STREAM(init_push)(&parcel->state, header->stream, parcel->derived.key);
    sum_up(header, header->checksum);
    fwrite(header, sizeof *header, 1, file);
    return g_steal_pointer(&parcel);
}

static void
write_chunk(Parcel *parcel, guchar tag)
{
    if (parcel->sealed) {
        crypto_secretstream_xchacha20poly1305_push(&parcel->state, parcel->box, NULL, parcel->plain,
                                                   parcel->filled, NULL, 0, tag);
        fwrite(parcel->box, 1, parcel->filled + STREAM(ABYTES), parcel->file);
    } else {
        fwrite(parcel->plain, 1, parcel->filled, parcel->file);
    }
    parcel->filled = 0;
}

void
parcel_write(Parcel *parcel, const char *text)
{
    for (; *text; text++) {
        parcel->plain[parcel->filled++] = (guchar)*text;
        if (parcel->filled == CHUNK_BYTES)
            write_chunk(parcel, STREAM(TAG_MESSAGE));
    }
}

/* The last chunk is never full, so bytes that follow it in a file spoil it. */
void
parcel_finish(Parcel *parcel)
{
    write_chunk(parcel, STREAM(TAG_FINAL));
}

static gboolean
fail_damaged(GError **error)
{
    return error_set(error, HOB_ERROR_FAILED, "%s",
                     _("The sealed export is damaged or cut short. Copy it again."));
}

static gboolean
read_header(Parcel *parcel, GError **error)
{
    Header *header = &parcel->header;
    gsize length = fread(header, 1, sizeof *header, parcel->file);
    guchar checksum[CHECK_BYTES];

    parcel->sealed = memcmp(header->first_line, MAGIC, strlen(MAGIC)) == 0;
    if (!parcel->sealed)
        return parcel_check(parcel, error);

    g_autofree char *version = g_strndup((const char *)header + strlen(MAGIC), 4);
    if (g_ascii_strtoll(version, NULL, 10) > 1)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The export is from a newer Hob. Update Hob, and try again."));
    sum_up(header, checksum);
    return (length == sizeof *header && memcmp(checksum, header->checksum, CHECK_BYTES) == 0) ||
           fail_damaged(error);
}

Parcel *
parcel_open(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s is not a plain file. Save the export as one, and name that."),
                          path);

    FILE *file = fopen(path, "re");
    if (!file)
        return error_null(error, HOB_ERROR_NOT_FOUND, _("Cannot read %s: %s. Check the name."),
                          path, g_strerror(errno));
    return parcel_open_stream(file, error);
}

Parcel *
parcel_open_stream(FILE *file, GError **error)
{
    g_autoptr(Parcel) parcel = parcel_new(file);

    parcel->owns_file = TRUE;
    return read_header(parcel, error) ? g_steal_pointer(&parcel) : NULL;
}

gboolean
parcel_is_sealed(const Parcel *parcel)
{
    return parcel->sealed;
}

gboolean
parcel_unlock(Parcel *parcel, const char *passphrase, GError **error)
{
    if (!derive(parcel, passphrase, error))
        return FALSE;
    if (sodium_memcmp(parcel->derived.proof, parcel->header.proof, CHECK_BYTES) != 0)
        return error_set(
            error, HOB_ERROR_REFUSED, "%s",
            _("The passphrase is wrong. Try again with the one that sealed the file."));
    return TRUE;
}

void
parcel_rewind(Parcel *parcel)
{
    parcel->filled = parcel->taken = 0;
    parcel->damaged = fseek(parcel->file, parcel->sealed ? sizeof(Header) : 0, SEEK_SET) != 0;
    parcel->ended = parcel->damaged;
    if (parcel->sealed)
        STREAM(init_pull)(&parcel->state, parcel->header.stream, parcel->derived.key);
}

static gsize
read_chunk(Parcel *parcel)
{
    if (!parcel->sealed)
        return fread(parcel->plain, 1, CHUNK_BYTES, parcel->file);

    gsize length = fread(parcel->box, 1, sizeof parcel->box, parcel->file);
    guchar tag = 0;
    parcel->damaged =
        crypto_secretstream_xchacha20poly1305_pull(&parcel->state, parcel->plain, NULL, &tag,
                                                   parcel->box, length, NULL, 0) != 0;
    parcel->ended = parcel->damaged || tag == STREAM(TAG_FINAL);
    return parcel->damaged ? 0 : length - STREAM(ABYTES);
}

int
parcel_read(Parcel *parcel)
{
    if (parcel->taken == parcel->filled && !parcel->ended) {
        parcel->filled = read_chunk(parcel);
        parcel->taken = 0;
    }
    return parcel->taken < parcel->filled ? parcel->plain[parcel->taken++] : EOF;
}

gboolean
parcel_check(const Parcel *parcel, GError **error)
{
    if (ferror(parcel->file))
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The export cannot be read to its end. Check its disk."));
    return !parcel->damaged || fail_damaged(error);
}
