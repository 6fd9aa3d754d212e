/* A project's pictures and films: which frames, and where they may be written. */
#include <glib.h>

#include "base/desc.h"
#include "base/file.h"
#include "base/names.h"
#include "episode/casting.h"
#include "pipeline/film_kinds.h"
#include "pipeline/model_sheet.h"
#include "pipeline/project.h"

bool skit_project_may_write(SkitProject *p, const char *path, const char *ending)
{
    if (!skit_project_may_open(p, path))
        return false;
    if (skit_same_file(path, p->desc.input) || skit_same_file(path, p->desc.show)) {
        skit_error(p->diags, skit_where_file(path), "output.is_input",
                   "this file is one of the inputs, and would be lost");
        skit_hint(p->diags, "give the output another name");
        return false;
    }
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (ending && !g_str_has_suffix(name, ending)) {
        skit_error(p->diags, skit_where_file(path), "output.unknown_kind",
                   "this output is written as %s, so its name must end in that", ending);
        return false;
    }
    return true;
}

bool skit_write_text(const char *text, const char *path, SkitDiags *diags)
{
    return skit_write_file(path, text, strlen(text), diags);
}

bool skit_project_write_text(SkitProject *project, const char *text, const char *path)
{
    return skit_project_may_write(project, path, NULL) &&
           skit_write_text(text, path, project->diags);
}

static SkitPictureDesc picture_of(const SkitProject *p, const char *path)
{
    return (SkitPictureDesc){p->timeline,    p->poser, p->desc.width,
                             p->desc.height, path,     p->progress};
}

bool skit_project_write_still(SkitProject *project, int32_t frame, const char *path)
{
    if (!skit_project_may_write(project, path, ".png") || !skit_project_has_frame(project, frame))
        return false;
    SkitPictureDesc picture = picture_of(project, path);
    return skit_write_still(&picture, frame, project->diags);
}

static bool has_scene(SkitProject *p, int32_t number, size_t count)
{
    if (number >= 0 && (size_t)number <= count)
        return true;
    skit_error(p->diags, skit_where_file(p->desc.input), "scene.out_of_range",
               "there is no scene %d: this episode has scenes 1 to %zu", number, count);
    return false;
}

/* In the scene, if one is given, else in the first that has it. */
static const SkitTimedCue *find_cue(SkitProject *p, const char *id, const SkitTimedScene **scene)
{
    SkitSuggestion suggestion = {.wanted = id};
    SKIT_EACH (const SkitTimedScene, each, p->timeline->scenes) {
        if (*scene && each != *scene)
            continue;
        const SkitTimedCue *cue = SKIT_FIND(each->cues, id);
        if (cue) {
            *scene = each;
            return cue;
        }
        SKIT_SUGGEST_ALL(&suggestion, each->cues);
    }
    skit_error(p->diags, skit_where_file(p->desc.input), "cue.unknown", "this %s has no cue %s",
               *scene ? "scene" : "episode", id);
    skit_hint_suggestion(p->diags, &suggestion);
    return NULL;
}

bool skit_project_write_strip(SkitProject *project, const SkitStripDesc *desc)
{
    SkitStripDesc strip = {0};
    SKIT_READ_DESC(strip, desc);
    if (!skit_project_may_write(project, strip.path, ".png") || !skit_project_timeline(project) ||
        !has_scene(project, strip.scene, project->timeline->scenes.count))
        return false;
    const SkitTimedScene *scene =
        strip.scene ? &project->timeline->scenes.items[strip.scene - 1] : NULL;
    const SkitTimedCue *cue = strip.cue ? find_cue(project, strip.cue, &scene) : NULL;
    SkitPictureDesc picture = picture_of(project, strip.path);
    return (cue || !strip.cue) && skit_write_strip(&picture, scene, cue, project->diags);
}

/* Everybody in the input, whichever stage it is from. */
static const SkitShow *people_of(SkitProject *p)
{
    if (p->script || p->episode)
        return skit_project_cast(p);
    if (!p->timeline)
        return skit_project_show(p)
                   ? skit_cast_episode(p->arena, p->show, &(SkitEpisode){0}, p->diags)
                   : NULL;
    SkitShow *stored = skit_show_new(p->arena);
    stored->title = p->timeline->title;
    stored->characters = p->timeline->library.characters;
    stored->wardrobe = p->timeline->library.wardrobe;
    stored->expressions = p->timeline->library.expressions;
    return stored;
}

bool skit_project_write_sheet(SkitProject *project, const char *character, const char *path)
{
    const SkitShow *cast =
        skit_project_may_write(project, path, ".png") ? people_of(project) : NULL;
    if (!cast)
        return false;
    SkitWhere input = skit_where_file(project->desc.input);
    if (!cast->characters.count) {
        skit_error(project->diags, input, "sheet.nobody", "there is nobody here to draw");
        skit_hint(project->diags, "give a screenplay in which somebody speaks");
        return false;
    }
    if (!character)
        return skit_write_line_up(cast, path, project->diags);
    const SkitCharacter *who = SKIT_FIND(cast->characters, character);
    return who ? skit_write_model_sheet(cast, who, path, project->diags)
               : SKIT_REPORT_UNKNOWN(project->diags, input, "character", cast, characters,
                                     character);
}

/* A scene that stands alone is filmed without speaking or planning the others. */
static bool compile_one_scene(SkitProject *p, int32_t number, SkitFilmDesc *film)
{
    SkitEpisode part = *p->episode;
    part.scenes.items += number - 1;
    part.scenes.count = 1;
    const SkitTimeline *timeline = skit_project_compile(p, &part);
    if (!timeline)
        return false;
    film->picture.timeline = timeline;
    film->picture.poser = skit_poser_new(p->arena, &timeline->library, p->diags);
    film->frames = (SkitSpan){0, timeline->frames};
    return film->picture.poser != NULL;
}

static bool choose_scenes(SkitProject *p, int32_t number, SkitFilmDesc *film)
{
    if (number && !p->timeline) {
        if (!skit_project_episode(p) || !has_scene(p, number, p->episode->scenes.count))
            return false;
        const SkitScene *scene = &p->episode->scenes.items[number - 1];
        if (!skit_scene_continues(scene) && scene->opens != SKIT_DISSOLVE)
            return compile_one_scene(p, number, film);
    }
    if (!skit_project_timeline(p) || !has_scene(p, number, p->timeline->scenes.count))
        return false;
    const SkitTimedScene *scene = number ? &p->timeline->scenes.items[number - 1] : NULL;
    film->picture.timeline = p->timeline;
    film->picture.poser = p->poser;
    film->frames = scene ? (SkitSpan){scene->start_frame, scene->end_frame}
                         : (SkitSpan){0, p->timeline->frames};
    return true;
}

static bool choose_frames(SkitProject *p, const SkitRenderDesc *render, SkitSpan *frames)
{
    int32_t count = frames->end_frame - frames->start_frame;
    int32_t end = render->end_frame ? MIN(render->end_frame, count) : count;
    if (render->first_frame < 0 || render->first_frame >= end) {
        skit_error(p->diags, skit_where_file(p->desc.input), "frame.out_of_range",
                   "there is nothing to render from frame %d: this %s has frames 0 to %d",
                   render->first_frame, render->scene ? "scene" : "film", count - 1);
        return false;
    }
    *frames = (SkitSpan){frames->start_frame + render->first_frame, frames->start_frame + end};
    return true;
}

/* Each job holds a renderer and an encoder, so by default no more run than fit in about 2 GB. */
static int film_jobs(const SkitProject *p)
{
    const int budget_px = 12 * 1280 * 720;
    int affordable = MAX(budget_px / MAX(p->desc.width * p->desc.height, budget_px / 16), 2);
    return p->jobs_given ? p->desc.jobs : MIN(p->desc.jobs, affordable);
}

bool skit_project_plan_film(SkitProject *project, const SkitRenderDesc *render, SkitFilmDesc *film)
{
    *film = (SkitFilmDesc){picture_of(project, render->path), .jobs = film_jobs(project),
                           .draft = render->draft};
    film->picture.subtitles = render->subtitles;
    if (!choose_scenes(project, render->scene, film) ||
        !choose_frames(project, render, &film->frames))
        return false;
    film->booth = skit_project_booth(project);
    return film->booth != NULL;
}

bool skit_project_render(SkitProject *project, const SkitRenderDesc *desc)
{
    SkitRenderDesc render = {0};
    SKIT_READ_DESC(render, desc);
    SkitFilmKind kind;
    SkitFilmDesc film;
    if (!skit_project_may_write(project, render.path, NULL) ||
        !skit_film_kind_of(render.path, &kind, project->diags) ||
        !skit_project_plan_film(project, &render, &film))
        return false;
    switch (kind) {
    case SKIT_FILM_WEBM: return skit_write_webm(&film, project->diags);
    case SKIT_FILM_GIF: return skit_write_gif(&film, project->diags);
    case SKIT_FILM_PNGS: return skit_write_pngs(project, &film, render.first_frame);
    default: return skit_write_film(&film, project->diags);
    }
}
