/* Directing a script onto an Episode that may hold edits. */
#include "base/desc.h"
#include "base/file.h"
#include "base/json.h"
#include "compile/compile.h"
#include "episode/casting.h"
#include "episode/directed.h"
#include "episode/merge.h"
#include "pipeline/edit_report.h"
#include "pipeline/project.h"
#include "skit/edit.h"

typedef struct {
    SkitProject *project;
    SkitDirectDesc desc;
    SkitArena *arena;
    SkitHistory history;
    json_t *report;
} Rewrite;

static void check_names(void *show, const SkitEpisode *episode, SkitDiags *diags)
{
    const SkitShow *cast = skit_cast_episode(diags->arena, show, episode, diags);
    if (cast)
        skit_check_names(episode, cast, diags);
}

/* Even a broken Episode may hold somebody's work. Anything else is replaced, as by any output. */
static bool holds_an_episode(const Rewrite *r)
{
    const char *bytes = r->history.bytes;
    if (!bytes)
        return g_file_test(r->desc.path, G_FILE_TEST_IS_REGULAR);
    return strstr(bytes, "\"schemaVersion\"") || strstr(bytes, "\"scenes\"");
}

static const SkitEpisode *read_episode(const Rewrite *r, SkitDiags *diags)
{
    const char *text = skit_read_text(r->arena, r->desc.path, diags);
    return text ? skit_episode_read(r->arena, text, r->desc.path, diags) : NULL;
}

static bool refuse(const Rewrite *r, const char *code, const char *reason)
{
    skit_error(r->project->diags, skit_where_file(r->desc.path), code,
               "%s, so any edits in it would be lost", reason);
    skit_hint(r->project->diags, "give the output another name, or replace this one with --fresh");
    return false;
}

static void report_outcome(const Rewrite *r, const SkitChange *edit, const char *why)
{
    json_t *entry = skit_report_add(r->report, why ? "dropped" : "kept", edit);
    if (!why)
        return;
    json_object_set_new(entry, "why", json_string(why));
    if (!r->desc.fresh)
        skit_warn(r->project->diags, skit_where_file(r->desc.path), "edit.dropped",
                  "an edit no longer applies, as %s: %s", why, skit_row_text(entry, "text"));
}

/* The file's next content, or NULL after a refusal. */
static json_t *carry_edits(const Rewrite *r, const SkitEpisode *old, json_t *ours, json_t *theirs)
{
    const SkitEpisode *directed = skit_episode_as_directed(r->arena, old);
    json_auto_t *base = directed ? skit_json_write(&skit_episode_record, directed) : NULL;
    SkitChanges edits = skit_changes_between(r->arena, base ? base : theirs, ours);
    if (!edits.count || r->desc.fresh) {
        SKIT_EACH (const SkitChange, edit, edits)
            if (base)
                report_outcome(r, edit, "the episode was started afresh");
        return json_incref(theirs);
    }
    if (!base) {
        refuse(r, "edit.no_record", "this episode has no record of how it was directed");
        return NULL;
    }

    SkitMergeDesc desc = {base, ours, theirs, check_names, (void *)r->project->show};
    SkitMerge merge = skit_merge(r->arena, &desc);
    SKIT_EACH (const SkitOutcome, outcome, merge.outcomes)
        report_outcome(r, &outcome->edit, outcome->why);
    json_decref(merge.rows);
    return merge.episode;
}

static bool rewrite(Rewrite *r)
{
    SkitProject *p = r->project;
    const SkitEpisode *old = NULL;
    if (holds_an_episode(r)) {
        SkitDiags *unheard = skit_diags_new();
        old = read_episode(r, r->desc.fresh ? unheard : p->diags);
        skit_diags_free(unheard);
        if (!old && !r->desc.fresh)
            return refuse(r, "edit.unreadable", "the episode that is there cannot be read");
    }
    const SkitEpisode *fresh = p->script ? skit_episode_stamp(r->arena, p->episode) : p->episode;
    json_auto_t *theirs = skit_json_write(&skit_episode_record, fresh);
    json_auto_t *ours = old ? skit_json_write(&skit_episode_record, old) : NULL;
    json_auto_t *next = old ? carry_edits(r, old, ours, theirs) : json_incref(theirs);
    if (next && old && g_strcmp0(old->directed, skit_row_text(next, "directed")) != 0)
        skit_report_changes(r->arena, r->report, ours, next);
    return next &&
           skit_report_write(r->report, &r->history, ours, next, r->desc.dry_run, r->desc.strict);
}

char *skit_project_direct_onto(SkitProject *project, const SkitDirectDesc *desc)
{
    json_auto_t *report = skit_report_new(true);
    Rewrite r = {project, .report = report};
    SKIT_READ_DESC(r.desc, desc);
    g_assert(r.desc.path);
    /* Directing may take minutes with a model, so the file is taken only after it. */
    if (!skit_project_may_write(project, r.desc.path, NULL) || !skit_project_cast(project))
        return NULL;
    r.arena = skit_arena_new();
    bool done =
        skit_history_open(&r.history, r.arena, r.desc.path, project->desc.root, project->diags) &&
        rewrite(&r);
    char *text = done ? skit_report_text(report, &r.history) : NULL;
    skit_history_close(&r.history);
    skit_arena_free(r.arena);
    return text;
}
