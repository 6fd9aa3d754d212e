/* What a rough draft shows at a frame. While nobody does more than stand and talk, every other
 * drawing is the one before with new mouths, which costs next to nothing to draw. */
#pragma once

#include "timeline/sampler.h"

/* As skit_sample_frame, and as pure. */
void skit_sample_draft(const SkitTimeline *timeline, int32_t episode_frame, SkitSample *sample);
