/* What the parts of the glTF reader share. The first fault is reported and ends the reading: after
 * it, every call here gives a harmless value, so that a caller need only look before it indexes. */
#pragma once

#include "motion/gltf/format.h"

typedef struct {
    const float *values; /* NULL after a fault. */
    size_t count;        /* Of elements. */
} SkitGltfArray;

typedef struct {
    SkitArena *arena;
    SkitDiags *diags;
    SkitGltf *gltf;
    bool failed;
    int32_t *joint_of_node;
    SkitGltfArray *arrays; /* The accessors that have been read. */
    size_t numbers;        /* In those. */
} SkitGltfReader;

/* A JSON object, and the entry of a top-level list that it is, or is inside. */
typedef struct {
    json_t *json;
    const char *list;
    size_t index;
} SkitGltfItem;

/* Always false. */
bool skit_gltf_fault(SkitGltfReader *r, SkitGltfItem item, const char *code, const char *format,
                     ...) SKIT_PRINTF(4, 5);

size_t skit_gltf_count(const SkitGltfReader *r, const char *list);
SkitGltfItem skit_gltf_item(SkitGltfReader *r, const char *list, size_t index);

static inline json_t *skit_gltf_get(SkitGltfItem item, const char *key)
{
    return json_object_get(item.json, key);
}

static inline SkitGltfItem skit_gltf_inside(SkitGltfItem item, json_t *json)
{
    return (SkitGltfItem){json, item.list, item.index};
}

static inline SkitGltfItem skit_gltf_member(SkitGltfItem item, const char *key)
{
    return skit_gltf_inside(item, skit_gltf_get(item, key));
}

/* A list that may be left out. */
json_t *skit_gltf_list(SkitGltfReader *r, SkitGltfItem item, const char *key);

/* A whole number from 0 to INT32_MAX; 0 where it is left out. */
size_t skit_gltf_size(SkitGltfReader *r, SkitGltfItem item, const char *key);

/* The entry of a top-level list that a number stands for. */
SkitGltfItem skit_gltf_entry(SkitGltfReader *r, SkitGltfItem item, const json_t *number,
                             const char *list);
SkitGltfItem skit_gltf_follow(SkitGltfReader *r, SkitGltfItem item, const char *key,
                              const char *list);

/* Leaves `values` alone where the key is left out. */
void skit_gltf_numbers(SkitGltfReader *r, SkitGltfItem item, const char *key, float *values,
                       size_t count);

/* Its name, or `prefix`_N where it has none. */
const char *skit_gltf_name(SkitGltfReader *r, SkitGltfItem item, const char *prefix);

/* The accessor that a key names, as floats, `width` to an element. */
SkitGltfArray skit_gltf_array(SkitGltfReader *r, SkitGltfItem item, const char *key, size_t width);

/* The stages, in order. */
void skit_gltf_read_container(SkitGltfReader *r);
void skit_gltf_check_accessors(SkitGltfReader *r);
void skit_gltf_read_nodes(SkitGltfReader *r);
void skit_gltf_read_meshes(SkitGltfReader *r);
void skit_gltf_read_animations(SkitGltfReader *r);
