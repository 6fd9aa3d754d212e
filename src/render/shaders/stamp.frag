#version 450
// One part's share of a square: fill, shade and ink, from the distances to a few edges.
#include "stamp.glsl"

layout(binding = 0) uniform sampler2DMS plate_colors;
layout(binding = 1) uniform sampler2DMS plate_depths;

layout(location = 0) flat in vec4 fill;
layout(location = 1) flat in vec4 shade;
layout(location = 2) flat in vec4 ink;
layout(location = 3) flat in uvec3 recipe;
layout(location = 4) flat in vec4 edges[2 * max_edges];

layout(location = 0) out vec4 result;

// SkitRole, in edges.h.
const int within = 0, without = 1, shape = 2, lit = 3, ink_without = 4, role_count = 5;
const uint meets_next = 7;
const float far_px = 1e9;

// These two are skit_cone_distance and skit_ellipse_distance, in edges.h.
float cone_distance(vec2 p, vec4 size)
{
    float across = abs(p.y), radius = size.x, sine = size.y, cosine = size.z, span = size.w;
    float along_side = p.x * cosine + across * sine;
    float end = along_side > 0 ? span : 0;
    float to_end = length(vec2(p.x - end, across)) - end * sine;
    bool beside = along_side > 0 && along_side < span * cosine;
    return (beside ? across * cosine - p.x * sine : to_end) - radius;
}

float ellipse_distance(vec2 p, vec4 size)
{
    vec2 squares = size.xy;
    p = abs(p) + 1e-3;
    vec2 normal = p * size.zw;
    float reach = sqrt(dot(normal * normal, squares));
    float spread = max((dot(normal, p) - reach) * reach / dot(normal, normal), 0);
    normal = p * (squares.yx + spread);
    normal *= inversesqrt(dot(normal, normal));
    return dot(normal, p) - sqrt(dot(normal * normal, squares));
}

float edge_distance(vec4 place, vec4 size)
{
    vec2 offset = gl_FragCoord.xy - place.xy;
    vec2 p = vec2(dot(offset, place.zw), offset.y * place.z - offset.x * place.w);
    // An ellipse is marked by a negative first number.
    return size.x < 0 ? ellipse_distance(p, vec4(-size.x, size.yzw)) : cone_distance(p, size);
}

float coverage(float distance_px)
{
    return clamp(0.5 - distance_px, 0, 1);
}

vec4 painted(float ink_px)
{
    float distances[role_count];
    for (int role = 0; role < role_count; role++)
        distances[role] = (recipe.x & (1u << (24 + role))) != 0 ? -far_px : far_px;

    float form = -far_px;
    for (int i = 0; i < edge_count; i++) {
        uint own = recipe.x & (7u << 3 * i);
        form = max(form, edge_distance(edges[2 * i], edges[2 * i + 1]));
        for (int role = 0; role < role_count; role++)
            distances[role] = min(distances[role], own == uint(role) << 3 * i ? form : far_px);
        form = own == meets_next << 3 * i ? form : -far_px;
    }

    float body = coverage(distances[shape]);
    float inked = (coverage(distances[shape] - ink_px) - body) * coverage(-distances[ink_without]);
    float bright = min(coverage(distances[lit]), body);
    float shown = coverage(max(distances[within], -distances[without]));
    // Where a clip runs along the shape's own edge, the lesser coverage is right; their product
    // would leave a seam.
    float whole = body + inked;
    float kept = min(whole, shown) / max(whole, 1e-6);
    return (fill * bright + shade * (body - bright) + ink * inked) * kept;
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

void main()
{
    result = edge_count > 0 ? painted(uintBitsToFloat(recipe.y)) : fill;
    if (behind_solids)
        result = behind_the_solids(result, uintBitsToFloat(recipe.z));
}
