/* The thread that keeps the film up with its sources. */
#pragma once

/* Takes a StudioSession, and returns when that has ended. */
void *studio_build(void *session);
