/* A sound effect: the words that call for it, and its file or how it is synthesized. A piece of
 * music is an effect that is always a file. */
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
    float duration_sec; /* Until it is silent; 0 for all of a file. Its impact is at its start. */
    const char *file;   /* From the show's folder. */
    const char *hash;   /* Of the file, once it has been looked at. */
    bool once;          /* Music that does not start again when it ends. */
    float level_db;
    float reverb, reverb_sec;
    SKIT_LIST(SkitSoundLayer) layers;
    SkitWhere where;
} SkitEffect;

typedef SKIT_LIST(SkitEffect) SkitEffects;

enum { SKIT_LONGEST_FILE_SEC = 1200 };

/* What a set sounds like: effects of the show or the stock library, or SKIT_NO_SOUND. */
typedef struct {
    const char *day, *night;
    const char *footstep;
} SkitSetSounds;

#define SKIT_NO_SOUND "none"

typedef enum { SKIT_MUSIC_PLAY, SKIT_MUSIC_FADE, SKIT_MUSIC_STOP } SkitMusicAction;
extern const char *const skit_music_action_names[];

extern const SkitRecord skit_effect_record, skit_music_record, skit_set_sounds_record;

/* How long one playing of a layer lasts. */
static inline float skit_sound_layer_sec(const SkitSoundLayer *layer)
{
    return layer->attack_sec + layer->hold_sec + layer->decay_sec;
}
