/* Which panorama a frame of a moving shot is warped from. It depends on the shot and the size
 * alone, so a frame is the same however it is come to. */
#pragma once

#include "timeline/timeline.h"

typedef struct {
    SkitSpan frames; /* Of the scene: all those that share it. */
    SkitCamera camera;
    int width, height;
    /* The lens whose frame outlines are weighed for. All of a shot's panoramas share it, so that
     * no line changes its weight between them. */
    float ink_fov_deg;
} SkitPanoramaPlan;

/* For a film of this size, on a device whose images have at most `longest_side`. */
SkitPanoramaPlan skit_plan_panorama(const SkitShot *shot, int32_t frame, int width, int height,
                                    int longest_side);
