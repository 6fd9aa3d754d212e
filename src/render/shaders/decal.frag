#version 450
// Paint on a solid.
#include "plate.glsl"

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 glow;
layout(location = 0) out vec4 result;

void main()
{
    result = premultiplied(color, glow, gl_FragCoord.xy);
    gl_FragDepth = lifted(gl_FragCoord.z, fwidth(gl_FragCoord.z));
}
