/* What is round the furniture, in the plate. */
#pragma once

#include "stage/brush.h"

/* Floor, ceiling and walls, with an opening for each door. */
void skit_paint_room(const SkitBrush *brush);

/* The sky, and the ground out to the horizon. */
void skit_paint_landscape(const SkitBrush *brush);
