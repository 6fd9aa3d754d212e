/* Names for the rows that ops add: the lowest of u01, u02... or shot01, shot02... that is free. */
#include "episode/edit_ops.h"

typedef struct {
    const char *prefix;
    const SkitLedger *rows;
    const SkitStrings *reserved;
} Names;

static bool is_taken(const Names *names, size_t number)
{
    g_autofree char *id = g_strdup_printf("%s%02zu", names->prefix, number);
    return skit_ledger_find(names->rows, id) || SKIT_FIND(*names->reserved, id);
}

static int by_number(const void *a, const void *b, void *unused)
{
    (void)unused;
    size_t first = *(const size_t *)a, second = *(const size_t *)b;
    return (first > second) - (first < second);
}

/* The count only rises. A number below it can be free again only if the journal has it. */
static const char *unused_id(const SkitEdit *e, const Names *names, SkitNumbering *numbering)
{
    if (!numbering->perhaps_free) {
        numbering->perhaps_free = g_sequence_new(g_free);
        skit_arena_keep(e->scene->arena, numbering->perhaps_free, (GDestroyNotify)g_sequence_free);
    }
    const SkitStrings *journal = skit_ledger_journal(names->rows);
    for (; numbering->read < journal->count; numbering->read++) {
        const char *id = journal->items[numbering->read];
        size_t number =
            g_str_has_prefix(id, names->prefix) ? strtoul(id + strlen(names->prefix), NULL, 10) : 0;
        if (number && number <= numbering->highest_taken)
            g_sequence_insert_sorted(numbering->perhaps_free, g_memdup2(&number, sizeof number),
                                     by_number, NULL);
    }
    while (!g_sequence_is_empty(numbering->perhaps_free)) {
        GSequenceIter *lowest = g_sequence_get_begin_iter(numbering->perhaps_free);
        size_t number = *(const size_t *)g_sequence_get(lowest);
        if (!is_taken(names, number))
            return skit_format(e->arena, "%s%02zu", names->prefix, number);
        g_sequence_remove(lowest);
    }
    while (is_taken(names, numbering->highest_taken + 1))
        numbering->highest_taken++;
    return skit_format(e->arena, "%s%02zu", names->prefix, numbering->highest_taken + 1);
}

const char *skit_edit_unused_cue_id(const SkitEdit *e)
{
    return unused_id(e, &(Names){"u", e->scene->cues, &e->scene->removed}, &e->scene->cue_numbers);
}

const char *skit_edit_unused_shot_id(const SkitEdit *e)
{
    return unused_id(e, &(Names){"shot", e->scene->shots, &(SkitStrings){0}},
                     &e->scene->shot_numbers);
}

void skit_edit_note_removal(SkitEdit *e, SkitOpenScene *scene, const SkitCue *cue)
{
    SKIT_PUSH(scene->arena, e->removals, (SkitRemoval){cue->id, scene->id, cue->type, e->where});
    SKIT_PUSH_INDEXED(scene->arena, scene->removed, cue->id);
}
