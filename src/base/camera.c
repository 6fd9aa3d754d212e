#include "base/camera.h"

SkitView skit_view_of(const SkitCamera *camera, float aspect)
{
    SkitVec3 forward = glms_vec3_normalize(glms_vec3_sub(camera->target, camera->position));
    SkitVec3 right = skit_facing_vector(skit_facing_toward(camera->position, camera->target) - 90);
    return (SkitView){
        .eye = camera->position,
        .right = right,
        .up = glms_vec3_cross(right, forward),
        .forward = forward,
        .focal = 0.5f / tanf(glm_rad(camera->fov_deg) / 2),
        .aspect = aspect,
    };
}

SkitVec3 skit_view_project(const SkitView *view, SkitVec3 point)
{
    SkitVec3 ray = glms_vec3_sub(point, view->eye);
    float depth_m = glms_vec3_dot(ray, view->forward);
    float scale = view->focal / fmaxf(depth_m, SKIT_NEAR_M);
    return skit_v3(0.5f + glms_vec3_dot(ray, view->right) * scale / view->aspect,
                   0.5f - glms_vec3_dot(ray, view->up) * scale, depth_m);
}
