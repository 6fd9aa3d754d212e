#include <glib.h>

#include "pipeline/glyphs.h"
#include "pipeline/painter.h"
#include "pipeline/sheet.h"
#include "pipeline/strip_frames.h"

/* Either way the sheet is about as wide as a screen. */
enum { large_cell_px = 480, large_columns = 4, most_large_cells = 48 };
enum { small_cell_px = 320, small_columns = 6, most_cells = 240 };

static const char *label_for(SkitArena *arena, const SkitSample *sample, int32_t frame)
{
    const int64_t tenths_a_minute = 600;
    int64_t tenths = (int64_t)frame * 10 / sample->timeline->fps;
    return skit_format(arena, "Frame %d · %d:%02d.%d · %s · %s", frame,
                       (int)(tenths / tenths_a_minute), (int)(tenths % tenths_a_minute / 10),
                       (int)(tenths % 10), skit_shot_size_names[sample->shot->size],
                       sample->scene->id);
}

/* A sound on this drawing, or else who is speaking. */
static const char *heard_in(SkitArena *arena, const SkitSample *sample)
{
    SKIT_EACH (const SkitSoundCue, sound, sample->scene->sounds)
        if (sound->frame == sample->stepped_frame)
            return skit_format(arena, "(%s)", sound->sound);
    SKIT_EACH (const SkitLine, line, sample->scene->lines) {
        if (sample->frame < line->start_frame || sample->frame >= line->end_frame)
            continue;
        const SkitCharacter *who = SKIT_FIND(sample->timeline->library.characters, line->character);
        return skit_format(arena, "%s%s: %s", who && who->name ? who->name : line->character,
                           line->offscreen ? " (off)" : "", line->text ? line->text : "");
    }
    return "";
}

static bool add_cell(SkitArena *arena, SkitPainter *painter, int32_t frame, SkitSheet *sheet,
                     SkitDiags *diags)
{
    SkitPixels pixels;
    if (!skit_paint(painter, frame, &pixels, diags))
        return false;
    const SkitSample *sample = skit_painter_sample(painter);
    skit_sheet_add(sheet, &pixels, label_for(arena, sample, frame), heard_in(arena, sample));
    return true;
}

static bool fill(SkitArena *arena, const SkitPictureDesc *cell, SkitFrames frames, SkitSheet *sheet,
                 SkitDiags *diags)
{
    SkitPainter *painter = skit_painter_new(cell, diags);
    bool going = painter != NULL;
    for (size_t i = 0; going && i < frames.count; i++)
        going = add_cell(arena, painter, frames.items[i], sheet, diags) &&
                skit_progress(cell->progress, "frames", i + 1, frames.count);
    skit_painter_free(painter);
    return going;
}

static int scaled_even(int side, int longest, int box_px)
{
    return longest <= box_px ? side : MAX(side * box_px / longest / 2 * 2, 16);
}

static bool write_sheet(SkitArena *arena, const SkitPictureDesc *desc, SkitFrames frames,
                        const char *remark, SkitDiags *diags)
{
    bool large = frames.count <= most_large_cells;
    int box_px = large ? large_cell_px : small_cell_px, longest = MAX(desc->width, desc->height);
    SkitPictureDesc cell = *desc;
    cell.width = scaled_even(desc->width, longest, box_px);
    cell.height = scaled_even(desc->height, longest, box_px);

    SkitPictureDesc labelled = *desc;
    labelled.subtitles = true; /* The labels quote what is said. */
    skit_check_glyphs(&labelled, (SkitSpan){frames.items[0], *SKIT_LAST(frames) + 1}, diags);

    SkitSheet *sheet = skit_sheet_new(&(SkitSheetDesc){
        .title = desc->timeline->title ? desc->timeline->title : "Untitled",
        .remark = remark,
        .cell_width = cell.width,
        .cell_height = cell.height,
        .columns = large ? large_columns : small_columns,
        .count = (int)frames.count,
    });
    bool whole =
        fill(arena, &cell, frames, sheet, diags) && skit_sheet_write(sheet, desc->path, diags);
    skit_sheet_free(sheet);
    return whole;
}

static bool write_cue(SkitArena *arena, const SkitPictureDesc *desc, const SkitTimedScene *scene,
                      const SkitTimedCue *cue, SkitDiags *diags)
{
    const char *remark =
        skit_format(arena, "Cue %s (%s), frames %d to %d", cue->id, cue->type,
                    scene->start_frame + cue->start_frame, scene->start_frame + cue->end_frame);
    return write_sheet(arena, desc, skit_frames_across(arena, desc->timeline, scene, cue), remark,
                       diags);
}

static bool write_shots(SkitArena *arena, const SkitPictureDesc *desc, const SkitTimedScene *scene,
                        SkitDiags *diags)
{
    SkitFrames frames = skit_frames_of_shots(arena, desc->timeline, scene);
    size_t shots = frames.count;
    const char *remark = skit_format(arena, "%zu shot%s", shots, shots == 1 ? "" : "s");
    skit_frames_thin(&frames, most_cells);
    if (frames.count < shots) {
        remark = skit_format(arena, "%zu of %s, evenly spread", frames.count, remark);
        skit_warn(diags, skit_where_file(desc->path), "strip.thinned",
                  "one picture holds only %s; %zu are left out", remark, shots - frames.count);
        skit_hint(diags, "make a strip of one scene at a time, with --scene");
    }
    return write_sheet(arena, desc, frames, remark, diags);
}

bool skit_write_strip(const SkitPictureDesc *desc, const SkitTimedScene *scene,
                      const SkitTimedCue *cue, SkitDiags *diags)
{
    g_assert(scene || !cue);
    SkitArena *arena = skit_arena_new();
    bool whole =
        cue ? write_cue(arena, desc, scene, cue, diags) : write_shots(arena, desc, scene, diags);
    skit_arena_free(arena);
    return whole;
}
