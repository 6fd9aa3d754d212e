/* The film's sound is made in blocks at fixed places, each from the Timeline alone, so it cannot
 * depend on how it is asked for. Only what sounds in the current block is held in memory. */
#include "sound/mix.h"

#include <glib.h>
#include <string.h>

#include "base/names.h"
#include "sound/files.h"
#include "sound/limiter.h"
#include "sound/sources.h"
#include "sound/synth.h"

enum { block_samples = SKIT_MIX_BLOCK, window_samples = block_samples + 2 * SKIT_LIMITER_MARGIN };
_Static_assert(block_samples % SKIT_LIMITER_CELL == 0, "the limiter works in whole cells");

/* How each kind makes way for speech: just before it starts, and until a while after. Music and
 * room tone stay down through the gap between two lines, where they would otherwise pump. Even a
 * quiet hum covers a word's last consonant, so that "log" is heard as "lock". */
typedef struct {
    float gain;
    int64_t before, hold, after; /* In samples. */
} Duck;
static const Duck ducks[] = {
    [SKIT_HEARD_EFFECT] = {0.5f, SKIT_SAMPLE_RATE / 12, 0, SKIT_SAMPLE_RATE / 3},
    [SKIT_HEARD_MUSIC] = {0.25f, SKIT_SAMPLE_RATE / 4, SKIT_SAMPLE_RATE / 2, SKIT_SAMPLE_RATE},
    [SKIT_HEARD_ROOM_TONE] = {0.5f, SKIT_SAMPLE_RATE / 4, SKIT_SAMPLE_RATE / 2, SKIT_SAMPLE_RATE},
};

/* A source's samples, held only while it sounds. */
typedef struct {
    float *mono;
    int16_t *stereo; /* A file's. */
    float gain;
    size_t count;
    bool borrowed;
} Loaded;

struct SkitMixer {
    SkitArena *arena;
    const SkitBooth *booth;
    const SkitEffects *sounds;
    SkitSources sources;
    Loaded *loaded; /* One for each source. */
    Loaded *tones;  /* One for each of the library's sounds, once it has been a room tone. */
    float gain;
    int64_t block;              /* The one that `stereo` holds, after a margin; -1 for none. */
    SKIT_LIST(size_t) sounding; /* The sources that are in it. */
    float stereo[2 * window_samples], solo[2 * window_samples]; /* Both ahead of the limiter. */
    float limited[window_samples];                              /* The limiter's gains. */
    float ducked[SKIT_HEARD_ROOM_TONE + 1][window_samples]; /* The share that each kind loses. */
};

SkitMixer *skit_mixer_new(const SkitTimeline *timeline, const SkitBooth *booth)
{
    SkitArena *arena = skit_arena_new();
    SkitMixer *mixer = SKIT_NEW(arena, SkitMixer);
    mixer->arena = arena;
    mixer->booth = booth;
    mixer->sources = skit_sources_of(arena, timeline);
    mixer->loaded = SKIT_NEW_ARRAY(arena, Loaded, mixer->sources.count);
    mixer->sounds = &timeline->library.sounds;
    mixer->tones = SKIT_NEW_ARRAY(arena, Loaded, mixer->sounds->count);
    skit_mixer_set_gain(mixer, 1);
    return mixer;
}

static void unload(Loaded *loaded)
{
    if (!loaded->borrowed)
        g_free(loaded->mono);
    g_free(loaded->stereo);
    *loaded = (Loaded){0};
}

void skit_mixer_free(SkitMixer *mixer)
{
    if (!mixer)
        return;
    for (size_t i = 0; i < mixer->sources.count; i++)
        unload(&mixer->loaded[i]);
    for (size_t i = 0; i < mixer->sounds->count; i++)
        unload(&mixer->tones[i]);
    skit_arena_free(mixer->arena);
}

void skit_mixer_set_gain(SkitMixer *mixer, float gain)
{
    mixer->gain = gain;
    mixer->block = -1;
}

static void load_line(const SkitMixer *mixer, const SkitSource *source, Loaded *loaded,
                      SkitDiags *diags)
{
    loaded->mono = skit_booth_audio(mixer->booth, &source->line->recipe, &loaded->count, diags);
    if ((int64_t)loaded->count <= source->end - source->first)
        return;
    skit_warn(diags, source->where, "mix.line_cut",
              "\"%s\" takes %.2f s to say but is given %.2f s, so its end is cut off",
              source->line->recipe.text, (double)loaded->count / SKIT_SAMPLE_RATE,
              source->line->duration_sec);
    skit_hint(diags, "compile the script again, or raise the line's durationSec");
}

/* There are few, each is slow to make, and a film keeps coming back to them. */
static Loaded borrow_tone(const SkitMixer *mixer, const SkitEffect *effect)
{
    Loaded *tone = &mixer->tones[effect - mixer->sounds->items];
    if (!tone->mono)
        tone->mono = skit_effect_loop(effect, &tone->count);
    return (Loaded){tone->mono, .gain = 1, .count = tone->count, .borrowed = true};
}

static bool load(const SkitMixer *mixer, const SkitSource *source, Loaded *loaded, SkitDiags *diags)
{
    *loaded = (Loaded){.gain = 1};
    if (source->line) {
        load_line(mixer, source, loaded, diags);
    } else if (source->effect->file) {
        SkitPcm pcm = skit_sound_file_load(source->effect, skit_booth_show_folder(mixer->booth),
                                           &loaded->gain, diags);
        loaded->stereo = pcm.samples;
        loaded->count = pcm.count;
    } else if (source->kind == SKIT_HEARD_ROOM_TONE) {
        *loaded = borrow_tone(mixer, source->effect);
    } else {
        loaded->mono = skit_effect_samples(source->effect, source->seed);
        loaded->count = skit_effect_sample_count(source->effect);
    }
    return loaded->mono || loaded->stereo;
}

/* `window` is the episode's sample at which the mixer's buffers begin. */
static void duck_under(SkitMixer *mixer, const SkitSource *line, SkitSourceKind kind,
                       int64_t window)
{
    const Duck *duck = &ducks[kind];
    int64_t from = line->first - duck->before, to = line->end + duck->hold + duck->after;
    for (int64_t at = MAX(from, window); at < MIN(to, window + window_samples); at++) {
        float in = (float)(at - from) / (float)duck->before;
        float out = (float)(to - at) / (float)duck->after;
        float *ducked = &mixer->ducked[kind][at - window];
        *ducked = glm_max(*ducked, (1 - duck->gain) * glm_min(glm_min(in, out), 1));
    }
}

/* Squared, since the ear hears a straight fade hang on and then drop. */
static float fade(int64_t into, int64_t length)
{
    if (into >= length)
        return 1;
    float share = (float)into / (float)length;
    return share * share;
}

static void add_source(const SkitMixer *mixer, size_t index, int64_t window, float *stereo)
{
    const SkitSource *source = &mixer->sources.items[index];
    const Loaded *loaded = &mixer->loaded[index];
    bool tone = source->kind == SKIT_HEARD_ROOM_TONE;
    bool loops = tone || (source->kind == SKIT_HEARD_MUSIC && !source->effect->once);
    int64_t start = MAX(source->first, window), end = MIN(source->end, window + window_samples);
    if (!loops)
        end = MIN(end, source->first + (int64_t)loaded->count);
    if (!loaded->count)
        return;

    /* Room tone stays quiet however far the rest is turned up, and is wide because each side hears
     * another part of its loop. */
    float level = loaded->gain * (tone ? 1 : mixer->gain);
    size_t left = (size_t)(start - source->first) % loaded->count;
    size_t right = tone ? (left + loaded->count / 3) % loaded->count : left;
    const float *ducked = mixer->ducked[source->kind];
    for (int64_t at = start; at < end; at++) {
        float gain = level * (1 - ducked[at - window]) * fade(at - source->first, source->fade_in) *
                     fade(source->end - at, source->fade_out);
        float *out = &stereo[2 * (at - window)];
        if (loaded->mono) {
            out[0] += gain * source->left * loaded->mono[left];
            out[1] += gain * source->right * loaded->mono[right];
        } else {
            out[0] += gain * source->left * (float)loaded->stereo[2 * left];
            out[1] += gain * source->right * (float)loaded->stereo[2 * left + 1];
        }
        left = left + 1 < loaded->count ? left + 1 : 0;
        right = right + 1 < loaded->count ? right + 1 : 0;
    }
}

static bool mix_block(SkitMixer *mixer, int64_t block, SkitDiags *diags)
{
    int64_t window = block * block_samples - SKIT_LIMITER_MARGIN;
    mixer->block = -1;
    mixer->sounding.count = 0;
    memset(mixer->stereo, 0, sizeof mixer->stereo);
    memset(mixer->ducked, 0, sizeof mixer->ducked);
    SKIT_EACH (const SkitSource, source, mixer->sources) {
        if (!source->line)
            continue;
        duck_under(mixer, source, SKIT_HEARD_EFFECT, window);
        duck_under(mixer, source, SKIT_HEARD_MUSIC, window);
        duck_under(mixer, source, SKIT_HEARD_ROOM_TONE, window);
    }

    for (size_t i = 0; i < mixer->sources.count; i++) {
        const SkitSource *source = &mixer->sources.items[i];
        Loaded *loaded = &mixer->loaded[i];
        bool sounds = source->end > window && source->first < window + window_samples;
        bool held = loaded->mono || loaded->stereo;
        if (held && !sounds)
            unload(loaded);
        if (sounds && !held && !load(mixer, source, loaded, diags))
            return false;
        if (sounds)
            SKIT_PUSH(mixer->arena, mixer->sounding, i);
    }
    SKIT_EACH (const size_t, index, mixer->sounding)
        add_source(mixer, *index, window, mixer->stereo);
    skit_limiter_gains(mixer->stereo, window_samples, mixer->limited);
    mixer->block = block;
    return true;
}

/* `offset` is from the start of the block. */
static void limit(const SkitMixer *mixer, const float *window, size_t offset, size_t count,
                  float *stereo)
{
    for (size_t at = SKIT_LIMITER_MARGIN + offset; count--; at++) {
        *stereo++ = window[2 * at] * mixer->limited[at];
        *stereo++ = window[2 * at + 1] * mixer->limited[at];
    }
}

bool skit_mixer_read(SkitMixer *mixer, int64_t first, size_t count, float *stereo, SkitDiags *diags)
{
    g_assert(first >= 0);
    while (count) {
        int64_t block = first / block_samples;
        if (block != mixer->block && !mix_block(mixer, block, diags))
            return false;
        size_t offset = (size_t)(first % block_samples), part = MIN(count, block_samples - offset);
        limit(mixer, mixer->stereo, offset, part, stereo);
        stereo += 2 * part;
        first += (int64_t)part;
        count -= part;
    }
    return true;
}

static bool belongs(const SkitSource *source, SkitStem stem)
{
    if (source->line)
        return skit_same(source->line->character, stem.speaker);
    return !stem.speaker && stem.music == (source->kind == SKIT_HEARD_MUSIC);
}

bool skit_mixer_solo(SkitMixer *mixer, SkitStem stem, int64_t first, size_t count, float *stereo)
{
    size_t offset = (size_t)(first % block_samples);
    g_assert(first / block_samples == mixer->block && offset + count <= block_samples);
    bool heard = false;
    SKIT_EACH (const size_t, index, mixer->sounding) {
        if (!belongs(&mixer->sources.items[*index], stem))
            continue;
        if (!heard)
            memset(mixer->solo, 0, sizeof mixer->solo);
        heard = true;
        add_source(mixer, *index, mixer->block * block_samples - SKIT_LIMITER_MARGIN, mixer->solo);
    }
    if (heard)
        limit(mixer, mixer->solo, offset, count, stereo);
    return heard;
}
