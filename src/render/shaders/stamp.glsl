// What the stamps' shaders share. SkitStamp, in stamp.h, says what each thing means.

layout(push_constant) uniform Frame {
    ivec4 lettering; // Its left, top, width and height.
    vec2 pixel_size;
} frame;

const int max_edges = 6;
layout(constant_id = 0) const int variant = 0;
const int edge_count = variant & 7;
const bool draws_cones = (variant & 8) != 0;
const bool draws_ellipses = (variant & 16) != 0;
const bool tests_depth = (variant & 32) != 0;
