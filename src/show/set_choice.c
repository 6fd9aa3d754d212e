/* Which stock set stands in for a place that a script names. */
#include <glib.h>

#include "base/names.h"
#include "show/show.h"

typedef struct {
    const SkitSet *set;
    size_t score;
} Choice;

/* Where the name, or its plural, last ends as whole words of the place; 0 if nowhere. */
static size_t end_of_name(const char *place, const char *name)
{
    size_t end = 0;
    for (const char *at = strstr(place, name); at; at = strstr(at + 1, name)) {
        const char *after = at + strlen(name);
        after += *after == 's';
        if ((at == place || at[-1] == '-') && (*after == '\0' || *after == '-'))
            end = (size_t)(after - place);
    }
    return end;
}

/* The last name wins, since a "hospital kitchen" is a kitchen; and of two that end together the
 * longer, since a "car park" is no park. */
static void offer(Choice *choice, const SkitSet *set, const char *place, const char *name)
{
    size_t end = end_of_name(place, name);
    size_t score = end * strlen(place) + strlen(name);
    if (end && score > choice->score)
        *choice = (Choice){set, score};
}

/* How much of "hall-of-the-hospital" or "inn-near-a-lake" names the place, and not where it is. */
static size_t length_before_whereabouts(const char *place)
{
    static const char *const links[] = {"-of-", "-near-", "-behind-", "-beside-", "-overlooking-"};
    size_t length = strlen(place);
    for (size_t i = 0; i < SKIT_COUNT(links); i++) {
        const char *link = strstr(place, links[i]);
        length = link ? MIN(length, (size_t)(link - place)) : length;
    }
    return length;
}

/* NULL for none. `broadly`, a set that is only a fallback for the name will do. */
static const SkitSet *set_named(const char *place, SkitSetting setting, bool broadly)
{
    const SkitSets *sets = &skit_stock()->sets;
    const SkitSet *room = skit_plain_set(false), *outdoors = skit_plain_set(true);
    Choice exact = {0}, broad = {0};
    SKIT_EACH (const SkitSet, set, *sets) {
        /* A car is built outdoors, for the view from it, but scripts call it an interior. */
        bool exterior = set->outdoor && !set->seated;
        if (setting != SKIT_INDOORS_OR_OUT && exterior != (setting == SKIT_OUTDOORS))
            continue;
        offer(set == room || set == outdoors ? &broad : &exact, set, place, set->id);
        for (size_t i = 0; i < set->aliases.count; i++)
            offer(&exact, set, place, set->aliases.items[i]);
        for (size_t i = 0; i < set->fallback_for.count; i++)
            offer(&broad, set, place, set->fallback_for.items[i]);
    }
    return exact.set || !broadly ? exact.set : broad.set;
}

const SkitSet *skit_stock_set_for(const char *place, SkitSetting setting, bool *named)
{
    g_autofree char *start = g_strndup(place, length_before_whereabouts(place));
    const SkitSet *chosen = set_named(start, setting, false);
    chosen = chosen ? chosen : set_named(place, setting, true);
    if (named)
        *named = chosen != NULL;
    return chosen ? chosen : skit_plain_set(setting == SKIT_OUTDOORS);
}

const SkitSet *skit_plain_set(bool outdoor)
{
    return SKIT_FIND(skit_stock()->sets, outdoor ? "outdoors" : "room");
}
