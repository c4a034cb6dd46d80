/* The computer's end: it waits on the relay in each paired phone's room, and carries that phone's
 * visits. Main thread only.
 *
 * A phone that was paired while a relay was set has {room: {relay, id, key}, access_hash}. The hash
 * is that of the last access key that it was sent. `access_repeats` counts the connections on which
 * that is yet to be sent again. */
#pragma once

#include "link/host/visit.h"

typedef struct Berths Berths;

/* Gives the phone a room on `relay`, and returns the end of its pairing link. */
char *berths_assign(json_t *phone, const char *relay, const char *access);

/* `changed` is called when berths_describe() has news. */
Berths *berths_new(LinkHost *host, void (*changed)(LinkHost *host));
void berths_free(Berths *berths);

/* Follows the host's phones. Without a relay or an access key it leaves every room. */
void berths_follow(Berths *berths, const char *relay, const char *access);

/* Sends `relayAccess` if the phone may lack the key, and then returns the changes to be stored for
 * it. A key that it has been sent is repeated only if it `has_just_come`. */
json_t *berths_tell_access(const Berths *berths, PhoneVisit *visit, gboolean has_just_come);

/* In a copy of a phone, replaces its room by `relay`: off, unpaired, connecting, waiting, carrying,
 * or failed with a `relay_problem`. Left out while no relay is set. */
void berths_describe(const Berths *berths, json_t *phone);
