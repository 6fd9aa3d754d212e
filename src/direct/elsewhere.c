/* People who are heard in a scene but are somewhere else, where the script does not mark them
 * (O.S.): on the television, in the next room, or at the far end of a call (calls.c). */
#include "direct/director.h"

bool skit_is_here(const SkitDirector *d, const SkitPerson *person, const SkitParagraph *end)
{
    if (skit_is_left_here(d, person))
        return true;
    for (const SkitParagraph *paragraph = d->paragraph; paragraph < end; paragraph++) {
        if (paragraph->element->type == SKIT_SCRIPT_HEADING)
            SKIT_EACH (const SkitWord, word, paragraph->words)
                if (word->person == person && !word->possessive)
                    return true;
        SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
            SKIT_EACH (const SkitClause, clause, sentence->clauses)
                for (const SkitNoun *noun = &clause->subject; noun; noun = noun->also)
                    if (noun->kind == SKIT_NOUN_NAMED && noun->head->person == person)
                        return true;
    }
    return false;
}

/* "ON THE TV", "On the radio, ..." */
static bool turns_to_broadcast(const SkitParagraph *paragraph)
{
    const SkitWord *on = paragraph->words.items;
    if (!paragraph->words.count || !skit_word_spelled(on, "on"))
        return false;
    const SkitWord *set = on + 1 + skit_word_is_determiner(on + 1);
    return skit_word_is(set, SKIT_WORD_RELAYED) && !skit_word_means(set, "phone");
}

/* "Ada calls from the bathroom." */
static SkitPerson *caller_in(const SkitClause *clause)
{
    static const char *const verbs[] = {"call", "shout", "yell", "holler", "answer", "reply"};
    bool calls = false;
    for (size_t i = 0; i < SKIT_COUNT(verbs) && clause->verb; i++)
        calls |= skit_word_inflects(clause->verb, verbs[i]);
    if (!calls || clause->subject.kind != SKIT_NOUN_NAMED || !skit_clause_happens(clause))
        return NULL;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_spelled(part->preposition, "from") && part->noun.kind == SKIT_NOUN_OTHER &&
            skit_word_is(part->noun.head, SKIT_WORD_ROOM))
            return clause->subject.head->person;
    return NULL;
}

void skit_find_people_elsewhere(SkitDirector *d)
{
    SkitPeople heard = {0};
    bool broadcast = false;
    for (const SkitParagraph *paragraph = d->paragraph;
         paragraph < d->scene_end && heard.count < SKIT_MOST_PLAYERS; paragraph++) {
        broadcast |= turns_to_broadcast(paragraph);
        SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
            SKIT_EACH (const SkitClause, clause, sentence->clauses) {
                SkitPerson *caller = caller_in(clause);
                if (caller && !skit_people_have(&heard, caller) &&
                    !skit_is_here(d, caller, paragraph))
                    caller->away_in = d->cast.scene;
                skit_people_add(d->arena, &heard, caller);
            }
        }
        if (paragraph->element->type != SKIT_SCRIPT_CHARACTER)
            continue;
        SkitPerson *speaker = paragraph->people.items[0];
        if (broadcast && !skit_people_have(&heard, speaker) &&
            !skit_is_here(d, speaker, d->scene_end))
            speaker->away_in = d->cast.scene;
        skit_people_add(d->arena, &heard, speaker);
        broadcast = false;
    }
}
