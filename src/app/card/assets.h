/* What the card serves over HTTP: its own files, its translations, and offers. */
#pragma once

#include <libsoup/soup.h>

#define CARD_PATH "/card"

typedef struct Assets Assets;

Assets *assets_new(void);
void assets_free(Assets *assets);

/* See card_offer(). */
char *assets_offer(Assets *assets, GBytes *bytes, const char *type, const char *policy);

/* `path` is under CARD_PATH, and `host` has been checked. */
void assets_answer(Assets *assets, SoupServerMessage *message, const char *path, const char *host);

/* In plain text. `why` must be static. */
void assets_refuse(SoupServerMessage *message, guint status, const char *why);
