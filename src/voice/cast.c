/* Casting holds auditions: it draws voices that suit the part, and takes the one that is easiest
 * to tell from those already cast without straining to be different. */
#include <float.h>

#include "base/names.h"
#include "base/rng.h"
#include "voice/piper.h"
#include "voice/voice.h"

/* The parts that one of the engine's voices can play. Each pair is its smallest and biggest. */
typedef struct {
    const char *name;
    unsigned plays; /* A register. */
    float pitch_hz[2], size[2];
    float strain; /* How unlike itself it has to sound. */
} Range;

static const Range ranges[] = {
    {"slt", SKIT_REGISTER_HIGH, {245, 158}, {0.88f, 1.06f}, 0},
    {"rms", SKIT_REGISTER_LOW, {135, 76}, {0.91f, 1.12f}, 0},
    {"awb", SKIT_REGISTER_LOW, {155, 90}, {0.92f, 1.13f}, 0},
    {"awb", SKIT_REGISTER_HIGH, {230, 180}, {0.82f, 0.87f}, 2},
    {"rms", SKIT_REGISTER_HIGH, {215, 170}, {0.80f, 0.85f}, 2.3f},
    {"slt", SKIT_REGISTER_CHILD, {320, 255}, {0.79f, 0.88f}, 0},
    {"awb", SKIT_REGISTER_CHILD, {290, 235}, {0.76f, 0.81f}, 1},
    {"rms", SKIT_REGISTER_CHILD, {280, 230}, {0.75f, 0.79f}, 2},
};

/* Those that scripts/setup-piper installs, in the order that they are cast. LJ comes second since
 * she never releases a word's last P, so that "soup" is heard as "suit". */
enum { models_a_register = 2 };
static const char *const low_models[] = {"en_US-john-medium", "en_US-bryce-medium"};
static const char *const high_models[] = {"en_GB-cori-high", "en_US-ljspeech-medium"};

enum { auditions_a_range = 96 };

/* Steps that a listener just notices from one line to the next, as ratios. */
static const float pitch_step = 1.12f, size_step = 1.05f, rate_step = 1.25f, lilt_step = 2.2f;
static const float other_speaker_steps = 2.5f;
/* Past this, two voices are plainly two people, and more distance buys nothing. */
static const float plenty_steps = 4.5f;
static const float distinctness_weight = 2.5f;

static float steps_between(float a, float b, float step)
{
    return skit_given(b) && a > 0 && b > 0 ? logf(a / b) / logf(step) : 0;
}

static float distance_steps(const SkitVoice *a, const SkitVoice *b)
{
    float timbre = hypotf(skit_same(a->name, b->name) ? 0 : other_speaker_steps,
                          steps_between(a->size, b->size, size_step));
    float manner = hypotf(steps_between(a->rate, b->rate, rate_step),
                          steps_between(a->lilt, b->lilt, lilt_step));
    return hypotf(hypotf(timbre, manner), steps_between(a->pitch_hz, b->pitch_hz, pitch_step));
}

static float to_hundredths(float value)
{
    return roundf(value * 100) / 100;
}

/* Draws whatever `voice` leaves out, and returns the strain of the result. */
static float audition(SkitVoice *voice, const Range *range, bool old, SkitRng *rng)
{
    /* Big people mostly have low voices, so pitch and size are drawn near each other. */
    const float stray = 0.45f;
    float depth = skit_rng_between(rng, 0, 1);
    float bulk = glm_clamp_zo(depth + skit_rng_between(rng, -stray, stray));
    float rate = old ? skit_rng_between(rng, 0.86f, 0.96f) : skit_rng_between(rng, 0.95f, 1.1f);
    float lilt = old ? skit_rng_between(rng, 0.8f, 1.2f) : skit_rng_between(rng, 0.85f, 1.45f);
    float quaver = skit_rng_between(rng, 0.3f, 0.6f);
    float pitch_hz = range->pitch_hz[0] * powf(range->pitch_hz[1] / range->pitch_hz[0], depth);

    voice->name = range->name;
    voice->pitch_hz = skit_or(voice->pitch_hz, roundf(pitch_hz));
    voice->size =
        skit_or(voice->size, to_hundredths(glm_lerp(range->size[0], range->size[1], bulk)));
    voice->rate = skit_or(voice->rate, to_hundredths(rate));
    voice->lilt = skit_or(voice->lilt, to_hundredths(lilt));
    voice->quaver = skit_or(voice->quaver, old ? to_hundredths(quaver) : 0);

    /* Age lowers a woman's voice and thins a man's. */
    float best_depth = !old ? 0.5f : range->plays == SKIT_REGISTER_LOW ? 0.4f : 0.8f;
    return range->strain + hypotf(depth - best_depth, bulk - best_depth);
}

static bool suits(const Range *range, const SkitVoice *voice, const SkitVoiceCasting *casting)
{
    if (voice->name && !skit_same(voice->name, range->name))
        return false;
    if (casting->wanted == SKIT_REGISTER_ANY)
        return range->plays != SKIT_REGISTER_CHILD && range->strain == 0;
    return range->plays == casting->wanted;
}

/* Against strain. It falls steeply, since any strain is better than two voices alike. */
static float distinctness(const SkitVoice *voice, const SkitVoiceCasting *casting)
{
    float nearest = plenty_steps;
    for (size_t i = 0; i < casting->taken_count; i++)
        nearest = fminf(nearest, distance_steps(voice, casting->taken[i]));
    return distinctness_weight * logf(fmaxf(nearest, FLT_MIN));
}

/* False where no range suits. */
static bool hold_auditions(SkitVoice *voice, const SkitVoiceCasting *casting)
{
    const SkitVoice given = *voice;
    SkitRng rng = skit_rng_for(casting->seed, "voice");
    float best = -INFINITY;
    for (const Range *range = ranges; range < ranges + SKIT_COUNT(ranges); range++) {
        if (!suits(range, &given, casting))
            continue;
        for (int i = 0; i < auditions_a_range; i++) {
            SkitVoice tried = given;
            float strain = audition(&tried, range, casting->old, &rng);
            float score = distinctness(&tried, casting) - strain;
            if (score > best) {
                best = score;
                *voice = tried;
            }
        }
    }
    return isfinite(best);
}

/* Piper's models cannot change their pitch, so those who share one differ in size. */
static void cast_model(SkitVoice *voice, const SkitVoiceCasting *casting, bool sized)
{
    static const float sizes[] = {1, 0.9f, 1.1f, 0.95f, 1.05f, 0.85f, 1.15f};
    const float high_hz = 158, child_size = 0.84f;
    size_t alike = 0;
    bool high = voice->pitch_hz >= high_hz;
    for (size_t i = 0; i < casting->taken_count; i++)
        alike += casting->taken[i]->piper && (casting->taken[i]->pitch_hz >= high_hz) == high;

    /* With none installed, the first is cast, and speaking a line says how to get it. */
    const char *const *known = high ? high_models : low_models;
    const char *models[models_a_register] = {known[0]};
    size_t model_count = 0;
    for (size_t i = 0; i < models_a_register; i++)
        if (skit_piper_has_model(known[i]))
            models[model_count++] = known[i];
    model_count += !model_count;
    voice->piper = models[alike % model_count];
    if (!sized)
        voice->size = to_hundredths(sizes[alike / model_count % SKIT_COUNT(sizes)] *
                                    (casting->wanted == SKIT_REGISTER_CHILD ? child_size : 1));
}

void skit_voice_cast(SkitVoice *voice, const SkitVoiceCasting *casting)
{
    bool sized = skit_given(voice->size);
    if (voice->piper && !sized)
        voice->size = 1;
    if (!hold_auditions(voice, casting)) {
        /* The show has named a voice that cannot play this register, so it plays its own. */
        SkitVoiceCasting as_itself = *casting;
        as_itself.wanted = SKIT_REGISTER_ANY;
        hold_auditions(voice, &as_itself);
    }
    if (casting->piper && !voice->piper)
        cast_model(voice, casting, sized);
}
