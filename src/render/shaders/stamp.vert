#version 450
// A stamp is one square point. Everything is passed on flat, which lavapipe reads for free.
#include "stamp.glsl"

layout(location = 0) in uvec4 square; // Its left, top and size.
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
    vec2 centre = vec2(square.xy) + 0.5 * square.z;
    gl_Position = vec4(centre * frame.pixel_size - 1, 0, 1);
    gl_PointSize = square.z;
    fill = unpackUnorm4x8(paint.x);
    shade = unpackUnorm4x8(paint.y);
    ink = unpackUnorm4x8(paint.z);
    recipe = uvec3(paint.w, floatBitsToUint(measures_in));
    for (int i = 0; i < 2 * edge_count; i++)
        edges[i] = edges_in[i];
}
