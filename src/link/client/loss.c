#include "link/client/loss.h"

#include "base/clock.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *words;
} losses[] = {
    [LOSS_UNREACHABLE] = { "unreachable", N_("The computer cannot be reached.") },
    [LOSS_CERTIFICATE] = { "certificate",
                           N_("The certificate at that address does not match the link's, so the "
                              "token was not sent.") },
    [LOSS_RELAY] = { "relay", N_("The relay cannot be used.") },
    [LOSS_NETWORK] = { "network", N_("The network dropped the connection.") },
    [LOSS_CLOSED] = { "closed", N_("The computer closed the connection.") },
    [LOSS_SILENT] = { "silent", N_("The computer stopped answering.") },
    [LOSS_PROTOCOL] = { "protocol", N_("The computer broke the link's protocol.") },
    [LOSS_AUTH] = { "auth", N_("The computer does not accept this pairing. Pair again there, and "
                               "join with the new link.") },
    [LOSS_VERSION] = { "version", N_("The computer speaks another version of the link. Update the "
                                     "older of the two.") },
};

const char *
loss_name(Loss loss)
{
    return losses[loss].name;
}

const char *
loss_words(Loss loss)
{
    return _(losses[loss].words);
}

/* That nothing answers now says less than why the link was lost, and the relay's trouble less than
 * a wrong certificate. */
static gboolean
says_less(Loss loss, Loss known)
{
    if (loss == LOSS_UNREACHABLE)
        return known != LOSS_NONE && known != LOSS_RELAY;
    return loss == LOSS_RELAY && known == LOSS_CERTIFICATE;
}

void
outage_note(Outage *outage, Loss loss, const char *detail)
{
    if (says_less(loss, outage->cause))
        return;
    g_free(outage->detail);
    *outage = (Outage){ loss, g_strdup(detail), outage->since_ms ?: clock_now_ms() };
}

void
outage_clear(Outage *outage)
{
    g_free(outage->detail);
    *outage = (Outage){ 0 };
}

json_t *
outage_describe(const Outage *outage)
{
    if (outage->cause == LOSS_NONE)
        return NULL;

    const char *words = loss_words(outage->cause);
    json_t *told = json_pack("{ss sI ss}", "why", loss_name(outage->cause), "at",
                             (json_int_t)outage->since_ms, "text", words);
    if (outage->detail)
        json_set_printf(told, "text", "%s (%s)", words, outage->detail);
    return told;
}
