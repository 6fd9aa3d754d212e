/* An effect is its layers added up, put in a room, faded out, and brought to its level. */
#include "sound/synth.h"

#include <glib.h>

#include "sound/layer.h"
#include "voice/booth.h"
#include "voice/loudness.h"

/* Primes, so that the echoes never line up into a note. */
static const size_t echo_samples[] = {1031, 1237, 1433, 1601, 1867, 2099};
static const size_t smear_samples[] = {557, 337, 113};
static const float wall_brightness = 0.45f; /* Each bounce loses some of the top. */
static const float smear_gain = 0.6f;

static const float lowest_hz = 25;
static const float fade_share = 0.12f;
/* A click is too short to be made loud, and would only be made to clip. */
static const float highest_peak = 1.1f;

size_t skit_effect_sample_count(const SkitEffect *effect)
{
    return (size_t)lroundf(effect->duration_sec * SKIT_SAMPLE_RATE);
}

static void add_echoes(const float *dry, float *wet, size_t count, size_t delay, float decay_sec)
{
    g_autofree float *line = g_new0(float, delay);
    float bounce = powf(0.001f, (float)delay / (decay_sec * SKIT_SAMPLE_RATE)), dulled = 0;
    for (size_t i = 0, at = 0; i < count; i++, at = at + 1 < delay ? at + 1 : 0) {
        dulled += wall_brightness * (line[at] - dulled);
        line[at] = dry[i] + dulled * bounce;
        wet[i] += dulled;
    }
}

static void smear(float *wet, size_t count, size_t delay)
{
    g_autofree float *line = g_new0(float, delay);
    for (size_t i = 0, at = 0; i < count; i++, at = at + 1 < delay ? at + 1 : 0) {
        float delayed = line[at];
        line[at] = wet[i] + smear_gain * delayed;
        wet[i] = delayed - smear_gain * line[at];
    }
}

/* Schroeder's reverberator. */
static void add_room(const SkitEffect *effect, float *samples, size_t count)
{
    const size_t echo_count = SKIT_COUNT(echo_samples);
    g_autofree float *wet = g_new0(float, count);
    for (size_t i = 0; i < echo_count; i++)
        add_echoes(samples, wet, count, echo_samples[i], effect->reverb_sec);
    for (size_t i = 0; i < SKIT_COUNT(smear_samples); i++)
        smear(wet, count, smear_samples[i]);
    for (size_t i = 0; i < count; i++)
        samples[i] += wet[i] * effect->reverb / sqrtf((float)echo_count);
}

/* Takes off the very top, where peaks hide between samples, and the offset that drive can leave;
 * and fades the end. */
static void soften(float *samples, size_t count)
{
    const float offset_pace = 2 * GLM_PIf * lowest_hz / SKIT_SAMPLE_RATE;
    float before = 0, before_that = 0, offset = 0;
    for (size_t i = 0; i < count; i++) {
        float smooth = (samples[i] + 2 * before + before_that) / 4;
        before_that = before;
        before = samples[i];
        offset += offset_pace * (smooth - offset);
        float fade = glm_min((float)(count - 1 - i) / (fade_share * (float)count), 1);
        samples[i] = (smooth - offset) * fade;
    }
}

static void set_level(const SkitEffect *effect, float *samples, size_t count)
{
    float peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = fmaxf(peak, fabsf(samples[i]));
    const float inaudible = 1e-6f;
    if (peak < inaudible)
        return;
    float gain = skit_levelling_gain(samples, count, SKIT_SAMPLE_RATE);
    gain = fminf(gain * powf(10, effect->level_db / 20), highest_peak / peak);
    for (size_t i = 0; i < count; i++)
        samples[i] *= gain;
}

float *skit_effect_samples(const SkitEffect *effect, int32_t seed)
{
    size_t count = skit_effect_sample_count(effect);
    float *samples = g_new0(float, count);
    SkitRng rng = skit_rng_for(seed, effect->id);
    SKIT_EACH (const SkitSoundLayer, layer, effect->layers) {
        /* A stream for each layer: changing one leaves the others' noise alone. */
        SkitRng own = {skit_rng_next(&rng)};
        skit_sound_layer_play(layer, &own, samples, count);
    }
    if (effect->reverb > 0)
        add_room(effect, samples, count);
    soften(samples, count);
    set_level(effect, samples, count);
    return samples;
}

float *skit_effect_loop(const SkitEffect *effect, size_t *count)
{
    float *samples = skit_effect_samples(effect, 0);
    size_t whole = skit_effect_sample_count(effect);
    size_t overlap = (size_t)(fade_share * (float)whole);
    *count = whole - 2 * overlap;
    for (size_t i = 0; i < overlap; i++) {
        float angle = GLM_PI_2f * (float)i / (float)overlap;
        samples[i] = samples[i] * sinf(angle) + samples[*count + i] * cosf(angle);
    }
    return samples;
}
