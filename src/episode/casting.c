#include "episode/casting.h"

#include <glib.h>

#include "base/names.h"
#include "base/rng.h"

static void cast_voice(const SkitShow *show, SkitCharacter *character,
                       const SkitVoice *const *taken, size_t count)
{
    const char *language = character->voice.language ? character->voice.language : show->language;
    SkitVoiceCasting casting = {.old = character->age == SKIT_OLD,
                                .piper = show->voice_engine == SKIT_VOICES_PIPER &&
                                         skit_is_english(language),
                                .seed = character->seed,
                                .taken = taken,
                                .taken_count = count};
    if (character->age == SKIT_CHILD)
        casting.wanted = SKIT_REGISTER_CHILD;
    else if (character->pronouns == SKIT_HE)
        casting.wanted = SKIT_REGISTER_LOW;
    else if (character->pronouns == SKIT_SHE)
        casting.wanted = SKIT_REGISTER_HIGH;
    skit_voice_cast(&character->voice, &casting);
}

const char *skit_extra_id(SkitArena *arena, const SkitScene *scene, int32_t index)
{
    if (scene->extras_age)
        return skit_format(arena, "background-%s-%d", skit_age_names[scene->extras_age], index + 1);
    return skit_format(arena, "background-%d", index + 1);
}

/* What the episode says of somebody, over what the show does. Either may be NULL. */
static SkitCharacter as_written(const SkitCharacter *own, const SkitCharacter *regular)
{
    SkitCharacter character = own ? *own : *regular;
    if (own && regular)
        skit_record_fill(&skit_character_record, &character, regular);
    if (regular && !character.where.pointer)
        character.where = regular->where;
    return character;
}

static SkitCharacters gather_people(SkitArena *arena, const SkitShow *show,
                                    const SkitEpisode *episode)
{
    SkitCharacters people = {0};
    SKIT_EACH (const SkitCharacter, regular, show->characters)
        SKIT_PUSH(arena, people, as_written(SKIT_FIND(episode->characters, regular->id), regular));
    SKIT_EACH (const SkitCharacter, guest, episode->characters)
        if (!SKIT_FIND(show->characters, guest->id))
            SKIT_PUSH(arena, people, *guest);
    SKIT_INDEX(arena, people);

    int32_t hired[SKIT_OLD + 1] = {0};
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        for (int32_t *i = &hired[scene->extras_age]; *i < scene->extras; ++*i) {
            SkitCharacter extra;
            skit_record_init(&skit_character_record, &extra);
            extra.id = skit_extra_id(arena, scene, *i);
            extra.pronouns = *i % 2 ? SKIT_HE : SKIT_SHE;
            extra.age = scene->extras_age;
            extra.extra = true;
            if (!SKIT_FIND(people, extra.id))
                SKIT_PUSH_INDEXED(arena, people, extra);
        }
    }
    return people;
}

/* To differ from those before them, who have been cast. */
static bool cast_person(SkitArena *arena, const SkitShow *cast, SkitCharacter *character,
                        SkitDiags *diags)
{
    enum { most_compared = 128 }; /* No audience tells more apart, and the time stays linear. */
    const SkitCharacter *others[most_compared];
    const SkitVoice *voices[most_compared];
    size_t count = (size_t)MIN(character - cast->characters.items, most_compared);
    for (size_t i = 0; i < count; i++) {
        others[i] = character - count + i;
        voices[i] = &others[i]->voice;
    }
    if (!character->name)
        character->name = character->id;
    if (character->seed == SKIT_UNSET_INT)
        character->seed = skit_seed_of(character->id);
    if (!skit_look_cast(arena, cast, character, others, count, diags))
        return false;
    cast_voice(cast, character, voices, count);
    return true;
}

static bool cast_people(SkitArena *arena, SkitShow *cast, SkitDiags *diags)
{
    SKIT_EACH (SkitCharacter, character, cast->characters)
        if (!cast_person(arena, cast, character, diags))
            return false;
    return true;
}

bool skit_recast(SkitArena *arena, const SkitShow *show, const SkitEpisode *episode,
                 const SkitShow *cast, SkitCharacter *character, SkitDiags *diags)
{
    *character = as_written(SKIT_FIND(episode->characters, character->id),
                            SKIT_FIND(show->characters, character->id));
    return cast_person(arena, cast, character, diags);
}

const char *skit_scene_set_id(const SkitScene *scene)
{
    return scene->set && *scene->set ? scene->set : "room";
}

/* A set that nothing defines is played by the stock one that its name suggests. */
static SkitSet stand_in(SkitArena *arena, const SkitShow *show, const SkitEpisode *episode,
                        const SkitScene *scene, SkitDiags *diags)
{
    SkitSet set;
    skit_record_init(&skit_set_record, &set);
    set.id = skit_scene_set_id(scene);
    set.where = scene->where;
    if (SKIT_FIND(skit_stock()->sets, set.id)) {
        set.base = set.id;
        return set;
    }
    bool named = false;
    set.base = skit_stock_set_for(skit_slug(arena, set.id), SKIT_INDOORS_OR_OUT, &named)->id;
    SkitSuggestion suggestion = {.wanted = set.id};
    SKIT_SUGGEST_ALL(&suggestion, show->sets);
    SKIT_SUGGEST_ALL(&suggestion, episode->sets);
    SKIT_SUGGEST_ALL(&suggestion, skit_stock()->sets);
    bool mistyped = !named && skit_is_near_miss(&suggestion);
    skit_report(diags, mistyped ? SKIT_WARNING : SKIT_NOTE,
                skit_where_field(diags, scene->where, "set"), "set.stand_in",
                "there is no set called %s, so %s stands in", set.id, set.base);
    if (mistyped)
        skit_hint_suggestion(diags, &suggestion);
    return set;
}

static bool cast_places(SkitArena *arena, SkitShow *cast, const SkitEpisode *episode,
                        SkitDiags *diags)
{
    SkitShow wanted = *cast;
    wanted.sets = (SkitSets){0};
    SKIT_EACH (const SkitSet, set, cast->sets)
        SKIT_PUSH(arena, wanted.sets, *set);
    SKIT_EACH (const SkitSet, set, episode->sets)
        if (!SKIT_FIND(cast->sets, set->id))
            SKIT_PUSH(arena, wanted.sets, *set);
    SKIT_INDEX(arena, wanted.sets);
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        if (!SKIT_FIND(wanted.sets, skit_scene_set_id(scene))) {
            SkitSet set = stand_in(arena, cast, episode, scene, diags);
            SKIT_PUSH_INDEXED(arena, wanted.sets, set);
        }
    }
    skit_sets_rank(wanted.sets);

    cast->sets = (SkitSets){0};
    bool whole = true;
    SKIT_EACH (const SkitSet, set, wanted.sets) {
        SkitSet resolved;
        if (skit_set_resolve(arena, &wanted, set, &resolved, diags))
            SKIT_PUSH(arena, cast->sets, resolved);
        else
            whole = false;
    }
    SKIT_INDEX(arena, cast->sets);
    return whole;
}

SkitShow *skit_cast_episode(SkitArena *arena, const SkitShow *show, const SkitEpisode *episode,
                            SkitDiags *diags)
{
    SkitShow *cast = SKIT_NEW(arena, SkitShow);
    *cast = *show;
    cast->language = episode->language ? episode->language : show->language;
    cast->characters = gather_people(arena, show, episode);
    bool people = cast_people(arena, cast, diags);
    bool places = cast_places(arena, cast, episode, diags);
    return people && places ? cast : NULL;
}
