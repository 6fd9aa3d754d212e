#include "episode/row_index.h"

#include "base/table.h"

typedef struct {
    json_t *list;
    GQueue order;      /* Of its rows. The links are the arena's. */
    GHashTable *links; /* By id. */
} Rows;

struct SkitRowIndex {
    SkitArena *arena;
    GHashTable *by_list;
    SKIT_LIST(const Rows *) all;
};

SkitRowIndex *skit_row_index_new(SkitArena *arena)
{
    SkitRowIndex *index = SKIT_NEW(arena, SkitRowIndex);
    *index = (SkitRowIndex){arena, skit_table_by_address(arena)};
    return index;
}

static void link_after(SkitArena *arena, Rows *rows, GList *previous, SkitRowKind kind, json_t *row)
{
    GList *link = SKIT_NEW(arena, GList);
    link->data = row;
    g_queue_insert_after_link(&rows->order, previous, link);
    g_hash_table_insert(rows->links, skit_strdup(arena, skit_row_id(row, kind)), link);
}

static Rows *rows_of(SkitRowIndex *index, const json_t *owner, SkitRowKind kind)
{
    json_t *list = skit_rows(owner, kind);
    Rows *rows = g_hash_table_lookup(index->by_list, list);
    if (rows)
        return rows;
    rows = SKIT_NEW(index->arena, Rows);
    *rows = (Rows){list, .links = skit_table_by_name(index->arena)};
    for (size_t i = 0; i < json_array_size(list); i++)
        link_after(index->arena, rows, rows->order.tail, kind, json_array_get(list, i));
    g_hash_table_insert(index->by_list, list, rows);
    SKIT_PUSH(index->arena, index->all, rows);
    return rows;
}

static GList *link_of(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id)
{
    return id ? g_hash_table_lookup(rows_of(index, owner, kind)->links, id) : NULL;
}

json_t *skit_row_named(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id)
{
    const GList *link = link_of(index, owner, kind, id);
    return link ? link->data : NULL;
}

json_t *skit_row_after(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id)
{
    const GList *link = link_of(index, owner, kind, id);
    return link && link->next ? link->next->data : NULL;
}

void skit_row_take_out(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id)
{
    GList *link = link_of(index, owner, kind, id);
    if (!link)
        return;
    Rows *rows = rows_of(index, owner, kind);
    g_queue_unlink(&rows->order, link);
    g_hash_table_remove(rows->links, id);
}

void skit_row_put(SkitRowIndex *index, json_t *owner, SkitRowKind kind, const char *previous,
                  json_t *row)
{
    if (!skit_rows(owner, kind))
        json_object_set_new(owner, skit_rows_key(kind), json_array());
    link_after(index->arena, rows_of(index, owner, kind), link_of(index, owner, kind, previous),
               kind, row);
}

void skit_row_index_write(SkitRowIndex *index)
{
    /* A scene that is taken out has lists of its own, which must last until their turn. */
    json_auto_t *held = json_array();
    SKIT_EACH (const Rows *, rows, index->all) {
        json_array_extend(held, (*rows)->list);
        json_array_clear((*rows)->list);
        for (const GList *link = (*rows)->order.head; link; link = link->next)
            json_array_append((*rows)->list, link->data);
    }
}
