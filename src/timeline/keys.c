#include "timeline/keys.h"

#include <glib.h>

size_t skit_keys_begun(const void *items, size_t count, size_t size, int32_t frame)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (*(const int32_t *)((const char *)items + middle * size) <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int by_frame(const void *a, const void *b, void *unused)
{
    (void)unused;
    int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

void skit_keys_sort(void *items, size_t count, size_t size)
{
    if (count > 1)
        g_qsort_with_data(items, (int)count, size, by_frame, NULL);
}

static float eased_between(int32_t from, int32_t to, SkitEase ease, int32_t frame)
{
    return skit_ease(ease, (float)(frame - from) / (float)(to - from));
}

SkitVec3 skit_vec3_at(const SkitVec3Keys *keys, int32_t frame)
{
    size_t begun = SKIT_BEGUN(*keys, frame);
    if (begun == 0 || begun == keys->count)
        return keys->items[begun ? begun - 1 : 0].value;
    const SkitVec3Key *from = &keys->items[begun - 1], *to = from + 1;
    return glms_vec3_lerp(from->value, to->value,
                          eased_between(from->frame, to->frame, to->ease, frame));
}

static float number_at(const SkitNumberKeys *keys, int32_t frame, bool is_angle)
{
    size_t begun = SKIT_BEGUN(*keys, frame);
    if (begun == 0 || begun == keys->count)
        return keys->items[begun ? begun - 1 : 0].value;
    const SkitNumberKey *from = &keys->items[begun - 1], *to = from + 1;
    float change = is_angle ? skit_wrap_deg(to->value - from->value) : to->value - from->value;
    return from->value + change * eased_between(from->frame, to->frame, to->ease, frame);
}

float skit_number_at(const SkitNumberKeys *keys, int32_t frame)
{
    return number_at(keys, frame, false);
}

float skit_angle_at(const SkitNumberKeys *keys, int32_t frame)
{
    return skit_wrap_deg(number_at(keys, frame, true));
}

const SkitFloatSpan *skit_float_at(const SkitFloatSpans *floats, int32_t frame)
{
    size_t begun = SKIT_BEGUN(*floats, frame);
    return begun && frame < floats->items[begun - 1].end_frame ? &floats->items[begun - 1] : NULL;
}

SkitVec3 skit_lift_at(const SkitFloatSpans *floats, int32_t frame)
{
    const SkitFloatSpan *span = skit_float_at(floats, frame);
    return span ? skit_vec3_at(&span->offset, frame) : skit_v3(0, 0, 0);
}

bool skit_on_stage_at(const SkitActor *actor, int32_t frame)
{
    size_t begun = SKIT_BEGUN(actor->on_stage, frame);
    return begun && frame < actor->on_stage.items[begun - 1].end_frame;
}

const SkitPostureKey *skit_posture_at(const SkitActor *actor, int32_t frame)
{
    size_t begun = SKIT_BEGUN(actor->postures, frame);
    return &actor->postures.items[begun ? begun - 1 : 0];
}

const SkitPropKey *skit_prop_place_at(const SkitProp *prop, int32_t frame)
{
    size_t begun = SKIT_BEGUN(prop->places, frame);
    return &prop->places.items[begun ? begun - 1 : 0];
}

SkitWhere skit_where_at(const SkitTimedScene *scene, int32_t frame)
{
    SkitWhere where = scene->where;
    /* A script's paragraphs start in order, whatever the cues within each do. */
    size_t low = 0, high = where.pointer ? 0 : scene->cues.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (scene->cues.items[middle].start_frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    while (low && !scene->cues.items[low - 1].source_line)
        low--;
    if (low)
        where.line = scene->cues.items[low - 1].source_line;
    return where;
}
