#include "direct/heading.h"

#include <glib.h>

#include "base/names.h"

static const SkitWord *read_prefix(SkitHeading *heading, const SkitWord *word, const SkitWord *end)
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

static SkitTimeOfDay time_called(const SkitWord *word)
{
    static const char *const dawn[] = {"dawn", "sunrise", "daybreak", NULL};
    static const char *const dusk[] = {"dusk", "sunset", "twilight", "nightfall", NULL};
    if (skit_name_index(dawn, word->lower) >= 0)
        return SKIT_DAWN;
    if (skit_name_index(dusk, word->lower) >= 0)
        return SKIT_DUSK;
    return skit_word_is(word, SKIT_WORD_NIGHT) ? SKIT_NIGHT : SKIT_DAY;
}

static void read_time(SkitHeading *heading, const SkitWord *word, const SkitWord *end)
{
    for (; word < end && !heading->timed; word++) {
        heading->time = time_called(word);
        heading->timed = heading->time != SKIT_DAY || skit_word_is(word, SKIT_WORD_DAY);
    }
}

/* BACK IN THE, of BACK IN THE KITCHEN. */
static bool leads_up_to_place(const SkitHeading *heading, const SkitWord *word)
{
    if (skit_word_is_plain(word) || word->possessive || heading->text[word->end] == '.')
        return false;
    return skit_word_is_determiner(word) || skit_word_is(word, SKIT_WORD_POSITION) ||
           !skit_word_is_plain(word + 1);
}

/* A later part is a time if any word of it is one. The first is a place but for its last word, so
 * a NIGHT CLUB is still somewhere. */
static void read_part(SkitArena *arena, SkitHeading *heading, const SkitWord *first,
                      const SkitWord *end)
{
    const SkitWord *time = first;
    while (time < end && !tells_time(time))
        time++;
    if (time < end &&
        (heading->names.count ? tells_time(end - 1) || !skit_word_is(end - 1, SKIT_WORD_ROOM)
                              : time == end - 1)) {
        heading->later = true;
        read_time(heading, time, end);
        end = heading->names.count ? first : time;
    }
    while (end - first > 1 && leads_up_to_place(heading, first))
        first++;
    if (first == end || (heading->names.count && end - first == 1 && first->number > 0))
        return;
    if (!heading->last)
        heading->words.items = (SkitWord *)first;
    heading->words.count = (size_t)(end - heading->words.items);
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

const SkitWord *skit_heading_verb(SkitWords words)
{
    SKIT_EACH (const SkitWord, word, words) {
        bool inflected = word->form == SKIT_FORM_S || word->form == SKIT_FORM_ING;
        bool after_subject = word > words.items && !word[-1].possessive &&
                             (word[-1].mark || skit_word_is_plain(word - 1));
        if (inflected && after_subject && word->verb->verbs.count && !word[1].mark &&
            !skit_word_is(word + 1, SKIT_WORD_ROOM))
            return word;
    }
    return NULL;
}

/* Where the room starts in ADA, IN BO'S KITCHEN and ADA BACK IN HER FLAT; or NULL. */
static const SkitWord *room_within(SkitWords words)
{
    const SkitWord *start = NULL;
    SKIT_EACH (const SkitWord, word, words) {
        if (skit_word_is(word, SKIT_WORD_POSITION) || skit_word_is(word, SKIT_WORD_POSSESSIVE))
            start = word + 1;
        else if (word->mark)
            start = NULL;
        else if (start && word[1].mark && skit_word_is(word, SKIT_WORD_ROOM))
            return start;
    }
    return NULL;
}

/* With no INT or EXT, a heading may be any words at all. Returns where its place starts. */
static const SkitWord *read_forced(SkitHeading *heading, SkitWords words)
{
    const SkitWord *first = words.items, *last = SKIT_LAST(words) - 1;
    const SkitWord *side =
        first + (skit_word_spelled(first, "from") || skit_word_spelled(first, "back"));
    bool in = skit_word_spelled(side, "inside"), out = skit_word_spelled(side, "outside");
    if (in || out) {
        heading->side = in ? SKIT_INDOORS : SKIT_OUTDOORS;
        return side + 1;
    }
    const SkitWord *room = room_within(words);
    bool vehicle = skit_word_is(last, SKIT_WORD_VEHICLE);
    if (vehicle && skit_word_spelled(side, "in"))
        heading->setting = SKIT_INDOORS;
    heading->of_a_thing =
        !room && (skit_heading_verb(words) || (vehicle && heading->setting != SKIT_INDOORS));
    return room ? room : first;
}

SkitHeading skit_read_heading(SkitArena *arena, const char *text)
{
    SkitHeading heading = {.text = space_last_hyphen(arena, text), .side = SKIT_INDOORS_OR_OUT};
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
    const SkitWord *first = read_prefix(&heading, words.items, end);
    if (!heading.prefixed)
        first = read_forced(&heading, words);
    for (const SkitWord *word = first; word < end; word++) {
        if (word->mark) {
            read_part(arena, &heading, first, word);
            first = word + 1;
        }
    }
    GString *place = g_string_new(NULL);
    SKIT_EACH (const char *, name, heading.names)
        g_string_append_printf(place, "%s%s", place->len ? "-" : "", *name);
    heading.place = skit_adopt(arena, g_string_free(place, FALSE));
    /* INT./EXT. CAR is shot in its seats. */
    if (heading.prefixed && heading.vehicle && heading.setting == SKIT_INDOORS_OR_OUT)
        heading.setting = SKIT_INDOORS;
    return heading;
}
