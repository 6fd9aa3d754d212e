#include "sound/sources.h"

#include <glib.h>

#include "base/rng.h"
#include "sound/synth.h"
#include "timeline/keys.h"
#include "voice/booth.h"

/* Something at the edge of the frame is this much of the way to one loudspeaker. */
static const float widest_voice = 0.25f, widest_effect = 0.6f;

enum {
    slack_samples = SKIT_SAMPLE_RATE / 100, /* A stored duration is rounded. */
    declick_samples = SKIT_SAMPLE_RATE / 50,
    room_change_samples = SKIT_SAMPLE_RATE / 8,
    last_fade_samples = SKIT_SAMPLE_RATE / 2,
};

typedef struct {
    SkitArena *arena;
    const SkitTimeline *timeline;
    const SkitTimedScene *scene;
    SkitSources sources;
    size_t music, room_tone; /* The sources that are playing, from 1. */
} Placer;

int64_t skit_sample_at(const SkitTimeline *timeline, int64_t episode_frame)
{
    return episode_frame * SKIT_SAMPLE_RATE / timeline->fps;
}

/* From -1 at the left of the frame, or beyond it, to 1 at the right. */
static float place_in_shot(const Placer *p, int32_t frame, SkitVec3 point)
{
    size_t shots = SKIT_BEGUN(p->scene->shots, frame);
    if (!shots || !skit_given(point.x))
        return 0;
    const SkitCamera *camera = &p->scene->shots.items[shots - 1].camera;
    point.y = camera->target.y;
    SkitView view = skit_view_of(camera, p->timeline->aspect);
    SkitVec3 seen = skit_view_project(&view, point);
    return seen.z >= SKIT_NEAR_M && isfinite(seen.x) ? glm_clamp(2 * seen.x - 1, -1, 1) : 0;
}

/* The two gains' powers add up to the same wherever the source is. */
static SkitSource *add(Placer *p, SkitSourceKind kind, int32_t frame, float pan, float gain)
{
    float angle = (1 + pan) * GLM_PI_4f;
    SKIT_PUSH(p->arena, p->sources,
              (SkitSource){
                  .kind = kind,
                  .first = skit_sample_at(p->timeline, (int64_t)p->scene->start_frame + frame),
                  .left = gain * sinf(GLM_PI_2f - angle),
                  .right = gain * sinf(angle),
                  .where = p->scene->where,
              });
    return SKIT_LAST(p->sources);
}

/* Its place is read once, in its middle, since a voice that jumped at a cut would draw attention to
 * itself. */
static void add_line(Placer *p, const SkitLine *line)
{
    int32_t frame = line->start_frame + (line->end_frame - line->start_frame) / 2;
    const SkitActor *actor = line->offscreen ? NULL : SKIT_FIND(p->scene->actors, line->character);
    SkitVec3 speaker = actor ? glms_vec3_add(skit_vec3_at(&actor->position, frame),
                                             skit_lift_at(&actor->floats, frame))
                             : SKIT_UNSET_V3;
    float pan = widest_voice * place_in_shot(p, frame, speaker);
    SkitSource *source = add(p, SKIT_HEARD_LINE, line->start_frame, pan, 1);
    source->line = line;
    source->end = source->first + llroundf(line->duration_sec * SKIT_SAMPLE_RATE) + slack_samples;
}

static void add_effect(Placer *p, const SkitSoundCue *cue)
{
    float pan = widest_effect * place_in_shot(p, cue->frame, cue->position);
    SkitSource *source = add(p, SKIT_HEARD_EFFECT, cue->frame, pan, cue->gain);
    source->effect = SKIT_FIND(p->timeline->library.sounds, cue->sound);
    g_assert(source->effect);
    source->end = source->first + (int64_t)skit_effect_sample_count(source->effect);
    source->fade_out = source->effect->file ? slack_samples : 0;
    source->seed = skit_seed_of(cue->id);
}

static void end_early(const Placer *p, SkitSource *source, int32_t frame, int32_t fade_frames)
{
    int64_t now = skit_sample_at(p->timeline, (int64_t)p->scene->start_frame + frame);
    int64_t fade = MAX(skit_sample_at(p->timeline, fade_frames), declick_samples);
    if (source->end <= now)
        return;
    source->fade_out = now + fade < source->end ? fade : MAX(source->fade_out, source->end - now);
    source->end = MIN(source->end, now + fade);
}

/* One that starts on the same frame is starting again, and is spared. */
static void hush(Placer *p, const SkitHush *key)
{
    const SkitEffect *effect = SKIT_FIND(p->timeline->library.sounds, key->sound);
    int64_t now = skit_sample_at(p->timeline, (int64_t)p->scene->start_frame + key->frame);
    SKIT_EACH (SkitSource, source, p->sources)
        if (source->kind == SKIT_HEARD_EFFECT && source->effect == effect && source->first < now)
            end_early(p, source, key->frame, key->fade_frames);
}

/* It is given to the end of the film, until a later key cuts it short. */
static void add_music(Placer *p, const SkitMusicKey *key)
{
    if (p->music)
        end_early(p, &p->sources.items[p->music - 1], key->frame, key->fade_frames);
    if (!key->music)
        return;
    SkitSource *source = add(p, SKIT_HEARD_MUSIC, key->frame, 0, 1);
    source->effect = SKIT_FIND(p->timeline->library.music, key->music);
    source->end = skit_sample_at(p->timeline, p->timeline->frames);
    source->fade_in = skit_sample_at(p->timeline, key->fade_frames);
    source->fade_out = last_fade_samples;
    p->music = p->sources.count;
}

/* One tone runs on unbroken through the scenes that share it. */
static void add_room_tone(Placer *p)
{
    const SkitEffect *tone = SKIT_FIND(p->timeline->library.sounds, p->scene->room_tone);
    if (!tone) {
        p->room_tone = 0;
        return;
    }
    if (!p->room_tone || p->sources.items[p->room_tone - 1].effect != tone) {
        SkitSource *source = add(p, SKIT_HEARD_ROOM_TONE, 0, 0, 1);
        source->effect = tone;
        source->fade_in = source->fade_out = room_change_samples;
        p->room_tone = p->sources.count;
    }
    p->sources.items[p->room_tone - 1].end = skit_sample_at(p->timeline, p->scene->end_frame);
}

SkitSources skit_sources_of(SkitArena *arena, const SkitTimeline *timeline)
{
    Placer p = {arena, timeline};
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        p.scene = scene;
        SKIT_EACH (const SkitLine, line, scene->lines)
            add_line(&p, line);
        SKIT_EACH (const SkitSoundCue, cue, scene->sounds)
            add_effect(&p, cue);
        SKIT_EACH (const SkitSoundCue, cue, scene->footsteps)
            add_effect(&p, cue);
        SKIT_EACH (const SkitHush, key, scene->hushes)
            hush(&p, key);
        SKIT_EACH (const SkitMusicKey, key, scene->music)
            add_music(&p, key);
        add_room_tone(&p);
    }
    return p.sources;
}
