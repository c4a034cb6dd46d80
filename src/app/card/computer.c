/* The view of the computer that this Hob has joined. Its requests are those of link/client. */
#include "app/card/request.h"

const CardRequest card_computer_requests[] = {
    { "joined.status", .is_harmless = TRUE, .service = "joined", .fixed = "{\"do\":\"status\"}" },
    { "joined", .service = "joined" },
    { NULL },
};
