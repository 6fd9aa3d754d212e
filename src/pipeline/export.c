#include "skit/export.h"

#include <glib.h>

#include "base/desc.h"
#include "base/names.h"
#include "export/otio.h"
#include "export/subtitle_files.h"
#include "pipeline/film_kinds.h"
#include "pipeline/film_plan.h"
#include "pipeline/soundtrack.h"
#include "pipeline/story_of.h"
#include "pipeline/storyboard.h"

/* Both from SKIT_EXPORT_SRT on. */
static const char *const names[] = {"srt", "vtt", "otio", "stems", "board", NULL};
static const char *const endings[] = {".srt", ".vtt", ".otio", "/", ".pdf", NULL};

SkitExportFormat skit_export_format_named(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return (SkitExportFormat)(SKIT_EXPORT_SRT + skit_name_index(names, lower));
}

SkitExportFormat skit_export_format_of(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (int i = 0; endings[i]; i++)
        if (g_str_has_suffix(lower, endings[i]))
            return (SkitExportFormat)(SKIT_EXPORT_SRT + i);
    return SKIT_EXPORT_BY_NAME;
}

typedef struct {
    SkitProject *project;
    SkitArena *arena;
    SkitExportDesc desc;
    SkitFilmDesc film;
    SkitStory story;
} Export;

static bool write_subtitles(const Export *e)
{
    const SkitTimeline *timeline = e->story.timeline;
    SkitSubtitles subtitles = skit_subtitles_for(e->arena, timeline, e->story.frames);
    if (!subtitles.count)
        skit_warn(e->project->diags, skit_where_file(e->desc.path), "export.no_lines",
                  "nobody speaks, so there are no subtitles in this file");
    const char *text = e->desc.format == SKIT_EXPORT_SRT
                           ? skit_srt_text(e->arena, subtitles, timeline->fps)
                           : skit_vtt_text(e->arena, subtitles, timeline->fps);
    return skit_project_write_text(e->project, text, e->desc.path);
}

static bool write_stems(const Export *e, const char *folder)
{
    SkitDiags *diags = e->project->diags;
    SkitStemsDesc stems = {folder, &e->story, skit_stem_files(e->arena, &e->story),
                           .progress = e->project->progress};
    if (!skit_project_may_write(e->project, folder, NULL))
        return false;
    SKIT_EACH (const SkitStemFile, stem, stems.files) {
        g_autofree char *path = g_build_filename(folder, stem->file, NULL);
        if (!skit_project_may_write(e->project, path, NULL))
            return false;
    }
    if (skit_soundtrack_record(&e->film, diags))
        stems.mixer = skit_soundtrack_mixer(&e->film, stems.progress, diags);
    bool whole = stems.mixer && skit_write_stems(&stems, diags);
    skit_mixer_free(stems.mixer);
    return whole;
}

static bool write_otio(const Export *e)
{
    const SkitExportDesc *desc = &e->desc;
    int name = (int)(strlen(desc->path) -
                     (skit_export_format_of(desc->path) == SKIT_EXPORT_OTIO ? strlen(".otio") : 0));
    SkitOtioDesc otio = {
        &e->story,
        skit_stem_files(e->arena, &e->story),
        desc->path,
        desc->film ? desc->film : skit_format(e->arena, "%.*s.mp4", name, desc->path),
        desc->stems ? desc->stems : skit_format(e->arena, "%.*s-stems", name, desc->path),
    };
    SkitRenderDesc render = {sizeof render, otio.film, desc->scene};
    if (desc->with_media &&
        !(skit_project_render(e->project, &render) && write_stems(e, otio.stems_folder)))
        return false;
    return skit_project_write_text(e->project, skit_otio_text(e->arena, &otio), desc->path);
}

static bool write_format(const Export *e)
{
    switch (e->desc.format) {
    case SKIT_EXPORT_OTIO: return write_otio(e);
    case SKIT_EXPORT_STEMS: return write_stems(e, e->desc.path);
    case SKIT_EXPORT_BOARD: return skit_write_storyboard(&e->film, &e->story, e->project->diags);
    default: return write_subtitles(e);
    }
}

static bool names_a_film(const char *path)
{
    SkitFilmKind kind;
    SkitDiags *unheard = skit_diags_new();
    bool film = skit_film_kind_of(path, &kind, unheard);
    skit_diags_free(unheard);
    return film;
}

static bool settle_format(SkitExportDesc *desc, SkitDiags *diags)
{
    SkitWhere where = skit_where_file(desc->path);
    SkitExportFormat by_name = skit_export_format_of(desc->path);
    if (desc->format == SKIT_EXPORT_BY_NAME)
        desc->format = by_name;
    if (desc->format < SKIT_EXPORT_SRT || desc->format > SKIT_EXPORT_BOARD) {
        skit_error(diags, where, "output.unknown_kind", "this name does not say what to export");
        skit_hint(diags, "end it in .srt, .vtt, .otio or .pdf, or in a slash for stems");
        return false;
    }
    bool film = names_a_film(desc->path);
    if (!film && (by_name == SKIT_EXPORT_BY_NAME || by_name == desc->format))
        return true;
    skit_error(diags, where, "output.unknown_kind", "the format is %s, but this is a name for %s",
               names[desc->format - SKIT_EXPORT_SRT],
               film ? "a film" : names[by_name - SKIT_EXPORT_SRT]);
    skit_hint(diags, "end it in %s", endings[desc->format - SKIT_EXPORT_SRT]);
    return false;
}

bool skit_project_export(SkitProject *project, const SkitExportDesc *desc)
{
    Export e = {project};
    SKIT_READ_DESC(e.desc, desc);
    SkitRenderDesc render = {sizeof render, e.desc.path, e.desc.scene};
    if (!settle_format(&e.desc, project->diags) ||
        !skit_project_may_write(project, e.desc.path, NULL) ||
        !skit_project_plan_film(project, &render, &e.film))
        return false;
    e.arena = skit_arena_new();
    e.story = skit_story_of(e.arena, e.film.picture.timeline, e.film.frames, MAX(e.desc.scene, 1),
                            project->episode);
    bool whole = write_format(&e);
    skit_arena_free(e.arena);
    return whole;
}
