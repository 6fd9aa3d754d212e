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

// With one tap, a thin line would swell and thin by a third as it slid from pixel to pixel. Two,
// this far to either side on the diagonal, cancel nearly all of that.
const float tap_px = 0.22;

void main()
{
    vec2 place = gl_FragCoord.xy * warp.pixel_size - 1;
    vec2 apart = tap_px * warp.pixel_size;
    vec3 color = mix(textureLod(colors, through(warp.window, place - apart).xy, 0).rgb,
                     textureLod(colors, through(warp.window, place + apart).xy, 0).rgb, 0.5);
    result = vec4(vignetted(color, warp.window.vignette, place) + dither(gl_FragCoord.xy), 1);
}
