/* Sitting, standing and lying, whether as a scene opens or later. */
#include "base/names.h"
#include "direct/perform.h"

static bool has_room(const SkitDirector *d, const SkitThing *seat, const SkitPlayer *sitter)
{
    size_t sitters = 0;
    for (size_t i = 0; i < d->player_count; i++)
        sitters += &d->players[i] != sitter && d->players[i].posture != SKIT_STAND &&
                   skit_same(d->players[i].at, seat->id);
    return seat->furniture && sitters < seat->furniture->seats.count;
}

const SkitThing *skit_fixture_in(const SkitClause *clause)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->noun.kind == SKIT_NOUN_FIXTURE &&
                (!part->preposition || skit_word_is(part->preposition, SKIT_WORD_POSITION)))
                return part->noun.thing;
    return NULL;
}

void skit_open_as(SkitDirector *d, SkitPlayer *player, SkitPosture posture, const char *at)
{
    SkitOpening *opening = &d->scene->cast.items[player->opening - 1];
    opening->posture = player->posture = posture;
    opening->at = player->at = at ? at : player->at;
}

/* Whoever sleeps, and is not said where, does so in a bed if there is one. */
static const SkitThing *place_of(const SkitDirector *d, const SkitDeed *deed, SkitPosture posture)
{
    const SkitThing *place = skit_fixture_in(deed->clause);
    if (place || posture != SKIT_LIE || !deed->meaning.verb->along)
        return place;
    const SkitWord *bed = skit_words(d->arena, "bed").items;
    return skit_thing_named(&d->things, bed, bed);
}

bool skit_play_posture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    int32_t index = skit_name_index(skit_posture_names, deed->meaning.verb->as);
    g_assert(index >= 0);
    SkitPosture posture = (SkitPosture)index;
    const SkitThing *place = place_of(d, deed, posture);
    if (place && posture == SKIT_SIT && skit_same(place->id, SKIT_WALL))
        posture = SKIT_SIT_FLOOR;
    bool full = place && posture == SKIT_SIT && place->furniture && place->furniture->seats.count &&
                !has_room(d, place, player);
    const char *at = place && !full ? place->id : NULL;

    bool describes = deed->meaning.verb->held &&
                     (clause->ongoing || clause->parts.count || clause->setting.count ||
                      posture == SKIT_STAND || deed->meaning.verb->along);
    bool rises = posture == SKIT_STAND && !deed->meaning.verb->held;
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, player);
    cue.posture = posture;
    if (skit_opens_scene(d, player) && describes) {
        skit_open_as(d, player, posture, at);
        player->moved = true;
        return skit_add_act(d, cue);
    }
    /* Whoever gets up, and has not been seen to stand, was sitting. */
    if (rises && player->opening && !player->moved && player->posture == SKIT_STAND) {
        const SkitNoun *seat = skit_part_after(&clause->parts, SKIT_WORD_PREPOSITION);
        skit_open_as(d, player, SKIT_SIT,
                     seat && seat->kind == SKIT_NOUN_FIXTURE ? seat->thing->id : NULL);
    }
    bool moves = at && !rises && !skit_same(at, player->at) &&
                 !(posture == SKIT_STAND && skit_is_afloat(d, player->person));
    player->moved = true;
    /* A posture that they are in already is only restated, and ends nothing. */
    if (posture == player->posture && !moves)
        return skit_is_afloat(d, player->person) || skit_add_act(d, cue);
    player->posture = posture;
    cue.on = player->at = rises ? NULL : at;
    return skit_act(d, player, cue);
}
