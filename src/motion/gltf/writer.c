/* Writing a rig back. Its JSON is copied and added to, so every index in it stays good. */
#include "motion/gltf/writer.h"

#include "base/file.h"
#include "base/names.h"

/* Numbers that differ by less than this share are the same, but for rounding. */
static const float same_share = 1e-6f;

json_int_t skit_gltf_append(SkitGltfWriter *w, const char *list, json_t *entry)
{
    if (!json_object_get(w->json, list))
        json_object_set_new(w->json, list, json_array());
    json_t *entries = json_object_get(w->json, list);
    json_array_append_new(entries, entry);
    return (json_int_t)json_array_size(entries) - 1;
}

/* Everything in a .glb starts on a multiple of four bytes. Returns where this did. */
static json_int_t append_padded(GByteArray *array, const void *bytes, size_t size, uint8_t padding)
{
    json_int_t start = array->len;
    g_byte_array_append(array, bytes, (guint)size);
    while (array->len % 4)
        g_byte_array_append(array, &padding, 1);
    return start;
}

static json_int_t add_view(SkitGltfWriter *w, const void *bytes, size_t size)
{
    json_int_t start = append_padded(w->binary, bytes, size, 0);
    return skit_gltf_append(
        w, "bufferViews",
        json_pack("{si sI sI}", "buffer", 0, "byteOffset", start, "byteLength", (json_int_t)size));
}

json_int_t skit_gltf_add_accessor(SkitGltfWriter *w, const void *numbers, size_t count,
                                  size_t width, int type)
{
    static const char *const shapes[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    json_int_t view = add_view(w, numbers, count * width * skit_gltf_type_bytes((size_t)type));
    return skit_gltf_append(w, "accessors",
                            json_pack("{sI si sI ss}", "bufferView", view, "componentType", type,
                                      "count", (json_int_t)count, "type", shapes[width]));
}

json_t *skit_gltf_floats(const float *numbers, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(numbers[i]));
    return list;
}

void skit_gltf_bound(SkitGltfWriter *w, json_int_t accessor, const float *numbers, size_t count,
                     size_t width)
{
    float low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count * width; i++) {
        low[i % width] = fminf(low[i % width], numbers[i]);
        high[i % width] = fmaxf(high[i % width], numbers[i]);
    }
    json_object_update_new(json_array_get(json_object_get(w->json, "accessors"), (size_t)accessor),
                           json_pack("{so so}", "min", skit_gltf_floats(low, width), "max",
                                     skit_gltf_floats(high, width)));
}

static void join_buffers(SkitArena *arena, SkitGltfWriter *w, const SkitGltf *gltf)
{
    json_int_t *starts = SKIT_NEW_ARRAY(arena, json_int_t, gltf->buffers.count);
    for (size_t i = 0; i < gltf->buffers.count; i++)
        starts[i] =
            append_padded(w->binary, gltf->buffers.items[i].bytes, gltf->buffers.items[i].size, 0);
    const json_t *views = json_object_get(w->json, "bufferViews");
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        size_t buffer = (size_t)json_number_value(json_object_get(view, "buffer"));
        json_int_t offset = (json_int_t)json_number_value(json_object_get(view, "byteOffset"));
        if (buffer > 0)
            json_object_update_new(
                view, json_pack("{si sI}", "buffer", 0, "byteOffset", starts[buffer] + offset));
    }
}

/* NULL for what is no picture, so that a rig cannot have some other file packed into it. */
static const char *picture_type(SkitBytes file)
{
    static const struct {
        const char *type, *mark;
        size_t at;
    } kinds[] = {{"image/png", "\x89PNG", 0},
                 {"image/jpeg", "\xff\xd8\xff", 0},
                 {"image/webp", "WEBP", 8},
                 {"image/ktx2", "\xabKTX 20", 0}};
    for (size_t i = 0; i < SKIT_COUNT(kinds); i++) {
        size_t length = strlen(kinds[i].mark);
        if (file.size >= kinds[i].at + length &&
            memcmp(file.bytes + kinds[i].at, kinds[i].mark, length) == 0)
            return kinds[i].type;
    }
    return NULL;
}

static void pack_image(SkitArena *arena, SkitGltfWriter *w, const SkitGltf *gltf, json_t *image,
                       SkitDiags *diags)
{
    const char *uri = json_string_value(json_object_get(image, "uri"));
    if (!uri || g_str_has_prefix(uri, "data:"))
        return;
    const size_t most_bytes = (size_t)SKIT_GLTF_MOST_MB << 20;
    const char *path = skit_gltf_uri_path(arena, gltf->path, uri);
    SkitBytes file = {0};
    const char *problem =
        path ? skit_gltf_load(arena, path, most_bytes - MIN(w->binary->len, most_bytes), &file)
             : "it is a URL or an absolute path";
    const char *type = picture_type(file);
    if (!type) {
        skit_warn(diags, skit_where_file(gltf->path), "gltf.missing_image",
                  "the texture %s is still named, but is not packed into the .glb: %s", uri,
                  problem ? problem : "it is not a PNG, JPEG, WebP or KTX2 picture");
        skit_hint(diags, "put it where the rig says that it is, or beside the .glb");
        return;
    }
    json_object_del(image, "uri");
    json_object_update_new(image, json_pack("{sI ss}", "bufferView",
                                            add_view(w, file.bytes, file.size), "mimeType", type));
}

static bool is_same(const float *a, const float *b, size_t width)
{
    for (size_t i = 0; i < width; i++)
        if (fabsf(a[i] - b[i]) > same_share * fmaxf(fabsf(a[i]), 1))
            return false;
    return true;
}

/* Copies out one part of one joint's poses, and returns whether it ever changes. Each rotation
 * takes the sign nearer to the last, for players that do not look. */
static bool gather_keys(const SkitGltf *gltf, const SkitGltfTake *take, size_t joint,
                        SkitGltfPath path, float *keys)
{
    size_t width = skit_gltf_path_width(path);
    SkitQuat last = gltf->sources[joint].rest.rotation;
    bool changes = false;
    for (size_t i = 0; i < take->pose_count; i++) {
        SkitTransform local = take->locals[i * gltf->joint_count + joint];
        local.rotation = glms_quat_normalize(local.rotation);
        if (glms_quat_dot(local.rotation, last) < 0)
            glm_vec4_negate(local.rotation.raw);
        last = local.rotation;
        memcpy(keys + i * width, SKIT_GLTF_PART(&local, path), width * sizeof *keys);
        changes |= !is_same(keys, keys + i * width, width);
    }
    return changes;
}

/* glTF does not let a node that has a matrix be animated. */
static void spell_out(SkitGltfWriter *w, const SkitGltfJoint *joint)
{
    json_t *node = json_array_get(json_object_get(w->json, "nodes"), (size_t)joint->node);
    if (json_object_del(node, "matrix") != 0)
        return;
    for (SkitGltfPath path = 0; path <= SKIT_PATH_SCALE; path++)
        json_object_set_new(
            node, skit_gltf_path_names[path],
            skit_gltf_floats(SKIT_GLTF_PART(&joint->rest, path), skit_gltf_path_width(path)));
}

static json_int_t add_times(SkitGltfWriter *w, const float *times_sec, size_t count)
{
    json_int_t accessor = skit_gltf_add_accessor(w, times_sec, count, 1, GLTF_FLOAT);
    skit_gltf_bound(w, accessor, times_sec, count, 1);
    return accessor;
}

/* An engine leaves a joint with no keys as the animation before had it, so whatever any animation
 * sets is set here too, if only by a key at each end. */
static json_t *animation_json(SkitArena *arena, SkitGltfWriter *w, const SkitGltf *gltf,
                              const SkitGltfTake *take)
{
    size_t count = take->pose_count, end_count = MIN(count, 2);
    const float ends_sec[] = {take->times_sec[0], take->times_sec[count - 1]};
    json_int_t every = add_times(w, take->times_sec, count),
               ends = add_times(w, ends_sec, end_count);
    json_t *samplers = json_array(), *channels = json_array();
    float *keys = SKIT_NEW_ARRAY(arena, float, 4 * count);
    for (size_t i = 0; i < gltf->joint_count; i++) {
        const SkitGltfJoint *joint = &gltf->sources[i];
        for (SkitGltfPath path = 0; joint->node >= 0 && path <= SKIT_PATH_SCALE; path++) {
            size_t width = skit_gltf_path_width(path);
            bool changes = gather_keys(gltf, take, i, path, keys);
            if (!changes && !joint->keyed[path] && !(joint->bone && path != SKIT_PATH_SCALE) &&
                is_same(keys, SKIT_GLTF_PART(&joint->rest, path), width))
                continue;
            spell_out(w, joint);
            json_array_append_new(channels,
                                  json_pack("{sI s{si ss}}", "sampler",
                                            (json_int_t)json_array_size(samplers), "target", "node",
                                            joint->node, "path", skit_gltf_path_names[path]));
            json_int_t output =
                skit_gltf_add_accessor(w, keys, changes ? count : end_count, width, GLTF_FLOAT);
            json_array_append_new(
                samplers, json_pack("{sI sI}", "input", changes ? every : ends, "output", output));
        }
    }
    return json_pack("{ss so so}", "name", take->name, "channels", channels, "samplers", samplers);
}

static void add_take(SkitArena *arena, SkitGltfWriter *w, const SkitGltf *gltf,
                     const SkitGltfTake *take, SkitDiags *diags)
{
    json_t *animation = animation_json(arena, w, gltf, take);
    const SkitAnimation *old = SKIT_FIND(gltf->animations, take->name);
    if (!old) {
        skit_gltf_append(w, "animations", animation);
        return;
    }
    json_array_set_new(json_object_get(w->json, "animations"),
                       (size_t)(old - gltf->animations.items), animation);
    skit_warn(diags, skit_where_file(gltf->path), "clip.replaced",
              "the rig has an animation called \"%s\" already, and the row replaces it",
              take->name);
    skit_hint(diags, "give the row another name to keep both");
}

static void append_chunk(GByteArray *file, uint32_t type, const void *bytes, size_t size,
                         uint8_t padding)
{
    const uint32_t header[] = {(uint32_t)(size + 3) / 4 * 4, type};
    append_padded(file, header, sizeof header, 0);
    append_padded(file, bytes, size, padding);
}

static bool save(SkitGltfWriter *w, const char *path, SkitDiags *diags)
{
    json_object_del(w->json, "buffers");
    if (w->binary->len)
        skit_gltf_append(w, "buffers", json_pack("{sI}", "byteLength", (json_int_t)w->binary->len));
    char *text = json_dumps(w->json, JSON_COMPACT);
    g_autoptr(GByteArray) file = g_byte_array_new();
    uint32_t header[] = {GLB_MAGIC, 2, 0};
    append_padded(file, header, sizeof header, 0);
    append_chunk(file, GLB_JSON, text, strlen(text), ' ');
    free(text);
    if (w->binary->len)
        append_chunk(file, GLB_BINARY, w->binary->data, w->binary->len, 0);
    header[2] = file->len;
    memcpy(file->data, header, sizeof header);
    return skit_write_file(path, file->data, file->len, diags);
}

bool skit_gltf_write(const SkitGltf *gltf, const SkitGltfTake *takes, size_t take_count,
                     const char *path, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    SkitGltfWriter writer = {json_deep_copy(gltf->json), g_byte_array_new()};
    join_buffers(arena, &writer, gltf);
    const json_t *images = json_object_get(writer.json, "images");
    for (size_t i = 0; i < json_array_size(images); i++)
        pack_image(arena, &writer, gltf, json_array_get(images, i), diags);
    for (size_t i = 0; i < take_count; i++)
        add_take(arena, &writer, gltf, &takes[i], diags);

    bool written = save(&writer, path, diags);
    json_decref(writer.json);
    g_byte_array_unref(writer.binary);
    skit_arena_free(arena);
    return written;
}
