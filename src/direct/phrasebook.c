#include "direct/phrasebook.h"

#include <glib.h>

#include "base/data.h"
#include "base/names.h"

typedef struct {
    const char *wording;
    SkitStrings verbs;
} Rewording;

typedef struct {
    SKIT_LIST(SkitShotWording) shots;
    SKIT_LIST(SkitTransitionWording) transitions;
    SkitStrings standing;
    SKIT_LIST(Rewording) rewordings;
} Phrasebook;

static const SkitField shot_fields[] = {
    {"phrases", SKIT_MEMBERS(SkitShotWording, phrases), .required = true},
    {"size", SKIT_MEMBER(SkitShotWording, size), .choices = skit_shot_size_names, .required = true},
    {"push", SKIT_MEMBER(SkitShotWording, push)},
};
static const SkitRecord shot_record = {"shot wording", SKIT_RECORD(SkitShotWording, shot_fields)};

static const SkitField transition_fields[] = {
    {"phrases", SKIT_MEMBERS(SkitTransitionWording, phrases), .required = true},
    {"opens", SKIT_MEMBER(SkitTransitionWording, opens), .choices = skit_opening_names},
    {"closes", SKIT_MEMBER(SkitTransitionWording, closes), .choices = skit_closing_names},
};
static const SkitRecord transition_record = {"transition wording",
                                             SKIT_RECORD(SkitTransitionWording, transition_fields)};

static const SkitField rewording_fields[] = {
    {"wording", SKIT_MEMBER(Rewording, wording), .required = true},
    {"verbs", SKIT_MEMBERS(Rewording, verbs), .required = true},
};
static const SkitRecord rewording_record = {"rewording", SKIT_RECORD(Rewording, rewording_fields)};

static const SkitField phrasebook_fields[] = {
    {"shots", SKIT_ROWS(Phrasebook, shots, shot_record)},
    {"transitions", SKIT_ROWS(Phrasebook, transitions, transition_record)},
    {"standing", SKIT_MEMBERS(Phrasebook, standing)},
    {"rewordings", SKIT_ROWS(Phrasebook, rewordings, rewording_record)},
};
static const SkitRecord phrasebook_record = {"phrasebook",
                                             SKIT_RECORD(Phrasebook, phrasebook_fields)};

static const Phrasebook *phrasebook(void)
{
    static Phrasebook book;
    static SkitArena *arena;
    static GMutex lock;
    g_mutex_lock(&lock);
    if (!arena) {
        arena = skit_arena_new();
        skit_data_read(arena, "directions", &phrasebook_record, &book);
    }
    g_mutex_unlock(&lock);
    return &book;
}

/* The text's first words, in lower case, with one space after each. */
static const char *opening_words(SkitArena *arena, const char *text)
{
    enum { enough_letters = 40 };
    g_autofree char *start =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), enough_letters));
    return g_strdelimit(skit_format(arena, "%s ", skit_slug(arena, start)), "-", ' ');
}

/* Whether one of the phrases opens the words, and is longer than any that has so far. */
static bool beats(const SkitStrings *phrases, const char *words, size_t *longest)
{
    size_t before = *longest;
    SKIT_EACH (const char *const, phrase, *phrases)
        if (g_str_has_prefix(words, *phrase) && words[strlen(*phrase)] == ' ')
            *longest = MAX(*longest, strlen(*phrase));
    return *longest > before;
}

const SkitShotWording *skit_shot_wording(SkitArena *arena, const char *text)
{
    const char *words = opening_words(arena, text);
    const SkitShotWording *best = NULL;
    size_t longest = 0;
    SKIT_EACH (const SkitShotWording, row, phrasebook()->shots)
        best = beats(&row->phrases, words, &longest) ? row : best;
    return best;
}

const SkitTransitionWording *skit_transition_wording(SkitArena *arena, const char *text)
{
    const char *words = opening_words(arena, text);
    const SkitTransitionWording *best = NULL;
    size_t longest = 0;
    SKIT_EACH (const SkitTransitionWording, row, phrasebook()->transitions)
        best = beats(&row->phrases, words, &longest) ? row : best;
    return best;
}

bool skit_only_describes(const SkitWord *verb)
{
    return skit_word_inflects_any(verb, &phrasebook()->standing);
}

const char *skit_rewording_for(const SkitWord *verb)
{
    SKIT_EACH (const Rewording, row, phrasebook()->rewordings)
        if (skit_word_inflects_any(verb, &row->verbs))
            return row->wording;
    return NULL;
}

SkitStrings skit_rewordings(SkitArena *arena)
{
    SkitStrings all = {0};
    SKIT_EACH (const Rewording, row, phrasebook()->rewordings)
        SKIT_PUSH(arena, all, row->wording);
    return all;
}
