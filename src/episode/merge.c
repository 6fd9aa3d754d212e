/* The edits are replayed on the new draft. If the result has a fault, such as a gesture for
 * somebody who has been written out, the edit that is to blame is dropped, and the rest replayed.
 */
#include "base/json.h"
#include "base/names.h"
#include "base/table.h"
#include "episode/merger.h"

json_t *skit_pooled(SkitMerger *m, json_t *json)
{
    json_array_append_new(m->pool, json);
    return json;
}

/* The edit that added the row which a JSON Pointer leads into, or that changed that very field.
 * `by_row` has a queue of the edits to each merged row. */
static SkitCarried *edit_at(GHashTable *by_row, json_t *json, const char *pointer)
{
    g_auto(GStrv) steps = g_strsplit(pointer ? pointer : "", "/", 0);
    SkitCarried *found = NULL;
    for (char **step = steps; *step && json; step++) {
        if (step > steps)
            json = json_is_array(json) ? json_array_get(json, strtoul(*step, NULL, 10))
                                       : json_object_get(json, *step);
        const GQueue *edits = g_hash_table_lookup(by_row, json);
        for (const GList *link = edits ? edits->head : NULL; link; link = link->next) {
            SkitCarried *edit = link->data;
            if (!edit->target || (step[1] && json_object_get(edit->applied, step[1])))
                found = edit;
        }
    }
    return found;
}

/* Every fault is listed, so that one replay can show all the edits that are to blame. */
static SkitDiags *new_faults(void)
{
    SkitDiags *faults = skit_diags_new();
    faults->unabridged = true;
    return faults;
}

static size_t count_like(const SkitDiags *faults, const SkitDiag *fault)
{
    size_t count = 0;
    SKIT_EACH (const SkitDiag, other, faults->list)
        count += skit_same(other->message, fault->message);
    return count;
}

typedef SKIT_LIST(SkitCarried *) Suspects;

/* Whether the fault arises less often without the first `count` of them. */
static bool cured_without(SkitMerger *m, Suspects suspects, size_t count, const SkitDiags *faults,
                          const SkitDiag *fault)
{
    for (size_t i = 0; i < count; i++)
        suspects.items[i]->why = fault->message;
    SkitDiags *without = new_faults();
    skit_replay(m, &(json_t *){NULL}, without);
    bool cured = count_like(without, fault) < count_like(faults, fault);
    skit_diags_free(without);
    for (size_t i = 0; i < count; i++)
        suspects.items[i]->why = NULL;
    return cured;
}

/* For a fault in a row that no edit touched: drops an edit without which it does not arise, found
 * by halving. Without any of them, nothing is at fault. Those to cues and shots are seldom the
 * cause, so they are suspected last. */
static void drop_by_trial(SkitMerger *m, SkitDiags *faults, const SkitDiag *fault)
{
    Suspects suspects = {0};
    for (int of_cues = 0; of_cues < 2; of_cues++)
        SKIT_EACH (SkitCarried, edit, m->edits)
            if (!edit->why && (edit->change.kind >= SKIT_ROW_CUE) == of_cues)
                SKIT_PUSH(faults->arena, suspects, edit);
    g_assert(suspects.count);
    size_t too_few = 0, enough = suspects.count;
    while (enough - too_few > 1) {
        size_t middle = too_few + (enough - too_few) / 2;
        if (cured_without(m, suspects, middle, faults, fault))
            enough = middle;
        else
            too_few = middle;
    }
    suspects.items[too_few]->why = skit_strdup(m->arena, fault->message);
}

/* It drops at least one edit, so the merge comes to an end: at worst, with the new draft alone. */
static void drop_culprits(SkitMerger *m, json_t *json, SkitDiags *faults)
{
    GHashTable *by_row = skit_table_by_address(faults->arena);
    SKIT_EACH (SkitCarried, edit, m->edits)
        if (edit->row && !edit->stranded)
            g_queue_push_tail(skit_table_queue(faults->arena, by_row, edit->row), edit);

    const SkitDiag *first = NULL;
    bool dropped = false;
    SKIT_EACH (const SkitDiag, fault, faults->list) {
        if (fault->severity != SKIT_ERROR)
            continue;
        first = first ? first : fault;
        SkitCarried *edit = edit_at(by_row, json, fault->where.pointer);
        if (edit && !edit->why) {
            edit->why = skit_strdup(m->arena, fault->message);
            dropped = true;
        }
    }
    g_assert(first);
    if (!dropped)
        drop_by_trial(m, faults, first);
}

/* The old row with only those of the edit's fields that were lost for this reason. */
static json_t *lost_part(SkitMerger *m, const SkitCarried *edit, const char *why)
{
    json_t *part =
        skit_pooled(m, json_copy(edit->change.before ? edit->change.before : edit->target));
    const char *key = NULL;
    json_t *reason = NULL;
    json_object_foreach (edit->lost, key, reason) {
        json_t *value = json_object_get(edit->change.after, key);
        if (!skit_same(json_string_value(reason), why))
            continue;
        if (value)
            json_object_set(part, key, value);
        else
            json_object_del(part, key);
    }
    return part;
}

static void list_outcomes(SkitMerger *m, const SkitCarried *edit, SkitMerge *merge)
{
    const SkitChange *change = &edit->change;
    if (edit->why || edit->stranded) {
        SKIT_PUSH(m->arena, merge->outcomes,
                  (SkitOutcome){*change, edit->why ? edit->why : edit->stranded});
        return;
    }
    SkitChange kept = {change->kind, change->action, edit->home.scene,
                       change->before ? edit->target : NULL, change->after ? edit->row : NULL};
    if (!edit->applied || json_object_size(edit->applied))
        SKIT_PUSH(m->arena, merge->outcomes, (SkitOutcome){kept});

    SkitStrings reasons = {0};
    const char *key = NULL;
    json_t *reason = NULL;
    json_object_foreach (edit->lost, key, reason) {
        const char *why = json_string_value(reason);
        if (SKIT_FIND(reasons, why))
            continue;
        SKIT_PUSH(m->arena, reasons, why);
        SkitChange lost = {change->kind, SKIT_CHANGED, change->scene,
                           change->before ? change->before : edit->target, lost_part(m, edit, why)};
        SKIT_PUSH(m->arena, merge->outcomes, (SkitOutcome){lost, why});
    }
}

SkitMerge skit_merge(SkitArena *arena, const SkitMergeDesc *desc)
{
    SkitMerger m = {arena,
                    *desc,
                    skit_match_drafts(arena, desc->base, desc->theirs),
                    skit_row_index_new(arena),
                    .homes = skit_table_by_address(arena),
                    .adds = skit_table_by_address(arena),
                    .pool = json_array()};
    skit_plan_merge(&m);

    SkitMerge merge = {.rows = m.pool};
    while (!merge.episode) {
        SkitDiags *faults = new_faults();
        json_t *json = NULL;
        const SkitEpisode *episode = skit_replay(&m, &json, faults);
        if (episode)
            merge.episode = skit_json_write(&skit_episode_record, episode);
        else
            drop_culprits(&m, json, faults);
        skit_diags_free(faults);
    }
    SKIT_EACH (const SkitCarried, edit, m.edits)
        list_outcomes(&m, edit, &merge);
    return merge;
}
