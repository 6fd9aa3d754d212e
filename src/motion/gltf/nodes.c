/* A file's nodes, as a tree of joints with parents first. */
#include <glib.h>

#include "motion/gltf/reader.h"

enum { no_node = -1 };

/* A scale whose axes differ by more than this share shears what is turned beneath it. */
static const float even_scale = 0.005f;

static SkitTransform transform_of(SkitGltfReader *r, SkitGltfItem node)
{
    SkitTransform rest = skit_transform_at(glms_vec3_zero());
    if (skit_gltf_get(node, "matrix")) {
        float numbers[16] = {0};
        skit_gltf_numbers(r, node, "matrix", numbers, SKIT_COUNT(numbers));
        SkitVec3 axes[4];
        for (size_t i = 0; i < SKIT_COUNT(axes); i++)
            axes[i] = skit_v3(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]);
        /* A mirror is a turn with every axis reversed, which stays even. */
        float sign = glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
        for (size_t i = 0; i < 3; i++) {
            rest.scale.raw[i] = sign * glms_vec3_norm(axes[i]);
            axes[i] = glms_vec3_scale_as(axes[i], sign);
        }
        if (glms_vec3_norm2(axes[1]) > 0)
            rest.rotation = skit_turn_onto(axes[0], axes[1]);
        rest.translation = axes[3];
    }
    for (SkitGltfPath path = 0; path <= SKIT_PATH_SCALE; path++)
        skit_gltf_numbers(r, node, skit_gltf_path_names[path], SKIT_GLTF_PART(&rest, path),
                          skit_gltf_path_width(path));
    rest.rotation = glms_quat_normalize(rest.rotation);
    return rest;
}

static int32_t *find_parents(SkitGltfReader *r, size_t count)
{
    int32_t *parents = SKIT_NEW_ARRAY(r->arena, int32_t, count);
    for (size_t i = 0; i < count; i++)
        parents[i] = no_node;
    for (size_t i = 0; i < count; i++) {
        SkitGltfItem node = skit_gltf_item(r, "nodes", i);
        const json_t *children = skit_gltf_list(r, node, "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            SkitGltfItem child = skit_gltf_entry(r, node, json_array_get(children, k), "nodes");
            if (parents[child.index] != no_node)
                skit_gltf_fault(r, child, "gltf.not_a_tree", "this node has two parents");
            parents[child.index] = (int32_t)i;
        }
    }
    return parents;
}

static void warn_if_uneven(SkitGltfReader *r, SkitGltfItem node, const SkitRigJoint *joint)
{
    SkitVec3 scale = joint->rest.scale;
    if (glms_vec3_max(scale) - glms_vec3_min(scale) <= even_scale * fabsf(scale.x))
        return;
    SkitWhere where = {r->gltf->path, 0, skit_format(r->arena, "/nodes/%zu", node.index)};
    skit_warn(r->diags, where, "rig.uneven_scale",
              "%s is scaled unevenly, so the joints beneath it may be measured wrongly",
              joint->name);
    skit_hint(r->diags, "apply the scale before exporting");
}

static void add_joint(SkitGltfReader *r, GHashTable *names, size_t index, int32_t parent)
{
    SkitGltf *gltf = r->gltf;
    SkitGltfItem node = skit_gltf_item(r, "nodes", index);
    const char *name = skit_gltf_name(r, node, "node");
    while (!g_hash_table_add(names, (char *)name))
        name = skit_format(r->arena, "%s_%zu", name, index);

    size_t joint = gltf->joint_count++;
    r->joint_of_node[index] = (int32_t)joint;
    gltf->joints[joint] = (SkitRigJoint){name, parent, transform_of(r, node)};
    gltf->sources[joint] = (SkitGltfJoint){(int32_t)index, gltf->joints[joint].rest,
                                           .bone = !skit_gltf_count(r, "skins")};

    const json_t *children = skit_gltf_get(node, "children");
    if (json_array_size(children))
        warn_if_uneven(r, node, &gltf->joints[joint]);
    for (size_t i = 0; i < json_array_size(children); i++)
        add_joint(r, names, (size_t)json_number_value(json_array_get(children, i)), (int32_t)joint);
}

void skit_gltf_read_nodes(SkitGltfReader *r)
{
    SkitGltf *gltf = r->gltf;
    size_t count = skit_gltf_count(r, "nodes");
    if (count == 0)
        skit_gltf_fault(r, (SkitGltfItem){0}, "gltf.no_nodes", "this file has no nodes to move");
    if (count > SKIT_GLTF_MOST_NODES)
        skit_gltf_fault(r, (SkitGltfItem){0}, "gltf.too_large",
                        "this file has %zu nodes, and the limit is %d", count,
                        SKIT_GLTF_MOST_NODES);
    const int32_t *parents = r->failed ? NULL : find_parents(r, count);
    if (!parents || r->failed)
        return;

    r->joint_of_node = SKIT_NEW_ARRAY(r->arena, int32_t, count);
    gltf->joints = SKIT_NEW_ARRAY(r->arena, SkitRigJoint, count + 1);
    gltf->sources = SKIT_NEW_ARRAY(r->arena, SkitGltfJoint, count + 1);
    gltf->joints[0] = (SkitRigJoint){"(scene)", SKIT_NO_JOINT, skit_transform_at(glms_vec3_zero())};
    gltf->sources[0] = (SkitGltfJoint){no_node, gltf->joints[0].rest};
    gltf->joint_count = 1;

    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        if (parents[i] == no_node)
            add_joint(r, names, i, 0);
    for (size_t i = 0; i < count; i++)
        if (r->joint_of_node[i] == 0)
            skit_gltf_fault(r, skit_gltf_item(r, "nodes", i), "gltf.not_a_tree",
                            "this node hangs from a ring of nodes that are their own ancestors");
}
