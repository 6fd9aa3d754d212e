#version 450
// One part's share of a square: fill, shade and ink, from the distances to a few edges.
#include "stamp.glsl"
#include "vignette.glsl"

layout(binding = 0) uniform sampler2DMS plate_colors;
layout(binding = 1) uniform sampler2DMS plate_depths;
layout(binding = 2) uniform sampler2D panorama_colors;
layout(binding = 3) uniform sampler2D panorama_depths;
layout(binding = 4) readonly buffer Atlas {
    uint argb[];
};

layout(location = 0) flat in vec4 fill;
layout(location = 1) flat in vec4 shade;
layout(location = 2) flat in vec4 ink;
layout(location = 3) flat in uvec3 recipe;
layout(location = 4) flat in vec4 edges[2 * max_edges];

layout(location = 0) out vec4 result;

// SkitRole, in edges.h.
const int within = 0, without = 1, shape = 2, lit = 3, ink_without = 4, role_count = 5;
const int meets_next = 7;
const float far_px = 1e9;

// SkitEdgeShape, in edges.h, gives the meaning of `size`; `p` is in the edge's own axes.
float cone_distance(vec2 p, vec4 size)
{
    float across = abs(p.y), radius = size.x, sine = size.y, cosine = size.z, span = size.w;
    float along_side = p.x * cosine + across * sine;
    float end = along_side > 0 ? span : 0;
    float to_end = length(vec2(p.x - end, across)) - end * sine;
    bool beside = along_side > 0 && along_side < span * cosine;
    return (beside ? across * cosine - p.x * sine : to_end) - radius;
}

// The distance to the tangent whose normal is the guessed one.
float ellipse_distance(vec2 p, vec4 size)
{
    p = abs(p) + 1e-3;
    vec2 normal = p * size.zw, squared = normal * normal;
    float reach = sqrt(squared.y * size.y - squared.x * size.x);
    return (dot(normal, p) - reach) * inversesqrt(squared.x + squared.y);
}

float edge_distance(vec4 place, vec4 size)
{
    vec2 offset = gl_FragCoord.xy - place.xy;
    vec2 p = vec2(dot(offset, place.zw), offset.y * place.z - offset.x * place.w);
    bool is_ellipse = draws_ellipses && (!draws_cones || size.x < 0);
    return is_ellipse ? ellipse_distance(p, size) : cone_distance(p, size);
}

bool has_role(int edge, int role)
{
    return (recipe.x & 7u << 3 * edge) == uint(role) << 3 * edge;
}

float lesser(float a, float b)
{
    return a < b ? a : b;
}

vec4 painted(float ink_px)
{
    float distances[role_count];
    for (int role = 0; role < role_count; role++)
        distances[role] = (recipe.x & (1u << (24 + role))) != 0 ? -far_px : far_px;

    // A polygon is the greatest of its corners' distances, and a shape the least of its forms'.
    float form;
    for (int i = 0; i < edge_count; i++) {
        float own = edge_distance(edges[2 * i], edges[2 * i + 1]);
        form = i > 0 && has_role(i - 1, meets_next) ? max(form, own) : own;
        for (int role = 0; role < role_count; role++) {
            bool nearer = has_role(i, role) && (i == 0 || form < distances[role]);
            distances[role] = nearer ? form : distances[role];
        }
    }

    // Where a clip runs along the shape's own edge, the lesser coverage is right; their product
    // would leave a seam.
    float shown = lesser(0.5 - distances[within], 0.5 + distances[without]);
    float body = clamp(lesser(0.5 - distances[shape], shown), 0, 1);
    float outer = clamp(lesser(0.5 + ink_px - distances[shape], shown), 0, 1);
    float inked = (outer - body) * clamp(0.5 + distances[ink_without], 0, 1);
    float bright = clamp(lesser(0.5 - distances[lit], body), 0, 1);
    return shade * body + (fill - shade) * bright + ink * inked;
}

vec4 sprite(ivec4 rect, uint first)
{
    ivec2 pixel = ivec2(gl_FragCoord.xy) - rect.xy, within = clamp(pixel, ivec2(0), rect.zw - 1);
    return unpackUnorm4x8(pixel == within ? argb[first + within.y * rect.z + within.x] : 0).bgra;
}

// The samples that hide the part keep the plate's colour. Thinning the part instead would let each
// layer of a figure show through the next along the edge of a desk.
vec4 behind_the_solids(vec4 color, float nearness)
{
    vec4 sum = vec4(0);
    bool seen = false;
    for (int k = 0; k < 4; k++) {
        bool hidden = texelFetch(plate_depths, ivec2(gl_FragCoord.xy), k).r > nearness;
        sum += hidden ? texelFetch(plate_colors, ivec2(gl_FragCoord.xy), k) * color.a : color;
        seen = seen || !hidden;
    }
    return seen ? sum / 4 : vec4(0);
}

// The same, from the four pixels of a panorama that the plate's pixel was made of.
vec4 behind_the_panorama(vec4 color, float nearness)
{
    vec2 place = gl_FragCoord.xy * frame.pixel_size - 1;
    vec3 spot = through(frame.window, place);
    ivec2 size = textureSize(panorama_depths, 0);
    vec2 at = spot.xy * size - 0.5, past = fract(at);
    vec4 solid = vec4(0); // Premultiplied by how much it hides.
    for (int k = 0; k < 4; k++) {
        ivec2 corner = ivec2(k & 1, k >> 1), pixel = clamp(ivec2(at) + corner, ivec2(0), size - 1);
        vec2 weights = mix(1 - past, past, vec2(corner));
        vec2 range = texelFetch(panorama_depths, pixel, 0).rg * spot.z;
        vec4 own = texelFetch(panorama_colors, pixel, 0);
        float hidden = range.y > nearness ? 1 : range.x > nearness ? own.a : 0;
        solid += vec4(own.rgb, 1) * (hidden * weights.x * weights.y);
    }
    vec3 shown = vignetted(solid.rgb / max(solid.a, 1e-6), frame.window.vignette, place);
    return solid.a > 0.999 ? vec4(0) : mix(color, vec4(shown, 1) * color.a, solid.a);
}

void main()
{
    if (draws_sprite)
        result = sprite(ivec4(edges[0]), recipe.x);
    else
        result = edge_count > 0 ? painted(uintBitsToFloat(recipe.y)) : fill;
    if (tests_depth && warped)
        result = behind_the_panorama(result, uintBitsToFloat(recipe.z));
    else if (tests_depth)
        result = behind_the_solids(result, uintBitsToFloat(recipe.z));
}
