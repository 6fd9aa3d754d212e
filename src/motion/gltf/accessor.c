/* Accessors say how to read numbers out of a buffer. Each is read once, into plain floats. */
#include "base/names.h"
#include "motion/gltf/reader.h"

static const float largest_number = 1e9f;

/* Where some elements lie, once it is known that they all fit. */
typedef struct {
    const uint8_t *bytes;
    size_t count, stride;
    size_t type, width;
} Elements;

typedef struct {
    Elements plain; /* With no bytes, they are all zero. */
    Elements sparse_places, sparse_values;
} Accessor;

static size_t width_of(SkitGltfItem accessor)
{
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT2",   "MAT3", "MAT4", NULL};
    static const size_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    const char *name = json_string_value(skit_gltf_get(accessor, "type"));
    int32_t index = name ? skit_name_index(names, name) : -1;
    return index < 0 ? 0 : widths[index];
}

static SkitBytes view_bytes(SkitGltfReader *r, SkitGltfItem view)
{
    size_t index = skit_gltf_follow(r, view, "buffer", "buffers").index;
    size_t offset = skit_gltf_size(r, view, "byteOffset");
    size_t size = skit_gltf_size(r, view, "byteLength");
    if (r->failed)
        return (SkitBytes){0};
    SkitBytes buffer = r->gltf->buffers.items[index];
    if (size > 0 && offset + size <= buffer.size)
        return (SkitBytes){buffer.bytes + offset, size};
    skit_gltf_fault(r, view, "gltf.out_of_bounds",
                    "this view of %zu bytes from byte %zu does not fit a buffer of %zu", size,
                    offset, buffer.size);
    return (SkitBytes){0};
}

/* `holder` has a bufferView and a byteOffset. */
static Elements locate(SkitGltfReader *r, SkitGltfItem holder, Elements elements)
{
    SkitGltfItem view = skit_gltf_follow(r, holder, "bufferView", "bufferViews");
    SkitBytes bytes = view_bytes(r, view);
    size_t size = skit_gltf_type_bytes(elements.type) * elements.width;
    size_t offset = skit_gltf_size(r, holder, "byteOffset");
    size_t stride = skit_gltf_size(r, view, "byteStride");
    elements.stride = stride ? stride : size;
    if (size == 0 || elements.count == 0 || elements.stride < size)
        skit_gltf_fault(r, holder, "gltf.invalid",
                        "this accessor's type, count or stride is wrong");
    else if (offset + (elements.count - 1) * elements.stride + size > bytes.size)
        skit_gltf_fault(r, holder, "gltf.out_of_bounds",
                        "this accessor's %zu elements run past the end of its view",
                        elements.count);
    else
        elements.bytes = bytes.bytes + offset;
    return elements;
}

static Accessor describe(SkitGltfReader *r, SkitGltfItem item)
{
    Elements form = {.count = skit_gltf_size(r, item, "count"),
                     .type = skit_gltf_size(r, item, "componentType"),
                     .width = width_of(item)};
    if (!form.count || !form.width || !skit_gltf_type_bytes(form.type))
        skit_gltf_fault(r, item, "gltf.invalid",
                        "this accessor's type, componentType or count is wrong");
    Accessor accessor = {skit_gltf_get(item, "bufferView") ? locate(r, item, form) : form};

    SkitGltfItem sparse = skit_gltf_member(item, "sparse");
    if (!sparse.json)
        return accessor;
    SkitGltfItem places = skit_gltf_member(sparse, "indices");
    form.count = skit_gltf_size(r, sparse, "count");
    accessor.sparse_values = locate(r, skit_gltf_member(sparse, "values"), form);
    form.type = skit_gltf_size(r, places, "componentType");
    form.width = 1;
    accessor.sparse_places = locate(r, places, form);
    return accessor;
}

void skit_gltf_check_accessors(SkitGltfReader *r)
{
    for (size_t i = 0; i < skit_gltf_count(r, "bufferViews"); i++)
        view_bytes(r, skit_gltf_item(r, "bufferViews", i));
    for (size_t i = 0; i < skit_gltf_count(r, "accessors"); i++)
        describe(r, skit_gltf_item(r, "accessors", i));
    r->arrays = SKIT_NEW_ARRAY(r->arena, SkitGltfArray, skit_gltf_count(r, "accessors"));
}

static double number_at(const Elements *elements, size_t index, size_t part, bool normalized)
{
    union {
        int8_t byte;
        uint8_t unsigned_byte;
        int16_t word;
        uint16_t unsigned_word;
        uint32_t whole;
        float real;
    } as = {.whole = 0};
    size_t size = skit_gltf_type_bytes(elements->type);
    memcpy(&as, elements->bytes + index * elements->stride + part * size, size);
    switch (elements->type) {
    case GLTF_BYTE: return normalized ? fmax(as.byte / 127.0, -1) : as.byte;
    case GLTF_UNSIGNED_BYTE: return as.unsigned_byte / (normalized ? 255.0 : 1);
    case GLTF_SHORT: return normalized ? fmax(as.word / 32767.0, -1) : as.word;
    case GLTF_UNSIGNED_SHORT: return as.unsigned_word / (normalized ? 65535.0 : 1);
    case GLTF_UNSIGNED_INT: return as.whole;
    default: return as.real;
    }
}

static void copy_element(SkitGltfReader *r, SkitGltfItem item, const Elements *elements,
                         size_t index, bool normalized, float *to)
{
    for (size_t part = 0; part < elements->width; part++) {
        to[part] = (float)number_at(elements, index, part, normalized);
        if (!(fabsf(to[part]) <= largest_number))
            skit_gltf_fault(r, item, "gltf.invalid",
                            "this accessor holds what is no number, or is over a billion");
    }
}

static SkitGltfArray unpack(SkitGltfReader *r, SkitGltfItem item)
{
    Accessor accessor = describe(r, item);
    size_t count = accessor.plain.count, width = accessor.plain.width;
    r->numbers += count * width;
    if (r->numbers > SKIT_GLTF_MOST_NUMBERS)
        skit_gltf_fault(r, item, "gltf.too_large", "a rig may hold %d numbers at most",
                        SKIT_GLTF_MOST_NUMBERS);
    if (r->failed)
        return (SkitGltfArray){0};

    bool normalized = json_is_true(skit_gltf_get(item, "normalized"));
    float *values = SKIT_NEW_ARRAY(r->arena, float, count *width);
    for (size_t i = 0; accessor.plain.bytes && i < count; i++)
        copy_element(r, item, &accessor.plain, i, normalized, values + i * width);
    for (size_t i = 0; accessor.sparse_places.bytes && accessor.sparse_values.bytes &&
                       i < accessor.sparse_places.count;
         i++) {
        double place = number_at(&accessor.sparse_places, i, 0, false);
        if (place >= 0 && place < (double)count)
            copy_element(r, item, &accessor.sparse_values, i, normalized,
                         values + (size_t)place * width);
        else
            skit_gltf_fault(r, item, "gltf.out_of_bounds",
                            "a sparse value lies outside this accessor's %zu elements", count);
    }
    return (SkitGltfArray){values, count};
}

SkitGltfArray skit_gltf_array(SkitGltfReader *r, SkitGltfItem item, const char *key, size_t width)
{
    SkitGltfItem accessor = skit_gltf_follow(r, item, key, "accessors");
    if (width_of(accessor) != width)
        skit_gltf_fault(r, item, "gltf.invalid", "%s must have %zu numbers to an element", key,
                        width);
    if (!r->failed && !r->arrays[accessor.index].values)
        r->arrays[accessor.index] = unpack(r, accessor);
    return r->failed ? (SkitGltfArray){0} : r->arrays[accessor.index];
}
