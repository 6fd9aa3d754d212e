/* A running gag's prose is played as a paragraph of its own, after the one that set it off, unless
 * the script has its own say about it. */
#include "base/names.h"
#include "direct/director.h"

/* How many elements later a float is still this gag's: a few speeches. */
enum { soon = 24 };

typedef enum { says_nothing, says_float, says_landing } Say;

void skit_set_off_gag(SkitDirector *d, const SkitSceneProp *prop, const SkitPropState *state)
{
    SKIT_EACH (const SkitGag, gag, d->show->gags) {
        if ((skit_same(gag->prop, prop->id) || skit_same(gag->prop, prop->kind->id)) &&
            skit_same(gag->state, state->id)) {
            d->gag = gag;
            d->gag_kind = prop->kind;
            return;
        }
    }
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
            const SkitPropState *state = clause->verb && !clause->ongoing
                                             ? skit_state_named(d->gag_kind, clause->verb)
                                             : NULL;
            if (state && skit_same(state->id, d->gag->state) && skit_clause_happens(clause))
                return true;
        }
    }
    return false;
}

static Say script_says(const SkitDirector *d)
{
    Say say = d->flight.under_way ? says_float : paragraph_says(d->paragraph);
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
