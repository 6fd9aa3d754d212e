#include "studio/edits.h"

#include "skit/edit.h"

static const char *episode_path(const StudioSession *s)
{
    return s->sources[STUDIO_EDITS].path;
}

static SkitEditDesc edit_desc(const StudioSession *s)
{
    return (SkitEditDesc){sizeof(SkitEditDesc), episode_path(s), s->desc.project.show};
}

static json_t *direct_onto(SkitProject *script, const char *path, bool dry_run)
{
    SkitDirectDesc desc = {sizeof desc, path, .dry_run = dry_run};
    return studio_take_json(skit_project_direct_onto(script, &desc));
}

/* Brings the Episode file up to the script, whatever that drops. */
static json_t *direct_again(const StudioSession *s, SkitDiags *diags)
{
    if (s->kind == STUDIO_EPISODE)
        return json_object();
    SkitProject *script = skit_project_open(&s->desc.project, diags);
    json_t *report = script ? direct_onto(script, episode_path(s), false) : NULL;
    skit_project_close(script);
    return report;
}

/* Each save of the script is a step in the file's history too, but is no edit to the user. */
static json_t *step(const StudioSession *s, char *(*take)(const SkitEditDesc *, SkitDiags *),
                    const char *can_go_on, SkitDiags *diags)
{
    SkitEditDesc desc = edit_desc(s);
    for (;;) {
        json_t *report = studio_take_json(take(&desc, diags));
        if (s->kind == STUDIO_EPISODE || !json_is_true(json_object_get(report, "directed")) ||
            !json_is_true(json_object_get(report, can_go_on)))
            return report;
        json_decref(report);
    }
}

json_t *studio_edit(const StudioSession *s, StudioEditing how, const char *ops, SkitDiags *diags)
{
    if (how == STUDIO_UNDO)
        return step(s, skit_edit_undo, "canUndo", diags);
    if (how == STUDIO_REDO)
        return step(s, skit_edit_redo, "canRedo", diags);
    json_t *directed = direct_again(s, diags);
    if (!directed || how == STUDIO_FORGET_DROPPED)
        return directed;
    json_decref(directed);
    SkitEditDesc desc = edit_desc(s);
    desc.ops = &ops;
    desc.op_count = 1;
    return studio_take_json(skit_edit_apply(&desc, diags));
}

bool studio_has_edits(const StudioSession *s)
{
    return episode_path(s) && g_file_test(episode_path(s), G_FILE_TEST_EXISTS);
}

json_t *studio_list_edits(const StudioSession *s)
{
    g_autoptr(SkitDiags) unheard = skit_diags_new();
    SkitEditDesc desc = edit_desc(s);
    return studio_has_edits(s) ? studio_take_json(skit_edit_list(&desc, unheard)) : NULL;
}

static bool copy_text(const char *from, const char *to, SkitDiags *diags)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(from, &text, NULL, NULL) && skit_write_text(text, to, diags);
}

/* The result is put in the script's folder, where its show and recordings are looked for. */
static char *direct_onto_copy(const StudioSession *s, SkitProject *script, SkitDiags *diags)
{
    g_autofree char *copy = g_build_filename(skit_temporary_path(s->folder), ".episode.json", NULL);
    g_autofree char *folder = g_path_get_dirname(episode_path(s));
    g_autofree char *name = g_path_get_basename(skit_temporary_path(s->folder));
    g_autofree char *beside = g_strdup_printf("%s/.%s.episode.json", folder, name);
    json_auto_t *report =
        copy_text(episode_path(s), copy, diags) ? direct_onto(script, copy, false) : NULL;
    return report && copy_text(copy, beside, diags) ? g_steal_pointer(&beside) : NULL;
}

char *studio_direct_edited(const StudioSession *s, SkitProject *script, bool rewritten,
                           json_t *dropped, SkitDiags *diags)
{
    json_auto_t *trial = direct_onto(script, episode_path(s), true);
    if (!trial)
        return NULL;
    json_array_extend(dropped, json_object_get(trial, "dropped"));
    if (!json_is_true(json_object_get(trial, "changed")))
        return g_strdup(episode_path(s));
    if (json_array_size(dropped) || !rewritten)
        return direct_onto_copy(s, script, diags);
    json_auto_t *written = direct_onto(script, episode_path(s), false);
    return written ? g_strdup(episode_path(s)) : NULL;
}
