/* A project's documents, as JSON. */
#include <glib.h>
#include <glib/gstdio.h>

#include "base/json.h"
#include "episode/directed.h"
#include "pipeline/project.h"
#include "pose/pose_json.h"

char *skit_project_script_json(SkitProject *project)
{
    if (project->script)
        return skit_json_text(skit_json_write(&skit_script_record, project->script));
    skit_project_too_late(project, "a Script");
    return NULL;
}

char *skit_project_episode_json(SkitProject *project)
{
    if (!skit_project_cast(project))
        return NULL;
    const SkitEpisode *episode =
        project->script ? skit_episode_stamp(project->arena, project->episode) : project->episode;
    return skit_json_text(skit_json_write(&skit_episode_record, episode));
}

char *skit_project_timeline_json(SkitProject *project)
{
    if (!skit_project_timeline(project))
        return NULL;
    return skit_json_text(skit_json_write(&skit_timeline_record, project->timeline));
}

char *skit_project_sample_json(SkitProject *project, int32_t frame)
{
    if (!skit_project_has_frame(project, frame))
        return NULL;
    SkitSample sample;
    SkitPosedFrame posed;
    skit_sample_frame(project->timeline, frame, &sample);
    skit_pose_frame(project->poser, &sample, &posed);
    return skit_json_line(
        skit_posed_frame_json(&posed, (float)project->desc.width / (float)project->desc.height));
}

/* Casting lists the show's own rows first, so the new ones are those past its end. */
static void add_new_rows(json_t *show, json_t *cast, const char *key)
{
    json_t *rows = json_object_get(show, key), *all = json_object_get(cast, key);
    if (!rows) {
        rows = json_array();
        json_object_set_new(show, key, rows);
    }
    for (size_t i = json_array_size(rows); i < json_array_size(all); i++)
        json_array_append(rows, json_array_get(all, i));
}

char *skit_project_show_json(SkitProject *project)
{
    /* `skit init x > show.json` has made the file, empty, before we start. */
    const char *path = project->desc.show;
    GStatBuf status;
    if (path && !project->show && g_stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size == 0)
        path = project->desc.show = NULL;
    if (!skit_project_cast(project))
        return NULL;

    json_t *show = path ? skit_json_parse(project->show_text, path, project->diags) : NULL;
    if (!path)
        show = json_pack("{ss* so}", "title", project->episode->title, "style",
                         skit_json_write(&skit_stored_style_record, &project->cast->style));
    if (!show)
        return NULL;
    json_t *cast = skit_json_write(&skit_show_record, project->cast);
    add_new_rows(show, cast, "characters");
    add_new_rows(show, cast, "sets");
    json_decref(cast);
    return skit_json_text(show);
}
