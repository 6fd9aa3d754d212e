#include "pipeline/segments.h"

#include <glib.h>

#include "timeline/keys.h"
#include "timeline/sampler.h"

/* H.264 tells two key frames in a row apart by a number, which every fresh encoder starts at zero.
 * So a segment of one frame takes in the next. */
bool skit_last_segment_may_grow(const SkitSegments *segments)
{
    const SkitSpan *last = segments->count ? SKIT_LAST(*segments) : NULL;
    return last && last->end_frame - last->start_frame == 1;
}

static void add_segment(SkitArena *arena, SkitSegments *segments, SkitSpan span, SkitSpan frames)
{
    span.start_frame = MAX(span.start_frame, frames.start_frame);
    span.end_frame = MIN(span.end_frame, frames.end_frame);
    if (span.start_frame >= span.end_frame)
        return;
    if (skit_last_segment_may_grow(segments))
        SKIT_LAST(*segments)->end_frame = span.end_frame;
    else
        SKIT_PUSH(arena, *segments, span);
}

SkitSegments skit_plan_segments(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames)
{
    const int32_t least_tail_frames = 24; /* Less is not worth a key frame of its own. */
    SkitSegments segments = {0};
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        if (scene->end_frame <= frames.start_frame)
            continue;
        SKIT_EACH (const SkitShot, shot, scene->shots) {
            int32_t start = scene->start_frame + shot->start_frame;
            int32_t end = scene->start_frame + shot->end_frame;
            int32_t dissolved = scene->start_frame + scene->transition_frames;
            if (scene->opens == SKIT_DISSOLVE && start < dissolved && dissolved < end) {
                add_segment(arena, &segments, (SkitSpan){start, dissolved}, frames);
                start = dissolved;
            }
            for (; end - start >= SKIT_SEGMENT_FRAMES + least_tail_frames;
                 start += SKIT_SEGMENT_FRAMES)
                add_segment(arena, &segments, (SkitSpan){start, start + SKIT_SEGMENT_FRAMES},
                            frames);
            add_segment(arena, &segments, (SkitSpan){start, end}, frames);
        }
    }
    return segments;
}

typedef struct {
    size_t index;
    int64_t cost; /* In frames of a camera at rest. */
} Costed;

static int64_t cost_of(const SkitTimeline *timeline, SkitSpan frames)
{
    const int64_t opening_cost = 24, moving_cost = 4;
    const SkitTimedScene *scene = skit_scene_at(timeline, frames.start_frame);
    int32_t start = frames.start_frame - scene->start_frame;
    int32_t end = frames.end_frame - scene->start_frame;
    int64_t cost = opening_cost + end - start;
    SKIT_EACH (const SkitCameraMove, move,
               scene->shots.items[SKIT_BEGUN(scene->shots, start) - 1].moves)
        cost += moving_cost * MAX(MIN(move->end_frame, end) - MAX(move->start_frame, start), 0);
    return cost;
}

static int dearest_first(const void *a, const void *b)
{
    const Costed *first = a, *second = b;
    return first->cost != second->cost ? (int)(second->cost - first->cost)
                                       : (int)first->index - (int)second->index;
}

/* Each segment in turn, from the dearest, goes to the shard that has the least so far. */
SkitSegments skit_share_of_segments(SkitArena *arena, const SkitTimeline *timeline,
                                    SkitSegments all, size_t shard, size_t shard_count)
{
    Costed *costed = SKIT_NEW_ARRAY(arena, Costed, all.count);
    for (size_t i = 0; i < all.count; i++)
        costed[i] = (Costed){i, cost_of(timeline, all.items[i])};
    qsort(costed, all.count, sizeof *costed, dearest_first);

    size_t busy_count = MIN(shard_count, all.count);
    int64_t *loads = SKIT_NEW_ARRAY(arena, int64_t, busy_count);
    size_t *owners = SKIT_NEW_ARRAY(arena, size_t, all.count);
    for (size_t i = 0; i < all.count; i++) {
        size_t lightest = 0;
        for (size_t k = 1; k < busy_count; k++)
            lightest = loads[k] < loads[lightest] ? k : lightest;
        loads[lightest] += costed[i].cost;
        owners[costed[i].index] = lightest;
    }

    SkitSegments share = {0};
    for (size_t i = 0; i < all.count; i++)
        if (owners[i] == shard)
            SKIT_PUSH(arena, share, all.items[i]);
    return share;
}
