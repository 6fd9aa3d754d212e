/* The studio: a page on loopback where a script is edited beside its film. */
#pragma once

#include <glib.h>

#include "skit/skit.h"

typedef struct {
    SkitProjectDesc project; /* Its strings outlive the studio. Its callback is not used. */
    uint16_t port;           /* Zero: any that is free. */
    bool draft, subtitles;
} StudioDesc;

typedef struct Studio Studio;

/* Starts to serve and to render, on threads of its own. NULL, with an error, where it cannot. */
Studio *studio_open(const StudioDesc *desc, GError **error);

/* The page's address, with its token. */
const char *studio_url(const Studio *studio);

/* Notices what other programs have saved. Call it several times a second. */
void studio_poll(Studio *studio);

/* Stops the work under way, and removes the films that it made. */
void studio_close(Studio *studio);
