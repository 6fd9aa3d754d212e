/* Plays the edits again, on a copy of the new draft. */
#include "base/json.h"
#include "base/names.h"
#include "episode/links.h"
#include "episode/merger.h"
#include "episode/version.h"

static bool stands(const SkitCarried *edit)
{
    return !edit->why && !edit->stranded;
}

/* NULL for a row of the edited episode that is not in the merged one. */
static const SkitHome *home_of(const SkitMerger *m, const json_t *row)
{
    const SkitCarried *added = g_hash_table_lookup(m->adds, row);
    return !added || stands(added) ? g_hash_table_lookup(m->homes, row) : NULL;
}

/* Gives the cues that one field names their new ids. Returns why it cannot, or NULL. */
static const char *rename_links(const SkitMerger *m, const SkitCarried *edit, json_t *fields,
                                const char *key)
{
    for (const SkitLink *link = skit_links; link < skit_links + SKIT_LINK_COUNT; link++) {
        const char *id = skit_same(link->key, key) ? skit_link_in(fields, link) : NULL;
        const json_t *cue = skit_row_named(m->rows, edit->owner, SKIT_ROW_CUE, id);
        if (!cue)
            continue;
        const SkitHome *home = home_of(m, cue);
        if (!home || !skit_same(home->scene, edit->home.scene))
            return skit_format(m->arena, "its `%s` names cue %s, which is %s", key, id,
                               home ? "now in another scene" : "gone");
        json_object_set_new(link->inner ? json_object_get(fields, key) : fields,
                            link->inner ? link->inner : key, json_string(home->id));
    }
    return NULL;
}

/* An added row stands or falls whole, and takes with it any that name it. */
static void make_added_rows(SkitMerger *m)
{
    for (bool again = true; again;) {
        again = false;
        SKIT_EACH (SkitCarried, edit, m->edits) {
            if (edit->change.action != SKIT_ADDED || edit->target || !stands(edit))
                continue;
            edit->row = skit_pooled(m, json_deep_copy(edit->change.after));
            if (edit->change.kind != SKIT_ROW_START)
                json_object_set_new(edit->row, "id", json_string(edit->home.id));
            for (void *at = json_object_iter(edit->change.after); at && !edit->stranded;
                 at = json_object_iter_next(edit->change.after, at))
                edit->stranded = rename_links(m, edit, edit->row, json_object_iter_key(at));
            again |= edit->stranded != NULL;
        }
    }
}

static bool is_link(const char *key)
{
    for (size_t i = 0; i < SKIT_LINK_COUNT; i++)
        if (skit_same(skit_links[i].key, key))
            return true;
    return false;
}

static bool differ(const json_t *a, const json_t *b, const char *key)
{
    const json_t *x = json_object_get(a, key), *y = json_object_get(b, key);
    return x != y && !json_equal(x, y);
}

/* Where both have changed a field, the writer's newer word stands. But a cue whose own words are as
 * they were has changed only by the director's guess, and then the edit stands. */
static bool script_overrules(const SkitMerger *m, const SkitCarried *edit, const char *key)
{
    const SkitChange *change = &edit->change;
    if (!differ(change->before, edit->target, key) || !differ(change->after, edit->target, key))
        return false;
    if (change->kind != SKIT_ROW_CUE && change->kind != SKIT_ROW_SHOT)
        return change->before || json_object_get(edit->target, key);
    if (is_link(key) || !change->before)
        return false;
    if (change->kind == SKIT_ROW_SHOT || skit_same(key, "manner") || skit_same(key, "offscreen"))
        return true;
    const json_t *lead = change->before;
    if (skit_row_text(lead, "from"))
        lead = skit_row_named(m->rows, g_hash_table_lookup(m->match.scenes, lead), SKIT_ROW_CUE,
                              skit_row_text(lead, "from"));
    return !skit_same_paragraph(lead, g_hash_table_lookup(m->match.later, lead));
}

static void change_row(SkitMerger *m, SkitCarried *edit)
{
    json_auto_t *wanted = skit_changed_fields(edit->change.before, edit->change.after);
    edit->applied = skit_pooled(m, json_deep_copy(wanted));
    edit->lost = skit_pooled(m, json_object());
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (wanted, key, value) {
        const char *why = script_overrules(m, edit, key)
                              ? "the script has changed it too"
                              : rename_links(m, edit, edit->applied, key);
        if (why)
            json_object_set_new(edit->lost, key, json_string(why));
    }
    /* `until` and `durationSec` replace each other, so they stand or fall together. */
    static const char *const ends[] = {"until", "durationSec"};
    for (size_t i = 0; i < 2; i++)
        if (json_object_get(edit->lost, ends[i]) && json_object_get(wanted, ends[!i]))
            json_object_set(edit->lost, ends[!i], json_object_get(edit->lost, ends[i]));
    json_object_foreach (edit->lost, key, value)
        json_object_del(edit->applied, key);
    if (json_is_number(json_object_get(edit->applied, "durationSec")) &&
        !json_object_get(edit->change.after, "until"))
        json_object_del(edit->row, "until");

    json_object_foreach (edit->applied, key, value) {
        if (json_is_null(value))
            json_object_del(edit->row, key);
        else
            json_object_set(edit->row, key, value);
    }
}

static json_t *owner_in(SkitRowIndex *rows, json_t *episode, const SkitHome *home)
{
    return home->scene ? skit_row_named(rows, episode, SKIT_ROW_SCENE, home->scene) : episode;
}

static bool is_new_act(const SkitMerger *m, const SkitHome *home, const char *id)
{
    const json_t *directed =
        skit_row_named(m->rows, owner_in(m->rows, m->desc.theirs, home), SKIT_ROW_CUE, id);
    return json_object_get(directed, "from") && !g_hash_table_contains(m->match.earlier, directed);
}

/* After the row that it followed, or the nearest before that which is still here, and after any
 * acts that the script has since given that paragraph. */
static void put_row(const SkitMerger *m, SkitRowIndex *rows, const SkitCarried *edit, json_t *owner)
{
    SkitRowKind kind = edit->change.kind;
    const char *previous = NULL;
    for (size_t i = edit->change.index; !previous && i-- > 0;) {
        const SkitHome *home = home_of(m, json_array_get(edit->change.list, i));
        if (home && !g_strcmp0(home->scene, edit->home.scene) &&
            skit_row_named(rows, owner, kind, home->id))
            previous = home->id;
    }
    while (previous && kind == SKIT_ROW_CUE) {
        const char *next = skit_row_id(skit_row_after(rows, owner, kind, previous), kind);
        if (!is_new_act(m, &edit->home, next))
            break;
        previous = next;
    }
    skit_row_put(rows, owner, kind, previous, edit->row);
}

static json_t *replay_rows(SkitMerger *m, SkitArena *scratch)
{
    json_array_clear(m->pool);
    json_t *merged = skit_pooled(m, json_deep_copy(m->desc.theirs));
    SKIT_EACH (SkitCarried, edit, m->edits) {
        edit->stranded = NULL;
        edit->row = edit->applied = edit->lost = NULL;
    }
    make_added_rows(m);
    /* Rows are found while all are in place. The pool keeps those that are then taken out. */
    SkitRowIndex *rows = skit_row_index_new(scratch);
    json_t **owners = SKIT_NEW_ARRAY(scratch, json_t *, m->edits.count);
    SKIT_EACH (SkitCarried, edit, m->edits) {
        json_t *owner = owners[edit - m->edits.items] = owner_in(rows, merged, &edit->home);
        if (!stands(edit) || !edit->target)
            continue;
        edit->row = edit->change.kind == SKIT_ROW_EPISODE
                        ? merged
                        : skit_row_named(rows, owner, edit->change.kind, edit->home.id);
        skit_pooled(m, json_incref(edit->row));
    }
    SKIT_EACH (SkitCarried, edit, m->edits) {
        SkitChangeAction action = edit->change.action;
        if (!stands(edit) || !edit->target)
            continue;
        if (action == SKIT_CHANGED || action == SKIT_ADDED)
            change_row(m, edit);
        else if (action == SKIT_MOVED || edit->change.kind != SKIT_ROW_CUE)
            skit_row_take_out(rows, owners[edit - m->edits.items], edit->change.kind,
                              edit->home.id);
    }
    SKIT_EACH (const SkitCarried, edit, m->edits)
        if (stands(edit) && (edit->change.action == SKIT_MOVED || !edit->target))
            put_row(m, rows, edit, owners[edit - m->edits.items]);
    skit_row_index_write(rows);
    return merged;
}

/* Removed cues go last, since the new draft may have timed others from them. */
static void mend_scenes(const SkitMerger *m, SkitArena *arena, SkitEpisode *episode)
{
    SkitArena *scratch = skit_arena_new();
    const SkitOpenEpisode *open = skit_open_episode(scratch, episode);
    SKIT_EACH (const SkitCarried, edit, m->edits) {
        SkitOpenScene *scene = skit_find_open_scene(open, edit->home.scene);
        if (scene && stands(edit) && edit->change.action == SKIT_REMOVED &&
            edit->change.kind == SKIT_ROW_CUE)
            SKIT_PUSH(scratch, scene->removed, edit->home.id);
    }
    SKIT_EACH (const SkitScene, row, episode->scenes) {
        SkitOpenScene *scene = skit_find_open_scene(open, row->id);
        skit_settle_cues(scene, NULL);
        skit_force_out_cues(scene, scene->removed);
    }
    skit_close_episode(open, arena);
    skit_arena_free(scratch);
}

SkitEpisode *skit_replay(SkitMerger *m, json_t **json, SkitDiags *faults)
{
    *json = replay_rows(m, faults->arena);
    SkitEpisode *episode = SKIT_NEW(faults->arena, SkitEpisode);
    if (!skit_json_read(faults->arena, &skit_episode_record, *json, (SkitWhere){0}, episode,
                        faults))
        return NULL;
    mend_scenes(m, faults->arena, episode);
    episode->schema_version = skit_episode_needed_version(episode);
    if (skit_episode_check(episode, faults))
        m->desc.check(m->desc.user, episode, faults);
    return skit_diags_count(faults, SKIT_ERROR) ? NULL : episode;
}
