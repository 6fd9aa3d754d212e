#include "show/effect.h"

#include "base/asset.h"

const char *const skit_music_action_names[] = {"play", "fade", "stop", NULL};

/* All of an effect's notes, end to end. It bounds the time that one effect takes to make. */
static const float most_work_sec = 600;
static const float longest_synthesized_sec = 30;

#define SWEEP(T) "hz", SKIT_MEMBERS(T, hz), .min = 1, .max = 20000, .max_count = 32
#define SWEEP_TIME(T)                                                                              \
    "sweepSec", SKIT_MEMBER(T, sweep_sec),                                                         \
        .optional = true, .min = 0.001, .max = 30,                                                 \
        .doc = "How long the glide takes, if not all the layer."

static const SkitField mode_fields[] = {
    {"ratio", SKIT_MEMBER(SkitSoundMode, ratio), .required = true, .min = 0.1, .max = 100,
     .doc = "Its pitch over the layer's."},
    {"gain", SKIT_MEMBER(SkitSoundMode, gain), .required = true, .max = 10,
     .doc = "Its strength among the modes."},
};
static const SkitRecord mode_record = {"mode", SKIT_RECORD(SkitSoundMode, mode_fields),
                                       .tuple = true};

static void require_hz(SkitSweep hz, const char *what, SkitWhere where, SkitDiags *diags)
{
    if (hz.count)
        return;
    skit_error(diags, where, "sound.no_frequency", "this %s has no frequency", what);
    skit_hint(diags, "add \"hz\": [440], or several values to glide through");
}

static void check_filter(const void *value, SkitWhere where, SkitDiags *diags)
{
    require_hz(((const SkitSoundFilter *)value)->hz, "filter", where, diags);
}

static const SkitField filter_fields[] = {
    {"pass", SKIT_MEMBER(SkitSoundFilter, pass), .always = true,
     .choices = (const char *const[]){"band", "low", "high", NULL},
     .doc = "What it keeps: what is near its frequency, below it or above it."},
    {SWEEP(SkitSoundFilter), .doc = "Its frequency, or several to glide through."},
    {SWEEP_TIME(SkitSoundFilter)},
    {"q", SKIT_MEMBER(SkitSoundFilter, q), .fallback = 0.7, .min = 0.3, .max = 100,
     .doc = "How sharply it rings."},
};
static const SkitRecord filter_record = {"filter", SKIT_RECORD(SkitSoundFilter, filter_fields),
                                         .check = check_filter};

static const SkitField wobble_fields[] = {
    {"hz", SKIT_MEMBER(SkitSoundWobble, hz), .fallback = 6, .min = 0.1, .max = 1000,
     .doc = "Swings a second."},
    {"depth", SKIT_MEMBER(SkitSoundWobble, depth), .max = 1,
     .doc = "Octaves each way for a vibrato; the share that a tremolo's dips take away."},
    {"irregular", SKIT_MEMBER(SkitSoundWobble, irregular), .doc = "It wanders at random."},
};
static const SkitRecord wobble_record = {"wobble", SKIT_RECORD(SkitSoundWobble, wobble_fields)};

static const SkitField repeat_fields[] = {
    {"count", SKIT_MEMBER(SkitSoundRepeat, count), .fallback = 1, .min = 1, .max = 500,
     .doc = "How many times the layer plays in all."},
    {"everySec", SKIT_MEMBER(SkitSoundRepeat, every_sec), .fallback = 0.25, .min = 0.001, .max = 30,
     .doc = "From the start of one to the start of the next."},
    {"lastGain", SKIT_MEMBER(SkitSoundRepeat, last_gain), .fallback = 1, .min = 0.001, .max = 100,
     .doc = "The last one's strength over the first's."},
    {"scatter", SKIT_MEMBER(SkitSoundRepeat, scatter), .max = 1,
     .doc = "How uneven they are in time and strength."},
    {"pitchScatter", SKIT_MEMBER(SkitSoundRepeat, pitch_scatter), .max = 3,
     .doc = "How many octaves each may stray, filters and all."},
};
static const SkitRecord repeat_record = {"repeat", SKIT_RECORD(SkitSoundRepeat, repeat_fields)};

static void check_layer(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitSoundLayer *layer = value;
    if (layer->source != SKIT_SOURCE_NOISE)
        require_hz(layer->hz, "tone", where, diags);
}

static const SkitField layer_fields[] = {
    {"source", SKIT_MEMBER(SkitSoundLayer, source), .always = true,
     .choices = (const char *const[]){"sine", "saw", "square", "noise", NULL},
     .doc = "A pure tone, a buzzing one, a hollow one, or a hiss."},
    {SWEEP(SkitSoundLayer), .doc = "A tone's pitch, or several to glide through."},
    {SWEEP_TIME(SkitSoundLayer)},
    {"modes", SKIT_ROWS(SkitSoundLayer, modes, mode_record), .max_count = SKIT_MAX_MODES,
     .doc = "Notes that sound together in place of the one, as in a bell or a chord."},
    {"damping", SKIT_MEMBER(SkitSoundLayer, damping), .max = 4,
     .doc = "How much sooner the higher modes die: 0 for a horn, about 1 for wood."},
    {"gain", SKIT_MEMBER(SkitSoundLayer, gain), .fallback = 1, .max = 100,
     .doc = "Its strength among the layers."},
    {"startSec", SKIT_MEMBER(SkitSoundLayer, start_sec), .max = 30,
     .doc = "From the start of the effect."},
    {"attackSec", SKIT_MEMBER(SkitSoundLayer, attack_sec), .max = 30,
     .doc = "How long it takes to swell; 0 is a blow."},
    {"holdSec", SKIT_MEMBER(SkitSoundLayer, hold_sec), .max = 30,
     .doc = "How long it stays at full strength."},
    {"decaySec", SKIT_MEMBER(SkitSoundLayer, decay_sec), .fallback = 0.1, .min = 0.001, .max = 30,
     .doc = "How long it then takes to fall by 60 dB."},
    {"vibrato", SKIT_NESTED(SkitSoundLayer, vibrato, wobble_record), .doc = "Wavering of pitch."},
    {"tremolo", SKIT_NESTED(SkitSoundLayer, tremolo, wobble_record),
     .doc = "Wavering of strength."},
    {"drive", SKIT_MEMBER(SkitSoundLayer, drive), .max = 50,
     .doc = "Distortion, which gives a low sound overtones that small speakers can play."},
    {"filters", SKIT_ROWS(SkitSoundLayer, filters, filter_record), .max_count = SKIT_MAX_FILTERS,
     .doc = "The source goes through each in turn."},
    {"repeat", SKIT_NESTED(SkitSoundLayer, repeat, repeat_record), .doc = "Plays it again."},
};
static const SkitRecord layer_record = {"layer", SKIT_RECORD(SkitSoundLayer, layer_fields),
                                        .check = check_layer};

static void check_file(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitEffect *effect = value;
    skit_asset_path_check(effect->file, skit_where_field(diags, where, "file"), diags);
    if (effect->layers.count || effect->reverb > 0)
        skit_error(diags, where, "sound.file_and_layers",
                   "\"%s\" is played from a file, so it cannot have layers or reverb", effect->id);
}

static void check_effect(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitEffect *effect = value;
    if (effect->file) {
        check_file(effect, where, diags);
        return;
    }
    const float shortest_sec = 0.01f;
    if (effect->duration_sec < shortest_sec || effect->duration_sec > longest_synthesized_sec)
        skit_error(diags, where, "sound.bad_duration",
                   "\"%s\" needs a file, or a durationSec from %g to %g", effect->id, shortest_sec,
                   longest_synthesized_sec);
    float work_sec = 0;
    SKIT_EACH (const SkitSoundLayer, layer, effect->layers)
        work_sec += fminf(skit_sound_layer_sec(layer), effect->duration_sec) *
                    (float)layer->repeat.count * fmaxf((float)layer->modes.count, 1);
    if (work_sec > most_work_sec) {
        skit_error(diags, where, "sound.too_dense",
                   "the notes of \"%s\" add up to %.0f s, and the limit is %.0f s", effect->id,
                   work_sec, most_work_sec);
        skit_hint(diags, "use fewer repeats or modes, or shorter layers");
    }
    if (!effect->layers.count) {
        skit_warn(diags, where, "sound.silent", "\"%s\" has no layers, so it is silent",
                  effect->id);
        skit_hint(diags, "add one, such as \"layers\": [{\"source\": \"sine\", \"hz\": [440]}]");
    }
}

// clang-format off
#define FILE_HASH {"hash", SKIT_MEMBER(SkitEffect, hash), .doc = "Of the file. A Timeline has it."}
// clang-format on

static const SkitField effect_fields[] = {
    {"id", SKIT_MEMBER(SkitEffect, id), .required = true, .doc = "What a sound cue calls it."},
    {"words", SKIT_MEMBERS(SkitEffect, words),
     .doc = "Words that call for it when a script writes them in capitals."},
    {"file", SKIT_MEMBER(SkitEffect, file),
     .doc = "A sound file in the show's folder, in place of layers."},
    FILE_HASH,
    {"durationSec", SKIT_MEMBER(SkitEffect, duration_sec), .max = SKIT_LONGEST_FILE_SEC,
     .doc = "It has faded to silence by then. Layers need one, of up to 30 s."},
    {"levelDb", SKIT_MEMBER(SkitEffect, level_db), .fallback = -6, .min = -60, .max = 6,
     .doc = "Its loudness against speech, whatever its layers' gains."},
    {"reverb", SKIT_MEMBER(SkitEffect, reverb), .max = 1, .doc = "How much of a room is heard."},
    {"reverbSec", SKIT_MEMBER(SkitEffect, reverb_sec), .fallback = 0.5, .min = 0.05, .max = 10,
     .doc = "How long the room takes to fall by 60 dB."},
    {"layers", SKIT_ROWS(SkitEffect, layers, layer_record), .max_count = 32,
     .doc = "The sounds that are added together to make it."},
};
const SkitRecord skit_effect_record = {"sound", SKIT_RECORD(SkitEffect, effect_fields),
                                       SKIT_KEEPS_WHERE(SkitEffect), .check = check_effect};

static const SkitField music_fields[] = {
    {"id", SKIT_MEMBER(SkitEffect, id), .required = true, .doc = "What a music cue calls it."},
    {"file", SKIT_MEMBER(SkitEffect, file), .required = true,
     .doc = "A sound file in the show's folder."},
    FILE_HASH,
    {"levelDb", SKIT_MEMBER(SkitEffect, level_db), .fallback = -4, .min = -60, .max = 6,
     .doc = "Its loudness against speech, while nobody speaks."},
    {"once", SKIT_MEMBER(SkitEffect, once), .doc = "It does not start again when it ends."},
};
const SkitRecord skit_music_record = {"music", SKIT_RECORD(SkitEffect, music_fields),
                                      SKIT_KEEPS_WHERE(SkitEffect), .check = check_file};

static const SkitField set_sounds_fields[] = {
    {"day", SKIT_MEMBER(SkitSetSounds, day), .doc = "The room tone: a sound to loop, or `none`."},
    {"night", SKIT_MEMBER(SkitSetSounds, night),
     .doc = "The room tone at night, if not the day's."},
    {"footstep", SKIT_MEMBER(SkitSetSounds, footstep), .doc = "A step on its floor, or `none`."},
};
const SkitRecord skit_set_sounds_record = {"set sounds",
                                           SKIT_RECORD(SkitSetSounds, set_sounds_fields)};
