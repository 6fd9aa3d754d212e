#pragma once

#include "draw/draw.h"
#include "timeline/timeline.h"

/* A panel low in the frame, or a title card that fills it. */
void skit_stage_caption(const SkitCaption *caption, SkitDrawList *list);
