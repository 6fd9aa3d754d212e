/* What the action says of the place: furniture that the set lacks, and people in the background. */
#include "base/names.h"
#include "direct/director.h"
#include "show/layout.h"

enum { most_furnishings = 3, in_a_crowd = 8, in_a_few = 4 };
static const float widest_indoors_m = 2.3f, widest_m = 4.6f, tallest_m = 2.2f, lowest_m = 0.3f;

static bool can_be_brought(const SkitDirector *d, const SkitFurniture *kind, const SkitWord *noun)
{
    if (kind->replaces) {
        bool there = false;
        SKIT_EACH (const SkitElement, element, d->set->elements)
            there |= skit_same(element->kind, kind->replaces);
        return there;
    }
    float width_m = fmaxf(kind->size_m.x, kind->size_m.z);
    return !skit_word_is(noun, SKIT_WORD_ROOM) && kind->solid && !kind->door &&
           kind->size_m.y >= lowest_m && kind->size_m.y <= tallest_m &&
           width_m <= (d->set->outdoor ? widest_m : widest_indoors_m);
}

static const SkitFurniture *kind_named(const SkitDirector *d, const SkitWord *noun)
{
    const char *name = noun->singular;
    const SkitFurniture *kind = SKIT_LOOKUP(d->show, furniture, name);
    if (kind)
        return can_be_brought(d, kind, noun) ? kind : NULL;
    for (const SkitShow *show = d->show; show; show = show->stock)
        SKIT_EACH (const SkitFurniture, other, show->furniture)
            if (SKIT_FIND(other->aliases, name) && can_be_brought(d, other, noun))
                return other;
    return NULL;
}

static void bring(SkitDirector *d, const char *id, const SkitFurniture *kind)
{
    g_assert(kind);
    SKIT_PUSH(d->arena, d->scene->furniture, (SkitFurnishing){id, kind->id, skit_here(d)});
    skit_things_add_furniture(&d->things, id, kind);
}

void skit_keep_furniture(SkitDirector *d)
{
    for (const SkitScene *scene = d->scene; scene-- > d->episode->scenes.items;) {
        if (!skit_same(scene->set, d->scene->set))
            continue;
        SKIT_EACH (const SkitFurnishing, kept, scene->furniture)
            bring(d, kept->id, SKIT_LOOKUP(d->show, furniture, kept->kind));
        return;
    }
}

/* The furniture that a noun calls for and the set lacks, or NULL. */
static const SkitFurniture *lacking(const SkitDirector *d, const SkitNoun *noun)
{
    const SkitWord *head = noun->head;
    if (noun->kind != SKIT_NOUN_OTHER || d->scene->furniture.count >= most_furnishings ||
        skit_word_is(head, SKIT_WORD_INTANGIBLE) || skit_thing_named(&d->things, head, head) ||
        SKIT_FIND(d->scene->furniture, head->singular) ||
        g_hash_table_contains(d->cast.whole_names, head->singular))
        return NULL;
    const SkitFurniture *kind = kind_named(d, head);
    if (!kind)
        return NULL;
    /* A car comes as a mover, by its own name, and never for "a hood" or "a trunk". */
    const SkitPropKind *namesake = SKIT_LOOKUP(d->show, props, kind->id);
    return namesake && namesake->seats.count ? NULL : kind;
}

static bool bring_if_furniture(SkitDirector *d, const SkitNoun *noun)
{
    const SkitFurniture *kind = lacking(d, noun);
    if (kind)
        bring(d, noun->head->singular, kind);
    return kind;
}

/* "A throne appears", "a bridge rises from the chasm". */
static bool is_a_coming(const SkitWord *verb)
{
    return verb && verb->form == SKIT_FORM_S &&
           (skit_word_inflects_one_of(verb, "appear|materialize") ||
            (skit_word_inflects_one_of(verb, "rise|float|emerge|pop|spring") &&
             skit_word_means(verb + 1, "up|from|out")));
}

SkitParagraph *skit_next_appearance(SkitDirector *d, SkitParagraph *first)
{
    bool under_way = false;
    for (SkitParagraph *paragraph = first; paragraph < d->scene_end; paragraph++) {
        bool comes = false;
        SKIT_EACH (const SkitWord, word, paragraph->words)
            comes |= under_way && is_a_coming(word);
        under_way |= paragraph->element->type == SKIT_SCRIPT_CHARACTER;
        if (!comes || paragraph->element->type != SKIT_SCRIPT_ACTION)
            continue;
        skit_cast_tag(&d->cast, paragraph->words);
        SkitSentences sentences = skit_read_sentences(&d->things, paragraph->words);
        SKIT_EACH (const SkitSentence, sentence, sentences)
            SKIT_EACH (const SkitClause, clause, sentence->clauses)
                if (is_a_coming(clause->verb) && skit_clause_happens(clause) &&
                    clause->subject.indefinite && lacking(d, &clause->subject))
                    return paragraph;
    }
    return NULL;
}

/* What somebody is at or does something to, and what is said to stand somewhere. */
bool skit_bring_furniture(SkitDirector *d, const SkitClause *clause)
{
    if (!skit_clause_happens(clause))
        return false;
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    bool stands = clause->verb
                      ? is_a_coming(clause->verb) || skit_word_inflects(clause->verb, "stand") ||
                            skit_word_inflects(clause->verb, "sit")
                      : clause->subject.indefinite;
    bool brought = stands && bring_if_furniture(d, &clause->subject);
    /* Whoever paints needs an easel. */
    const char *needed = skit_plays(&meaning) == SKIT_PLAYS_GESTURE ? meaning.verb->target : NULL;
    if (needed)
        brought |=
            bring_if_furniture(d, &(SkitNoun){SKIT_NOUN_OTHER, skit_words(d->arena, needed).items});
    if (clause->subject.kind > SKIT_NOUN_EVERYONE && clause->subject.kind != SKIT_NOUN_PROP)
        return brought;
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++) {
        SKIT_EACH (const SkitPart, part, *both[i]) {
            bool thought = meaning.verb && !skit_plays(&meaning) && !part->preposition;
            if (!thought && !skit_word_spelled(part->preposition, "about") &&
                !skit_word_spelled(part->preposition, "of"))
                brought |= bring_if_furniture(d, &part->noun);
        }
    }
    return brought;
}

/* How many "a crowd", "three COPS" or "students" are. "The men" may be the cast. */
static int32_t headcount(const SkitDirector *d, const SkitWord *word)
{
    const SkitWord *before = word - 1;
    if (word->person || skit_word_is(before, SKIT_WORD_NOBODY) ||
        skit_word_spelled(before, "without"))
        return 0;
    if (skit_word_is(word, SKIT_WORD_CROWD))
        return skit_word_spelled(word + 1, "of") && !skit_word_is(word + 2, SKIT_WORD_PERSON) &&
                       word[2].number == 0
                   ? 0
                   : in_a_crowd;
    bool any_children = before->mark && word->noun->age == SKIT_CHILD; /* "Kids shout." */
    if (!skit_word_is_plural(word) || !skit_word_is(word, SKIT_WORD_PERSON) ||
        (skit_word_is(word, SKIT_WORD_FAMILIAR) && !word->capitals && !any_children))
        return 0;
    if (skit_cast_plural(&d->cast, word).count)
        return 0;
    if (before->number < 2 && skit_word_is_plain(before))
        before--;
    if (before->number >= 2)
        return word->capitals || before->number > in_a_few
                   ? (int32_t)fminf(before->number, SKIT_MAX_EXTRAS)
                   : 0;
    return in_a_few;
}

/* The largest crowd says how old the extras are. */
static void add_extras(SkitDirector *d, const SkitWord *word)
{
    int32_t count = headcount(d, word);
    if (count <= d->scene->extras)
        return;
    bool of = skit_word_is(word, SKIT_WORD_CROWD) && skit_word_spelled(word + 1, "of");
    const SkitWord *who = of ? word + 2 : word;
    SkitAge age = skit_word_spelled(who, "pupils") ? SKIT_CHILD
                  : skit_word_spelled(who, "students") || skit_word_spelled(who, "classmates")
                      ? SKIT_TEEN
                      : who->noun->age;
    d->scene->extras = count;
    d->extras_numbered =
        word[-1].number >= 2 || (skit_word_is_plain(word - 1) && word[-2].number >= 2);
    d->scene->extras_age = age == SKIT_ADULT ? SKIT_AGE_UNKNOWN : age;
}

/* They are a subject, or in capitals, or "the room is full of" them. */
void skit_count_extras(SkitDirector *d, const SkitClause *clause)
{
    if (!skit_clause_happens(clause))
        return;
    if (clause->subject.kind)
        add_extras(d, clause->subject.head);
    SKIT_EACH (const SkitPart, part, clause->parts) {
        const SkitWord *head = part->noun.head;
        bool among = skit_word_spelled(part->preposition, "with") ||
                     skit_word_spelled(part->preposition, "among");
        if (head && (head->capitals || among || skit_word_is(head, SKIT_WORD_CROWD)))
            add_extras(d, head);
    }
    for (const SkitWord *word = clause->first; word < clause->end; word++)
        if (skit_word_spelled(word, "crowded"))
            d->scene->extras = MAX(d->scene->extras, in_a_crowd);
}

static bool sits(const SkitDirector *d, const SkitPlayer *player)
{
    SKIT_EACH (const SkitCue, cue, d->scene->cues)
        if (cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT &&
            skit_same(cue->character, player->person->id))
            return true;
    return player->opening && d->scene->cast.items[player->opening - 1].posture == SKIT_SIT;
}

/* A crowd of no given size is as many as the cast leave seats for, where the set has seats for it;
 * where those are only a few, some more stand. */
static void fit_to_seats(SkitDirector *d)
{
    int32_t theirs = 0, spare = 0;
    SKIT_EACH (const SkitElement, element, d->set->elements)
        *(element->for_extras ? &theirs : &spare) +=
            (int32_t)skit_furniture_of(d->show, element)->seats.count;
    for (size_t i = 0; i < d->player_count; i++)
        spare -= sits(d, &d->players[i]);
    int32_t room = theirs + MIN(spare, 0) + (theirs < in_a_few ? 2 : 0);
    if (theirs && !d->extras_numbered)
        d->scene->extras = MIN(d->scene->extras, MAX(room, 2));
}

/* In a room with no seats for them, they leave the cast space to be seen in. */
static void fit_to_floor(SkitDirector *d)
{
    const float each_m2 = 9; /* Half of a room is the camera's. */
    enum { fewest = 3 };
    SKIT_EACH (const SkitElement, element, d->set->elements)
        if (element->for_extras)
            return;
    int32_t room =
        (int32_t)(d->set->size_m.x * d->set->size_m.y / each_m2) - (int32_t)d->player_count;
    if (!d->set->outdoor && !d->extras_numbered)
        d->scene->extras = MIN(d->scene->extras, MAX(room, fewest));
}

void skit_settle_extras(SkitDirector *d)
{
    fit_to_seats(d);
    fit_to_floor(d);
    for (size_t i = 0; i < d->player_count && d->scene->extras_age == SKIT_TEEN; i++)
        if (d->players[i].person->age == SKIT_CHILD)
            d->scene->extras_age = SKIT_CHILD;
}
