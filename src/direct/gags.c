/* Props' states, and the running gags that they set off. A gag's prose is played as a paragraph of
 * its own, after the one that set it off, unless the script has its own say about it. */
#include "base/names.h"
#include "direct/props.h"

/* How many elements later a float is still this gag's: a few speeches. */
enum { soon = 24 };

typedef enum { says_nothing, says_float, says_landing } Say;

typedef struct {
    const SkitNoun *prop;
    const SkitPropState *state; /* NULL where the clause changes none. */
    bool afresh;                /* It would enter the state even if it had before. */
} Change;

/* "The kettle boils", "the kettle comes to the boil". A kettle that has boiled may go on to
 * whistle; only the state's first word starts it afresh. */
static Change change_of(const SkitClause *clause, const SkitNoun *noun)
{
    if (noun->kind != SKIT_NOUN_PROP || !noun->thing || !clause->verb || clause->purpose)
        return (Change){0};
    const SkitWord *word = clause->verb;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_means(part->preposition, "to") && part->noun.determined &&
            skit_state_named(noun->thing->kind, part->noun.head))
            word = part->noun.head;
    const SkitPropState *state = skit_state_named(noun->thing->kind, word);
    bool goes_on =
        clause->ongoing || word->form == SKIT_FORM_ING || skit_word_spelled(word - 1, "still");
    return (Change){noun, state,
                    state && !goes_on && skit_word_inflects(word, state->words.items[0])};
}

/* The prop may be the object: "Otto boils the kettle". */
static Change change_in(const SkitClause *clause)
{
    Change change = change_of(clause, &clause->subject);
    const SkitPart *object = clause->parts.items;
    return change.state || !object || object->preposition ? change
                                                          : change_of(clause, &object->noun);
}

static void set_off_gag(SkitDirector *d, const SkitSceneProp *prop, const SkitPropState *state)
{
    SKIT_EACH (const SkitGag, gag, d->show->gags) {
        if ((skit_same(gag->prop, prop->id) || skit_same(gag->prop, prop->kind->id)) &&
            skit_same(gag->state, state->id)) {
            d->gag = gag;
            d->gag_prop = prop;
            return;
        }
    }
}

bool skit_play_prop_state(SkitDirector *d, const SkitClause *clause)
{
    Change change = change_in(clause);
    SkitSceneProp *prop = change.state ? skit_prop_meant(d, change.prop, NULL) : NULL;
    if (!prop || !SKIT_FIND(prop->kind->states, change.state->id))
        return false;
    if (skit_same(prop->state, change.state->id) &&
        (!change.afresh || prop->changed == d->beat.number))
        return true;
    SkitCue cue = skit_cue(SKIT_CUE_PROP);
    cue.prop = prop->id;
    cue.prop_action = SKIT_PROP_STATE;
    cue.state = prop->state = change.state->id;
    prop->changed = d->beat.number;
    skit_add_act(d, cue);
    set_off_gag(d, prop, change.state);
    return true;
}

static Say sentence_says(const SkitSentence *sentence)
{
    SKIT_EACH (const SkitClause, clause, sentence->clauses) {
        SkitMeaning meaning = skit_clause_meaning(clause, true);
        if (skit_is_float(clause, &meaning) || skit_denies_float(clause))
            return says_float;
        if (skit_is_landing(clause, &meaning) && skit_is_about_gravity(clause))
            return says_landing;
    }
    return says_nothing;
}

static Say paragraph_says(const SkitParagraph *paragraph)
{
    Say say = says_nothing;
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
        say = say ? say : sentence_says(sentence);
    return say;
}

static bool sets_it_off_again(const SkitDirector *d, const SkitParagraph *paragraph)
{
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            Change change = change_in(clause);
            if (change.afresh && change.prop->thing->kind == d->gag_prop->kind &&
                skit_same(change.state->id, d->gag->state) && skit_clause_happens(clause))
                return true;
        }
    }
    return false;
}

static Say script_says(SkitDirector *d)
{
    bool settled = d->flight.under_way || skit_all_stay_down(d);
    Say say = settled ? says_float : paragraph_says(d->paragraph);
    for (const SkitParagraph *next = d->paragraph + 1;
         !say && next < d->scene_end && next - d->paragraph <= soon; next++) {
        if (sets_it_off_again(d, next))
            break;
        say = paragraph_says(next);
    }
    return say;
}

/* Where the script brings gravity back itself, the gag only takes it away. */
static const char *cut_before_landing(SkitDirector *d, const SkitParagraph *prose)
{
    SKIT_EACH (const SkitSentence, sentence, prose->sentences)
        if (sentence_says(sentence) == says_landing)
            return g_strchomp(skit_strndup(d->arena, d->gag->action, sentence->first->start));
    return d->gag->action;
}

void skit_play_gag(SkitDirector *d)
{
    if (!d->gag)
        return;
    SkitParagraph prose = skit_paragraph_from(d, d->gag->action);
    Say say = paragraph_says(&prose) == says_float ? script_says(d) : says_nothing;
    if (say != says_float) {
        const char *text = say == says_landing ? cut_before_landing(d, &prose) : d->gag->action;
        prose = skit_paragraph_from(d, text);
        skit_play_action(d, &prose, text);
    }
    d->gag = NULL; /* So a gag cannot set itself off. */
}
