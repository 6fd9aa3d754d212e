/* A glTF document for a rig that came from no file. */
#include "motion/gltf/writer.h"

static json_t *attributes_json(SkitArena *arena, SkitGltfWriter *w, const SkitSkin *skin)
{
    size_t count = skin->vertices.count;
    SkitVec3 *points = SKIT_NEW_ARRAY(arena, SkitVec3, count);
    SkitVec3 *colors = SKIT_NEW_ARRAY(arena, SkitVec3, count);
    uint16_t *bones = SKIT_NEW_ARRAY(arena, uint16_t, SKIT_INFLUENCES * count);
    float *weights = SKIT_NEW_ARRAY(arena, float, SKIT_INFLUENCES *count);
    for (size_t i = 0; i < count; i++) {
        const SkitSkinVertex *vertex = &skin->vertices.items[i];
        points[i] = vertex->position;
        colors[i] = vertex->color;
        for (size_t k = 0; k < SKIT_INFLUENCES; k++) {
            bones[i * SKIT_INFLUENCES + k] = (uint16_t)vertex->bones[k];
            weights[i * SKIT_INFLUENCES + k] = vertex->weights[k];
        }
    }
    SkitVec3 *normals = SKIT_NEW_ARRAY(arena, SkitVec3, count);
    skit_skin_normals(skin, points, normals);
    const struct {
        const char *name;
        const void *numbers;
        size_t width;
        int type;
    } parts[] = {
        {"POSITION", points, 3, GLTF_FLOAT},
        {"NORMAL", normals, 3, GLTF_FLOAT},
        {"COLOR_0", colors, 3, GLTF_FLOAT},
        {"JOINTS_0", bones, SKIT_INFLUENCES, GLTF_UNSIGNED_SHORT},
        {"WEIGHTS_0", weights, SKIT_INFLUENCES, GLTF_FLOAT},
    };
    json_t *attributes = json_object();
    for (size_t i = 0; i < SKIT_COUNT(parts); i++) {
        json_int_t accessor =
            skit_gltf_add_accessor(w, parts[i].numbers, count, parts[i].width, parts[i].type);
        json_object_set_new(attributes, parts[i].name, json_integer(accessor));
        if (parts[i].numbers == points)
            skit_gltf_bound(w, accessor, (const float *)points, count, 3);
    }
    return attributes;
}

static void add_figure(SkitArena *arena, SkitGltfWriter *w, const SkitSkin *skin)
{
    json_t *attributes = attributes_json(arena, w, skin), *joints = json_array();
    json_int_t corners =
        skit_gltf_add_accessor(w, skin->corners.items, skin->corners.count, 1, GLTF_UNSIGNED_INT);
    skit_gltf_append(
        w, "materials",
        json_pack("{ss s{si}}", "name", "figure", "pbrMetallicRoughness", "metallicFactor", 0));
    skit_gltf_append(w, "meshes",
                     json_pack("{ss s[{so sI si}]}", "name", "figure", "primitives", "attributes",
                               attributes, "indices", corners, "material", 0));

    const size_t width = SKIT_COUNT(skin->bones.items->inverse_bind);
    float *binds = SKIT_NEW_ARRAY(arena, float, width * skin->bones.count);
    for (size_t i = 0; i < skin->bones.count; i++) {
        memcpy(binds + i * width, skin->bones.items[i].inverse_bind, width * sizeof *binds);
        json_array_append_new(joints, json_integer(skin->bones.items[i].joint));
    }
    json_int_t accessor = skit_gltf_add_accessor(w, binds, skin->bones.count, width, GLTF_FLOAT);
    skit_gltf_append(w, "skins",
                     json_pack("{so sI}", "joints", joints, "inverseBindMatrices", accessor));
}

static json_t *node_json(const SkitRig *rig, size_t joint)
{
    json_t *node = json_pack("{ss}", "name", rig->joints[joint].name), *children = json_array();
    for (SkitGltfPath path = 0; path <= SKIT_PATH_SCALE; path++)
        json_object_set_new(node, skit_gltf_path_names[path],
                            skit_gltf_floats(SKIT_GLTF_PART(&rig->joints[joint].rest, path),
                                             skit_gltf_path_width(path)));
    for (size_t i = joint + 1; i < rig->joint_count; i++)
        if (rig->joints[i].parent == (int32_t)joint)
            json_array_append_new(children, json_integer((json_int_t)i));
    if (json_array_size(children))
        json_object_set(node, "children", children);
    json_decref(children);
    return node;
}

SkitGltf *skit_gltf_of_rig(SkitArena *arena, const SkitRig *rig, const SkitSkin *skin)
{
    SkitGltfWriter w = {
        json_pack("{s{ss ss} si}", "asset", "version", "2.0", "generator", "Skit", "scene", 0),
        g_byte_array_new()};
    SkitGltf *gltf = SKIT_NEW(arena, SkitGltf);
    *gltf = (SkitGltf){.json = w.json,
                       .sources = SKIT_NEW_ARRAY(arena, SkitGltfJoint, rig->joint_count),
                       .joint_count = rig->joint_count};
    for (size_t i = 0; i < rig->joint_count; i++) {
        skit_gltf_append(&w, "nodes", node_json(rig, i));
        gltf->sources[i] = (SkitGltfJoint){(int32_t)i, rig->joints[i].rest, .bone = true};
    }
    add_figure(arena, &w, skin);
    json_int_t figure = skit_gltf_append(
        &w, "nodes", json_pack("{ss si si}", "name", "figure", "mesh", 0, "skin", 0));
    skit_gltf_append(&w, "scenes", json_pack("{s[iI]}", "nodes", 0, figure));

    size_t size = w.binary->len;
    SKIT_PUSH(arena, gltf->buffers,
              (SkitBytes){memcpy(skit_alloc(arena, size, 1), w.binary->data, size), size});
    g_byte_array_unref(w.binary);
    return gltf;
}
