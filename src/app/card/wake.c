/* The view of the wake phrase. Its requests are those of mind/teaching/teaching.h. */
#include "app/card/request.h"

const CardRequest card_wake_requests[] = {
    { "wake.status", .is_harmless = TRUE, .service = "wake", .fixed = "{\"verb\":\"status\"}" },
    { "wake", .service = "wake" },
    { NULL },
};
