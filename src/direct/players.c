/* Who is on stage. */
#include "base/names.h"
#include "direct/perform.h"
#include "direct/props.h"

void skit_list_character(SkitDirector *d, SkitPerson *person)
{
    if (person->listed)
        return;
    person->listed = true;
    SkitCharacter row;
    skit_record_init(&skit_character_record, &row);
    row.id = person->id;
    row.name = person->name;
    row.where = skit_here(d);
    SKIT_PUSH(d->arena, d->episode->characters, row);
    SKIT_PUSH(d->arena, d->listed, person);
}

SkitPlayer *skit_player_of(SkitDirector *d, const SkitPerson *person)
{
    for (size_t i = 0; i < d->player_count; i++)
        if (d->players[i].person == person)
            return &d->players[i];
    return NULL;
}

SkitPlayer *skit_player_called(SkitDirector *d, const char *id)
{
    for (size_t i = 0; i < d->player_count; i++)
        if (skit_same(d->players[i].person->id, id))
            return &d->players[i];
    return NULL;
}

SkitPlayer *skit_give_part(SkitDirector *d, SkitPerson *person)
{
    SkitPlayer *player = skit_player_of(d, person);
    const SkitLastSeen *seen = &person->seen;
    bool lies_elsewhere = (seen->harm & SKIT_DEAD) && !skit_same(seen->set->id, d->set->id);
    if (player || d->player_count == SKIT_MOST_PLAYERS || lies_elsewhere)
        return player;
    skit_list_character(d, person);
    player = &d->players[d->player_count++];
    *player = (SkitPlayer){.person = person, .harm = seen->harm};
    skit_hand_carried(d, player);
    return player;
}

SkitPlayer *skit_find_on_stage(SkitDirector *d, SkitPerson *person)
{
    SkitPlayer *player = skit_player_of(d, person);
    if (player)
        return player->on_stage ? player : NULL;
    if (person->away_in == d->cast.scene)
        return NULL;
    player = skit_give_part(d, person);
    if (player) {
        SKIT_PUSH(d->arena, d->scene->cast,
                  (SkitOpening){.character = person->id,
                                .wounded = player->harm & SKIT_WOUNDED,
                                .dead = player->harm & SKIT_DEAD,
                                .where = skit_here(d)});
        player->opening = d->scene->cast.count;
        player->on_stage = true;
        SKIT_LAST(d->scene->cast)->posture = player->posture = d->seated ? SKIT_SIT : SKIT_STAND;
    }
    return player;
}

SkitPlayer *skit_bring_on(SkitDirector *d, SkitPerson *person)
{
    skit_find_on_stage(d, person);
    SkitPlayer *player = skit_player_of(d, person);
    if (!player || player->on_stage)
        return player;
    if (player->rode_off || player->left_in == d->beat.number ||
        (player->entrance && player->entrance >= d->paragraph))
        return NULL;
    SkitCue enter = skit_cue_for(SKIT_CUE_ENTER, player);
    enter.implied = true;
    skit_add_act(d, enter);
    player->on_stage = player->acted = true;
    return player;
}

void skit_keep_back(SkitDirector *d, SkitPlayer *player)
{
    size_t row = player->opening;
    memmove(&d->scene->cast.items[row - 1], &d->scene->cast.items[row],
            (d->scene->cast.count - row) * sizeof(SkitOpening));
    d->scene->cast.count--;
    for (size_t i = 0; i < d->player_count; i++)
        d->players[i].opening -= d->players[i].opening > row;
    player->opening = 0;
    player->on_stage = false;
}

SkitPeople skit_people_on_stage(const SkitDirector *d)
{
    SkitPeople people = {0};
    for (size_t i = 0; i < d->player_count; i++)
        if (d->players[i].on_stage && !skit_is_dead(&d->players[i]))
            SKIT_PUSH(d->arena, people, d->players[i].person);
    return people;
}

static bool extension_is(SkitArena *arena, const SkitScriptElement *cue, SkitWordClass word_class)
{
    SKIT_EACH (const char *, extension, cue->extensions) {
        const char *slug = skit_slug(arena, *extension);
        g_autofree char *start = g_strndup(slug, strlen("v-o"));
        if (skit_entry_is(skit_entry(slug), word_class) ||
            skit_entry_is(skit_entry(start), word_class) ||
            skit_words_find(skit_words(arena, *extension), word_class))
            return true;
    }
    return false;
}

bool skit_is_marked_offscreen(const SkitDirector *d, const SkitParagraph *cue,
                              const SkitPerson *speaker)
{
    return skit_person_is_many(speaker) ||
           extension_is(d->arena, cue->element, SKIT_WORD_OFFSCREEN) ||
           (speaker->words.count && skit_word_listed(SKIT_LAST(speaker->words), "device") &&
            (!speaker->in_show || skit_word_spelled(SKIT_LAST(speaker->words), "voice")));
}

/* A voice "on phone" is from elsewhere, unless its owner has been seen. */
bool skit_is_offscreen(const SkitDirector *d, const SkitParagraph *cue, const SkitPerson *speaker)
{
    if (skit_is_marked_offscreen(d, cue, speaker))
        return true;
    bool away = speaker->away_in == d->cast.scene;
    for (size_t i = 0; i < d->player_count; i++)
        if (d->players[i].person == speaker)
            return away && !d->players[i].on_stage;
    return away || extension_is(d->arena, cue->element, SKIT_WORD_RELAYED);
}

/* Once the scene is under way, "a JOGGER runs past" and "NINA walks up" have not been standing by.
 */
static bool comes_along(const SkitDirector *d, const SkitParagraph *paragraph,
                        const SkitClause *clause, const SkitMeaning *meaning)
{
    return skit_plays(meaning) == SKIT_PLAYS_WALK && paragraph > d->paragraph + 1 &&
           clause->subject.kind == SKIT_NOUN_NAMED && clause->subject.head->capitals &&
           skit_people_have(&paragraph->people, clause->subject.head->person) &&
           (skit_parts_say(&clause->parts, "past|by|up|over") ||
            skit_word_inflects_one_of(clause->verb, "approach|pass"));
}

/* Whoever enters in the paragraph that first speaks of them was not there before. */
static void await_entrances(SkitDirector *d, const SkitParagraph *paragraph, SkitPeople *seen)
{
    SkitPeople fresh = {0};
    const SkitNoun *named = NULL;
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            SkitMeaning meaning = skit_clause_meaning(clause, false);
            bool enters = skit_clause_happens(clause) &&
                          (comes_along(d, paragraph, clause, &meaning) ||
                           (skit_plays(&meaning) == SKIT_PLAYS_ENTER &&
                            (d->set->outdoor || !skit_is_another_room(d, &meaning.object))));
            /* A scene may open on the "he" of the one before. */
            if (clause->subject.kind == SKIT_NOUN_HE_OR_SHE && !seen->count && !enters)
                skit_people_add(d->arena, seen, d->topic);
            if (clause->subject.kind == SKIT_NOUN_NAMED)
                named = &clause->subject;
            else if (clause->subject.kind &&
                     !skit_word_is(clause->subject.head, SKIT_WORD_NOMINATIVE))
                continue;
            for (const SkitNoun *noun = named; noun && seen->count < SKIT_MOST_PLAYERS;
                 noun = noun->also) {
                SkitPerson *person = noun->kind == SKIT_NOUN_NAMED ? noun->head->person : NULL;
                if (person && !skit_people_have(seen, person) && !skit_player_of(d, person) &&
                    skit_clause_happens(clause) && clause->verb) {
                    skit_people_add(d->arena, &fresh, person);
                    skit_people_add(d->arena, seen, person);
                }
                SkitPlayer *player =
                    enters && skit_people_have(&fresh, person) ? skit_give_part(d, person) : NULL;
                if (player)
                    player->entrance = paragraph;
            }
            /* One who leaves first was there. */
            if (skit_plays(&meaning) == SKIT_PLAYS_EXIT && skit_clause_happens(clause))
                fresh.count = 0;
        }
    }
}

bool skit_opens_scene(const SkitDirector *d, const SkitPlayer *player)
{
    return player->opening && !player->acted && !d->beat.is_line &&
           (!d->lines || !player->salience);
}

bool skit_speaks_again(const SkitDirector *d, const SkitPerson *person)
{
    for (const SkitParagraph *paragraph = d->paragraph; paragraph < d->scene_end; paragraph++)
        if (paragraph->element->type == SKIT_SCRIPT_CHARACTER &&
            skit_people_have(&paragraph->people, person) &&
            !skit_is_offscreen(d, paragraph, person))
            return true;
    /* The speech under way may go on after its next parenthetical. */
    const SkitParagraph *next = d->paragraph + 2;
    return d->beat.is_line && person == d->topic && next < d->scene_end &&
           next->element->type == SKIT_SCRIPT_PARENTHETICAL;
}

void skit_open_stage(SkitDirector *d)
{
    SkitPeople seen = {0};
    for (const SkitParagraph *paragraph = d->paragraph; paragraph < d->scene_end; paragraph++) {
        await_entrances(d, paragraph, &seen);
        if (paragraph->element->type != SKIT_SCRIPT_CHARACTER)
            continue;
        SKIT_EACH (SkitPerson *, speaker, paragraph->people)
            if (!skit_is_offscreen(d, paragraph, *speaker))
                skit_find_on_stage(d, *speaker);
    }
}
