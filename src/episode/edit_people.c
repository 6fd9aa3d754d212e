/* The ops on looks and voices. */
#include "base/json.h"
#include "episode/casting.h"
#include "episode/edit_ops.h"

/* The episode's row for somebody, by their id or their name. One of the show's is given a row. */
static SkitCharacter *find_character(SkitEdit *e)
{
    const char *ids[] = {e->op.id, skit_slug(e->arena, e->op.id)};
    for (size_t i = 0; i < SKIT_COUNT(ids); i++) {
        if (!SKIT_FIND(e->episode->characters, ids[i]) && SKIT_FIND(e->show->characters, ids[i])) {
            SkitCharacter regular;
            skit_record_init(&skit_character_record, &regular);
            regular.id = ids[i];
            SKIT_PUSH(e->arena, e->episode->characters, regular);
        }
        SkitCharacter *character = SKIT_FIND(e->episode->characters, ids[i]);
        if (character) {
            character->where = e->where;
            return character;
        }
    }
    skit_error(e->diags, skit_edit_where(e, "character"), "character.unknown",
               "there is no character called %s", e->op.id);
    SkitSuggestion suggestion = {.wanted = e->op.id};
    SKIT_SUGGEST_ALL(&suggestion, e->episode->characters);
    skit_hint_suggestion(e->diags, &suggestion);
    return NULL;
}

/* NULL where somebody cannot be cast, which is reported once the batch is whole. */
static const SkitShow *cast_people(const SkitEdit *e)
{
    SkitShow show = *e->show;
    show.sets.count = 0;
    SkitEpisode people = {.language = e->episode->language, .characters = e->episode->characters};
    SkitDiags *unheard = skit_diags_new();
    const SkitShow *cast = skit_cast_episode(e->arena, &show, &people, unheard);
    skit_diags_free(unheard);
    return cast;
}

/* Writes into `own` the first field that casting now fills differently, as it `was`. */
static bool pin_first(const SkitRecord *record, char *own, const char *was, const char *now)
{
    json_auto_t *old_json = skit_json_write(record, was);
    json_auto_t *new_json = skit_json_write(record, now);
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        const json_t *old_value = json_object_get(old_json, field->key);
        size_t at = field->offset;
        if (!old_value || json_equal(old_value, json_object_get(new_json, field->key)))
            continue;
        if (field->record && pin_first(field->record, own + at, was + at, now + at))
            return true;
        if (!field->record && !field->list && skit_field_is_default(field, own)) {
            memcpy(own + at, was + at, skit_field_item_size(field));
            return true;
        }
    }
    return false;
}

/* People are cast to differ from one another, so changing one could change the rest. Those are held
 * as they were by as few fields as will do it: a build, say, and not each measure that it gives. */
static void hold_the_others(SkitEdit *e, const SkitShow *before, const SkitCharacter *changed)
{
    for (bool pinned = before != NULL; pinned;) {
        pinned = false;
        const SkitShow *after = cast_people(e);
        for (size_t i = 0; after && !pinned && i < after->characters.count; i++) {
            const SkitCharacter *now = &after->characters.items[i];
            SkitCharacter *own = SKIT_FIND(e->episode->characters, now->id);
            pinned = own && own != changed &&
                     pin_first(&skit_character_record, (char *)own,
                               (const char *)&before->characters.items[i], (const char *)now);
        }
    }
}

static bool change_person(SkitEdit *e, const SkitRecord *record, size_t offset)
{
    SkitCharacter *character = find_character(e);
    const SkitShow *before = cast_people(e);
    if (!character || !skit_edit_patch(e, record, (char *)character + offset))
        return false;
    hold_the_others(e, before, character);
    return true;
}

bool skit_op_set_look(SkitEdit *e)
{
    return change_person(e, &skit_look_record, offsetof(SkitCharacter, look));
}

bool skit_op_set_voice(SkitEdit *e)
{
    return change_person(e, &skit_voice_record, offsetof(SkitCharacter, voice));
}
