/* Which frames a strip shows. All count from the episode's start. */
#pragma once

#include "timeline/timeline.h"

typedef SKIT_LIST(int32_t) SkitFrames;

/* Up to eight drawings, from the cue's start through its end frame. */
SkitFrames skit_frames_across(SkitArena *arena, const SkitTimeline *timeline,
                              const SkitTimedScene *scene, const SkitTimedCue *cue);

/* One for each shot of the scene, or with no scene, of the episode. */
SkitFrames skit_frames_of_shots(SkitArena *arena, const SkitTimeline *timeline,
                                const SkitTimedScene *scene);

/* Leaves at most `most`, evenly spread, with the first and the last among them. */
void skit_frames_thin(SkitFrames *frames, size_t most);
