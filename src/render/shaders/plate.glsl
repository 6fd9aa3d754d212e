// What the plate's shaders share.

layout(push_constant) uniform Shot {
    vec3 eye;
    float near_m;
    vec3 right, down, forward; // The first two are scaled to span the frame from -1 to 1.
    vec4 vignette;
    vec2 pixel_size;
} shot;

// Less than half a level either way: it breaks up a gradient's bands, and leaves flat colour exact.
float dither(vec2 pixel)
{
    return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.95 / 255);
}

// Tinting every layer comes to the same as tinting their blend, and saves a pass.
vec3 vignetted(vec3 color, vec2 pixel)
{
    vec2 place = pixel * shot.pixel_size - 1;
    float outward = max(0.6 * dot(place, place) - 0.2, 0); // 1 in the corners.
    return mix(color, shot.vignette.rgb, shot.vignette.a * outward * outward * (2 - outward));
}

vec4 premultiplied(vec4 color, vec2 glow, vec2 pixel)
{
    // A pixel's centre can lie outside its triangle, where the colours overshoot.
    color = clamp(color, 0, 1);
    float opacity = color.a * (1 - smoothstep(0, 1, length(glow)));
    return vec4(vignetted(color.rgb, pixel), 1) * opacity + dither(pixel);
}
