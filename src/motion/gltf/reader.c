#include "motion/gltf/reader.h"

#include <glib.h>

#include "base/names.h"

static const double largest_number = 1e9;

bool skit_gltf_fault(SkitGltfReader *r, SkitGltfItem item, const char *code, const char *format,
                     ...)
{
    if (r->failed)
        return false;
    r->failed = true;
    SkitWhere where = skit_where_file(r->gltf->path);
    if (item.list)
        where.pointer = skit_format(r->arena, "/%s/%zu", item.list, item.index);
    va_list args;
    va_start(args, format);
    skit_error(r->diags, where, code, "%s", skit_vformat(r->arena, format, args));
    va_end(args);
    skit_hint(r->diags, "%s",
              g_str_equal(code, "gltf.too_large")
                  ? "export the figure on its own, with only the animations that it needs"
                  : "export it again as an uncompressed glTF 2.0 .glb");
    return false;
}

size_t skit_gltf_count(const SkitGltfReader *r, const char *list)
{
    return r->failed ? 0 : json_array_size(json_object_get(r->gltf->json, list));
}

SkitGltfItem skit_gltf_item(SkitGltfReader *r, const char *list, size_t index)
{
    SkitGltfItem item = {json_array_get(json_object_get(r->gltf->json, list), index), list, index};
    if (!json_is_object(item.json))
        skit_gltf_fault(r, item, "gltf.invalid", "each of the %s must be an object", list);
    return item;
}

json_t *skit_gltf_list(SkitGltfReader *r, SkitGltfItem item, const char *key)
{
    json_t *list = skit_gltf_get(item, key);
    if (list && !json_is_array(list))
        skit_gltf_fault(r, item, "gltf.invalid", "%s must be a list", key);
    return list;
}

static bool is_whole_below(const json_t *json, size_t limit)
{
    double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number < (double)limit && number == floor(number);
}

size_t skit_gltf_size(SkitGltfReader *r, SkitGltfItem item, const char *key)
{
    const json_t *json = skit_gltf_get(item, key);
    if (is_whole_below(json, INT32_MAX))
        return (size_t)json_number_value(json);
    if (json)
        skit_gltf_fault(r, item, "gltf.invalid", "%s must be a whole number under 2^31", key);
    return 0;
}

SkitGltfItem skit_gltf_entry(SkitGltfReader *r, SkitGltfItem item, const json_t *number,
                             const char *list)
{
    size_t count = skit_gltf_count(r, list);
    if (is_whole_below(number, count))
        return skit_gltf_item(r, list, (size_t)json_number_value(number));
    skit_gltf_fault(r, item, "gltf.bad_index", "this must name one of the file's %zu %s, and %s",
                    count, list, number ? "names another" : "names none");
    return (SkitGltfItem){NULL, list, 0};
}

SkitGltfItem skit_gltf_follow(SkitGltfReader *r, SkitGltfItem item, const char *key,
                              const char *list)
{
    return skit_gltf_entry(r, item, skit_gltf_get(item, key), list);
}

void skit_gltf_numbers(SkitGltfReader *r, SkitGltfItem item, const char *key, float *values,
                       size_t count)
{
    const json_t *list = skit_gltf_get(item, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *number = json_array_get(list, i);
        if (json_array_size(list) == count && json_is_number(number) &&
            fabs(json_number_value(number)) <= largest_number)
            values[i] = (float)json_number_value(number);
        else
            skit_gltf_fault(r, item, "gltf.invalid", "%s must be %zu numbers, none over a billion",
                            key, count);
    }
}

const char *skit_gltf_name(SkitGltfReader *r, SkitGltfItem item, const char *prefix)
{
    const char *name = json_string_value(skit_gltf_get(item, "name"));
    /* A table's names are read in the same normal form. */
    return name && *name ? skit_composed(r->arena, name)
                         : skit_format(r->arena, "%s_%zu", prefix, item.index);
}

SkitGltf *skit_gltf_read(SkitArena *arena, const char *path, SkitDiags *diags)
{
    static void (*const stages[])(SkitGltfReader *) = {
        skit_gltf_read_container, skit_gltf_check_accessors, skit_gltf_read_nodes,
        skit_gltf_read_meshes,    skit_gltf_read_animations,
    };
    SkitGltfReader reader = {.arena = arena, .diags = diags, .gltf = SKIT_NEW(arena, SkitGltf)};
    reader.gltf->path = skit_strdup(arena, path);
    for (size_t i = 0; i < SKIT_COUNT(stages) && !reader.failed; i++)
        stages[i](&reader);
    if (!reader.failed)
        return reader.gltf;
    skit_gltf_close(reader.gltf);
    return NULL;
}

void skit_gltf_close(SkitGltf *gltf)
{
    if (gltf)
        json_decref(gltf->json);
}
