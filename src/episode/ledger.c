#include "episode/ledger.h"

#include "base/table.h"
#include "episode/episode.h"

enum { tie_count = 4 };

/* All that is known by one name. Its links are in place, so that each is undone in constant time.
 */
typedef struct Entry {
    char *row; /* NULL where the name is only one that rows mention. */
    GSequenceIter *place;
    GQueue *holders;
    GList among_holders;
    GQueue tied[tie_count]; /* The rows that name it. */
    struct Entry *named[tie_count];
    GList among_tied[tie_count];
} Entry;

struct SkitLedger {
    SkitArena *arena;
    SkitRowKind kind;
    const SkitField *field;
    void *owner;
    GHashTable *holders;
    GSequence *order;    /* Of rows. */
    GHashTable *entries; /* By name. */
    Entry *nameless;
    SkitStrings journal;
};

static const char *id_of(const void *row)
{
    return *(const char *const *)row;
}

static Entry *known(const SkitLedger *ledger, const char *name)
{
    return name ? g_hash_table_lookup(ledger->entries, name) : ledger->nameless;
}

static Entry *entry_for(SkitLedger *ledger, const char *name)
{
    Entry *entry = known(ledger, name);
    if (entry)
        return entry;
    entry = SKIT_NEW(ledger->arena, Entry);
    if (name)
        g_hash_table_insert(ledger->entries, (char *)name, entry);
    else
        ledger->nameless = entry;
    return entry;
}

/* In the order of SkitTie's bits. */
static void find_named(SkitLedger *ledger, const void *row, Entry *named[tie_count])
{
    const char *names[tie_count] = {0};
    if (ledger->kind == SKIT_ROW_CUE) {
        const SkitCue *cue = row;
        names[0] = skit_anchor_cue(&cue->at);
        names[1] = cue->from;
        names[2] = cue->until;
        names[3] = cue->type == SKIT_CUE_ENTER ? cue->character : NULL;
    } else if (ledger->kind == SKIT_ROW_SHOT) {
        const SkitShotRequest *shot = row;
        names[0] = skit_anchor_cue(&shot->at);
        names[2] = shot->through;
    }
    for (size_t i = 0; i < tie_count; i++)
        if (names[i] || (i == 0 && ledger->kind == SKIT_ROW_SHOT))
            named[i] = entry_for(ledger, names[i]);
}

static void tie(SkitLedger *ledger, Entry *entry, Entry *const named[tie_count])
{
    for (size_t i = 0; i < tie_count; i++) {
        if (entry->named[i])
            g_queue_unlink(&entry->named[i]->tied[i], &entry->among_tied[i]);
        entry->named[i] = named[i];
        entry->among_tied[i].data = entry->row;
        if (named[i])
            g_queue_push_tail_link(&named[i]->tied[i], &entry->among_tied[i]);
    }
    SKIT_PUSH(ledger->arena, ledger->journal, id_of(entry->row));
}

void skit_ledger_retie(SkitLedger *ledger, const void *row)
{
    Entry *entry = known(ledger, id_of(row)), *named[tie_count] = {0};
    find_named(ledger, row, named);
    for (size_t i = 0; i < tie_count; i++) {
        if (named[i] != entry->named[i]) {
            tie(ledger, entry, named);
            return;
        }
    }
}

void skit_ledger_put(SkitLedger *ledger, void *row, size_t place)
{
    Entry *entry = entry_for(ledger, id_of(row)), *named[tie_count] = {0};
    g_assert(id_of(row) && !entry->row);
    entry->row = row;
    entry->place =
        g_sequence_insert_before(g_sequence_get_iter_at_pos(ledger->order, (int)place), row);
    if (ledger->holders) {
        entry->holders = g_hash_table_lookup(ledger->holders, id_of(row));
        if (!entry->holders) {
            entry->holders = SKIT_NEW(ledger->arena, GQueue);
            g_hash_table_insert(ledger->holders, (char *)id_of(row), entry->holders);
        }
        entry->among_holders.data = ledger->owner;
        g_queue_push_tail_link(entry->holders, &entry->among_holders);
    }
    find_named(ledger, row, named);
    tie(ledger, entry, named);
}

void *skit_ledger_add(SkitLedger *ledger, const void *row, size_t place)
{
    size_t size = ledger->field->record->size;
    void *copy = memcpy(skit_alloc(ledger->arena, 1, size), row, size);
    skit_ledger_put(ledger, copy, place);
    return copy;
}

void skit_ledger_take_out(SkitLedger *ledger, const void *row)
{
    Entry *entry = known(ledger, id_of(row));
    tie(ledger, entry, (Entry *[tie_count]){0});
    if (entry->holders)
        g_queue_unlink(entry->holders, &entry->among_holders);
    g_sequence_remove(entry->place);
    entry->row = NULL;
}

SkitLedger *skit_ledger_open(SkitArena *arena, SkitRowKind kind, void *owner, GHashTable *holders)
{
    const SkitField *field =
        kind > SKIT_ROW_SCENE ? skit_scene_record.fields : skit_episode_record.fields;
    while (!skit_same(field->key, skit_rows_key(kind)))
        field++;
    SkitLedger *ledger = SKIT_NEW(arena, SkitLedger);
    *ledger = (SkitLedger){
        arena, kind, field, owner, holders, g_sequence_new(NULL), skit_table_by_name(arena)};
    skit_arena_keep(arena, ledger->order, (GDestroyNotify)g_sequence_free);
    SkitAnyList rows = skit_field_list(field, owner);
    for (size_t i = 0; i < rows.count; i++)
        skit_ledger_put(ledger, rows.items + i * field->record->size, i);
    return ledger;
}

void skit_ledger_write(const SkitLedger *ledger, SkitArena *arena, void *owner)
{
    size_t size = ledger->field->record->size, count = skit_ledger_count(ledger);
    SkitAnyList rows = {skit_alloc(arena, count, size), .capacity = count};
    SKIT_EACH_ROW (const char, row, ledger)
        memcpy(rows.items + rows.count++ * size, row, size);
    /* A scene's lists are changed by code that keeps no index. */
    if (ledger->kind <= SKIT_ROW_SCENE)
        rows.by_id = skit_list_index(arena, NULL, rows.items, count, size);
    memcpy((char *)owner + ledger->field->offset, &rows, sizeof rows);
}

const SkitRecord *skit_ledger_record(const SkitLedger *ledger)
{
    return ledger->field->record;
}

size_t skit_ledger_count(const SkitLedger *ledger)
{
    return (size_t)g_sequence_get_length(ledger->order);
}

size_t skit_ledger_place(const SkitLedger *ledger, const void *row)
{
    return (size_t)g_sequence_iter_get_position(known(ledger, id_of(row))->place);
}

void *skit_ledger_find(const SkitLedger *ledger, const char *id)
{
    const Entry *entry = known(ledger, id);
    return entry ? entry->row : NULL;
}

static void *row_at(GSequenceIter *place)
{
    return g_sequence_iter_is_end(place) ? NULL : g_sequence_get(place);
}

void *skit_ledger_at(const SkitLedger *ledger, size_t place)
{
    return row_at(g_sequence_get_iter_at_pos(ledger->order, (int)place));
}

void *skit_ledger_next(const SkitLedger *ledger, const void *row)
{
    return row_at(g_sequence_iter_next(known(ledger, id_of(row))->place));
}

const SkitStrings *skit_ledger_journal(const SkitLedger *ledger)
{
    return &ledger->journal;
}

bool skit_ledger_has_tied(const SkitLedger *ledger, const char *name, unsigned ties)
{
    const Entry *entry = known(ledger, name);
    for (unsigned i = 0; entry && i < tie_count; i++)
        if ((ties >> i & 1) && entry->tied[i].length)
            return true;
    return false;
}

GPtrArray *skit_ledger_tied(const SkitLedger *ledger, const char *name, unsigned ties)
{
    GPtrArray *rows = g_ptr_array_new();
    const Entry *entry = known(ledger, name);
    for (unsigned i = 0; entry && i < tie_count; i++)
        for (const GList *link = entry->tied[i].head; (ties >> i & 1) && link; link = link->next)
            g_ptr_array_add(rows, link->data);
    skit_ledger_sort(ledger, rows);
    return rows;
}

int skit_ledger_compare(const void *a, const void *b, void *ledger)
{
    return g_sequence_iter_compare(known(ledger, id_of(a))->place, known(ledger, id_of(b))->place);
}

static int by_place(const void *a, const void *b, void *ledger)
{
    return skit_ledger_compare(*(void *const *)a, *(void *const *)b, ledger);
}

void skit_ledger_sort(const SkitLedger *ledger, GPtrArray *rows)
{
    g_ptr_array_sort_with_data(rows, by_place, (void *)ledger);
    guint kept = 0;
    for (guint i = 0; i < rows->len; i++)
        if (!kept || rows->pdata[i] != rows->pdata[kept - 1])
            rows->pdata[kept++] = rows->pdata[i];
    g_ptr_array_set_size(rows, (int)kept);
}

void skit_ledger_hint(const SkitLedger *ledger, const char *wanted, SkitDiags *diags)
{
    SkitSuggestion suggestion = {.wanted = wanted};
    SKIT_EACH_ROW (const void, row, ledger)
        skit_suggest(&suggestion, id_of(row));
    skit_hint_suggestion(diags, &suggestion);
}
