/* What a parenthetical says of how its line sounds. */
#include "direct/director.h"

const char *skit_manner_in(const SkitDirector *d, SkitWords words)
{
    bool denied = false; /* "(not angry)", "(without shouting)" */
    SKIT_EACH (const SkitWord, word, words) {
        denied = !word->mark && (denied || skit_word_is(word, SKIT_WORD_NEGATION) ||
                                 skit_word_spelled(word, "without"));
        for (const SkitShow *show = d->show; show && !denied && !word->mark; show = show->stock)
            SKIT_EACH (const SkitManner, manner, show->manners)
                if (SKIT_FIND(manner->words, word->lower))
                    return manner->id;
    }
    return NULL;
}
