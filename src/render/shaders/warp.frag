#version 450
// The plate for one camera, taken from the panorama.
#include "vignette.glsl"
#include "window.glsl"

layout(push_constant) uniform Warp {
    Window window;
    vec2 pixel_size;
} warp;

layout(binding = 0) uniform sampler2D colors;
layout(location = 0) out vec4 result;

void main()
{
    vec2 place = gl_FragCoord.xy * warp.pixel_size - 1;
    vec3 color = textureLod(colors, through(warp.window, place).xy, 0).rgb;
    result = vec4(vignetted(color, warp.window.vignette, place) + dither(gl_FragCoord.xy), 1);
}
