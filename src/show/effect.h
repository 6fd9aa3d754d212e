/* A sound effect: the words that call for it, and how it is synthesized. */
#pragma once

#include "base/fields.h"

typedef enum {
    SKIT_SOURCE_SINE,
    SKIT_SOURCE_SAW,
    SKIT_SOURCE_SQUARE,
    SKIT_SOURCE_NOISE,
} SkitSoundSource;

typedef enum { SKIT_FILTER_BAND, SKIT_FILTER_LOW, SKIT_FILTER_HIGH } SkitFilterPass;

/* A frequency that glides through its values in equal times, and stays on the last. */
typedef SKIT_LIST(float) SkitSweep;

/* One of the notes that a struck thing rings with. */
typedef struct {
    float ratio, gain;
} SkitSoundMode;

typedef struct {
    SkitFilterPass pass;
    SkitSweep hz;
    float sweep_sec;
    float q;
} SkitSoundFilter;

typedef struct {
    float hz, depth;
    bool irregular;
} SkitSoundWobble;

typedef struct {
    int32_t count;
    float every_sec;
    float last_gain;
    float scatter, pitch_scatter;
} SkitSoundRepeat;

enum { SKIT_MAX_MODES = 16, SKIT_MAX_FILTERS = 4 };

typedef struct {
    SkitSoundSource source;
    SkitSweep hz;
    float sweep_sec;
    SKIT_LIST(SkitSoundMode) modes;
    float damping;
    float gain;
    float start_sec, attack_sec, hold_sec, decay_sec;
    SkitSoundWobble vibrato, tremolo;
    float drive;
    SKIT_LIST(SkitSoundFilter) filters;
    SkitSoundRepeat repeat;
} SkitSoundLayer;

typedef struct {
    const char *id;
    SkitStrings words;  /* In lower case and uninflected: "thud", "thump". */
    float duration_sec; /* Until it is silent. Its impact is at its start. */
    float level_db;
    float reverb, reverb_sec;
    SKIT_LIST(SkitSoundLayer) layers;
    SkitWhere where;
} SkitEffect;

extern const SkitRecord skit_effect_record;

/* How long one playing of a layer lasts. */
static inline float skit_sound_layer_sec(const SkitSoundLayer *layer)
{
    return layer->attack_sec + layer->hold_sec + layer->decay_sec;
}
