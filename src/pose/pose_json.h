#pragma once

#include <jansson.h>

#include "pose/pose.h"

/* A posed frame as `skit sample` prints it, with screen points for a frame of this shape. */
json_t *skit_posed_frame_json(const SkitPosedFrame *posed, float aspect);
