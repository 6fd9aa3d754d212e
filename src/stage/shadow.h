#pragma once

#include "pose/pose.h"
#include "stage/brush.h"

/* Under everyone on stage and every loose prop, in the show's style. They are painted before any
 * figure, and furniture in front hides them. */
void skit_stage_shadows(const SkitBrush *brush, const SkitPosedFrame *posed);
