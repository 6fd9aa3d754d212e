#version 450
// Artwork in the set: blended like paint or, as a solid, cut out where it is clear.
#include "plate.glsl"

layout(constant_id = 0) const bool solid = false;

layout(binding = 0) readonly buffer Atlas {
    uint argb[];
};

layout(location = 0) in vec4 white;
layout(location = 1) in vec2 place;
layout(location = 0) out vec4 result;

vec4 pixel_at(ivec2 pixel)
{
    pixel = clamp(pixel, ivec2(0), shot.panel_size - 1);
    return unpackUnorm4x8(argb[shot.panel_first + pixel.y * shot.panel_size.x + pixel.x]).bgra;
}

void main()
{
    ivec2 at = ivec2(floor(place - 0.5));
    vec2 past = fract(place - 0.5);
    vec4 art = mix(mix(pixel_at(at), pixel_at(at + ivec2(1, 0)), past.x),
                   mix(pixel_at(at + ivec2(0, 1)), pixel_at(at + 1), past.x), past.y);
    vec3 lit = mix(unpackUnorm4x8(shot.panel_black).rgb, white.rgb, art.rgb / max(art.a, 1e-4));
    result = premultiplied(vec4(lit, solid ? 1 : art.a), vec2(0), gl_FragCoord.xy);
    gl_SampleMask[0] = solid ? (1 << int(art.a * 4 + 0.5)) - 1 : 15;
    gl_FragDepth = solid ? gl_FragCoord.z : lifted(gl_FragCoord.z, fwidth(gl_FragCoord.z));
}
