/* The spoken conversation, as a Service. */
#pragma once

#include "mind/service.h"

/* Its request is `hob listen`, which is answered when the conversation is over. */
extern const Service talk_service;
