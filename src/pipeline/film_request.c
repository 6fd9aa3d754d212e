/* What a caller asks of a project's film: which kind, and all of the work or one machine's part. */
#include "base/desc.h"
#include "pipeline/film_kinds.h"
#include "pipeline/film_mp4.h"
#include "skit/farm.h"

char *skit_project_render_json(const SkitProject *project)
{
    return g_strdup(project->render_report);
}

static bool write_mp4(SkitProject *p, const SkitRenderDesc *render, bool joins)
{
    SkitFilmPlan plan;
    return skit_film_plan_begin(&plan, p, render) &&
           skit_write_film(&plan, joins, &p->render_report, p->diags);
}

bool skit_project_render(SkitProject *project, const SkitRenderDesc *desc)
{
    SkitRenderDesc render = {0};
    SKIT_READ_DESC(render, desc);
    g_clear_pointer(&project->render_report, g_free);
    SkitFilmKind kind;
    if (!skit_project_may_write(project, render.path, NULL) ||
        !skit_film_kind_of(render.path, &kind, project->diags))
        return false;
    if (kind == SKIT_FILM_MP4)
        return write_mp4(project, &render, false);
    SkitFilmDesc film;
    if (!skit_project_plan_film(project, &render, &film))
        return false;
    switch (kind) {
    case SKIT_FILM_WEBM: return skit_write_webm(&film, project->diags);
    case SKIT_FILM_GIF: return skit_write_gif(&film, project->diags);
    default: return skit_write_pngs(project, &film, render.first_frame);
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
    g_clear_pointer(&project->render_report, g_free);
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
           skit_write_shard(&film, (size_t)shard - 1, (size_t)shard_count, &project->render_report,
                            project->diags);
}

bool skit_project_join(SkitProject *project, const SkitRenderDesc *desc)
{
    SkitRenderDesc render = {0};
    SKIT_READ_DESC(render, desc);
    g_clear_pointer(&project->render_report, g_free);
    return skit_project_may_write(project, render.path, ".mp4") &&
           skit_project_shares_cache(project, false) && write_mp4(project, &render, true);
}
