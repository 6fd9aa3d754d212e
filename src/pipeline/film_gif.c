/* Each shot has a palette of its own, so that what stands still keeps its colours and costs
 * nothing. In a fade or a dissolve everything changes anyway, and each frame has its own. */
#include <glib.h>

#include "export/gif.h"
#include "pipeline/film_kinds.h"
#include "pipeline/glyphs.h"
#include "pipeline/painter.h"
#include "pipeline/segments.h"

enum { frames_between_looks = 6 };

typedef struct {
    const SkitFilmDesc *film;
    SkitDiags *diags;
    SkitPainter *painter;
    SkitPalette *palette;
    SkitGif *gif;
    SkitSample sample;
    uint8_t places[];
} Maker;

static bool look_ahead(Maker *m, SkitSpan span)
{
    for (int32_t frame = span.start_frame; frame < span.end_frame + frames_between_looks - 1;
         frame += frames_between_looks) {
        SkitPixels pixels;
        if (!skit_paint(m->painter, MIN(frame, span.end_frame - 1), &pixels, m->diags))
            return false;
        for (size_t y = 0; y < (size_t)pixels.height; y++)
            skit_palette_count(m->palette, pixels.rgba + y * pixels.stride, (size_t)pixels.width);
    }
    return true;
}

static bool add_frames(Maker *m, SkitSpan span)
{
    if (!look_ahead(m, span))
        return false;
    const uint32_t *colors = skit_palette_choose(m->palette);
    SkitSpan all = m->film->frames;
    for (int32_t frame = span.start_frame; frame < span.end_frame; frame++) {
        SkitPixels pixels;
        if (!skit_paint(m->painter, frame, &pixels, m->diags))
            return false;
        bool held = frame > span.start_frame && !pixels.changed_count;
        size_t width = (size_t)pixels.width;
        for (size_t y = 0; !held && y < (size_t)pixels.height; y++)
            skit_palette_map(m->palette, pixels.rgba + y * pixels.stride, width,
                             m->places + y * width);
        if (!skit_gif_add(m->gif, held ? NULL : m->places, colors) ||
            !skit_progress(m->film->picture.progress, "frames",
                           (size_t)(frame + 1 - all.start_frame),
                           (size_t)(all.end_frame - all.start_frame)))
            return false;
    }
    return true;
}

static bool is_fading(Maker *m, int32_t frame)
{
    skit_sample_frame(m->film->picture.timeline, frame, &m->sample);
    return m->sample.black > 0 || m->sample.dissolve > 0;
}

static bool add_segment(Maker *m, SkitSpan segment)
{
    for (int32_t start = segment.start_frame, end; start < segment.end_frame; start = end) {
        end = start + 1;
        if (!is_fading(m, start))
            while (end < segment.end_frame && !is_fading(m, end))
                end++;
        if (!add_frames(m, (SkitSpan){start, end}))
            return false;
    }
    return true;
}

bool skit_write_gif(const SkitFilmDesc *film, SkitDiags *diags)
{
    const SkitPictureDesc *picture = &film->picture;
    skit_check_glyphs(picture, film->frames, diags);
    SkitArena *arena = skit_arena_new();
    Maker *m = skit_alloc(arena, 1, sizeof *m + (size_t)picture->width * (size_t)picture->height);
    m->film = film;
    m->diags = diags;
    m->palette = skit_palette_new();
    m->painter = skit_painter_new(picture, diags);
    SkitOutput output = {0};
    if (m->painter && skit_output_begin(&output, picture->path, diags))
        m->gif =
            skit_gif_open(&output, picture->width, picture->height, picture->timeline->fps, diags);

    SkitSegments segments = skit_plan_segments(arena, picture->timeline, film->frames);
    bool whole = m->gif != NULL;
    for (size_t i = 0; whole && i < segments.count; i++)
        whole = add_segment(m, segments.items[i]);
    whole = skit_gif_close(m->gif, whole);
    skit_painter_free(m->painter);
    skit_palette_free(m->palette);
    skit_arena_free(arena);
    return skit_output_finish(&output, whole, diags);
}
