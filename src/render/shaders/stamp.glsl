// What the stamps' shaders share. SkitStamp, in stamps.h, says what each thing means.

layout(push_constant) uniform Frame {
    ivec4 lettering; // Its left, top, width and height.
    vec2 pixel_size;
} frame;

const int max_edges = 6;
layout(constant_id = 0) const int variant = 0;
const int edge_count = variant & 7;
const bool behind_solids = variant > 7;
