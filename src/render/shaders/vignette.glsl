// Less than half a level either way: it breaks up a gradient's bands, and leaves flat colour exact.
float dither(vec2 pixel)
{
    return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.95 / 255);
}

// `place` runs from -1 to 1 across the frame.
vec3 vignetted(vec3 color, vec4 vignette, vec2 place)
{
    float outward = max(0.6 * dot(place, place) - 0.2, 0); // 1 in the corners.
    return mix(color, vignette.rgb, vignette.a * outward * outward * (2 - outward));
}
