/* A directed Episode carries a packed copy of itself. Whatever then differs from that copy is an
 * edit, whether an op or a text editor made it, and wherever the file has been since. */
#pragma once

#include <glib.h>

#include "episode/episode.h"

/* The episode, with itself as its `directed`. It shares its rows with `episode`. */
SkitEpisode *skit_episode_stamp(SkitArena *arena, const SkitEpisode *episode);

/* The episode as it was directed, without keys or source lines. NULL where it has no `directed`, or
 * that is damaged. */
SkitEpisode *skit_episode_as_directed(SkitArena *arena, const SkitEpisode *episode);

/* Text deflated into base 64, and back; both for g_free. NULL where it is damaged. */
char *skit_pack(const char *text);
char *skit_unpack(const char *packed);
