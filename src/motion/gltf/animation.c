/* A file's own animations: their keys are kept as they are, and sampled as glTF says. */
#include "base/names.h"
#include "motion/gltf/reader.h"

const char *const skit_gltf_path_names[] = {"translation", "rotation", "scale", NULL};

typedef enum { LINEAR, STEP, CUBIC } Interpolation;

/* A cubic key is three values: the tangent into it, itself, and the tangent out of it. */
enum { cubic_value = 1, cubic_values = 3 };

/* Above this cosine two turns are so near that the arc between them is its chord. */
static const float nearly_same = 0.9999f;

typedef struct {
    int32_t joint;
    SkitGltfPath path;
    Interpolation interpolation;
    SkitGltfArray times_sec;
    const float *values;
} Channel;

typedef struct {
    const SkitGltf *gltf;
    SKIT_LIST(Channel) channels;
} Channels;

/* The last key at or before a time; the first, before them all. */
static size_t key_before(SkitGltfArray times_sec, float time_sec)
{
    size_t from = 0, to = times_sec.count;
    while (to - from > 1) {
        size_t middle = from + (to - from) / 2;
        if (times_sec.values[middle] <= time_sec)
            from = middle;
        else
            to = middle;
    }
    return from;
}

/* A quaternion and its negative are one turn, and exporters flip between them: go the short way. */
static void arc_weights(const float *a, const float *b, float t, float weights[2])
{
    float cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    if (fabsf(cosine) < nearly_same) {
        float angle = acosf(fabsf(cosine));
        weights[0] = sinf((1 - t) * angle);
        weights[1] = sinf(t * angle);
    }
    weights[1] = copysignf(weights[1], cosine);
}

static void sample_channel(const Channel *channel, float time_sec, float *out)
{
    const float *times_sec = channel->times_sec.values;
    size_t key = key_before(channel->times_sec, time_sec);
    bool between = key + 1 < channel->times_sec.count && time_sec > times_sec[key] &&
                   channel->interpolation != STEP;
    bool cubic = channel->interpolation == CUBIC;
    size_t width = skit_gltf_path_width(channel->path),
           stride = cubic ? cubic_values * width : width;
    const float *a = channel->values + key * stride + (cubic ? cubic_value * width : 0);
    if (!between) {
        memcpy(out, a, width * sizeof *out);
        return;
    }

    const float *b = a + stride;
    float span_sec = times_sec[key + 1] - times_sec[key];
    float t = (time_sec - times_sec[key]) / span_sec, weights[2] = {1 - t, t};
    if (cubic) {
        weights[1] = t * t * (3 - 2 * t);
        weights[0] = 1 - weights[1];
    } else if (channel->path == SKIT_PATH_ROTATION) {
        arc_weights(a, b, t, weights);
    }
    for (size_t i = 0; i < width; i++) {
        out[i] = weights[0] * a[i] + weights[1] * b[i];
        if (cubic)
            out[i] += span_sec * t * (1 - t) * ((1 - t) * (a + width)[i] - t * (b - width)[i]);
    }
}

static void sample(const void *data, float time_sec, SkitTransform *locals)
{
    const Channels *animation = data;
    for (size_t i = 1; i < animation->gltf->joint_count; i++)
        locals[i] = animation->gltf->sources[i].rest;
    SKIT_EACH (const Channel, channel, animation->channels) {
        SkitTransform *local = &locals[channel->joint];
        sample_channel(channel, time_sec, SKIT_GLTF_PART(local, channel->path));
        if (channel->path == SKIT_PATH_ROTATION)
            local->rotation = glms_quat_normalize(local->rotation);
    }
}

static SkitGltfArray read_times(SkitGltfReader *r, SkitGltfItem sampler)
{
    SkitGltfArray times_sec = skit_gltf_array(r, sampler, "input", 1);
    for (size_t i = 0; i < times_sec.count; i++) {
        if (i > 0 && times_sec.values[i] < times_sec.values[i - 1])
            skit_gltf_fault(r, sampler, "gltf.invalid", "this animation's keys are out of order");
        if (times_sec.values[i] > SKIT_GLTF_LONGEST_SEC)
            skit_gltf_fault(r, sampler, "gltf.too_large", "an animation may last %d s at most",
                            SKIT_GLTF_LONGEST_SEC);
    }
    return times_sec;
}

static Interpolation read_interpolation(SkitGltfReader *r, SkitGltfItem sampler)
{
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const char *name = json_string_value(skit_gltf_get(sampler, "interpolation"));
    int32_t index = name ? skit_name_index(names, name) : LINEAR;
    if (index >= 0)
        return (Interpolation)index;
    skit_gltf_fault(r, sampler, "gltf.invalid", "\"%s\" is not a kind of interpolation", name);
    return LINEAR;
}

/* Returns the time of its last key. One that moves no node, such as a morph's, only takes time. */
static float read_channel(SkitGltfReader *r, SkitGltfItem item, const json_t *samplers,
                          Channels *animation)
{
    size_t index = skit_gltf_size(r, item, "sampler");
    SkitGltfItem sampler = skit_gltf_inside(item, json_array_get(samplers, index));
    if (!sampler.json || !skit_gltf_get(item, "sampler"))
        skit_gltf_fault(r, item, "gltf.bad_index", "a channel of this animation has no sampler");
    Channel channel = {.interpolation = read_interpolation(r, sampler),
                       .times_sec = read_times(r, sampler)};
    if (r->failed)
        return 0;
    float end_sec = channel.times_sec.values[channel.times_sec.count - 1];

    SkitGltfItem target = skit_gltf_member(item, "target");
    const char *name = json_string_value(skit_gltf_get(target, "path"));
    int32_t path = name ? skit_name_index(skit_gltf_path_names, name) : -1;
    if (path < 0 || !skit_gltf_get(target, "node"))
        return end_sec;
    channel.path = (SkitGltfPath)path;
    channel.joint = r->joint_of_node[skit_gltf_follow(r, target, "node", "nodes").index];
    SkitGltfArray values =
        skit_gltf_array(r, sampler, "output", skit_gltf_path_width(channel.path));
    if (values.count !=
        channel.times_sec.count * (channel.interpolation == CUBIC ? cubic_values : 1))
        skit_gltf_fault(r, item, "gltf.invalid", "this animation has %zu values for %zu keys",
                        values.count, channel.times_sec.count);
    channel.values = values.values;
    r->gltf->sources[channel.joint].keyed[path] = true;
    SKIT_PUSH(r->arena, animation->channels, channel);
    return end_sec;
}

void skit_gltf_read_animations(SkitGltfReader *r)
{
    for (size_t i = 0; i < skit_gltf_count(r, "animations"); i++) {
        SkitGltfItem item = skit_gltf_item(r, "animations", i);
        Channels *data = SKIT_NEW(r->arena, Channels);
        data->gltf = r->gltf;
        SkitAnimation animation = {skit_gltf_name(r, item, "animation"), 0, sample, data};
        const json_t *samplers = skit_gltf_list(r, item, "samplers");
        const json_t *channels = skit_gltf_list(r, item, "channels");
        for (size_t k = 0; k < json_array_size(channels) && !r->failed; k++) {
            SkitGltfItem channel = skit_gltf_inside(item, json_array_get(channels, k));
            animation.duration_sec =
                fmaxf(animation.duration_sec, read_channel(r, channel, samplers, data));
        }
        SKIT_PUSH(r->arena, r->gltf->animations, animation);
    }
}
