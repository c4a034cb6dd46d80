/* What only a phone has of the approvals and the link: notifications, the screen lock, pairing
 * codes and the heartbeat. It does nothing unless this is the Android app's core.
 *
 * A request's "do" is "answer", with a reply to the approvals whose "by" is "card" or "prompt"; or
 * "open", with a pairing "link", which gives "joined" if the person agrees. */
#pragma once

#include "mind/service.h"

extern const Service pocket_service;
