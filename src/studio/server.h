/* Listens on loopback, and lets through only the requests of the studio's own page. */
#pragma once

#include "studio/session.h"

typedef struct StudioServer StudioServer;

StudioServer *studio_server_start(StudioSession *session, GError **error);
const char *studio_server_url(const StudioServer *server);

/* The session must have ended, or this waits for the page's long requests. */
void studio_server_stop(StudioServer *server);
