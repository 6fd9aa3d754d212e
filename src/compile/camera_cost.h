#pragma once

#include "compile/composition.h"

#define SKIT_WIDE_FOV_DEG 36.0f

/* A search for one shot's camera. */
typedef struct {
    const SkitComposition *k;
    const SkitShot *before; /* NULL in a scene's first shot. */
    SkitShot shot;          /* With the camera last tried. */
} SkitSearch;

/* It stops counting once the cost has reached `to_beat`. */
float skit_camera_cost(SkitSearch *search, const SkitCamera *camera, float to_beat);

/* The vertical field of a lens that has this field across the frame's shorter side. */
float skit_lens_deg(const SkitComposition *k, float fov_deg);
