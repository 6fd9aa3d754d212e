/* Where a joint is: scaled, then turned, then moved, as in glTF. */
#pragma once

#include "base/vec.h"

typedef struct {
    SkitVec3 translation;
    SkitQuat rotation;
    SkitVec3 scale;
} SkitTransform;

static inline SkitTransform skit_transform_at(SkitVec3 translation)
{
    return (SkitTransform){translation, {{0, 0, 0, 1}}, {{1, 1, 1}}};
}

/* For a unit quaternion; cglm's own normalizes it first, at twice the cost. */
static inline SkitVec3 skit_rotate(SkitQuat q, SkitVec3 v)
{
    SkitVec3 axis = skit_v3(q.x, q.y, q.z);
    SkitVec3 twice = glms_vec3_scale(glms_vec3_cross(axis, v), 2);
    return glms_vec3_add(skit_along(v, twice, q.w), glms_vec3_cross(axis, twice));
}

static inline SkitVec3 skit_unrotate(SkitQuat q, SkitVec3 v)
{
    return skit_rotate(glms_quat_conjugate(q), v);
}

/* About a unit axis. */
static inline SkitQuat skit_turn_about(SkitVec3 axis, float angle_deg)
{
    float half = glm_rad(angle_deg) / 2, sine = sinf(half);
    return (SkitQuat){{axis.x * sine, axis.y * sine, axis.z * sine, cosf(half)}};
}

/* The same turn, about `axes` instead of X, Y and Z. */
static inline SkitQuat skit_turn_within(SkitQuat axes, SkitQuat turn)
{
    SkitVec3 axis = skit_rotate(axes, skit_v3(turn.x, turn.y, turn.z));
    return (SkitQuat){{axis.x, axis.y, axis.z, turn.w}};
}

/* The turn that takes +Z to `yaw_deg` from +Z toward +X, and `pitch_deg` below level. */
static inline SkitQuat skit_turn_to(float yaw_deg, float pitch_deg)
{
    return glms_quat_mul(skit_turn_about(skit_v3(0, 1, 0), yaw_deg),
                         skit_turn_about(skit_v3(1, 0, 0), pitch_deg));
}

static inline float skit_yaw_deg(SkitVec3 direction)
{
    return glm_deg(atan2f(direction.x, direction.z));
}

/* Down is positive. */
static inline float skit_pitch_deg(SkitVec3 direction)
{
    return glm_deg(atan2f(-direction.y, hypotf(direction.x, direction.z)));
}

static inline SkitVec3 skit_transform_point(const SkitTransform *t, SkitVec3 point)
{
    return glms_vec3_add(t->translation, skit_rotate(t->rotation, glms_vec3_mul(t->scale, point)));
}

/* Exact where the parent's scale is the same on every axis; otherwise it leaves out the shear. */
static inline SkitTransform skit_transform_under(const SkitTransform *parent,
                                                 const SkitTransform *child)
{
    return (SkitTransform){skit_transform_point(parent, child->translation),
                           glms_quat_mul(parent->rotation, child->rotation),
                           glms_vec3_mul(parent->scale, child->scale)};
}

/* The unit vector square to `axis` that is nearest to `hint`. */
static inline SkitVec3 skit_square_to(SkitVec3 axis, SkitVec3 hint)
{
    SkitVec3 across = skit_along(hint, axis, -glms_vec3_dot(hint, axis));
    if (glms_vec3_norm2(across) < 1e-10f)
        across = fabsf(axis.x) < 0.9f ? skit_v3(0, axis.z, -axis.y) : skit_v3(-axis.z, 0, axis.x);
    return glms_vec3_normalize(across);
}

/* The turn that takes +Y to the unit vector `y`, and +X as near to `x` as that allows. */
static inline SkitQuat skit_turn_onto(SkitVec3 x, SkitVec3 y)
{
    x = skit_square_to(y, x);
    SkitVec3 z = glms_vec3_cross(x, y);
    mat3 basis = {{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}};
    SkitQuat turn;
    glm_mat3_quat(basis, turn.raw);
    return turn;
}
