/* An Episode's schemaVersion is the lowest that holds its features. */
#pragma once

#include "episode/episode.h"

/* The one answer for every director and for edits: "1.6" to "1.15". */
const char *skit_episode_needed_version(const SkitEpisode *episode);

/* Raises the version to what the episode needs. It never lowers one. */
void skit_episode_raise_version(SkitEpisode *episode);

/* Reports a version that is too low for what the episode uses. */
bool skit_episode_check_version(const SkitEpisode *episode, SkitDiags *diags);

/* The minor number of the newest Episode that this reader knows. */
enum { SKIT_EPISODE_NEWEST_MINOR = 15 };
