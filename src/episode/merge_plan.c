/* Finds each edit its place in the new draft. */
#include "base/names.h"
#include "episode/links.h"
#include "episode/merger.h"

static const char *const scene_is_gone = "its scene is gone from the script";

static json_t *scene_named(const json_t *episode, const char *id)
{
    return skit_row_named(episode, SKIT_ROW_SCENE, id);
}

static bool is_matched(SkitRowKind kind)
{
    return kind == SKIT_ROW_SCENE || kind == SKIT_ROW_CUE || kind == SKIT_ROW_SHOT;
}

/* The new draft's row for one of the old draft's, which is in `scene` or else in the episode. */
static json_t *follow(const SkitMerger *m, SkitRowKind kind, const json_t *scene, const json_t *row,
                      SkitHome *home)
{
    const json_t *owner = scene ? g_hash_table_lookup(m->match.later, scene) : m->desc.theirs;
    json_t *later = is_matched(kind) ? g_hash_table_lookup(m->match.later, row)
                                     : skit_row_named(owner, kind, skit_row_id(row, kind));
    if (scene && later && is_matched(kind))
        owner = g_hash_table_lookup(m->match.scenes, later);
    *home = (SkitHome){scene ? skit_row_text(owner, "id") : NULL, skit_row_id(later, kind)};
    return later;
}

static void settle(SkitMerger *m, json_t *row, SkitHome home)
{
    SkitHome *kept = SKIT_NEW(m->arena, SkitHome);
    *kept = home;
    g_hash_table_insert(m->homes, row, kept);
}

/* Settles the rows that were directed, and are still in both the edited episode and the script. */
static void settle_directed(SkitMerger *m, json_t *base, json_t *ours, bool is_scene)
{
    for (SkitRowKind kind = SKIT_ROW_CHARACTER; kind < SKIT_ROW_COUNT; kind++) {
        size_t i = 0;
        json_t *row = NULL;
        if ((kind > SKIT_ROW_SCENE) != is_scene)
            continue;
        g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
        json_array_foreach (skit_rows(base, kind), i, row)
            if (skit_row_id(row, kind))
                g_hash_table_insert(by_id, (char *)skit_row_id(row, kind), row);
        json_array_foreach (skit_rows(ours, kind), i, row) {
            const char *id = skit_row_id(row, kind);
            json_t *directed = id ? g_hash_table_lookup(by_id, id) : NULL;
            SkitHome home;
            if (directed && follow(m, kind, is_scene ? base : NULL, directed, &home))
                settle(m, row, home);
            if (directed && kind == SKIT_ROW_SCENE)
                settle_directed(m, directed, row, true);
        }
    }
}

static const json_t *paragraph_of(const json_t *scene, const json_t *cue)
{
    const char *from = skit_row_text(cue, "from");
    return from ? skit_row_named(scene, SKIT_ROW_CUE, from) : cue;
}

static const char *why_gone(const SkitMerger *m, SkitRowKind kind, const json_t *scene,
                            const json_t *row)
{
    if (kind == SKIT_ROW_SHOT)
        row = skit_row_named(scene, SKIT_ROW_CUE, skit_row_anchor(row));
    if (row && (kind == SKIT_ROW_CUE || kind == SKIT_ROW_SHOT) &&
        !g_hash_table_contains(m->match.later, paragraph_of(scene, row)))
        return "its paragraph is gone from the script";
    if (kind == SKIT_ROW_SCENE || (scene && !g_hash_table_contains(m->match.later, scene)))
        return scene_is_gone;
    return "the script no longer calls for it";
}

/* What was cut is not cut again once the writer has worked on it. */
static bool was_reworked(const SkitMerger *m, const SkitCarried *edit, const json_t *scene)
{
    if (edit->change.kind == SKIT_ROW_CUE) {
        const json_t *lead = paragraph_of(scene, edit->change.before);
        return !skit_row_named(edit->owner, SKIT_ROW_CUE, skit_row_text(lead, "id")) &&
               !skit_same_paragraph(lead, g_hash_table_lookup(m->match.later, lead));
    }
    size_t i = 0;
    json_t *cue = NULL;
    json_array_foreach (skit_rows(edit->target, SKIT_ROW_CUE), i, cue) {
        const json_t *was = g_hash_table_lookup(m->match.earlier, cue);
        if (!json_object_get(cue, "from") && !json_object_get(cue, "implied") &&
            (!skit_same_paragraph(was, cue) ||
             g_hash_table_lookup(m->match.scenes, was) != edit->change.before))
            return true;
    }
    return false;
}

static void plan_directed(SkitMerger *m, SkitCarried *edit)
{
    const SkitChange *change = &edit->change;
    const json_t *scene = scene_named(m->desc.base, change->scene);
    edit->target = change->kind == SKIT_ROW_EPISODE
                       ? m->desc.theirs
                       : follow(m, change->kind, scene, change->before, &edit->home);
    if (!edit->target)
        edit->why = why_gone(m, change->kind, scene, change->before);
    else if (change->action == SKIT_REMOVED && was_reworked(m, edit, scene))
        edit->why = "the script has rewritten it";
}

/* A cue or a shot goes with the cue that it is timed from. A cue with no time goes with the one
 * before it, if that is more than a title card. Anything else stays with its scene. */
static const char *scene_for(const SkitMerger *m, const SkitCarried *edit)
{
    const SkitChange *change = &edit->change;
    const json_t *guide = skit_row_named(edit->owner, SKIT_ROW_CUE, skit_row_anchor(change->after));
    for (size_t i = change->index; !guide && change->kind == SKIT_ROW_CUE && i-- > 0;) {
        const json_t *cue = json_array_get(change->list, i);
        if (g_hash_table_contains(m->homes, cue) && !json_object_get(cue, "implied"))
            guide = cue;
    }
    const SkitHome *home = g_hash_table_lookup(m->homes, guide);
    if (home)
        return home->scene;
    home = g_hash_table_lookup(m->homes, edit->owner);
    return home ? home->id : NULL;
}

static bool is_taken(const SkitMerger *m, const SkitCarried *edit, const json_t *owner,
                     const char *id, bool by_later_edits_too)
{
    SkitRowKind kind = edit->change.kind;
    SKIT_EACH (const SkitCarried, other, m->edits) {
        if (other == edit || other->change.kind != kind || other->change.action != SKIT_ADDED)
            continue;
        if (other < edit
                ? !g_strcmp0(other->home.scene, edit->home.scene) && skit_same(other->home.id, id)
                : by_later_edits_too && other->owner == edit->owner &&
                      skit_same(skit_row_id(other->change.after, kind), id))
            return true;
    }
    return skit_row_named(owner, kind, id) != NULL;
}

/* A line that was added by an edit, and has since been written into the script, is said once. */
static json_t *written_in(SkitMerger *m, const json_t *scene, json_t *line)
{
    size_t i = 0;
    json_t *cue = NULL;
    json_array_foreach (skit_rows(scene, SKIT_ROW_CUE), i, cue) {
        if (skit_same(skit_row_text(cue, "type"), "line") && skit_same_paragraph(cue, line) &&
            !g_hash_table_contains(m->match.earlier, cue)) {
            g_hash_table_insert(m->match.earlier, cue, line);
            return cue;
        }
    }
    return NULL;
}

static void plan_added(SkitMerger *m, SkitCarried *edit)
{
    SkitRowKind kind = edit->change.kind;
    json_t *row = edit->change.after;
    const char *id = skit_row_id(row, kind);
    edit->home = (SkitHome){edit->change.scene ? scene_for(m, edit) : NULL, id};
    g_hash_table_insert(m->adds, row, edit);
    if (edit->change.scene && !edit->home.scene) {
        edit->why = scene_is_gone;
        return;
    }
    const json_t *owner =
        edit->home.scene ? scene_named(m->desc.theirs, edit->home.scene) : m->desc.theirs;
    edit->target = kind == SKIT_ROW_CUE ? written_in(m, owner, row)
                   : is_matched(kind)   ? NULL
                                        : skit_row_named(owner, kind, id);
    if (edit->target)
        edit->home.id = skit_row_id(edit->target, kind);
    for (int number = 2; !edit->target && is_taken(m, edit, owner, edit->home.id, number > 2);)
        edit->home.id = skit_format(m->arena, "%s-%d", id, number++);
    settle(m, row, edit->home);
}

void skit_plan_merge(SkitMerger *m)
{
    SkitChanges changes = skit_changes_between(m->arena, m->desc.base, m->desc.ours);
    SKIT_EACH (const SkitChange, change, changes)
        SKIT_PUSH(m->arena, m->edits,
                  (SkitCarried){*change, change->scene ? scene_named(m->desc.ours, change->scene)
                                                       : m->desc.ours});
    settle_directed(m, m->desc.base, m->desc.ours, false);
    SKIT_EACH (SkitCarried, edit, m->edits) {
        if (edit->change.action == SKIT_ADDED)
            plan_added(m, edit);
        else
            plan_directed(m, edit);
    }
}
