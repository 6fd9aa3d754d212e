/* A segment's key is a hash of the draw lists that the painter would hand the renderer for it. So
 * it follows whatever is seen, and knows nothing of ids, script lines or places in the episode. */
#pragma once

#include "draw/digest.h"
#include "pipeline/film.h"

/* One thread uses a keyer at a time. It needs no Vulkan. */
typedef struct SkitKeyer SkitKeyer;

SkitKeyer *skit_keyer_new(const SkitFilmDesc *desc);
void skit_keyer_free(SkitKeyer *keyer);

/* Of some frames of the episode, the encoder's settings and this build of the program. The Timeline
 * is the keyer's own, as it was at any time since it had those frames. */
SkitDigested skit_segment_key(SkitKeyer *keyer, const SkitTimeline *timeline, SkitSpan frames);
