/* Metres, right-handed, +Y up. Vectors and quaternions are cglm's, passed by value: use its
 * `glms_` functions, with the few shorthands here. */
#pragma once

#include <cglm/struct/quat.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <math.h>

typedef vec2s SkitVec2;
typedef vec3s SkitVec3;
typedef versors SkitQuat;

static inline SkitVec2 skit_v2(float x, float y)
{
    return (SkitVec2){{x, y}};
}

static inline SkitVec3 skit_v3(float x, float y, float z)
{
    return (SkitVec3){{x, y, z}};
}

/* `from`, moved by `amount` times `direction`. */
static inline SkitVec3 skit_along(SkitVec3 from, SkitVec3 direction, float amount)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, amount));
}

/* The point on the floor beneath. */
static inline SkitVec3 skit_flat(SkitVec3 point)
{
    return skit_v3(point.x, 0, point.z);
}

static inline float skit_floor_distance(SkitVec3 a, SkitVec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}

/* A facing is 0 degrees for +Z and 90 for +X. */
static inline SkitVec3 skit_facing_vector(float facing_deg)
{
    return skit_v3(sinf(glm_rad(facing_deg)), 0, cosf(glm_rad(facing_deg)));
}

static inline float skit_facing_toward(SkitVec3 from, SkitVec3 to)
{
    return glm_deg(atan2f(to.x - from.x, to.z - from.z));
}

/* A vector given for something that faces +Z, once it has turned to `facing_deg`. */
static inline SkitVec3 skit_turn_y(SkitVec3 v, float facing_deg)
{
    SkitVec3 ahead = skit_facing_vector(facing_deg);
    return skit_v3(v.x * ahead.z + v.z * ahead.x, v.y, v.z * ahead.z - v.x * ahead.x);
}

/* The same angle, from -180 to 180. */
static inline float skit_wrap_deg(float angle_deg)
{
    return remainderf(angle_deg, 360);
}

/* To a tenth of a millimetre: the precision of every length that Skit writes. */
static inline float skit_round(float value)
{
    return (float)(round((double)value * 1e4) / 1e4) + 0.0f;
}

static inline SkitVec3 skit_round_v3(SkitVec3 v)
{
    return skit_v3(skit_round(v.x), skit_round(v.y), skit_round(v.z));
}
