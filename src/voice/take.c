#include "voice/take.h"

static const float shortest_shape_sec = 0.07f;

/* A drawing shows the shape that fills most of its time. Shapes that read from across a room count
 * for more, or the many small consonants would keep the teeth together all through a line. */
static const float prominence[] = {
    [SKIT_MOUTH_X] = 0.8f, [SKIT_MOUTH_A] = 0.5f, [SKIT_MOUTH_B] = 0.6f,
    [SKIT_MOUTH_C] = 1.2f, [SKIT_MOUTH_D] = 1.6f, [SKIT_MOUTH_E] = 1.3f,
    [SKIT_MOUTH_F] = 1.4f, [SKIT_MOUTH_G] = 1.4f, [SKIT_MOUTH_H] = 0.9f,
};

static float start_sec(const SkitTake *take, size_t phone)
{
    return phone ? take->phones.items[phone - 1].end_sec : 0;
}

/* `first` is the earliest phone that may matter, and moves on with the time. */
static SkitMouth shape_between(const SkitTake *take, float from_sec, float to_sec, size_t *first)
{
    while (*first < take->phones.count && take->phones.items[*first].end_sec <= from_sec)
        ++*first;

    float shown[SKIT_COUNT(prominence)] = {0};
    SkitMouth best = SKIT_MOUTH_X;
    for (size_t i = *first; i < take->phones.count && start_sec(take, i) < to_sec; i++) {
        const SkitPhone *phone = &take->phones.items[i];
        float overlap_sec = fminf(phone->end_sec, to_sec) - fmaxf(start_sec(take, i), from_sec);
        shown[phone->mouth] += overlap_sec * prominence[phone->mouth];
        if (shown[phone->mouth] > shown[best])
            best = phone->mouth;
    }
    return best;
}

void skit_take_mouths(const SkitTake *take, float drawing_sec, SkitMouth *mouths, size_t count)
{
    if (!count)
        return;
    /* Shapes are chosen a beat at a time: as few drawings as last long enough to be seen. The last
     * beat takes any that are left over. */
    size_t beat = (size_t)ceilf(shortest_shape_sec / drawing_sec);
    size_t last_beat = count < beat ? 0 : count / beat - 1;
    float beat_sec = (float)beat * drawing_sec;

    size_t first = 0;
    for (size_t i = 0; i <= last_beat; i++)
        mouths[i * beat] =
            shape_between(take, (float)i * beat_sec, (float)(i + 1) * beat_sec, &first);

    /* However brief a P, B or M is, the audience notices lips that do not meet. */
    for (size_t i = 0; i < take->phones.count; i++) {
        if (take->phones.items[i].mouth != SKIT_MOUTH_A)
            continue;
        size_t middle =
            (size_t)((start_sec(take, i) + take->phones.items[i].end_sec) / 2 / beat_sec);
        mouths[(middle < last_beat ? middle : last_beat) * beat] = SKIT_MOUTH_A;
    }

    for (size_t i = 0; i < count; i++)
        mouths[i] = mouths[(i / beat < last_beat ? i / beat : last_beat) * beat];
}
