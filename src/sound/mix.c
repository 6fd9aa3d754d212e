/* The film's sound is made in blocks at fixed places, each from the Timeline alone, so it cannot
 * depend on how it is asked for. Only what sounds in the current block is held in memory. */
#include "sound/mix.h"

#include <glib.h>
#include <string.h>

#include "base/rng.h"
#include "sound/limiter.h"
#include "sound/synth.h"
#include "timeline/keys.h"

enum {
    block_samples = 500 * SKIT_LIMITER_CELL,
    window_samples = block_samples + 2 * SKIT_LIMITER_MARGIN
};

/* Effects make way for speech just before it starts, and come back slowly after it. */
static const float ducked_gain = 0.5f;
enum { duck_in_samples = SKIT_SAMPLE_RATE / 12, duck_out_samples = SKIT_SAMPLE_RATE / 3 };

/* A speaker at the edge of the frame is this much of the way to one loudspeaker. */
static const float widest_pan = 0.25f;

/* A stored duration is rounded. */
enum { slack_samples = SKIT_SAMPLE_RATE / 100 };

/* A line or an effect, in its place. */
typedef struct {
    int64_t first, end; /* Samples of the episode. */
    const SkitTimedScene *scene;
    const SkitLine *line;
    const SkitSoundCue *cue;
    const SkitEffect *effect;
    float left, right;
    float *samples; /* Only while it sounds. */
    size_t count;
} Source;

struct SkitMixer {
    SkitArena *arena;
    const SkitBooth *booth;
    SKIT_LIST(Source) sources;
    int64_t block; /* The one that `stereo` holds, after a margin; -1 for none. */
    float stereo[2 * window_samples];
    float ducking[window_samples]; /* 1 where effects are fully ducked. */
};

/* From -1 at the left of the frame, or beyond it, to 1 at the right. It is read once, in the middle
 * of the line, since a voice that jumped at a cut would draw attention to itself. */
static float place_in_shot(const SkitTimeline *timeline, const SkitTimedScene *scene,
                           const SkitLine *line)
{
    int32_t frame = line->start_frame + (line->end_frame - line->start_frame) / 2;
    const SkitActor *actor = SKIT_FIND(scene->actors, line->character);
    size_t shots = SKIT_BEGUN(scene->shots, frame);
    if (line->offscreen || !actor || !shots)
        return 0;

    const SkitCamera *camera = &scene->shots.items[shots - 1].camera;
    SkitVec3 speaker =
        glms_vec3_add(skit_vec3_at(&actor->position, frame), skit_lift_at(&actor->floats, frame));
    speaker.y = camera->target.y;
    SkitView view = skit_view_of(camera, timeline->aspect);
    SkitVec3 seen = skit_view_project(&view, speaker);
    return seen.z >= SKIT_NEAR_M && isfinite(seen.x) ? glm_clamp(2 * seen.x - 1, -1, 1) : 0;
}

/* The two gains' powers add up to the same wherever the source is. */
static Source placed(const SkitTimeline *timeline, const SkitTimedScene *scene, int32_t frame,
                     float pan, float gain)
{
    float angle = (1 + pan) * GLM_PI_4f;
    return (Source){
        .first = ((int64_t)scene->start_frame + frame) * SKIT_SAMPLE_RATE / timeline->fps,
        .scene = scene,
        .left = gain * sinf(GLM_PI_2f - angle),
        .right = gain * sinf(angle),
    };
}

static void add_scene(SkitMixer *mixer, const SkitTimeline *timeline, const SkitTimedScene *scene)
{
    SKIT_EACH (const SkitLine, line, scene->lines) {
        float pan = widest_pan * place_in_shot(timeline, scene, line);
        Source source = placed(timeline, scene, line->start_frame, pan, 1);
        source.line = line;
        source.end = source.first + llroundf(line->duration_sec * SKIT_SAMPLE_RATE) + slack_samples;
        SKIT_PUSH(mixer->arena, mixer->sources, source);
    }
    SKIT_EACH (const SkitSoundCue, cue, scene->sounds) {
        Source source = placed(timeline, scene, cue->frame, 0, cue->gain);
        source.cue = cue;
        source.effect = SKIT_FIND(timeline->library.sounds, cue->sound);
        g_assert(source.effect);
        source.end = source.first + (int64_t)skit_effect_sample_count(source.effect);
        SKIT_PUSH(mixer->arena, mixer->sources, source);
    }
}

SkitMixer *skit_mixer_new(const SkitTimeline *timeline, const SkitBooth *booth)
{
    SkitArena *arena = skit_arena_new();
    SkitMixer *mixer = SKIT_NEW(arena, SkitMixer);
    mixer->arena = arena;
    mixer->booth = booth;
    mixer->block = -1;
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes)
        add_scene(mixer, timeline, scene);
    return mixer;
}

void skit_mixer_free(SkitMixer *mixer)
{
    if (!mixer)
        return;
    SKIT_EACH (Source, source, mixer->sources)
        g_free(source->samples);
    skit_arena_free(mixer->arena);
}

static bool load(const SkitMixer *mixer, Source *source, SkitDiags *diags)
{
    size_t room = (size_t)(source->end - source->first);
    if (source->effect) {
        const char *name = source->cue->id ? source->cue->id : source->cue->sound;
        source->samples = skit_effect_samples(source->effect, skit_seed_of(name));
        source->count = room;
        return true;
    }
    source->samples = skit_booth_audio(mixer->booth, &source->line->recipe, &source->count, diags);
    if (source->count > room) {
        skit_warn(diags, source->scene->where, "mix.line_cut",
                  "\"%s\" takes %.2f s to say but is given %.2f s, so its end is cut off",
                  source->line->recipe.text, (double)source->count / SKIT_SAMPLE_RATE,
                  source->line->duration_sec);
        skit_hint(diags, "compile the script again, or raise the line's durationSec");
        source->count = room;
    }
    return source->samples;
}

/* `window` is the episode's sample at which the mixer's buffers begin. */
static void duck_under(SkitMixer *mixer, const Source *line, int64_t window)
{
    int64_t from = line->first - duck_in_samples, to = line->end + duck_out_samples;
    for (int64_t at = MAX(from, window); at < MIN(to, window + window_samples); at++) {
        float in = (float)(at - from) / duck_in_samples, out = (float)(to - at) / duck_out_samples;
        float *ducking = &mixer->ducking[at - window];
        *ducking = glm_max(*ducking, glm_min(glm_min(in, out), 1));
    }
}

static void add_source(SkitMixer *mixer, const Source *source, int64_t window)
{
    int64_t end = MIN(source->first + (int64_t)source->count, window + window_samples);
    float duck_depth = source->effect ? 1 - ducked_gain : 0;
    for (int64_t at = MAX(source->first, window); at < end; at++) {
        int64_t i = at - window;
        float sample = source->samples[at - source->first] * (1 - duck_depth * mixer->ducking[i]);
        mixer->stereo[2 * i] += sample * source->left;
        mixer->stereo[2 * i + 1] += sample * source->right;
    }
}

static bool mix_block(SkitMixer *mixer, int64_t block, SkitDiags *diags)
{
    int64_t window = block * block_samples - SKIT_LIMITER_MARGIN;
    mixer->block = -1;
    memset(mixer->stereo, 0, sizeof mixer->stereo);
    memset(mixer->ducking, 0, sizeof mixer->ducking);
    SKIT_EACH (const Source, source, mixer->sources)
        if (source->line)
            duck_under(mixer, source, window);

    SKIT_EACH (Source, source, mixer->sources) {
        if (source->end <= window || source->first >= window + window_samples)
            g_clear_pointer(&source->samples, g_free);
        else if (source->samples || load(mixer, source, diags))
            add_source(mixer, source, window);
        else
            return false;
    }
    skit_limit(mixer->stereo, window_samples);
    mixer->block = block;
    return true;
}

bool skit_mixer_read(SkitMixer *mixer, int64_t first, size_t count, float *stereo, SkitDiags *diags)
{
    g_assert(first >= 0);
    while (count) {
        int64_t block = first / block_samples;
        if (block != mixer->block && !mix_block(mixer, block, diags))
            return false;
        size_t offset = (size_t)(first % block_samples), part = MIN(count, block_samples - offset);
        memcpy(stereo, mixer->stereo + 2 * (SKIT_LIMITER_MARGIN + offset),
               2 * part * sizeof *stereo);
        stereo += 2 * part;
        first += (int64_t)part;
        count -= part;
    }
    return true;
}
