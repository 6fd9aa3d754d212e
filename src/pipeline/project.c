#include "pipeline/project.h"

#include <glib.h>

#include "base/desc.h"
#include "base/file.h"
#include "base/json.h"
#include "base/root.h"
#include "compile/compile.h"
#include "direct/direct.h"
#include "direct/model/model.h"
#include "episode/casting.h"
#include "pipeline/art_files.h"
#include "pipeline/assembly.h"

enum { usual_width = 1280, usual_height = 720, least_side = 16, most_side = 4096, most_jobs = 256 };

const char *skit_version(void)
{
    return SKIT_VERSION;
}

bool skit_path_in_root(const char *root, const char *path, SkitDiags *diags)
{
    return skit_root_check(root, path, skit_where_file(path), diags);
}

bool skit_project_may_open(SkitProject *p, const char *path)
{
    return skit_path_in_root(p->desc.root, path, p->diags);
}

bool skit_project_may_open_asset(SkitProject *p, const char *name, SkitWhere where)
{
    if (!name || !p->desc.root)
        return true;
    g_autofree char *path = g_build_filename(skit_project_show_folder(p), name, NULL);
    return skit_root_check(p->desc.root, path, where, p->diags);
}

static bool may_open_sounds(SkitProject *p, const SkitShow *show)
{
    bool allowed = true;
    SKIT_EACH (const SkitEffect, row, show->sounds)
        allowed &= skit_project_may_open_asset(p, row->file, row->where);
    SKIT_EACH (const SkitEffect, row, show->music)
        allowed &= skit_project_may_open_asset(p, row->file, row->where);
    return allowed;
}

/* A stored Timeline holds its pictures, and names its sounds and recordings. */
static bool check_stored_files(SkitProject *p)
{
    SKIT_EACH (const SkitTimedScene, scene, p->timeline->scenes)
        SKIT_EACH (const SkitLine, line, scene->lines)
            if (!skit_project_may_open_asset(p, line->recipe.recording, scene->where) ||
                !skit_project_may_open_asset(p, line->recipe.mouth_cues, scene->where))
                return false;
    return may_open_sounds(p, &p->timeline->library) &&
           skit_check_art(p->arena, &p->timeline->library, p->desc.input, p->diags);
}

/* Whatever is wrong with it is left for its reader to report. */
static bool is_timeline(const char *text)
{
    SkitDiags *unheard = skit_diags_new();
    json_t *json = skit_json_parse(text, NULL, unheard);
    skit_diags_free(unheard);
    bool timed = json_object_get(json, "frames") != NULL;
    json_decref(json);
    return timed;
}

/* Standard input, or a shell's <(command): its name says neither what it is nor where it is from.
 */
static bool is_stream(const char *path)
{
    return g_str_equal(path, "/dev/stdin") || g_str_has_prefix(path, "/dev/fd/") ||
           g_str_has_prefix(path, "/proc/self/fd/");
}

static char *folder_of(const char *path)
{
    return is_stream(path) ? g_strdup(".") : g_path_get_dirname(path);
}

/* The ending that a file with this text would have. */
static const char *ending_for(const char *text)
{
    text += strspn(text, " \t\r\n");
    if (g_str_has_prefix(text, "<?xml") || g_str_has_prefix(text, "<FinalDraft"))
        return ".fdx";
    return *text == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"' ? ".json" : ".fountain";
}

static bool read_input(SkitProject *p)
{
    const char *path = p->desc.input, *text = skit_read_text(p->arena, path, p->diags);
    if (!text)
        return false;
    g_autofree char *name = g_ascii_strdown(is_stream(path) ? ending_for(text) : path, -1);
    g_autofree char *file = g_path_get_basename(name);
    if (g_str_equal(file, "show.json") || g_str_has_suffix(file, ".show.json")) {
        p->desc.show = path;
        return true;
    }
    if (g_str_has_suffix(name, ".fdx")) {
        p->script = skit_fdx_read(p->arena, text, path, p->diags);
    } else if (g_str_has_suffix(name, ".fountain") || g_str_has_suffix(name, ".txt") ||
               g_str_has_suffix(name, ".spmd")) {
        p->script = skit_fountain_read(p->arena, text, path, p->diags);
    } else if (!g_str_has_suffix(name, ".json")) {
        skit_error(p->diags, skit_where_file(path), "input.unknown_kind",
                   "its name does not say what kind of file this is");
        skit_hint(p->diags,
                  "end it in .fountain, .txt, .spmd, .fdx, .episode.json or .timeline.json");
    } else if (g_str_has_suffix(name, ".timeline.json") ||
               (!g_str_has_suffix(name, ".episode.json") && is_timeline(text))) {
        p->timeline = skit_timeline_read(p->arena, text, path, p->diags);
        if (p->timeline && !check_stored_files(p))
            return false;
    } else {
        p->episode = skit_episode_read(p->arena, text, path, p->diags);
    }
    return p->script || p->episode || p->timeline;
}

static const char *show_beside(SkitArena *arena, const char *input)
{
    g_autofree char *folder = folder_of(input);
    const char *path = skit_adopt(arena, g_build_filename(folder, "show.json", NULL));
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ? path : NULL;
}

/* A folder that the caller names for the cache is the caller's to vouch for. */
static bool settle_cache(SkitProject *p)
{
    SkitProjectDesc *desc = &p->desc;
    if (desc->no_cache || desc->cache_dir) {
        desc->cache_dir = desc->no_cache ? NULL : skit_strdup(p->arena, desc->cache_dir);
        return true;
    }
    desc->cache_dir = desc->root ? skit_format(p->arena, "%s/" SKIT_ROOT_CACHE, desc->root)
                                 : skit_format(p->arena, "%s/skit", g_get_user_cache_dir());
    return skit_root_check_tree(desc->root, desc->cache_dir, p->diags);
}

static bool settle_size(SkitProject *p)
{
    SkitProjectDesc *desc = &p->desc;
    if (!desc->width && !desc->height) {
        /* A stored Timeline is shown in the shape that its shots were framed for. */
        float aspect = p->timeline ? p->timeline->aspect : (float)usual_width / usual_height;
        int32_t longer =
            MIN(2 * (int32_t)lroundf(usual_height * fmaxf(aspect, 1 / aspect) / 2), most_side);
        desc->width = aspect >= 1 ? longer : usual_height;
        desc->height = aspect >= 1 ? usual_height : longer;
    }
    if (MIN(desc->width, desc->height) >= least_side &&
        MAX(desc->width, desc->height) <= most_side && desc->width % 2 == 0 &&
        desc->height % 2 == 0)
        return true;
    skit_error(p->diags, (SkitWhere){0}, "size.out_of_range",
               "a frame cannot be %dx%d: each side must be an even number from %d to %d",
               desc->width, desc->height, least_side, most_side);
    return false;
}

SkitProject *skit_project_open(const SkitProjectDesc *desc, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    SkitProject *p = SKIT_NEW(arena, SkitProject);
    *p = (SkitProject){arena, diags};
    SKIT_READ_DESC(p->desc, desc);
    g_assert(p->desc.input);

    SkitProjectDesc *own = &p->desc;
    own->input = skit_strdup(arena, own->input);
    own->show = own->show ? skit_strdup(arena, own->show) : show_beside(arena, own->input);
    p->jobs_given = own->jobs > 0;
    own->jobs = MIN(own->jobs > 0 ? own->jobs : (int32_t)g_get_num_processors(), most_jobs);
    own->root = skit_strdup(arena, own->root);
    own->model_url = skit_strdup(arena, own->model_url);
    own->model = skit_strdup(arena, own->model);
    p->progress = (SkitProgress){own->progress, own->user};
    if (skit_project_may_open(p, own->input) &&
        (!own->show || skit_project_may_open(p, own->show)) && settle_cache(p) && read_input(p) &&
        settle_size(p))
        return p;
    skit_project_close(p);
    return NULL;
}

void skit_project_close(SkitProject *project)
{
    if (!project)
        return;
    skit_assembly_end(project->assembly);
    skit_assembly_end(project->excerpt);
    if (project->booth)
        skit_booth_close(project->booth);
    skit_cache_close(project->cache);
    g_free(project->render_report);
    skit_arena_free(project->arena);
}

const char *skit_project_show_path(const SkitProject *project)
{
    return project->desc.show;
}

void skit_project_too_late(SkitProject *project, const char *wanted)
{
    if (!project->episode && !project->timeline)
        skit_error(project->diags, skit_where_file(project->desc.input), "input.no_story",
                   "this is a show, which has people and places but no story");
    else
        skit_error(project->diags, skit_where_file(project->desc.input), "input.later_stage",
                   "this is %s, and %s cannot be made from one",
                   project->episode ? "an Episode" : "a Timeline", wanted);
    skit_hint(project->diags, "give the screenplay instead");
}

static SkitShow *read_show(SkitProject *p, SkitDiags *diags)
{
    if (p->desc.show && !p->show_text)
        p->show_text = skit_read_text(p->arena, p->desc.show, diags);
    return p->show_text ? skit_show_read(p->arena, p->show_text, p->desc.show, diags) : NULL;
}

const SkitShow *skit_project_written_show(SkitProject *p)
{
    SkitDiags *unheard = skit_diags_new();
    const SkitShow *show = p->show ? p->show : read_show(p, unheard);
    skit_diags_free(unheard);
    return show;
}

const SkitShow *skit_project_show(SkitProject *p)
{
    if (p->show || p->failed)
        return p->show;
    const char *path = p->desc.show;
    SkitShow *show = read_show(p, p->diags);
    if (!path)
        p->show = skit_show_new(p->arena);
    else if (show && may_open_sounds(p, show) &&
             skit_load_art(p->arena, show, path, p->desc.root, p->diags))
        p->show = show;
    p->failed = !p->show;
    return p->show;
}

static SkitEpisode *direct(SkitProject *p)
{
    const SkitProjectDesc *desc = &p->desc;
    p->directing.unplayed = desc->unplayed;
    SkitEpisode *episode = skit_direct(p->arena, p->script, p->show, &p->directing, p->diags);
    if (!episode || !desc->model_url || !desc->model)
        return episode;
    SkitModelDesc model = {desc->model_url, desc->model, desc->model_api, desc->model_timeout_sec,
                           p->progress};
    bool directed = skit_direct_with_model(p->arena, &model, desc->cache_dir, p->script, p->show,
                                           episode, p->diags);
    return directed ? episode : NULL;
}

const SkitEpisode *skit_project_episode(SkitProject *p)
{
    if (p->episode || p->failed)
        return p->episode;
    if (!p->script) {
        skit_project_too_late(p, "an Episode");
        return NULL;
    }
    if (skit_project_show(p))
        p->episode = direct(p);
    if (p->episode && !skit_episode_check(p->episode, p->diags))
        p->episode = NULL;
    p->failed = !p->episode;
    return p->episode;
}

const SkitShow *skit_project_cast(SkitProject *p)
{
    if (p->cast || !skit_project_episode(p) || !skit_project_show(p) || p->failed)
        return p->cast;
    const SkitShow *cast = skit_cast_episode(p->arena, p->show, p->episode, p->diags);
    p->cast = cast && skit_check_names(p->episode, cast, p->diags) ? cast : NULL;
    p->failed = !p->cast;
    return p->cast;
}

const char *skit_project_show_folder(SkitProject *p)
{
    return skit_adopt(p->arena, folder_of(p->desc.show ? p->desc.show : p->desc.input));
}

SkitCache *skit_project_cache(SkitProject *p)
{
    if (!p->cache && p->desc.cache_dir)
        p->cache = skit_cache_open(p->desc.cache_dir, p->desc.cache_limit_mb, p->diags);
    return p->cache;
}

SkitBooth *skit_project_booth(SkitProject *p)
{
    bool keeps = skit_project_cache(p) && skit_cache_is_writable(p->cache);
    if (!p->booth)
        p->booth = skit_booth_open(keeps ? p->desc.cache_dir : NULL, p->desc.jobs, p->diags);
    if (p->booth)
        skit_booth_set_show_folder(p->booth, skit_project_show_folder(p));
    return p->booth;
}

SkitAssembly *skit_project_assembly(SkitProject *p)
{
    if (p->assembly || p->failed || !skit_project_episode(p))
        return p->assembly;
    p->assembly = skit_assembly_begin(p, p->episode);
    p->failed = !p->assembly;
    return p->assembly;
}

int32_t skit_project_compile_scene(SkitProject *project)
{
    if (project->timeline)
        return 0;
    SkitAssembly *assembly = skit_project_assembly(project);
    if (!assembly || (skit_assembly_scenes_left(assembly) &&
                      !skit_assembly_add_scene(assembly, project->progress)))
        return -1;
    return (int32_t)skit_assembly_scenes_left(assembly);
}

const SkitTimeline *skit_project_timeline(SkitProject *p)
{
    if (!p->timeline && skit_project_assembly(p) &&
        skit_assembly_add_rest(p->assembly, p->progress)) {
        p->timeline = skit_assembly_timeline(p->assembly);
        p->poser = skit_assembly_poser(p->assembly);
    }
    if (p->timeline && !p->poser && !p->failed)
        p->poser = skit_poser_new(p->arena, &p->timeline->library, p->diags);
    p->failed |= !p->poser;
    return p->poser ? p->timeline : NULL;
}

static void report_share_played(SkitProject *p)
{
    SkitTally tally = p->directing.tally;
    size_t all = tally.played + tally.unplayed;
    skit_note(p->diags, skit_where_file(p->desc.input), "action.share",
              "apart from %zu of description, %zu of %zu sentences of action are played: %zu%%",
              tally.described, tally.played, all, all ? 100 * tally.played / all : 100);
}

const SkitShow *skit_project_regulars(SkitProject *p)
{
    return skit_project_show(p) ? skit_cast_episode(p->arena, p->show, &(SkitEpisode){0}, p->diags)
                                : NULL;
}

bool skit_project_check(SkitProject *project)
{
    if (!project->script && !project->episode && !project->timeline)
        return skit_project_regulars(project) != NULL;
    if (!skit_project_timeline(project))
        return false;
    skit_check_grammar(project->timeline, project->poser, project->diags);
    skit_check_staging(project->timeline, project->diags);
    if (project->script && !project->desc.model_url)
        report_share_played(project);
    return true;
}

int32_t skit_project_frames(SkitProject *project)
{
    return skit_project_timeline(project) ? project->timeline->frames : 0;
}

bool skit_project_has_frame(SkitProject *project, int32_t frame)
{
    int32_t frames = skit_project_frames(project);
    if (frames && (frame < 0 || frame >= frames))
        skit_error(project->diags, skit_where_file(project->desc.input), "frame.out_of_range",
                   "there is no frame %d: this film has frames 0 to %d", frame, frames - 1);
    return frame >= 0 && frame < frames;
}
