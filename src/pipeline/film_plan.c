#include "pipeline/film_plan.h"

static bool music_plays_into(const SkitEpisode *episode, const SkitScene *scene)
{
    bool playing = false;
    for (const SkitScene *earlier = episode->scenes.items; earlier < scene; earlier++)
        SKIT_EACH (const SkitCue, cue, earlier->cues)
            if (cue->type == SKIT_CUE_MUSIC)
                playing = cue->music_action == SKIT_MUSIC_PLAY;
    return playing;
}

static bool stands_alone(const SkitEpisode *episode, const SkitScene *scene)
{
    return !skit_scene_continues(scene) && scene->opens != SKIT_DISSOLVE &&
           !music_plays_into(episode, scene);
}

static void read_assembly(SkitFilmPlan *plan, const SkitAssembly *assembly)
{
    plan->film.picture.timeline = skit_assembly_timeline(assembly);
    plan->film.picture.poser = skit_assembly_poser(assembly);
}

static SkitAssembly *begin_excerpt(SkitProject *p, size_t index)
{
    SkitEpisode *part = SKIT_NEW(p->arena, SkitEpisode);
    *part = *p->episode;
    part->scenes.items += index;
    part->scenes.count = 1;
    skit_assembly_end(p->excerpt);
    p->excerpt = skit_assembly_begin(p, part);
    return p->excerpt;
}

/* A scene that is compiled already, or that stands alone, is filmed without waiting for others. */
static bool choose_timeline(SkitFilmPlan *plan)
{
    SkitProject *p = plan->project;
    int32_t number = plan->asked.scene;
    if (p->timeline) {
        plan->film.picture.timeline = skit_project_timeline(p);
        plan->film.picture.poser = p->poser;
        return p->poser && skit_project_has_scene(p, number, p->timeline->scenes.count);
    }
    if (!skit_project_episode(p) || !skit_project_has_scene(p, number, p->episode->scenes.count))
        return false;
    size_t index = (size_t)number - 1;
    if (number && p->assembly && index < skit_assembly_timeline(p->assembly)->scenes.count) {
        read_assembly(plan, p->assembly);
        return true;
    }
    bool alone = number && stands_alone(p->episode, &p->episode->scenes.items[index]);
    plan->film.scenes_before = alone ? index : 0;
    plan->assembly = alone ? begin_excerpt(p, index) : skit_project_assembly(p);
    return plan->assembly != NULL;
}

/* Of the scene that was asked for, or of all that there are so far. */
static SkitSpan frames_to_choose_from(const SkitFilmPlan *plan)
{
    const SkitTimeline *timeline = plan->film.picture.timeline;
    if (!plan->asked.scene)
        return (SkitSpan){0, timeline->frames};
    size_t index = (size_t)plan->asked.scene - 1 - plan->film.scenes_before;
    if (index >= timeline->scenes.count)
        return (SkitSpan){0};
    const SkitTimedScene *scene = &timeline->scenes.items[index];
    return (SkitSpan){scene->start_frame, scene->end_frame};
}

/* Having none is an error only once there will be no more. */
static bool choose_frames(SkitFilmPlan *plan)
{
    const SkitRenderDesc *asked = &plan->asked;
    SkitSpan all = frames_to_choose_from(plan);
    int32_t count = all.end_frame - all.start_frame;
    int32_t end = asked->end_frame ? MIN(asked->end_frame, count) : count;
    bool any = asked->first_frame >= 0 && asked->first_frame < end;
    if (any)
        plan->film.frames = (SkitSpan){all.start_frame + asked->first_frame, all.start_frame + end};
    if (any || plan->assembly)
        return true;
    skit_error(plan->project->diags, skit_where_file(plan->project->desc.input),
               "frame.out_of_range",
               "there is nothing to render from frame %d: this %s has frames 0 to %d",
               asked->first_frame, asked->scene ? "scene" : "film", count - 1);
    return false;
}

static bool catch_up(SkitFilmPlan *plan)
{
    if (plan->assembly) {
        read_assembly(plan, plan->assembly);
        if (!skit_assembly_scenes_left(plan->assembly))
            plan->assembly = NULL;
    }
    return choose_frames(plan);
}

/* Each job holds a renderer and an encoder, so by default no more run than fit in about 2 GB. */
static int film_jobs(const SkitProject *p)
{
    const int budget_px = 12 * 1280 * 720;
    int affordable = MAX(budget_px / MAX(p->desc.width * p->desc.height, budget_px / 16), 2);
    return p->jobs_given ? p->desc.jobs : MIN(p->desc.jobs, affordable);
}

bool skit_film_plan_begin(SkitFilmPlan *plan, SkitProject *project, const SkitRenderDesc *render)
{
    SkitFilmDesc film = {skit_project_picture(project, render->path), .jobs = film_jobs(project),
                         .draft = render->draft, .cache = skit_project_cache(project)};
    film.picture.subtitles = render->subtitles;
    *plan = (SkitFilmPlan){film, .project = project, .asked = *render};
    if (!choose_timeline(plan) || !catch_up(plan))
        return false;
    plan->film.booth = skit_project_booth(project);
    return plan->film.booth != NULL;
}

bool skit_film_plan_extend(SkitFilmPlan *plan, SkitProgress progress)
{
    return skit_assembly_add_scene(plan->assembly, progress) && catch_up(plan);
}

bool skit_project_plan_film(SkitProject *project, const SkitRenderDesc *render, SkitFilmDesc *film)
{
    SkitFilmPlan plan;
    if (!skit_film_plan_begin(&plan, project, render) ||
        (plan.assembly &&
         !(skit_assembly_add_rest(plan.assembly, project->progress) && catch_up(&plan))))
        return false;
    *film = plan.film;
    return true;
}
