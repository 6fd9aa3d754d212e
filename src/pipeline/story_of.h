#pragma once

#include "episode/episode.h"
#include "export/story.h"

/* The scenes in these frames, with the first given this number. Their words are the episode's. With
 * no episode, headings are made from the sets, and the only action is the captions. */
SkitStory skit_story_of(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames,
                        int32_t first_number, const SkitEpisode *episode);
