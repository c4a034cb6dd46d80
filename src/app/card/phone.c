/* The view of the phone link. Its requests are those of link/host. Pairing gives out a secret, so
 * only the status is harmless. */
#include "app/card/request.h"

const CardRequest card_phone_requests[] = {
    { "link.status", .is_harmless = TRUE, .service = "link", .fixed = "{\"do\":\"status\"}" },
    { "link", .service = "link" },
    { NULL },
};
