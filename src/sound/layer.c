/* One layer of an effect: a source, through its filters, shaped by its envelope, then driven. */
#include "sound/layer.h"

#include <glib.h>

#include "voice/booth.h"

static const float rate_hz = SKIT_SAMPLE_RATE;
static const float highest_hz = 20000;
static const float decayed = 0.001f; /* 60 dB down. */

/* Pitches and filters move once in this many samples. */
enum { control_samples = 16 };

typedef struct {
    float ratio, gain;
    float fade; /* Each sample, over and above the layer's decay. */
    float phase;
} Oscillator;

/* A state-variable filter, which stays stable while it is swept. */
typedef struct {
    float slope, low, band;
} Filter;

typedef struct {
    float phase, from, to;
} Wobble;

/* One playing of a layer. */
typedef struct {
    const SkitSoundLayer *layer;
    SkitRng *rng;
    float transpose;
    Oscillator oscillators[SKIT_MAX_MODES];
    size_t oscillator_count;
    Filter filters[SKIT_MAX_FILTERS];
    Wobble vibrato, tremolo;
    float hz, swell;
} Note;

static float swept_hz(const Note *note, SkitSweep hz, float sweep_sec, float time_sec)
{
    float along = time_sec / skit_or(sweep_sec, skit_sound_layer_sec(note->layer));
    float place = fminf(along, 1) * (float)(hz.count - 1);
    size_t from = (size_t)place, to = MIN(from + 1, hz.count - 1);
    return note->transpose * hz.items[from] *
           powf(hz.items[to] / hz.items[from], place - (float)from);
}

/* From -1 to 1. An irregular one eases to a new random value twice in each swing. */
static float wobble_on(Wobble *wobble, const SkitSoundWobble *shape, SkitRng *rng)
{
    if (shape->depth == 0)
        return 0;
    wobble->phase += shape->hz * control_samples / rate_hz * (shape->irregular ? 2.0f : 1.0f);
    if (wobble->phase >= 1)
        *wobble = (Wobble){wobble->phase - 1, wobble->to, skit_rng_between(rng, -1, 1)};
    return shape->irregular ? glm_smoothinterp(wobble->from, wobble->to, wobble->phase)
                            : sinf(2 * GLM_PIf * wobble->phase);
}

static void move_controls(Note *note, float time_sec)
{
    const SkitSoundLayer *layer = note->layer;
    float bend =
        exp2f(layer->vibrato.depth * wobble_on(&note->vibrato, &layer->vibrato, note->rng));
    float dip = (1 - wobble_on(&note->tremolo, &layer->tremolo, note->rng)) / 2;
    note->swell = 1 - layer->tremolo.depth * dip;

    bool noise = layer->source == SKIT_SOURCE_NOISE;
    if (!noise)
        note->hz = bend * swept_hz(note, layer->hz, layer->sweep_sec, time_sec);
    /* Noise has no pitch but its filters'. */
    for (size_t i = 0; i < layer->filters.count; i++) {
        const SkitSoundFilter *filter = &layer->filters.items[i];
        float hz = swept_hz(note, filter->hz, filter->sweep_sec, time_sec) * (noise ? bend : 1);
        note->filters[i].slope = tanf(GLM_PIf * fminf(hz, highest_hz) / rate_hz);
    }
}

/* The jump is rounded off over two samples, or its overtones would fold back as stray notes. */
static float saw(float phase, float step)
{
    float after = fmaxf(1 - phase / step, 0), before = fmaxf(1 - (1 - phase) / step, 0);
    return 2 * phase - 1 + after * after - before * before;
}

static float wave(SkitSoundSource source, float phase, float step)
{
    if (source == SKIT_SOURCE_SINE)
        return sinf(2 * GLM_PIf * phase);
    if (source == SKIT_SOURCE_SAW)
        return saw(phase, step);
    return saw(phase, step) - saw(phase < 0.5f ? phase + 0.5f : phase - 0.5f, step);
}

static float next_of_source(Note *note)
{
    if (note->layer->source == SKIT_SOURCE_NOISE)
        return skit_rng_between(note->rng, -1, 1);
    float sum = 0;
    for (size_t i = 0; i < note->oscillator_count; i++) {
        Oscillator *oscillator = &note->oscillators[i];
        float hz = note->hz * oscillator->ratio, step = hz / rate_hz;
        if (hz > highest_hz || oscillator->gain < decayed * decayed)
            continue;
        oscillator->phase += step;
        oscillator->phase -= oscillator->phase >= 1 ? 1.0f : 0.0f;
        sum += oscillator->gain * wave(note->layer->source, oscillator->phase, step);
        oscillator->gain *= oscillator->fade;
    }
    return sum;
}

static float filtered(Filter *filter, const SkitSoundFilter *shape, float input)
{
    float loss = 1 / shape->q, slope = filter->slope;
    float high =
        (input - (loss + slope) * filter->band - filter->low) / (1 + slope * (slope + loss));
    float band = filter->band + slope * high, low = filter->low + slope * band;
    filter->band = band + slope * high;
    filter->low = low + slope * band;
    return shape->pass == SKIT_FILTER_LOW    ? low
           : shape->pass == SKIT_FILTER_HIGH ? high
                                             : band * loss;
}

/* What a gain is multiplied by at each sample, to fall by 60 dB in this time. */
static float fade_over(float decay_sec)
{
    return powf(decayed, 1 / (decay_sec * rate_hz));
}

static void tune_oscillators(Note *note)
{
    const SkitSoundLayer *layer = note->layer;
    note->oscillators[0] = (Oscillator){1, 1, 1};
    note->oscillator_count = MAX(layer->modes.count, 1);
    for (size_t i = 0; i < layer->modes.count; i++) {
        const SkitSoundMode *mode = &layer->modes.items[i];
        float sooner = powf(fmaxf(mode->ratio, 1), layer->damping) - 1;
        note->oscillators[i] =
            (Oscillator){mode->ratio, mode->gain, powf(fade_over(layer->decay_sec), sooner)};
    }
}

static void play_note(Note *note, float gain, float *samples, size_t count)
{
    const SkitSoundLayer *layer = note->layer;
    float envelope = 1, fade = fade_over(layer->decay_sec);
    tune_oscillators(note);
    count = MIN(count, (size_t)(skit_sound_layer_sec(layer) * rate_hz));
    for (size_t i = 0; i < count; i++) {
        float time_sec = (float)i / rate_hz;
        if (i % control_samples == 0)
            move_controls(note, time_sec);
        float sample = next_of_source(note);
        for (size_t k = 0; k < layer->filters.count; k++)
            sample = filtered(&note->filters[k], &layer->filters.items[k], sample);

        if (time_sec < layer->attack_sec)
            sample *= glm_smoothstep(0, layer->attack_sec, time_sec);
        else if (time_sec >= layer->attack_sec + layer->hold_sec)
            envelope *= fade;
        sample *= envelope * note->swell;
        samples[i] += gain * (layer->drive > 0 ? tanhf(sample * (1 + layer->drive)) : sample);
    }
}

void skit_sound_layer_play(const SkitSoundLayer *layer, SkitRng *rng, float *samples, size_t count)
{
    const SkitSoundRepeat *repeat = &layer->repeat;
    for (int32_t i = 0; i < repeat->count; i++) {
        /* The first is never scattered, so that a blow lands on its frame. */
        float scatter = i ? repeat->scatter : 0;
        float turn = (float)i + scatter * skit_rng_between(rng, -0.9f, 0.9f);
        float gain = layer->gain * (1 - scatter * skit_rng_between(rng, 0, 0.8f)) *
                     powf(repeat->last_gain, (float)i / (float)MAX(repeat->count - 1, 1));
        Note note = {layer, rng, exp2f(repeat->pitch_scatter * skit_rng_between(rng, -1, 1))};
        size_t first = (size_t)lroundf((layer->start_sec + turn * repeat->every_sec) * rate_hz);
        if (first < count)
            play_note(&note, gain, samples + first, count - first);
    }
}
