// What the stamps' shaders share. SkitStamp, in stamp.h, says what each thing means.
#include "window.glsl"

layout(push_constant) uniform Frame {
    Window window;
    vec2 pixel_size;
} frame;

const int max_edges = 6;
layout(constant_id = 0) const int variant = 0;
const int edge_count = variant & 7;
const bool draws_cones = (variant & 8) != 0;
const bool draws_ellipses = (variant & 16) != 0;
const bool tests_depth = (variant & 32) != 0;
const bool warped = (variant & 64) != 0;
const bool draws_sprite = (variant & 128) != 0;
