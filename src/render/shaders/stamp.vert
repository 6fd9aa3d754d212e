#version 450
// Everything is passed on flat, which lavapipe reads for free.
#include "stamp.glsl"
#include "square.glsl"

layout(location = 1) in uvec4 paint;
layout(location = 2) in vec2 measures_in;
layout(location = 3) in vec4 edges_in[2 * max_edges];

layout(location = 0) flat out vec4 fill;
layout(location = 1) flat out vec4 shade;
layout(location = 2) flat out vec4 ink;
layout(location = 3) flat out uvec3 recipe;
layout(location = 4) flat out vec4 edges[2 * max_edges];

void main()
{
    place_square();
    fill = unpackUnorm4x8(paint.x);
    shade = unpackUnorm4x8(paint.y);
    ink = unpackUnorm4x8(paint.z);
    recipe = uvec3(paint.w, floatBitsToUint(measures_in));
    for (int i = 0; i < 2 * edge_count; i++)
        edges[i] = edges_in[i];
}
