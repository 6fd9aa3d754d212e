/* A set knows where people belong: the bartender behind the bar, the judge at the bench, diners at
 * their table. The script's own word comes first. */
#include "base/names.h"
#include "direct/perform.h"

enum { most_seated_unasked = 4 };

const SkitThing *skit_behind_in(const SkitClause *clause)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->noun.kind == SKIT_NOUN_FIXTURE &&
                skit_word_spelled(part->preposition, "behind") &&
                !skit_word_spelled(part->preposition - 1, "from"))
                return part->noun.thing->behind;
    return NULL;
}

static bool is_a(const SkitPerson *person, const char *job)
{
    SKIT_EACH (const SkitWord, word, person->words)
        if (!word->possessive && skit_same(word->lower, job))
            return true;
    return SKIT_FIND(person->traits, job) ||
           (person->in_show && SKIT_FIND(person->in_show->traits, job)) ||
           skit_same(skit_age_names[person->age], job);
}

/* The first that names them, or else one that is anybody's. */
static const SkitMark *post_of(const SkitSet *set, const SkitPerson *person)
{
    const SkitMark *anybodys = NULL;
    SKIT_EACH (const SkitMark, mark, set->marks) {
        SKIT_EACH (const char *const, job, mark->post_of)
            if (is_a(person, *job))
                return mark;
        if (!anybodys && SKIT_FIND(mark->post_of, SKIT_ANYBODY))
            anybodys = mark;
    }
    return anybodys;
}

/* Whether the rest of the paragraph has anybody go anywhere, or do anything to anything. */
static bool is_busy_after(const SkitDirector *d, const SkitClause *entrance)
{
    SKIT_EACH (const SkitSentence, sentence, d->paragraph->sentences) {
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            SkitMeaning meaning = skit_clause_meaning(clause, false);
            SkitPlay plays = skit_plays(&meaning);
            if (clause->first > entrance->first &&
                (plays == SKIT_PLAYS_WALK || plays == SKIT_PLAYS_POSTURE ||
                 plays == SKIT_PLAYS_EXIT ||
                 (meaning.object.kind && plays >= SKIT_PLAYS_GESTURE && plays != SKIT_PLAYS_HOLD)))
                return true;
        }
    }
    return false;
}

void skit_go_to_post(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitMark *post = post_of(d->set, player->person);
    if (!post || post->seated || SKIT_FIND(post->post_of, SKIT_ANYBODY) || !player->on_stage ||
        player->at || skit_is_afloat(d, player->person) || is_busy_after(d, deed->clause))
        return;
    skit_walk_to_place(d, player, post->id, NULL);
    skit_cue_at(d, d->beat.last)->implied = true;
}

/* A bartender who is "at the bar" is on the working side of it. */
static bool is_their_counter(const SkitSet *set, const SkitMark *post, const char *place)
{
    const SkitElement *counter = SKIT_FIND(set->elements, post->behind);
    return counter && !SKIT_FIND(post->post_of, SKIT_ANYBODY) &&
           (skit_same(place, counter->id) || SKIT_FIND(counter->aliases, place));
}

/* Whether the scene says that they stand or sit down, or has them walk before anybody speaks. */
static bool is_on_their_feet(const SkitDirector *d, const SkitPlayer *player)
{
    bool talking = false;
    SKIT_EACH (const SkitCue, cue, d->scene->cues) {
        talking |= cue->type == SKIT_CUE_LINE;
        if (skit_same(cue->character, player->person->id) &&
            (cue->type == SKIT_CUE_POSTURE || cue->type == SKIT_CUE_WALK))
            return cue->type == SKIT_CUE_POSTURE || !talking;
    }
    return false;
}

static void send_to_post(SkitDirector *d, const SkitPlayer *player, const SkitMark *post)
{
    /* A cue may only restate that they sit. */
    bool seated = player->opening && d->scene->cast.items[player->opening - 1].posture == SKIT_SIT;
    SKIT_EACH (SkitCue, cue, d->scene->cues) {
        if (!skit_same(cue->character, player->person->id))
            continue;
        if (cue->type == SKIT_CUE_WALK && is_their_counter(d->set, post, cue->to))
            cue->to = post->id;
        seated &= cue->type != SKIT_CUE_WALK;
        if (cue->type != SKIT_CUE_POSTURE)
            continue;
        if (cue->posture != SKIT_SIT && is_their_counter(d->set, post, cue->on))
            cue->on = post->id;
        bool unplaced = cue->posture == SKIT_SIT && !cue->on && !cue->target && !seated;
        seated = cue->posture == SKIT_SIT;
        if (unplaced && post->seated && SKIT_FIND(post->post_of, SKIT_ANYBODY))
            cue->target = post->behind;
        else if (unplaced && post->seated && !player->opening)
            cue->on = post->id;
    }
}

/* Returns whether they have been sat down, though the script does not say so. */
static bool open_at_post(SkitDirector *d, SkitPlayer *player, const SkitMark *post, bool may_sit)
{
    SkitOpening *opening = &d->scene->cast.items[player->opening - 1];
    if (opening->stays || opening->dead ||
        (opening->at && !is_their_counter(d->set, post, opening->at)))
        return false;
    bool sat =
        post->seated && may_sit && opening->posture == SKIT_STAND && !is_on_their_feet(d, player);
    if (sat)
        opening->posture = SKIT_SIT;
    if (sat && !player->moved)
        player->posture = SKIT_SIT;
    if (opening->posture == SKIT_SIT && (post->seated || opening->at))
        opening->at = post->behind ? post->behind : post->id;
    else if (!post->seated && (opening->posture == SKIT_STAND || opening->posture == SKIT_LEAN))
        opening->at = post->id;
    return sat;
}

static bool is_a_meal(const SkitDirector *d)
{
    SKIT_EACH (const SkitCue, cue, d->scene->cues) {
        const SkitPropPlacement *prop = SKIT_FIND(d->scene->props, cue->prop);
        if (prop && (skit_same(prop->kind, "fork") || skit_same(prop->kind, "plate")))
            return true;
    }
    return false;
}

/* Those who open a meal sitting, and are not said where, are at the table. */
static void sit_down_to_eat(SkitDirector *d)
{
    const SkitElement *table = SKIT_FIND(d->set->elements, "table");
    if (!table || d->seated || !is_a_meal(d))
        return;
    SKIT_EACH (SkitOpening, opening, d->scene->cast)
        if (opening->posture == SKIT_SIT && !opening->at && !opening->stays)
            opening->at = table->id;
}

void skit_take_posts(SkitDirector *d)
{
    size_t seated = 0;
    for (size_t i = 0; i < d->player_count; i++) {
        SkitPlayer *player = &d->players[i];
        const SkitMark *post = post_of(d->set, player->person);
        if (!post)
            continue;
        send_to_post(d, player, post);
        if (player->opening)
            seated += open_at_post(d, player, post, seated < most_seated_unasked);
    }
    sit_down_to_eat(d);
}
