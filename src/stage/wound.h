#pragma once

#include "stage/brush.h"
#include "stage/card_parts.h"

/* The stain on somebody's front, trimmed to `cloth`, the shape of their torso. */
void skit_card_draw_stain(const SkitCard *card, const SkitPen *pen, SkitShape cloth);

/* The pool under each of the wounded. It is drawn before the shadows, which fall on it. */
void skit_stage_pools(const SkitBrush *brush, const SkitPosedFrame *posed);
