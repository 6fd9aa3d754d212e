/* What a caller asks of a project's film: which frames, and all of the work or one machine's part.
 */
#include "base/desc.h"
#include "pipeline/film_kinds.h"
#include "pipeline/project.h"
#include "skit/farm.h"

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
    film->scenes_before = (size_t)number - 1;
    return film->picture.poser != NULL;
}

static bool music_plays_into(const SkitEpisode *episode, const SkitScene *scene)
{
    bool playing = false;
    for (const SkitScene *earlier = episode->scenes.items; earlier < scene; earlier++)
        SKIT_EACH (const SkitCue, cue, earlier->cues)
            if (cue->type == SKIT_CUE_MUSIC)
                playing = cue->music_action == SKIT_MUSIC_PLAY;
    return playing;
}

static bool choose_scenes(SkitProject *p, int32_t number, SkitFilmDesc *film)
{
    if (number && !p->timeline) {
        if (!skit_project_episode(p) ||
            !skit_project_has_scene(p, number, p->episode->scenes.count))
            return false;
        const SkitScene *scene = &p->episode->scenes.items[number - 1];
        if (!skit_scene_continues(scene) && scene->opens != SKIT_DISSOLVE &&
            !music_plays_into(p->episode, scene))
            return compile_one_scene(p, number, film);
    }
    if (!skit_project_timeline(p) || !skit_project_has_scene(p, number, p->timeline->scenes.count))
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
    *film = (SkitFilmDesc){skit_project_picture(project, render->path), .jobs = film_jobs(project),
                           .draft = render->draft, .cache = skit_project_cache(project)};
    film->picture.subtitles = render->subtitles;
    if (!choose_scenes(project, render->scene, film) ||
        !choose_frames(project, render, &film->frames))
        return false;
    film->booth = skit_project_booth(project);
    return film->booth != NULL;
}

static char **new_report(SkitProject *p)
{
    g_clear_pointer(&p->render_report, g_free);
    return &p->render_report;
}

char *skit_project_render_json(const SkitProject *project)
{
    return g_strdup(project->render_report);
}

bool skit_project_render(SkitProject *project, const SkitRenderDesc *desc)
{
    SkitRenderDesc render = {0};
    SKIT_READ_DESC(render, desc);
    char **report = new_report(project);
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
    default: return skit_write_film(&film, report, project->diags);
    }
}

bool skit_project_shares_cache(SkitProject *project, bool writes)
{
    const SkitCache *cache = skit_project_cache(project);
    if (cache && (!writes || skit_cache_is_writable(cache)))
        return true;
    skit_error(project->diags, skit_where_file(project->desc.cache_dir), "farm.no_cache",
               "segments reach the join through the cache, and %s",
               cache ? "this one cannot be written to" : "there is none");
    skit_hint(project->diags, "name a folder that every machine can write to with --cache");
    return false;
}

bool skit_project_render_shard(SkitProject *project, const SkitRenderDesc *desc, int32_t shard,
                               int32_t shard_count)
{
    SkitRenderDesc render = {0};
    SKIT_READ_DESC(render, desc);
    char **report = new_report(project);
    if (shard < 1 || shard > shard_count) {
        skit_error(project->diags, (SkitWhere){0}, "shard.out_of_range",
                   "there is no shard %d of %d: they are counted from 1", shard, shard_count);
        return false;
    }
    if (!skit_project_shares_cache(project, true))
        return false;
    /* Spools lie beside this, and a fault is reported under it. */
    render.path = skit_format(project->arena, "%s/running", project->desc.cache_dir);
    SkitFilmDesc film;
    return skit_project_plan_film(project, &render, &film) &&
           skit_write_shard(&film, (size_t)shard - 1, (size_t)shard_count, report, project->diags);
}

bool skit_project_join(SkitProject *project, const SkitRenderDesc *desc)
{
    SkitRenderDesc render = {0};
    SKIT_READ_DESC(render, desc);
    char **report = new_report(project);
    SkitFilmDesc film;
    if (!skit_project_may_write(project, render.path, ".mp4") ||
        !skit_project_shares_cache(project, false) ||
        !skit_project_plan_film(project, &render, &film))
        return false;
    film.joins = true;
    return skit_write_film(&film, report, project->diags);
}
