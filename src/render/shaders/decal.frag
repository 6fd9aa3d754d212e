#version 450
// A decal is tested as if it were a little nearer, so that it shows on the solid it lies on.
#include "plate.glsl"

const float lift_m = 0.005;

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 glow;
layout(location = 0) out vec4 result;

void main()
{
    result = premultiplied(color, glow, gl_FragCoord.xy);
    // One depth stands for all the pixel's samples, so it is that of the nearest.
    float nearness = min(gl_FragCoord.z + 0.4 * fwidth(gl_FragCoord.z), 1);
    gl_FragDepth = clamp(nearness / (1 - nearness * (lift_m / shot.near_m)), 0, 1);
}
