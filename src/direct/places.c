#include "direct/places.h"

#include "base/names.h"
#include "base/table.h"

struct SkitVisit {
    SkitSet set;             /* Resolved. */
    const SkitSet *stock;    /* What it is based on; NULL for one of the show's. */
    SkitHeading heading;     /* The first that led there. */
    const SkitVisit *before; /* The last place whose name ends in the same word. */
};

enum { most_namesakes = 64 };

static void answer_to(SkitPlaces *places, const SkitSet *set, const char *name)
{
    const char *slug = skit_slug(places->arena, name);
    g_hash_table_insert(places->show_sets, (void *)slug, (void *)set);
    if (g_str_has_prefix(slug, "the-"))
        g_hash_table_insert(places->show_sets, (void *)(slug + strlen("the-")), (void *)set);
}

void skit_places_init(SkitPlaces *places, SkitArena *arena, const SkitShow *show,
                      SkitEpisode *episode, SkitDiags *diags)
{
    *places = (SkitPlaces){arena,
                           show,
                           episode,
                           diags,
                           .show_sets = skit_table_by_name(arena),
                           .known = skit_table_by_name(arena),
                           .by_ending = skit_table_by_name(arena)};
    /* Backwards, so that of two sets which answer to a name the first has it. */
    for (size_t i = show->sets.count; i-- > 0;) {
        const SkitSet *set = &show->sets.items[i];
        answer_to(places, set, set->id);
        SKIT_EACH (const char *, alias, set->aliases)
            answer_to(places, set, *alias);
    }
}

static const SkitSet *show_set_for(const SkitPlaces *places, const SkitHeading *heading)
{
    const SkitSet *set = g_hash_table_lookup(places->show_sets, heading->place);
    for (size_t i = heading->names.count; !set && i-- > 0;)
        set = g_hash_table_lookup(places->show_sets, heading->names.items[i]);
    return set;
}

/* The inside and the outside of one house are two sets, and neither may hide a stock set. */
static const char *free_id(const SkitPlaces *places, const SkitHeading *heading)
{
    const char *id = heading->place;
    while (SKIT_FIND(places->episode->sets, id) || SKIT_LOOKUP(places->show, sets, id))
        id = skit_format(places->arena, "%s-%s", id,
                         heading->setting == SKIT_OUTDOORS ? "outside" : "inside");
    return id;
}

static const SkitSet *stand_in(SkitPlaces *places, const SkitHeading *heading, const SkitSet *stock,
                               bool named, SkitWhere where)
{
    if (!*heading->place || skit_same(stock->id, heading->place))
        return stock;
    SkitSet row;
    skit_record_init(&skit_set_record, &row);
    row.id = free_id(places, heading);
    row.base = stock->id;
    row.where = where;
    SKIT_PUSH_INDEXED(places->arena, places->episode->sets, row);
    if (!named) {
        skit_note(places->diags, where, "set.stand_in",
                  "there is no set for \"%s\", so the stock set %s stands in", heading->place,
                  stock->id);
        skit_hint(places->diags, "give show.json a set with the id %s", heading->place);
    }
    return SKIT_LAST(places->episode->sets);
}

static const char *place_key(SkitArena *arena, const char *place, SkitSetting setting)
{
    return skit_format(arena, "%s %s", place, setting == SKIT_OUTDOORS ? "out" : "in");
}

/* ADA'S FLAT is short for ADA'S LONDON FLAT and ROOM 12 for HOTEL ROOM 12, but ADA'S NEW FLAT is
 * another. */
static bool is_short_for(SkitWords brief, SkitWords full)
{
    bool owned = brief.items->possessive && skit_same(brief.items->lower, full.items->lower);
    if (brief.count < 2 || !(owned || SKIT_LAST(brief)->number > 0))
        return false;
    size_t found = 0;
    SKIT_EACH (const SkitWord, word, full) {
        if (found < brief.count && skit_same(word->lower, brief.items[found].lower))
            found++;
        else if (word->possessive || word->number > 0 || skit_word_is(word, SKIT_WORD_EPITHET))
            return false;
    }
    return found == brief.count;
}

static const SkitVisit *visited_by_another_name(const SkitPlaces *places,
                                                const SkitHeading *heading, const SkitSet *stock)
{
    /* With no INT or EXT, THE APARTMENT is the last apartment that we were in. */
    if (!heading->prefixed && heading->words.count == 1 && heading->setting != SKIT_OUTDOORS)
        return g_hash_table_lookup(places->known, heading->place);
    const SkitVisit *visit = g_hash_table_lookup(places->by_ending, heading->last->lower);
    for (int tried = 0; visit && tried < most_namesakes; visit = visit->before, tried++) {
        bool same_side =
            (visit->heading.setting == SKIT_OUTDOORS) == (heading->setting == SKIT_OUTDOORS);
        if (same_side && visit->stock == stock &&
            (is_short_for(heading->words, visit->heading.words) ||
             is_short_for(visit->heading.words, heading->words)))
            return visit;
    }
    return NULL;
}

static const SkitVisit *visited(const SkitPlaces *places, const SkitHeading *heading,
                                const SkitSet *stock)
{
    SkitArena *arena = places->arena;
    const SkitVisit *visit =
        g_hash_table_lookup(places->known, place_key(arena, heading->place, heading->setting));
    if (!visit && heading->setting == SKIT_INDOORS_OR_OUT)
        visit = g_hash_table_lookup(places->known, place_key(arena, heading->place, SKIT_OUTDOORS));
    return visit || !heading->last || !stock ? visit
                                             : visited_by_another_name(places, heading, stock);
}

/* OUTSIDE, and INSIDE THE HOUSE where we are at one, are the other side of the same place. */
static SkitHeading with_side_taken(const SkitPlaces *places, SkitHeading heading)
{
    if (heading.side == SKIT_INDOORS_OR_OUT || !places->visit)
        return heading;
    const SkitHeading *here = &places->heading;
    if (here->last && (!heading.last || skit_same(heading.last->lower, here->last->lower))) {
        heading.names = here->names;
        heading.words = here->words;
        heading.last = here->last;
        heading.place = here->place;
    }
    heading.setting = heading.side;
    return heading;
}

static bool has_element(const SkitSet *set, const char *name)
{
    SKIT_EACH (const SkitElement, element, set->elements)
        if (skit_same(element->id, name) || skit_same(element->kind, name) ||
            SKIT_FIND(element->aliases, name))
            return true;
    return false;
}

/* Whether a heading with no INT or EXT only shows more of where we are. `stock` is the set that its
 * words call for, if any. */
static bool is_new_angle(const SkitPlaces *places, const SkitHeading *heading, const SkitSet *stock)
{
    if (heading->side != SKIT_INDOORS_OR_OUT)
        return !heading->last;
    bool room = heading->last && skit_word_is(heading->last, SKIT_WORD_ROOM);
    bool this_room = stock && stock == places->visit->stock && skit_same(stock->id, heading->place);
    return heading->angle || heading->of_a_thing || !(room || stock) || this_room ||
           (!room && has_element(places->set, heading->place));
}

static const SkitVisit *first_visit(SkitPlaces *places, const SkitHeading *heading,
                                    const SkitSet *set, const SkitSet *stock)
{
    SkitVisit *visit = SKIT_NEW(places->arena, SkitVisit);
    *visit = (SkitVisit){.stock = stock, .heading = *heading};
    if (!skit_set_resolve(places->arena, places->show, set, &visit->set, places->diags))
        return NULL;
    g_hash_table_insert(places->known,
                        (void *)place_key(places->arena, heading->place, heading->setting), visit);
    if (heading->last) {
        visit->before = g_hash_table_lookup(places->by_ending, heading->last->lower);
        g_hash_table_insert(places->by_ending, (void *)heading->last->lower, visit);
    }
    return visit;
}

bool skit_places_go(SkitPlaces *places, const char *text, const char *landform, SkitWhere where)
{
    SkitHeading heading =
        with_side_taken(places, skit_read_heading(places->arena, text ? text : "INT."));
    places->continuous = heading.continuous || (!heading.prefixed && !heading.later);
    if (heading.timed)
        places->time = heading.time;
    const SkitSet *own = show_set_for(places, &heading);
    bool named = true;
    const SkitSet *stock = own ? NULL : skit_stock_set_for(heading.place, heading.setting, &named);
    const SkitVisit *visit = visited(places, &heading, stock);
    places->stayed =
        places->visit && !heading.prefixed &&
        (visit == places->visit ||
         (visit || own ? heading.angle : is_new_angle(places, &heading, named ? stock : NULL)));
    if (places->stayed)
        return true;

    places->seated = heading.vehicle && heading.prefixed && heading.setting != SKIT_OUTDOORS &&
                     heading.last && !skit_word_is(heading.last, SKIT_WORD_ROOM);
    if (!visit && stock && landform && heading.setting == SKIT_OUTDOORS &&
        !has_element(stock, landform))
        stock = skit_stock_set_for(landform, SKIT_OUTDOORS, &named);
    if (!visit)
        visit = first_visit(places, &heading,
                            own ? own : stand_in(places, &heading, stock, named, where), stock);
    if (visit && heading.last && heading.setting != SKIT_OUTDOORS)
        g_hash_table_insert(places->known, (void *)heading.last->lower, (void *)visit);
    places->visit = visit;
    places->heading = heading;
    places->set = visit ? &visit->set : NULL;
    return visit;
}

void skit_places_belongs(SkitPlaces *places, const SkitWord *noun, const char *owner)
{
    const SkitHeading *here = &places->heading;
    if (!here->last || here->words.items->possessive || !skit_same(noun->lower, here->last->lower))
        return;
    const char *name = skit_format(places->arena, "%s's %s", owner, noun->lower);
    const char *key = place_key(places->arena, skit_slug(places->arena, name), here->setting);
    if (!g_hash_table_contains(places->known, key))
        g_hash_table_insert(places->known, (void *)key, (void *)places->visit);
}
