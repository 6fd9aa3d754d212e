/* Every mesh of a file, as one skin. A mesh with no weights follows its own node. */
#include "motion/gltf/reader.h"

enum { mode_triangles = 4, mode_strip, mode_fan };

static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
static const float plain_grey = 0.8f;

/* A run of the skin's bones. */
typedef struct {
    uint32_t first, count;
} Bones;

static void add_bone(SkitGltfReader *r, size_t node, const float *inverse_bind, bool rigid)
{
    SkitSkinBone bone = {.joint = r->joint_of_node[node], .rigid = rigid};
    for (size_t i = 0; i < SKIT_COUNT(identity); i++)
        bone.inverse_bind[i] = inverse_bind[i];
    SKIT_PUSH(r->arena, r->gltf->skin.bones, bone);
}

static Bones read_skin(SkitGltfReader *r, SkitGltfItem skin)
{
    const json_t *joints = skit_gltf_list(r, skin, "joints");
    Bones bones = {(uint32_t)r->gltf->skin.bones.count, (uint32_t)json_array_size(joints)};
    SkitGltfArray binds = {NULL, bones.count};
    if (skit_gltf_get(skin, "inverseBindMatrices"))
        binds = skit_gltf_array(r, skin, "inverseBindMatrices", SKIT_COUNT(identity));
    if (bones.count == 0 || binds.count < bones.count)
        skit_gltf_fault(r, skin, "gltf.invalid", "this skin has %u joints and %zu bind matrices",
                        bones.count, binds.count);
    for (size_t i = 0; i < bones.count && !r->failed; i++) {
        size_t node = skit_gltf_entry(r, skin, json_array_get(joints, i), "nodes").index;
        r->gltf->sources[r->joint_of_node[node]].bone = true;
        add_bone(r, node, binds.values ? binds.values + i * SKIT_COUNT(identity) : identity, false);
    }
    return bones;
}

static SkitVec3 color_of(SkitGltfReader *r, SkitGltfItem primitive)
{
    float color[4] = {plain_grey, plain_grey, plain_grey};
    if (skit_gltf_get(primitive, "material")) {
        SkitGltfItem material = skit_gltf_follow(r, primitive, "material", "materials");
        skit_gltf_numbers(r, skit_gltf_member(material, "pbrMetallicRoughness"), "baseColorFactor",
                          color, SKIT_COUNT(color));
    }
    return skit_v3(color[0], color[1], color[2]);
}

static bool is_below(float number, size_t limit)
{
    return number >= 0 && number < (float)limit;
}

static void read_weights(SkitGltfReader *r, SkitGltfItem attributes, Bones bones,
                         SkitSkinVertex *vertices, size_t count)
{
    SkitGltfArray joints = skit_gltf_array(r, attributes, "JOINTS_0", SKIT_INFLUENCES);
    SkitGltfArray weights = skit_gltf_array(r, attributes, "WEIGHTS_0", SKIT_INFLUENCES);
    if (joints.count != count || weights.count != count)
        skit_gltf_fault(r, attributes, "gltf.invalid", "this mesh lacks weights for some vertices");
    for (size_t i = 0; i < count && !r->failed; i++) {
        const float *weight = weights.values + i * SKIT_INFLUENCES;
        const float *joint = joints.values + i * SKIT_INFLUENCES;
        float total = 0;
        for (size_t k = 0; k < SKIT_INFLUENCES; k++)
            total += fmaxf(weight[k], 0);
        for (size_t k = 0; k < SKIT_INFLUENCES && total > 0; k++) {
            vertices[i].weights[k] = fmaxf(weight[k], 0) / total;
            if (is_below(joint[k], bones.count))
                vertices[i].bones[k] = bones.first + (uint32_t)joint[k];
            else if (weight[k] > 0)
                skit_gltf_fault(r, attributes, "gltf.bad_index",
                                "a vertex of this mesh follows a joint that its skin lacks");
        }
    }
}

/* Which of a primitive's indices is a corner of one of its triangles. */
static size_t corner_place(size_t mode, size_t triangle, size_t corner)
{
    if (mode == mode_triangles)
        return triangle * 3 + corner;
    if (mode == mode_fan)
        return corner ? triangle + corner : 0;
    return triangle + (triangle % 2 ? 2 - corner : corner);
}

static void read_triangles(SkitGltfReader *r, SkitGltfItem primitive, size_t mode, size_t first,
                           size_t count)
{
    SkitSkin *skin = &r->gltf->skin;
    SkitGltfArray indices = {NULL, count};
    if (skit_gltf_get(primitive, "indices"))
        indices = skit_gltf_array(r, primitive, "indices", 1);
    size_t triangles =
        mode == mode_triangles || indices.count < 3 ? indices.count / 3 : indices.count - 2;
    if (skin->corners.count / 3 + triangles > SKIT_GLTF_MOST_TRIANGLES)
        skit_gltf_fault(r, primitive, "gltf.too_large", "a rig may have %d triangles at most",
                        SKIT_GLTF_MOST_TRIANGLES);
    for (size_t i = 0; i < triangles * 3 && !r->failed; i++) {
        size_t place = corner_place(mode, i / 3, i % 3);
        float vertex = indices.values ? indices.values[place] : (float)place;
        if (is_below(vertex, count))
            SKIT_PUSH(r->arena, skin->corners, (uint32_t)first + (uint32_t)vertex);
        else
            skit_gltf_fault(r, primitive, "gltf.bad_index",
                            "a triangle of this mesh uses a vertex beyond its %zu", count);
    }
}

static bool is_compressed(SkitGltfReader *r, SkitGltfItem primitive)
{
    static const char draco[] = "KHR_draco_mesh_compression", code[] = "gltf.compressed_mesh";
    if (!skit_gltf_get(skit_gltf_member(primitive, "extensions"), draco))
        return false;
    if (!skit_diags_find(r->diags, code)) {
        skit_warn(r->diags, skit_where_file(r->gltf->path), code,
                  "meshes that use %s are kept, but are neither measured nor drawn", draco);
        skit_hint(r->diags, "export the rig without compression, for true contact with the floor");
    }
    return true;
}

static void read_primitive(SkitGltfReader *r, SkitGltfItem primitive, Bones bones, uint32_t own)
{
    SkitSkin *skin = &r->gltf->skin;
    SkitGltfItem attributes = skit_gltf_member(primitive, "attributes");
    size_t mode =
        skit_gltf_get(primitive, "mode") ? skit_gltf_size(r, primitive, "mode") : mode_triangles;
    if (mode < mode_triangles || mode > mode_fan || !skit_gltf_get(attributes, "POSITION") ||
        is_compressed(r, primitive))
        return;

    SkitVec3 color = color_of(r, primitive);
    SkitGltfArray points = skit_gltf_array(r, attributes, "POSITION", 3);
    size_t first = skin->vertices.count;
    if (first + points.count > SKIT_GLTF_MOST_VERTICES)
        skit_gltf_fault(r, primitive, "gltf.too_large", "a rig may have %d vertices at most",
                        SKIT_GLTF_MOST_VERTICES);
    if (r->failed)
        return;
    for (const float *p = points.values; p < points.values + points.count * 3; p += 3)
        SKIT_PUSH(r->arena, skin->vertices,
                  (SkitSkinVertex){skit_v3(p[0], p[1], p[2]), color, {own, own, own, own}, {1}});
    if (bones.count && skit_gltf_get(attributes, "JOINTS_0"))
        read_weights(r, attributes, bones, skin->vertices.items + first, points.count);
    read_triangles(r, primitive, mode, first, points.count);
}

void skit_gltf_read_meshes(SkitGltfReader *r)
{
    Bones *skins = SKIT_NEW_ARRAY(r->arena, Bones, skit_gltf_count(r, "skins"));
    for (size_t i = 0; i < skit_gltf_count(r, "skins"); i++)
        skins[i] = read_skin(r, skit_gltf_item(r, "skins", i));

    for (size_t i = 0; i < skit_gltf_count(r, "nodes"); i++) {
        SkitGltfItem node = skit_gltf_item(r, "nodes", i);
        if (!skit_gltf_get(node, "mesh"))
            continue;
        SkitGltfItem mesh = skit_gltf_follow(r, node, "mesh", "meshes"), skin = {0};
        if (skit_gltf_get(node, "skin"))
            skin = skit_gltf_follow(r, node, "skin", "skins");
        uint32_t own = (uint32_t)r->gltf->skin.bones.count;
        add_bone(r, i, identity, true);
        const json_t *primitives = skit_gltf_list(r, mesh, "primitives");
        for (size_t k = 0; k < json_array_size(primitives) && !r->failed; k++)
            read_primitive(r, skit_gltf_inside(mesh, json_array_get(primitives, k)),
                           skin.json ? skins[skin.index] : (Bones){0}, own);
    }
}
