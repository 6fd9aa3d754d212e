#include "voice/mouth_cues.h"

#include <jansson.h>

#include "base/names.h"

/* Adds nothing that ends before the last has. */
static void extend(SkitArena *arena, SkitPhones *shapes, float end_sec, SkitMouth mouth)
{
    if (end_sec > (shapes->count ? SKIT_LAST(*shapes)->end_sec : 0))
        SKIT_PUSH(arena, *shapes, (SkitPhone){end_sec, mouth});
}

static void copy_stresses(const SkitPhones *from, SkitPhones *to)
{
    SkitPhone *shape = to->items;
    float start_sec = 0;
    SKIT_EACH (const SkitPhone, phone, *from) {
        while (shape < SKIT_LAST(*to) && shape->end_sec < (start_sec + phone->end_sec) / 2)
            shape++;
        shape->stressed |= phone->stressed;
        start_sec = phone->end_sec;
    }
}

bool skit_take_mouth_cues(SkitArena *arena, const char *path, float skipped_sec, SkitPhones *phones)
{
    json_auto_t *json = json_load_file(path, 0, NULL);
    json_t *cues = json_object_get(json, "mouthCues");
    const float length_sec = SKIT_LAST(*phones)->end_sec;
    SkitPhones shapes = {0};
    for (size_t i = 0; i < json_array_size(cues); i++) {
        double start = 0, end = 0;
        const char *value = NULL;
        if (json_unpack(json_array_get(cues, i), "{sF sF ss}", "start", &start, "end", &end,
                        "value", &value) != 0)
            return false;
        int32_t mouth = skit_name_index(skit_mouth_names, value);
        if (mouth < 0 || start < 0 || end < start)
            return false;
        extend(arena, &shapes, (float)fmin(start - skipped_sec, length_sec), SKIT_MOUTH_X);
        extend(arena, &shapes, (float)fmin(end - skipped_sec, length_sec), (SkitMouth)mouth);
    }
    extend(arena, &shapes, length_sec, SKIT_MOUTH_X);
    if (!json_array_size(cues) || !shapes.count)
        return false;
    copy_stresses(phones, &shapes);
    *phones = shapes;
    return true;
}
