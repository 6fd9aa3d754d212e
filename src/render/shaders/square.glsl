// A stamp is one square point.

layout(location = 0) in uvec4 square; // Its left, top and size.

void place_square()
{
    vec2 centre = vec2(square.xy) + 0.5 * square.z;
    gl_Position = vec4(centre * frame.pixel_size - 1, 0, 1);
    gl_PointSize = square.z;
}
