#include "pipeline/strip_frames.h"

#include <glib.h>

enum { frames_across = 8 };

static const SkitFloatSpan *float_of(const SkitTimedScene *scene, const SkitTimedCue *cue)
{
    SKIT_EACH (const SkitActor, actor, scene->actors)
        SKIT_EACH (const SkitFloatSpan, span, actor->floats)
            if (g_strcmp0(span->id, cue->id) == 0)
                return span;
    return NULL;
}

/* A rise and a drop are over so soon that even spacing would step across both, so the frames next
 * to the ends move out to catch them. A drop is half way down with a quarter of its time to go. */
static void catch_rise_and_drop(const SkitFloatSpan *span, int32_t *frames)
{
    const SkitVec3Key *keys = span->offset.items, *landing = SKIT_LAST(span->offset);
    const SkitVec3Key *top = keys + 1;
    while (top < landing && top->value.y <= 0)
        top++;
    int32_t rising = (top[-1].frame + top->frame + 1) / 2;
    int32_t falling = landing->frame - MAX((landing->frame - landing[-1].frame) / 4, 1);
    frames[1] = MIN(frames[1], rising);
    frames[frames_across - 2] = MAX(frames[frames_across - 2], falling);
}

SkitFrames skit_frames_across(SkitArena *arena, const SkitTimeline *timeline,
                              const SkitTimedScene *scene, const SkitTimedCue *cue)
{
    int32_t spaced[frames_across];
    int64_t length = cue->end_frame - cue->start_frame;
    for (int32_t i = 0; i < frames_across; i++)
        spaced[i] = cue->start_frame + (int32_t)(length * i / (frames_across - 1));
    const SkitFloatSpan *span = float_of(scene, cue);
    if (span)
        catch_rise_and_drop(span, spaced);

    SkitFrames frames = {0};
    for (size_t i = 0; i < frames_across; i++) {
        int32_t frame = CLAMP(spaced[i], 0, scene->end_frame - scene->start_frame - 1);
        frame = scene->start_frame + frame - frame % timeline->style.character_step;
        if (!frames.count || frame > *SKIT_LAST(frames))
            SKIT_PUSH(arena, frames, frame);
    }
    return frames;
}

/* The part of a shot that is clear of its scene's transitions, or else the frame nearest to that.
 */
static SkitSpan clear_frames(const SkitTimedScene *scene, const SkitShot *shot)
{
    int32_t start = scene->opens == SKIT_CUT ? 0 : scene->transition_frames;
    int32_t end = scene->end_frame - scene->start_frame -
                  (scene->closes == SKIT_CUT ? 0 : scene->transition_frames);
    if (start >= end) {
        start = (start + end) / 2;
        end = start + 1;
    }
    return (SkitSpan){CLAMP(start, shot->start_frame, shot->end_frame - 1),
                      CLAMP(end, shot->start_frame + 1, shot->end_frame)};
}

/* The middle of the longest stretch of speech in the shot, or else of the shot. */
static int32_t telling_frame(const SkitTimedScene *scene, const SkitShot *shot)
{
    SkitSpan clear = clear_frames(scene, shot);
    int32_t middle = (clear.start_frame + clear.end_frame) / 2, longest = 0;
    SKIT_EACH (const SkitLine, line, scene->lines) {
        int32_t start = MAX(line->start_frame, clear.start_frame);
        int32_t end = MIN(line->end_frame, clear.end_frame);
        if (end - start > longest) {
            longest = end - start;
            middle = (start + end) / 2;
        }
    }
    return middle;
}

SkitFrames skit_frames_of_shots(SkitArena *arena, const SkitTimeline *timeline,
                                const SkitTimedScene *scene)
{
    SkitFrames frames = {0};
    SKIT_EACH (const SkitTimedScene, each, timeline->scenes)
        if (!scene || each == scene)
            SKIT_EACH (const SkitShot, shot, each->shots)
                SKIT_PUSH(arena, frames, each->start_frame + telling_frame(each, shot));
    return frames;
}

void skit_frames_thin(SkitFrames *frames, size_t most)
{
    if (frames->count <= most)
        return;
    for (size_t i = 1; i < most; i++)
        frames->items[i] = frames->items[i * (frames->count - 1) / (most - 1)];
    frames->count = most;
}
