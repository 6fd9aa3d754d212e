#pragma once

#include "draw/draw.h"
#include "timeline/timeline.h"

/* A panel low in the frame, or a title card that fills it and bears the logo, if there is one. */
void skit_stage_caption(const SkitCaption *caption, const SkitPicture *logo, SkitDrawList *list);

/* At the foot of the frame or, to leave that to a caption, at its head. */
void skit_stage_subtitle(const char *text, bool at_head, SkitDrawList *list);
