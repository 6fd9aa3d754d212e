/* Edits to an Episode on disk. The file is written only once every op has been applied. */
#include "base/desc.h"
#include "base/file.h"
#include "base/json.h"
#include "episode/directed.h"
#include "episode/edit.h"
#include "pipeline/edit_check.h"
#include "pipeline/edit_report.h"
#include "skit/edit.h"

typedef struct {
    SkitEditDesc desc;
    SkitArena *arena;
    SkitDiags *diags;
    SkitHistory history;
    json_t *report;
} Editor;

typedef SKIT_LIST(SkitOpText) Ops;

static char *with_file(const SkitEditDesc *desc, SkitDiags *diags, bool (*work)(Editor *editor))
{
    json_auto_t *report = skit_report_new(false);
    Editor e = {.arena = skit_arena_new(), .diags = diags, .report = report};
    SKIT_READ_DESC(e.desc, desc);
    g_assert(e.desc.path);
    bool done = skit_history_open(&e.history, e.arena, e.desc.path, e.desc.root, diags) && work(&e);
    char *text = done ? skit_report_text(report, &e.history) : NULL;
    skit_history_close(&e.history);
    skit_arena_free(e.arena);
    return text;
}

static SkitEpisode *read_episode(Editor *e)
{
    const char *text = skit_read_text(e->arena, e->desc.path, e->diags);
    if (!text || text[strspn(text, " \t\r\n")] == '{')
        return text ? skit_episode_read(e->arena, text, e->desc.path, e->diags) : NULL;
    skit_error(e->diags, skit_where_file(e->desc.path), "edit.not_an_episode",
               "this is not an Episode, and only an Episode takes edits");
    skit_hint(e->diags, "make one with: skit direct SCRIPT -o NAME.episode.json");
    return NULL;
}

/* `owner` keeps the ops alive. They are numbered through the whole batch. */
static bool read_ops(Editor *e, json_t *owner, Ops *ops)
{
    for (size_t i = 0; i < e->desc.op_count; i++) {
        const char *name = skit_format(e->arena, "op %zu", ops->count + 1);
        json_t *json = skit_json_parse(e->desc.ops[i], name, e->diags);
        if (!json)
            return false;
        json_array_append_new(owner, json);
        json_t *list = json_object_size(json) == 1 && json_object_get(json, "ops")
                           ? json_object_get(json, "ops")
                           : json;
        for (size_t k = 0; k < (json_is_array(list) ? json_array_size(list) : 1); k++) {
            SkitOpText op = {json_is_array(list) ? json_array_get(list, k) : list,
                             skit_where_file(skit_format(e->arena, "op %zu", ops->count + 1))};
            SKIT_PUSH(e->arena, *ops, op);
        }
    }
    return true;
}

/* The Episode is read here, whatever its name, so the project is only for its show. */
static bool open_show(Editor *e, SkitProject *project)
{
    g_autofree char *folder = g_path_get_dirname(e->desc.path);
    const char *show = e->desc.show;
    if (!show)
        show = skit_adopt(e->arena, g_build_filename(folder, "show.json", NULL));
    bool has_show = e->desc.show || g_file_test(show, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    *project =
        (SkitProject){e->arena, e->diags, {.input = e->desc.path, .show = has_show ? show : NULL}};
    project->desc.root = e->desc.root;
    return (!has_show || skit_project_may_open(project, show)) && skit_project_show(project);
}

static bool apply(Editor *e)
{
    SkitProject project;
    json_auto_t *owner = json_array();
    Ops ops = {0};
    const SkitEpisode *old = read_episode(e);
    SkitEpisode *edited = old ? read_episode(e) : NULL;
    if (!edited || !read_ops(e, owner, &ops) || !open_show(e, &project) ||
        !skit_episode_edit(e->arena, edited, project.show, ops.items, ops.count, e->diags))
        return false;

    json_auto_t *before = skit_json_write(&skit_episode_record, old);
    json_auto_t *after = skit_json_write(&skit_episode_record, edited);
    SkitChanges changes = skit_changes_between(e->arena, before, after);
    /* Reading it back holds it to the limits on lists, which no one row breaks. */
    if (!skit_json_read(e->arena, &skit_episode_record, after, skit_where_file(e->desc.path),
                        &(SkitEpisode){0}, e->diags) ||
        !skit_check_edit(&project, old, edited, &changes))
        return false;
    skit_report_changes(e->arena, e->report, before, after);
    return skit_report_write(e->report, &e->history, before, after, e->desc.dry_run,
                             e->desc.strict);
}

/* NULL for bytes that are no Episode, which a step may still restore. */
static json_t *episode_in(Editor *e, const char *bytes)
{
    SkitDiags *unheard = skit_diags_new();
    const char *start = bytes ? strchr(bytes, '{') : NULL;
    const SkitEpisode *episode = start ? skit_episode_read(e->arena, start, "", unheard) : NULL;
    skit_diags_free(unheard);
    return episode ? skit_json_write(&skit_episode_record, episode) : NULL;
}

static bool step(Editor *e, bool back)
{
    if (!e->history.bytes && !skit_read_text(e->arena, e->desc.path, e->diags))
        return false;
    const char *text = skit_history_peek(&e->history, back, e->diags);
    if (!text)
        return false;
    json_auto_t *before = episode_in(e, e->history.bytes);
    json_auto_t *after = episode_in(e, text);
    if (before && after)
        skit_report_changes(e->arena, e->report, before, after);
    json_object_set_new(e->report, "changed", json_true());
    json_object_set_new(e->report, "directed",
                        json_boolean(skit_history_directed(&e->history, back)));
    json_object_set_new(e->report, "written", json_boolean(!e->desc.dry_run));
    return e->desc.dry_run || skit_history_step(&e->history, back, text);
}

static bool undo(Editor *e)
{
    return step(e, true);
}

static bool redo(Editor *e)
{
    return step(e, false);
}

static bool list(Editor *e)
{
    const SkitEpisode *episode = read_episode(e);
    const SkitEpisode *directed = episode ? skit_episode_as_directed(e->arena, episode) : NULL;
    if (episode && !directed)
        skit_warn(e->diags, episode->where, "edit.no_record",
                  "this episode has no record of how it was directed, so its edits cannot be told");
    if (!directed)
        return episode != NULL;
    json_auto_t *before = skit_json_write(&skit_episode_record, directed);
    json_auto_t *after = skit_json_write(&skit_episode_record, episode);
    SkitChanges changes = skit_changes_between(e->arena, before, after);
    SKIT_EACH (const SkitChange, change, changes)
        skit_report_add(e->report, "changes", change);
    return true;
}

char *skit_edit_apply(const SkitEditDesc *desc, SkitDiags *diags)
{
    return with_file(desc, diags, apply);
}

char *skit_edit_undo(const SkitEditDesc *desc, SkitDiags *diags)
{
    return with_file(desc, diags, undo);
}

char *skit_edit_redo(const SkitEditDesc *desc, SkitDiags *diags)
{
    return with_file(desc, diags, redo);
}

char *skit_edit_list(const SkitEditDesc *desc, SkitDiags *diags)
{
    return with_file(desc, diags, list);
}

bool skit_edit_episode(const char *path, const char *const *ops, size_t op_count, SkitDiags *diags)
{
    SkitEditDesc desc = {sizeof desc, path, .ops = ops, .op_count = op_count};
    g_autofree char *report = skit_edit_apply(&desc, diags);
    return report != NULL;
}
