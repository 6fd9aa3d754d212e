/* Finds each edit its place in the new draft. */
#include "base/names.h"
#include "base/table.h"
#include "episode/links.h"
#include "episode/merger.h"

static const char *const scene_is_gone = "its scene is gone from the script";

static json_t *scene_named(const SkitMerger *m, const json_t *episode, const char *id)
{
    return skit_row_named(m->rows, episode, SKIT_ROW_SCENE, id);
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
                                     : skit_row_named(m->rows, owner, kind, skit_row_id(row, kind));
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
        json_array_foreach (skit_rows(ours, kind), i, row) {
            json_t *directed = skit_row_named(m->rows, base, kind, skit_row_id(row, kind));
            SkitHome home;
            if (directed && follow(m, kind, is_scene ? base : NULL, directed, &home))
                settle(m, row, home);
            if (directed && kind == SKIT_ROW_SCENE)
                settle_directed(m, directed, row, true);
        }
    }
}

static const json_t *paragraph_of(const SkitMerger *m, const json_t *scene, const json_t *cue)
{
    const char *from = skit_row_text(cue, "from");
    return from ? skit_row_named(m->rows, scene, SKIT_ROW_CUE, from) : cue;
}

static const char *why_gone(const SkitMerger *m, SkitRowKind kind, const json_t *scene,
                            const json_t *row)
{
    if (kind == SKIT_ROW_SHOT)
        row = skit_row_named(m->rows, scene, SKIT_ROW_CUE, skit_row_anchor(row));
    if (row && (kind == SKIT_ROW_CUE || kind == SKIT_ROW_SHOT) &&
        !g_hash_table_contains(m->match.later, paragraph_of(m, scene, row)))
        return "its paragraph is gone from the script";
    if (kind == SKIT_ROW_SCENE || (scene && !g_hash_table_contains(m->match.later, scene)))
        return scene_is_gone;
    return "the script no longer calls for it";
}

/* What was cut is not cut again once the writer has worked on it. */
static bool was_reworked(const SkitMerger *m, const SkitCarried *edit, const json_t *scene)
{
    if (edit->change.kind == SKIT_ROW_CUE) {
        const json_t *lead = paragraph_of(m, scene, edit->change.before);
        return !skit_row_named(m->rows, edit->owner, SKIT_ROW_CUE, skit_row_text(lead, "id")) &&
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
    const json_t *scene = scene_named(m, m->desc.base, change->scene);
    edit->target = change->kind == SKIT_ROW_EPISODE
                       ? m->desc.theirs
                       : follow(m, change->kind, scene, change->before, &edit->home);
    if (!edit->target)
        edit->why = why_gone(m, change->kind, scene, change->before);
    else if (change->action == SKIT_REMOVED && was_reworked(m, edit, scene))
        edit->why = "the script has rewritten it";
}

/* What is remembered from one added row to the next. */
typedef struct {
    GHashTable *new_lines; /* By line_key, a queue of the lines that only the new draft has. */
    GHashTable *taken;     /* By id_key, the ids that added rows have been given. */
    const json_t *cues;    /* The list that is being gone through, */
    size_t reached;        /* how far, */
    const json_t *guide;   /* and the last cue before there that has a home and is no title card. */
} Adding;

static const json_t *cue_before(const SkitMerger *m, Adding *a, const SkitChange *change)
{
    if (a->cues != change->list)
        *a = (Adding){a->new_lines, a->taken, change->list};
    for (; a->reached < change->index; a->reached++) {
        const json_t *cue = json_array_get(a->cues, a->reached);
        if (g_hash_table_contains(m->homes, cue) && !json_object_get(cue, "implied"))
            a->guide = cue;
    }
    return a->guide;
}

/* A cue or a shot goes with the cue that it is timed from. A cue with no time goes with the one
 * before it, if that is more than a title card. Anything else stays with its scene. */
static const char *scene_for(const SkitMerger *m, Adding *a, const SkitCarried *edit)
{
    const SkitChange *change = &edit->change;
    const json_t *guide =
        skit_row_named(m->rows, edit->owner, SKIT_ROW_CUE, skit_row_anchor(change->after));
    if (!guide && change->kind == SKIT_ROW_CUE)
        guide = cue_before(m, a, change);
    const SkitHome *home = g_hash_table_lookup(m->homes, guide);
    if (home)
        return home->scene;
    home = g_hash_table_lookup(m->homes, edit->owner);
    return home ? home->id : NULL;
}

static char *id_key(const SkitMerger *m, const SkitCarried *edit)
{
    return skit_format(m->arena, "%d %s %s", edit->change.kind,
                       edit->home.scene ? edit->home.scene : "", edit->home.id);
}

/* Of the id that the edit's home now has. */
static bool is_taken(const SkitMerger *m, const Adding *a, const SkitCarried *edit,
                     const json_t *owner, bool by_later_edits_too)
{
    SkitRowKind kind = edit->change.kind;
    const SkitCarried *namesake =
        g_hash_table_lookup(m->adds, skit_row_named(m->rows, edit->owner, kind, edit->home.id));
    return skit_row_named(m->rows, owner, kind, edit->home.id) ||
           g_hash_table_contains(a->taken, id_key(m, edit)) ||
           (by_later_edits_too && namesake && namesake > edit);
}

/* NULL for a cue that is no line. */
static char *line_key(const SkitMerger *m, const json_t *scene, const json_t *cue)
{
    if (!skit_same(skit_row_text(cue, "type"), "line"))
        return NULL;
    return skit_format(m->arena, "%s %s\n%s", skit_row_text(scene, "id"),
                       skit_row_text(cue, "character"), skit_row_text(cue, "text"));
}

static GHashTable *find_new_lines(const SkitMerger *m)
{
    GHashTable *lines = skit_table_by_name(m->arena);
    size_t i = 0, k = 0;
    json_t *scene = NULL, *cue = NULL;
    json_array_foreach (skit_rows(m->desc.theirs, SKIT_ROW_SCENE), i, scene) {
        json_array_foreach (skit_rows(scene, SKIT_ROW_CUE), k, cue) {
            const char *key =
                g_hash_table_contains(m->match.earlier, cue) ? NULL : line_key(m, scene, cue);
            if (key)
                g_queue_push_tail(skit_table_queue(m->arena, lines, key), cue);
        }
    }
    return lines;
}

/* A line that was added by an edit, and has since been written into the script, is said once. */
static json_t *written_in(SkitMerger *m, const Adding *a, const json_t *scene, json_t *line)
{
    const char *key = line_key(m, scene, line);
    GQueue *alike = key ? g_hash_table_lookup(a->new_lines, key) : NULL;
    json_t *cue = alike ? g_queue_pop_head(alike) : NULL;
    if (cue)
        g_hash_table_insert(m->match.earlier, cue, line);
    return cue;
}

static void plan_added(SkitMerger *m, Adding *a, SkitCarried *edit)
{
    SkitRowKind kind = edit->change.kind;
    json_t *row = edit->change.after;
    const char *id = skit_row_id(row, kind);
    edit->home = (SkitHome){edit->change.scene ? scene_for(m, a, edit) : NULL, id};
    if (edit->change.scene && !edit->home.scene) {
        edit->why = scene_is_gone;
        return;
    }
    const json_t *owner =
        edit->home.scene ? scene_named(m, m->desc.theirs, edit->home.scene) : m->desc.theirs;
    edit->target = kind == SKIT_ROW_CUE ? written_in(m, a, owner, row)
                   : is_matched(kind)   ? NULL
                                        : skit_row_named(m->rows, owner, kind, id);
    if (edit->target)
        edit->home.id = skit_row_id(edit->target, kind);
    for (int number = 2; !edit->target && is_taken(m, a, edit, owner, number > 2);)
        edit->home.id = skit_format(m->arena, "%s-%d", id, number++);
    g_hash_table_add(a->taken, id_key(m, edit));
    settle(m, row, edit->home);
}

void skit_plan_merge(SkitMerger *m)
{
    SkitChanges changes = skit_changes_between(m->arena, m->desc.base, m->desc.ours);
    SKIT_EACH (const SkitChange, change, changes)
        SKIT_PUSH(m->arena, m->edits,
                  (SkitCarried){*change, change->scene ? scene_named(m, m->desc.ours, change->scene)
                                                       : m->desc.ours});
    SKIT_EACH (SkitCarried, edit, m->edits)
        if (edit->change.action == SKIT_ADDED)
            g_hash_table_insert(m->adds, edit->change.after, edit);
    settle_directed(m, m->desc.base, m->desc.ours, false);
    Adding adding = {find_new_lines(m), skit_table_by_name(m->arena)};
    SKIT_EACH (SkitCarried, edit, m->edits) {
        if (edit->change.action == SKIT_ADDED)
            plan_added(m, &adding, edit);
        else
            plan_directed(m, edit);
    }
}
