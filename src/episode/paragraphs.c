/* Each draft is one run of headings and paragraphs. Words that stand once in both drafts are paired
 * first, wherever they have moved to. Repeated words are then paired by standing beside those, and
 * reworded ones by their likeness to what stands in the same gap. */
#include "episode/paragraphs.h"

#include "base/names.h"

static const float least_likeness[] = {1, 0.8f, 0.6f};

typedef struct Item {
    json_t *row;
    struct Item *heading; /* Its scene's, which for a heading is itself. NULL at a draft's ends. */
    const char *kind;     /* What a rewording keeps: its type and its speaker. */
    const char *text;
    struct Item *other;
} Item;

typedef struct {
    Item *items; /* There is an end mark before the first and after the last. */
    size_t count;
} Draft;

static bool is_heading(const Item *item)
{
    return item->heading == item;
}

static bool is_line(const Item *item)
{
    return skit_same(skit_row_text(item->row, "type"), "line");
}

static const char *text_or_empty(const json_t *row, const char *key)
{
    return skit_row_text(row, key) ? skit_row_text(row, key) : "";
}

static Draft read_draft(SkitArena *arena, json_t *episode)
{
    json_t *scenes = skit_rows(episode, SKIT_ROW_SCENE), *scene = NULL, *cue = NULL;
    size_t most = 2, i = 0, k = 0;
    json_array_foreach (scenes, i, scene)
        most += 1 + json_array_size(skit_rows(scene, SKIT_ROW_CUE));
    Draft draft = {SKIT_NEW_ARRAY(arena, Item, most) + 1};
    json_array_foreach (scenes, i, scene) {
        Item *heading = &draft.items[draft.count++];
        *heading = (Item){scene, heading, "heading", text_or_empty(scene, "heading")};
        json_array_foreach (skit_rows(scene, SKIT_ROW_CUE), k, cue)
            if (!json_object_get(cue, "from"))
                draft.items[draft.count++] =
                    (Item){cue, heading,
                           skit_format(arena, "%s %s %s%s", skit_row_text(cue, "type"),
                                       text_or_empty(cue, "character"), text_or_empty(cue, "sound"),
                                       text_or_empty(cue, "music")),
                           text_or_empty(cue, "text")};
    }
    return draft;
}

static void pair(Item *a, Item *b)
{
    a->other = b;
    b->other = a;
}

static void part(Item *item)
{
    if (item->other)
        item->other->other = NULL;
    item->other = NULL;
}

/* Pairs the words that stand once in each draft, or `by_scene` once in each of two paired scenes.
 */
static void pair_unique(SkitArena *arena, const Draft *drafts, bool by_scene)
{
    typedef struct {
        Item *items[2];
        size_t counts[2];
    } Uses;
    g_autoptr(GHashTable) table = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t side = 0; side < 2; side++) {
        SKIT_EACH (Item, item, drafts[side]) {
            const Item *scene = side ? item->heading->other : item->heading;
            if (by_scene && !scene)
                continue;
            char *key = skit_format(arena, "%td %s\n%s", by_scene ? scene - drafts->items : 0,
                                    item->kind, item->text);
            Uses *uses = g_hash_table_lookup(table, key);
            if (!uses)
                g_hash_table_insert(table, key, uses = SKIT_NEW(arena, Uses));
            uses->items[side] = item;
            uses->counts[side]++;
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (gpointer value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        const Uses *uses = value;
        if (uses->counts[0] == 1 && uses->counts[1] == 1 && !uses->items[0]->other &&
            !uses->items[1]->other)
            pair(uses->items[0], uses->items[1]);
    }
}

static bool is_free_paragraph(const Item *item)
{
    return item->heading && !is_heading(item) && !item->other;
}

static bool are_equal(const Item *a, const Item *b)
{
    return skit_same(a->kind, b->kind) && skit_same(a->text, b->text);
}

/* A reply belongs to what it answers, so pairs spread forward before they spread back. */
static void pair_neighbours(const Draft *old)
{
    SKIT_EACH (Item, item, *old)
        if (item->other && is_free_paragraph(item + 1) && is_free_paragraph(item->other + 1) &&
            are_equal(item + 1, item->other + 1))
            pair(item + 1, item->other + 1);
    for (Item *item = SKIT_LAST(*old); item->heading; item--)
        if (item->other && !is_heading(item) && is_free_paragraph(item - 1) &&
            is_free_paragraph(item->other - 1) && are_equal(item - 1, item->other - 1))
            pair(item - 1, item->other - 1);
}

typedef struct {
    Item *old_scene, *new_scene;
    size_t weight;
} Vote;

static int by_weight(const void *a, const void *b)
{
    const Vote *x = a, *y = b;
    if (x->weight != y->weight)
        return x->weight > y->weight ? -1 : 1;
    if (x->old_scene != y->old_scene)
        return x->old_scene < y->old_scene ? -1 : 1;
    return (x->new_scene > y->new_scene) - (x->new_scene < y->new_scene);
}

/* A scene goes with the one that has most of its paragraphs. The same heading counts for much. */
static void pair_scenes(SkitArena *arena, const Draft *old)
{
    SKIT_LIST(Vote) votes = {0};
    SKIT_EACH (Item, item, *old) {
        /* A title card goes with whichever scene is first, and so says nothing. */
        if (!item->other || json_object_get(item->row, "implied"))
            continue;
        Item *to = item->other->heading;
        Vote *vote = NULL;
        for (size_t i = votes.count; i-- > 0 && votes.items[i].old_scene == item->heading;)
            vote = votes.items[i].new_scene == to ? &votes.items[i] : vote;
        if (!vote) {
            SKIT_PUSH(arena, votes, (Vote){item->heading, to});
            vote = SKIT_LAST(votes);
        }
        vote->weight += is_heading(item) ? 3 : are_equal(item->heading, to) ? 16 : 2;
    }
    SKIT_EACH (Item, item, *old)
        if (is_heading(item))
            part(item);
    if (votes.count)
        qsort(votes.items, votes.count, sizeof *votes.items, by_weight);
    SKIT_EACH (const Vote, vote, votes)
        if (!vote->old_scene->other && !vote->new_scene->other)
            pair(vote->old_scene, vote->new_scene);
}

static int by_spelling(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* 1 for the same words; else the share of words that they have in common. */
static float likeness(const Item *a, const Item *b)
{
    if (!skit_same(a->kind, b->kind)) /* A speaker may have been renamed. */
        return is_line(a) && is_line(b) && skit_same(a->text, b->text) ? 0.8f : 0;
    if (skit_same(a->text, b->text))
        return 1;
    g_auto(GStrv) ours = g_str_tokenize_and_fold(a->text, NULL, NULL);
    g_auto(GStrv) theirs = g_str_tokenize_and_fold(b->text, NULL, NULL);
    size_t our_count = g_strv_length(ours), their_count = g_strv_length(theirs), shared = 0;
    qsort(ours, our_count, sizeof *ours, by_spelling);
    qsort(theirs, their_count, sizeof *theirs, by_spelling);
    for (char **our = ours, **their = theirs; *our && *their;) {
        int order = strcmp(*our, *their);
        shared += order == 0;
        our += order <= 0;
        their += order >= 0;
    }
    float share = 2 * (float)shared / (float)MAX(our_count + their_count, 1);
    bool only_grew_or_shrank = shared > 1 && shared == MIN(our_count, their_count);
    return CLAMP(share, only_grew_or_shrank ? 0.6f : 0, 0.99f);
}

/* Looks through the unpaired items that follow (`step` 1) or precede (-1) the partner of the item's
 * nearest paired neighbour. A paragraph keeps within a scene, and a heading passes paragraphs by.
 */
static Item *find_in_gap(const Item *item, ptrdiff_t step, float least)
{
    bool of_scene = is_heading(item);
    /* So that rewriting all of an enormous script does not compare everything with everything. */
    const int reach = 256;
    const Item *near = item - step;
    for (int passed = 1;
         near->heading && (!near->other || (of_scene && !is_heading(near))) && passed < reach;
         near -= step)
        passed += !of_scene || is_heading(near);
    if (!near->heading || !near->other ||
        (of_scene ? !is_heading(near) : near->heading != item->heading))
        return NULL;
    int tried = 0;
    for (Item *next = near->other + step; next->heading && tried < reach; next += step) {
        if (of_scene && !is_heading(next))
            continue;
        if (next->other || is_heading(next) != of_scene)
            return NULL;
        if (least < 1 ? likeness(item, next) >= least : are_equal(item, next))
            return next;
        tried++;
    }
    return NULL;
}

static void pair_in_gaps(const Draft *old, bool headings, float least)
{
    SKIT_EACH (Item, item, *old) {
        if (item->other || is_heading(item) != headings)
            continue;
        Item *found = find_in_gap(item, 1, least);
        if (found || (found = find_in_gap(item, -1, least)))
            pair(item, found);
    }
}

/* A speech that is wholly rewritten is still that speaker's turn, between the same neighbours. */
static void pair_turns(const Draft *old)
{
    SKIT_EACH (Item, item, *old) {
        Item *turn = item[-1].other ? item[-1].other + 1 : NULL;
        if (!turn || item->other || !is_free_paragraph(turn) ||
            !skit_same(item->kind, turn->kind) || !is_line(item))
            continue;
        if (item[1].other == turn + 1 ||
            (item[1].heading != item->heading && turn[1].heading != turn->heading))
            pair(item, turn);
    }
}

SkitPairs skit_pair_paragraphs(SkitArena *arena, json_t *old_draft, json_t *new_draft)
{
    const Draft drafts[] = {read_draft(arena, old_draft), read_draft(arena, new_draft)};
    const Draft *old = &drafts[0];
    pair_unique(arena, drafts, false);
    pair_neighbours(old);
    pair_scenes(arena, old);
    if (!old->items->other && !drafts[1].items->other && are_equal(old->items, drafts[1].items))
        pair(old->items, drafts[1].items);
    pair_in_gaps(old, true, 1);

    pair_unique(arena, drafts, true);
    pair_neighbours(old);
    for (size_t i = 0; i < SKIT_COUNT(least_likeness); i++)
        pair_in_gaps(old, false, least_likeness[i]);
    pair_turns(old);

    SkitPairs pairs = {0};
    SKIT_EACH (const Item, item, *old)
        if (item->other)
            SKIT_PUSH(arena, pairs, (SkitPair){item->row, item->other->row});
    return pairs;
}
