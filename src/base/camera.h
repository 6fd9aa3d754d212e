/* The one projection that the framing solver, the samples and the picture share. */
#pragma once

#include <stdbool.h>

#include "base/vec.h"

typedef struct {
    SkitVec3 position, target; /* It never rolls. */
    float fov_deg;             /* Vertical. */
} SkitCamera;

typedef struct {
    SkitVec3 eye, right, up, forward;
    float focal;  /* Frame heights that a metre covers, one metre away. */
    float aspect; /* Width over height. */
} SkitView;

/* Nothing nearer than this is seen. */
#define SKIT_NEAR_M 0.05f

SkitView skit_view_of(const SkitCamera *camera, float aspect);

/* x and y run from 0 to 1 across the frame, from its top left; z is the depth in metres. Where z
 * is under SKIT_NEAR_M the point is behind the camera, and x and y mean nothing. */
SkitVec3 skit_view_project(const SkitView *view, SkitVec3 point);
