#version 450
#include "plate.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color_in;
layout(location = 2) in vec2 glow_in;

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 glow;

void main()
{
    vec3 ray = position - shot.eye;
    // Depth is near_m over distance: as a float, that is equally fine from here to the horizon.
    gl_Position = vec4(dot(ray, shot.right), dot(ray, shot.down), shot.near_m,
                       dot(ray, shot.forward));
    color = color_in;
    glow = glow_in;
}
