#version 450
// The backdrop and the solids.
#include "plate.glsl"

layout(constant_id = 0) const bool solid = false;

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 glow;
layout(location = 0) out vec4 result;

void main()
{
    result = solid ? premultiplied(vec4(color.rgb, 1), vec2(0), gl_FragCoord.xy)
                   : premultiplied(color, glow, gl_FragCoord.xy);
}
