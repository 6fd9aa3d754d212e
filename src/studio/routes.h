/* What the page can ask for. docs/studio.md lists it. */
#pragma once

#include "studio/http.h"
#include "studio/session.h"

/* Answers a request that the server has let through. */
StudioReply studio_route(StudioSession *s, const StudioRequest *request);
