/* revert: one row of any kind, back as it was directed. It walks the field tables, and leans on
 * each row's first member being its id. */
#include "base/table.h"
#include "episode/directed.h"
#include "episode/edit_ops.h"
#include "episode/links.h"

/* One of an episode's or a scene's lists, as it is and as it was directed. */
typedef struct {
    SkitLedger *now;
    const SkitLedger *directed; /* NULL in a scene that was not directed. */
} Rows;

/* The directed rows that a list still has, in their directed order. */
typedef struct {
    GSequence *rows;
    size_t read; /* Of the list's journal. */
} Survivors;

static char *as_directed(const Rows *rows, const char *id)
{
    return rows->directed ? skit_ledger_find(rows->directed, id) : NULL;
}

/* Where a row came from is kept, and so are the rows inside a scene or an episode. */
static void restore_fields(const SkitRecord *record, char *row, const char *directed)
{
    static const char *const kept[] = {"key", "sourceLine", "directed", NULL};
    bool holds_rows = record == &skit_scene_record || record == &skit_episode_record;
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        if (skit_name_index(kept, field->key) < 0 && !(holds_rows && field->list))
            memcpy(row + field->offset, directed + field->offset,
                   field->list ? sizeof(SkitAnyList) : skit_field_item_size(field));
    }
}

static GSequence *survivors_of(SkitEdit *e, const Rows *rows)
{
    SkitArena *arena = e->episode->arena;
    Survivors *survivors = g_hash_table_lookup(e->survivors, rows->now);
    if (!survivors) {
        survivors = SKIT_NEW(arena, Survivors);
        survivors->rows = g_sequence_new(NULL);
        skit_arena_keep(arena, survivors->rows, (GDestroyNotify)g_sequence_free);
        g_hash_table_insert(e->survivors, rows->now, survivors);
    }
    const SkitStrings *journal = skit_ledger_journal(rows->now);
    for (; survivors->read < journal->count; survivors->read++) {
        const char *id = journal->items[survivors->read];
        char *row = as_directed(rows, id);
        if (!row)
            continue;
        GSequenceIter *known =
            g_sequence_lookup(survivors->rows, row, skit_ledger_compare, (void *)rows->directed);
        if (known)
            g_sequence_remove(known);
        if (skit_ledger_find(rows->now, id))
            g_sequence_insert_sorted(survivors->rows, row, skit_ledger_compare,
                                     (void *)rows->directed);
    }
    return survivors->rows;
}

/* After the nearest row that it followed. */
static size_t place_for(SkitEdit *e, const Rows *rows, char *directed)
{
    GSequenceIter *next = g_sequence_search(survivors_of(e, rows), directed, skit_ledger_compare,
                                            (void *)rows->directed);
    if (g_sequence_iter_is_begin(next))
        return 0;
    const char *const *previous = g_sequence_get(g_sequence_iter_prev(next));
    return skit_ledger_place(rows->now, skit_ledger_find(rows->now, *previous)) + 1;
}

static void restore_row(SkitEdit *e, const Rows *rows, const char *id)
{
    const SkitRecord *record = skit_ledger_record(rows->now);
    char *now = skit_ledger_find(rows->now, id), *directed = as_directed(rows, id);
    if (now)
        skit_ledger_take_out(rows->now, now);
    if (!directed) {
        if (record == &skit_scene_record)
            skit_forget_scene(e->episode, (SkitScene *)now);
        return;
    }
    char *row = now ? now : memcpy(skit_alloc(e->arena, 1, record->size), directed, record->size);
    restore_fields(record, row, directed);
    memcpy(row + record->where_at - 1, &e->where, sizeof e->where);
    skit_ledger_put(rows->now, row, place_for(e, rows, directed));
    if (!now && record == &skit_scene_record) {
        /* Later ops will change its rows, which must not be the directed ones. */
        skit_write_scene(skit_find_open_scene(e->directed, id), e->arena, (SkitScene *)row);
        skit_admit_scene(e->episode, (SkitScene *)row);
    }
}

/* A paragraph that comes back brings its acts. */
static void revert_cue(SkitEdit *e, const Rows *rows)
{
    const SkitCue *cue = skit_ledger_find(rows->now, e->op.id);
    if (cue)
        skit_edit_note_removal(e, e->scene, cue);
    restore_row(e, rows, e->op.id);
    g_autoptr(GPtrArray) acts =
        cue ? g_ptr_array_new() : skit_ledger_tied(rows->directed, e->op.id, SKIT_TIE_ACT);
    for (guint i = 0; i < acts->len; i++) {
        const SkitCue *act = acts->pdata[i];
        if (!skit_ledger_find(rows->now, act->id))
            restore_row(e, rows, act->id);
    }
    skit_settle_cues(e->scene, NULL);
}

static bool open_directed(SkitEdit *e)
{
    SkitEpisode *directed = skit_episode_as_directed(e->arena, e->episode->row);
    if (!directed) {
        skit_error(e->diags, e->where, "edit.no_record",
                   "this episode has no record of how it was directed");
        return false;
    }
    e->directed = skit_open_episode(e->episode->arena, directed);
    e->survivors = skit_table_by_address(e->episode->arena);
    return true;
}

static Rows rows_of(const SkitEdit *e, SkitRowKind kind)
{
    if (kind <= SKIT_ROW_SCENE)
        return (Rows){skit_episode_ledger(e->episode, kind),
                      skit_episode_ledger(e->directed, kind)};
    const SkitOpenScene *was = skit_find_open_scene(e->directed, e->scene->id);
    return (Rows){skit_scene_ledger(e->scene, kind), was ? skit_scene_ledger(was, kind) : NULL};
}

bool skit_op_revert(SkitEdit *e)
{
    if (!e->directed && !open_directed(e))
        return false;
    SkitRowKind kind = e->op.kind;
    if (kind == SKIT_ROW_EPISODE) {
        restore_fields(&skit_episode_record, (char *)e->episode->row,
                       (const char *)e->directed->row);
        return true;
    }
    if (kind > SKIT_ROW_SCENE && !skit_edit_choose_scene(e))
        return false;
    Rows rows = rows_of(e, kind);
    if (!skit_ledger_find(rows.now, e->op.id) && !as_directed(&rows, e->op.id)) {
        skit_error(e->diags, skit_edit_where(e, "id"), "edit.nothing_to_revert",
                   "there neither is nor was a %s %s", skit_row_kind_names[kind],
                   e->op.id ? e->op.id : "without an id");
        return false;
    }
    if (kind == SKIT_ROW_CUE)
        revert_cue(e, &rows);
    else
        restore_row(e, &rows, e->op.id);
    return true;
}
