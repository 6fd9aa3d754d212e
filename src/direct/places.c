#include "direct/places.h"

#include "base/names.h"

typedef struct {
    const char *text;
    SkitSetting setting;
    bool prefixed;        /* It starts with INT, EXT or the like. */
    bool angle;           /* It speaks of the camera. */
    SkitStrings names;    /* The slug of each part of the place: the house, then its kitchen. */
    const SkitWord *last; /* Of the place. */
    const char *place;    /* All of them, as one slug. */
    bool timed, continuous, vehicle;
    SkitTimeOfDay time;
} Heading;

void skit_places_init(SkitPlaces *places, SkitArena *arena, const SkitShow *show,
                      SkitEpisode *episode, SkitDiags *diags)
{
    *places = (SkitPlaces){arena,
                           show,
                           episode,
                           diags,
                           .known = g_hash_table_new(g_str_hash, g_str_equal),
                           .ids = g_hash_table_new(g_str_hash, g_str_equal)};
}

void skit_places_clear(SkitPlaces *places)
{
    g_hash_table_unref(places->known);
    g_hash_table_unref(places->ids);
}

static const SkitWord *read_prefix(Heading *heading, const SkitWord *word, const SkitWord *end)
{
    static const char *const inside[] = {"int", "interior", "i", NULL};
    static const char *const outside[] = {"ext", "exterior", "est", "e", NULL};
    bool in = false, out = false;
    for (; word < end; word++) {
        bool is_in = skit_name_index(inside, word->lower) >= 0,
             is_out = skit_name_index(outside, word->lower) >= 0;
        if (!is_in && !is_out && !word->mark)
            break;
        in |= is_in;
        out |= is_out;
    }
    heading->prefixed = in || out;
    heading->setting = in == out ? SKIT_INDOORS_OR_OUT : in ? SKIT_INDOORS : SKIT_OUTDOORS;
    return word;
}

static bool tells_time(const SkitWord *word)
{
    return skit_word_is(word, SKIT_WORD_DAY) || skit_word_is(word, SKIT_WORD_NIGHT) ||
           skit_word_is(word, SKIT_WORD_LATER);
}

static void read_time(Heading *heading, const SkitWord *word, const SkitWord *end)
{
    for (; word < end && !heading->timed; word++) {
        heading->time = skit_word_is(word, SKIT_WORD_NIGHT) ? SKIT_NIGHT : SKIT_DAY;
        heading->timed = heading->time == SKIT_NIGHT || skit_word_is(word, SKIT_WORD_DAY);
    }
}

/* BACK IN THE, of BACK IN THE KITCHEN. */
static bool leads_up_to_place(const Heading *heading, const SkitWord *word)
{
    if (skit_word_is_plain(word) || word->possessive || heading->text[word->end] == '.')
        return false;
    return skit_word_is_determiner(word) || skit_word_is(word, SKIT_WORD_POSITION) ||
           !skit_word_is_plain(word + 1);
}

/* A later part is a time if any word of it is one. The first is a place but for its last word, so
 * a NIGHT CLUB is still somewhere. */
static void read_part(SkitArena *arena, Heading *heading, const SkitWord *first,
                      const SkitWord *end)
{
    const SkitWord *time = first;
    while (time < end && !tells_time(time))
        time++;
    if (time < end &&
        (heading->names.count ? tells_time(end - 1) || !skit_word_is(end - 1, SKIT_WORD_ROOM)
                              : time == end - 1)) {
        read_time(heading, time, end);
        end = heading->names.count ? first : time;
    }
    while (end - first > 1 && leads_up_to_place(heading, first))
        first++;
    if (first == end || (heading->names.count && end - first == 1 && first->number > 0))
        return;
    heading->last = end - 1;
    const char *name =
        skit_strndup(arena, heading->text + first->start, end[-1].end - first->start);
    SKIT_PUSH(arena, heading->names, skit_slug(arena, name));
}

/* A hyphen with no spaces is part of a word, unless a time follows it: HOUSE-DAY. */
static const char *space_last_hyphen(SkitArena *arena, const char *text)
{
    const char *hyphen = strrchr(text, '-');
    if (!hyphen || !tells_time(skit_words(arena, hyphen).items) ||
        tells_time(SKIT_LAST(skit_words(arena, text)) - 1))
        return text;
    return skit_format(arena, "%.*s - %s", (int)(hyphen - text), text, hyphen + 1);
}

static Heading read_heading(SkitArena *arena, const char *text)
{
    Heading heading = {.text = space_last_hyphen(arena, text)};
    SkitWords words = skit_words(arena, heading.text);
    const SkitWord *end = words.items + words.count;
    SKIT_EACH (const SkitWord, word, words)
        heading.continuous |=
            (word->aside &&
             skit_words_find(skit_words(arena, word->aside), SKIT_WORD_CONTINUOUS)) ||
            (skit_word_is(word, SKIT_WORD_CONTINUOUS) && !skit_word_is(word + 1, SKIT_WORD_DAY) &&
             !skit_word_is(word + 1, SKIT_WORD_NIGHT));
    heading.vehicle = skit_words_find(words, SKIT_WORD_VEHICLE) != NULL;
    heading.angle = skit_words_find(words, SKIT_WORD_CAMERA) != NULL;
    for (const SkitWord *first = read_prefix(&heading, words.items, end), *word = first; word < end;
         word++) {
        if (word->mark) {
            read_part(arena, &heading, first, word);
            first = word + 1;
        }
    }
    GString *place = g_string_new(NULL);
    SKIT_EACH (const char *, name, heading.names)
        g_string_append_printf(place, "%s%s", place->len ? "-" : "", *name);
    heading.place = skit_adopt(arena, g_string_free(place, FALSE));
    return heading;
}

static bool answers_to(SkitArena *arena, const char *name, const char *place)
{
    const char *slug = skit_slug(arena, name);
    return skit_same(slug, place) ||
           (g_str_has_prefix(slug, "the-") && skit_same(slug + strlen("the-"), place));
}

static const SkitSet *show_set_called(const SkitPlaces *places, const char *place)
{
    SKIT_EACH (const SkitSet, set, places->show->sets) {
        if (answers_to(places->arena, set->id, place))
            return set;
        SKIT_EACH (const char *, alias, set->aliases)
            if (answers_to(places->arena, *alias, place))
                return set;
    }
    return NULL;
}

static const SkitSet *show_set_for(const SkitPlaces *places, const Heading *heading)
{
    const SkitSet *set = show_set_called(places, heading->place);
    for (size_t i = heading->names.count; !set && i-- > 0;)
        set = show_set_called(places, heading->names.items[i]);
    return set;
}

/* The inside and the outside of one house are two sets, and neither may hide a stock set. */
static const char *free_id(const SkitPlaces *places, const Heading *heading)
{
    const char *id = heading->place;
    while (g_hash_table_contains(places->ids, id) || SKIT_LOOKUP(places->show, sets, id))
        id = skit_format(places->arena, "%s-%s", id,
                         heading->setting == SKIT_OUTDOORS ? "outside" : "inside");
    return id;
}

static const SkitSet *stand_in(SkitPlaces *places, const Heading *heading, const SkitSet *stock,
                               bool named, SkitWhere where)
{
    if (!*heading->place || skit_same(stock->id, heading->place))
        return stock;
    SkitSet row;
    skit_record_init(&skit_set_record, &row);
    row.id = free_id(places, heading);
    row.base = stock->id;
    row.where = where;
    SKIT_PUSH(places->arena, places->episode->sets, row);
    g_hash_table_add(places->ids, (void *)row.id);
    if (!named) {
        skit_note(places->diags, where, "set.stand_in",
                  "there is no set for \"%s\", so the stock set %s stands in", heading->place,
                  stock->id);
        skit_hint(places->diags, "give show.json a set with the id %s", heading->place);
    }
    return SKIT_LAST(places->episode->sets);
}

static const char *place_key(SkitArena *arena, const Heading *heading, SkitSetting setting)
{
    return skit_format(arena, "%s %s", heading->place, setting == SKIT_OUTDOORS ? "out" : "in");
}

static const SkitSet *visited(const SkitPlaces *places, const Heading *heading)
{
    const SkitSet *set =
        g_hash_table_lookup(places->known, place_key(places->arena, heading, heading->setting));
    if (!set && heading->setting == SKIT_INDOORS_OR_OUT)
        set = g_hash_table_lookup(places->known, place_key(places->arena, heading, SKIT_OUTDOORS));
    /* With no INT or EXT, THE APARTMENT is the last apartment that we were in. */
    return set || heading->prefixed ? set : g_hash_table_lookup(places->known, heading->place);
}

bool skit_places_go(SkitPlaces *places, const char *text, SkitWhere where)
{
    Heading heading = read_heading(places->arena, text ? text : "INT.");
    places->continuous = heading.continuous;
    if (heading.timed)
        places->time = heading.time;
    const SkitSet *known = visited(places, &heading);
    const SkitSet *set = known ? known : show_set_for(places, &heading);
    bool named = true;
    const SkitSet *stock = set ? NULL : skit_stock_set_for(heading.place, heading.setting, &named);
    bool somewhere = named || (heading.last && skit_word_is(heading.last, SKIT_WORD_ROOM));
    places->stayed =
        places->set && !heading.prefixed && (!somewhere || heading.angle || known == places->set);
    if (!places->stayed)
        places->seated = heading.vehicle && heading.prefixed && heading.setting != SKIT_OUTDOORS &&
                         heading.last && !skit_word_is(heading.last, SKIT_WORD_ROOM);
    if (places->stayed || known) {
        places->set = places->stayed ? places->set : known;
        return true;
    }

    SkitSet *resolved = SKIT_NEW(places->arena, SkitSet);
    if (!skit_set_resolve(places->arena, places->show,
                          set ? set : stand_in(places, &heading, stock, named, where), resolved,
                          places->diags))
        return false;
    g_hash_table_insert(places->known, (void *)place_key(places->arena, &heading, heading.setting),
                        resolved);
    if (heading.last && heading.setting != SKIT_OUTDOORS)
        g_hash_table_insert(places->known, (void *)heading.last->lower, resolved);
    places->set = resolved;
    return true;
}
