#include "pipeline/segments.h"

#include <glib.h>

/* H.264 tells two key frames in a row apart by a number, which every fresh encoder starts at zero.
 * So a segment of one frame takes in the next. */
static void add_segment(SkitArena *arena, SkitSegments *segments, SkitSpan span, SkitSpan frames)
{
    span.start_frame = MAX(span.start_frame, frames.start_frame);
    span.end_frame = MIN(span.end_frame, frames.end_frame);
    if (span.start_frame >= span.end_frame)
        return;
    SkitSpan *last = segments->count ? SKIT_LAST(*segments) : NULL;
    if (last && last->end_frame - last->start_frame == 1)
        last->end_frame = span.end_frame;
    else
        SKIT_PUSH(arena, *segments, span);
}

SkitSegments skit_plan_segments(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames)
{
    const int32_t least_tail_frames = 24; /* Less is not worth a key frame of its own. */
    SkitSegments segments = {0};
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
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
