/* A Timeline's lines as subtitles. */
#pragma once

#include "media/mp4.h"
#include "timeline/timeline.h"

/* For some frames of the episode, and counted from the first of them. A long speech comes in
 * pieces, and people who speak at once share a subtitle, so none overlaps the next. */
SkitSubtitles skit_subtitles_for(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames);
