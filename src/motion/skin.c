#include "motion/skin.h"

static SkitVec3 bound_point(const SkitSkinBone *bone, SkitVec3 p)
{
    const float *m = bone->inverse_bind;
    return skit_v3(m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                   m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                   m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]);
}

SkitVec3 skit_skin_point(const SkitSkin *skin, size_t vertex, const SkitTransform *models)
{
    const SkitSkinVertex *v = &skin->vertices.items[vertex];
    SkitVec3 point = glms_vec3_zero();
    for (size_t i = 0; i < SKIT_INFLUENCES; i++) {
        if (v->weights[i] == 0)
            continue;
        const SkitSkinBone *bone = &skin->bones.items[v->bones[i]];
        SkitVec3 own = skit_transform_point(&models[bone->joint], bound_point(bone, v->position));
        point = skit_along(point, own, v->weights[i]);
    }
    return point;
}

const SkitSkinBone *skit_skin_main_bone(const SkitSkin *skin, size_t vertex)
{
    const SkitSkinVertex *v = &skin->vertices.items[vertex];
    size_t most = 0;
    for (size_t i = 1; i < SKIT_INFLUENCES; i++)
        if (v->weights[i] > v->weights[most])
            most = i;
    return &skin->bones.items[v->bones[most]];
}

bool skit_skin_has_weights(const SkitSkin *skin)
{
    SKIT_EACH (const SkitSkinBone, bone, skin->bones)
        if (!bone->rigid)
            return true;
    return false;
}

void skit_skin_normals(const SkitSkin *skin, const SkitVec3 *points, SkitVec3 *normals)
{
    for (size_t i = 0; i < skin->vertices.count; i++)
        normals[i] = glms_vec3_zero();
    for (size_t i = 0; i < skin->corners.count; i += 3) {
        const uint32_t *corner = skin->corners.items + i;
        SkitVec3 face = glms_vec3_cross(glms_vec3_sub(points[corner[1]], points[corner[0]]),
                                        glms_vec3_sub(points[corner[2]], points[corner[0]]));
        for (size_t k = 0; k < 3; k++)
            normals[corner[k]] = glms_vec3_add(normals[corner[k]], face);
    }
    for (size_t i = 0; i < skin->vertices.count; i++)
        normals[i] = glms_vec3_normalize(normals[i]);
}
