/* revert: one row of any kind, back as it was directed. It walks the field tables, and leans on
 * each row's first member being its id. */
#include "episode/directed.h"
#include "episode/edit_ops.h"
#include "episode/links.h"

/* One of an episode's or a scene's lists, as it is and as it was directed. */
typedef struct {
    const SkitField *field;
    char *owner;
    SkitAnyList now, directed;
    size_t size;
} Rows;

static char *find_in(const Rows *rows, const SkitAnyList *list, const char *id)
{
    return skit_list_find(list->by_id, list->items, list->count, rows->size, id);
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

/* It goes after the nearest row that it followed. */
static void restore_row(SkitEdit *e, Rows *rows, const char *id)
{
    const SkitRecord *record = rows->field->record;
    SkitAnyList *list = &rows->now;
    char *now = find_in(rows, list, id), *directed = find_in(rows, &rows->directed, id);
    char *row = skit_alloc(e->arena, 1, rows->size);
    memcpy(row, now ? now : directed, rows->size);
    list->by_id = NULL;
    if (!now && record == &skit_scene_record)
        e->directed = NULL; /* Its lists are now the episode's, for later ops to change. */
    if (now)
        skit_list_close_up(list->items, list->count--, rows->size, now);
    if (directed) {
        restore_fields(record, row, directed);
        memcpy(row + record->where_at - 1, &e->where, sizeof e->where);
        const char *previous = NULL;
        while (!previous && directed > rows->directed.items)
            previous = find_in(rows, list, *(const char **)(directed -= rows->size));
        size_t place = previous ? (size_t)(previous - list->items) / rows->size + 1 : 0;
        list->items =
            skit_list_grow(e->arena, list->items, list->count, &list->capacity, rows->size);
        memcpy(list->items + list->count++ * rows->size, row, rows->size);
        skit_list_move_last(list->items, list->count, rows->size, place);
    }
    memcpy(rows->owner + rows->field->offset, list, sizeof *list);
}

static Rows rows_of(const SkitRecord *record, SkitRowKind kind, void *owner, const void *directed)
{
    const SkitField *field = record->fields;
    while (!skit_same(field->key, skit_rows_key(kind)))
        field++;
    return (Rows){field, owner, skit_field_list(field, owner),
                  directed ? skit_field_list(field, directed) : (SkitAnyList){0},
                  field->record->size};
}

/* A paragraph that comes back brings its acts. */
static void revert_cue(SkitEdit *e, Rows *rows, SkitScene *scene, const SkitScene *directed)
{
    const SkitCue *cue = SKIT_FIND(scene->cues, e->op.id);
    if (cue)
        SKIT_PUSH(e->arena, e->removals, (SkitRemoval){cue->id, scene->id, cue->type, e->where});
    restore_row(e, rows, e->op.id);
    for (size_t i = 0; !cue && i < directed->cues.count; i++) {
        const SkitCue *act = &directed->cues.items[i];
        if (skit_same(act->from, e->op.id) && !SKIT_FIND(scene->cues, act->id))
            restore_row(e, rows, act->id);
    }
    skit_settle_cues(scene, NULL);
}

bool skit_op_revert(SkitEdit *e)
{
    if (!e->directed)
        e->directed = skit_episode_as_directed(e->arena, e->episode);
    const SkitEpisode *directed = e->directed;
    if (!directed) {
        skit_error(e->diags, e->where, "edit.no_record",
                   "this episode has no record of how it was directed");
        return false;
    }
    SkitRowKind kind = e->op.kind;
    if (kind == SKIT_ROW_EPISODE) {
        restore_fields(&skit_episode_record, (char *)e->episode, (const char *)directed);
        return true;
    }
    if (kind > SKIT_ROW_SCENE && !skit_edit_choose_scene(e))
        return false;
    const SkitScene *was = kind > SKIT_ROW_SCENE ? SKIT_FIND(directed->scenes, e->scene->id) : NULL;
    Rows rows = kind > SKIT_ROW_SCENE ? rows_of(&skit_scene_record, kind, e->scene, was)
                                      : rows_of(&skit_episode_record, kind, e->episode, directed);
    if (!find_in(&rows, &rows.now, e->op.id) && !find_in(&rows, &rows.directed, e->op.id)) {
        skit_error(e->diags, skit_edit_where(e, "id"), "edit.nothing_to_revert",
                   "there neither is nor was a %s %s", skit_row_kind_names[kind],
                   e->op.id ? e->op.id : "without an id");
        return false;
    }
    if (kind == SKIT_ROW_CUE)
        revert_cue(e, &rows, e->scene, was);
    else
        restore_row(e, &rows, e->op.id);
    return true;
}
