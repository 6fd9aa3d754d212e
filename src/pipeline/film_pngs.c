#include <gio/gio.h>

#include "export/batch.h"
#include "media/png.h"
#include "pipeline/crew.h"
#include "pipeline/film_kinds.h"
#include "pipeline/glyphs.h"
#include "pipeline/segments.h"

enum { usual_digits = 4 };

typedef struct {
    const SkitFilmDesc *film;
    int32_t first_number;
    const char *folder;
    const char *before, *after; /* The parts of a file's name round its number. */
    int digits;
    SkitSegments segments;
    SkitBatch batch;
} Sequence;

static char *path_of(const Sequence *s, const char *folder, int32_t frame)
{
    return g_strdup_printf("%s/%s%0*d%s", folder, s->before, s->digits,
                           s->first_number + frame - s->film->frames.start_frame, s->after);
}

/* False where the name has no %d, and is given a number before its ending. */
static bool read_pattern(SkitArena *arena, Sequence *s)
{
    const char *path = s->film->picture.path, *name = skit_adopt(arena, g_path_get_basename(path));
    s->folder = skit_adopt(arena, g_path_get_dirname(path));
    for (const char *mark = name; (mark = strchr(mark, '%')); mark++) {
        size_t width = strspn(mark + 1, G_CSET_DIGITS);
        if (width > 2 || g_ascii_tolower(mark[1 + width]) != 'd')
            continue;
        s->before = skit_strndup(arena, name, (size_t)(mark - name));
        s->digits = (int)g_ascii_strtoll(mark + 1, NULL, 10);
        s->after = mark + width + 2;
        return true;
    }
    s->after = strrchr(name, '.');
    s->before = skit_format(arena, "%.*s-", (int)(s->after - name), name);
    /* All have as many digits as the last, so that they sort. */
    int32_t last = s->first_number + s->film->frames.end_frame - s->film->frames.start_frame - 1;
    s->digits = MAX(g_snprintf(NULL, 0, "%d", last), usual_digits);
    return false;
}

static bool copy_held(const Sequence *s, int32_t frame, const char *path, SkitDiags *diags)
{
    g_autofree char *last = path_of(s, s->batch.draft, frame - 1);
    g_autoptr(GFile) from = g_file_new_for_path(last), to = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    return g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, &error) ||
           skit_report_unwritable(s->folder, error->message, diags);
}

static bool write_segment(void *user, SkitHand *hand, size_t index)
{
    const Sequence *s = user;
    SkitSpan span = s->segments.items[index];
    bool well = true;
    for (int32_t frame = span.start_frame; well && frame < span.end_frame; frame++) {
        SkitPixels p;
        if (!skit_hand_paint(hand, frame, &p))
            return false;
        g_autofree char *path = path_of(s, s->batch.draft, frame);
        well = frame > span.start_frame && !p.changed_count
                   ? copy_held(s, frame, path, hand->diags)
                   : skit_png_write(&(SkitPngDesc){p.rgba, p.stride, p.width, p.height}, path,
                                    hand->diags);
    }
    return well;
}

static bool write_all(SkitProject *project, Sequence *s)
{
    const SkitFilmDesc *film = s->film;
    for (int32_t frame = film->frames.start_frame; frame < film->frames.end_frame; frame++) {
        g_autofree char *path = path_of(s, s->folder, frame);
        if (!skit_project_may_write(project, path, NULL))
            return false;
    }
    skit_check_glyphs(&film->picture, film->frames, project->diags);
    SkitCrewDesc work = {
        &film->picture,    film->jobs,
        s->segments.count, (size_t)(film->frames.end_frame - film->frames.start_frame),
        write_segment,     s};
    SkitCrew *crew = skit_batch_begin(&s->batch, s->folder, project->diags)
                         ? skit_crew_run(&work, project->diags)
                         : NULL;
    bool whole = skit_batch_finish(&s->batch, crew != NULL, project->diags);
    skit_crew_free(crew);
    return whole;
}

/* Whatever reads the sequence would run on into them. */
static void warn_of_old_frames(const Sequence *s, SkitDiags *diags)
{
    const SkitTimeline *timeline = s->film->picture.timeline;
    int32_t end = s->film->frames.end_frame;
    g_autofree char *next = path_of(s, s->folder, end);
    if (end < timeline->frames || !g_file_test(next, G_FILE_TEST_EXISTS))
        return;
    skit_warn(diags, skit_where_file(next), "output.old_frames",
              "this frame is past the end of the film, and is left from a longer one");
    skit_hint(diags, "delete it and those after it, or render into an empty folder");
}

bool skit_write_pngs(SkitProject *project, const SkitFilmDesc *film, int32_t first_number)
{
    SkitArena *arena = skit_arena_new();
    Sequence s = {film, first_number,
                  .segments = skit_plan_segments(arena, film->picture.timeline, film->frames)};
    bool whole;
    if (!read_pattern(arena, &s) && film->frames.end_frame - film->frames.start_frame == 1) {
        whole = skit_write_still(&film->picture, film->frames.start_frame, project->diags);
    } else {
        whole = write_all(project, &s);
        if (whole)
            warn_of_old_frames(&s, project->diags);
    }
    skit_arena_free(arena);
    return whole;
}
