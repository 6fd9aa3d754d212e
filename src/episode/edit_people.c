/* The ops on looks and voices. */
#include "base/json.h"
#include "episode/casting.h"
#include "episode/edit_ops.h"

/* The episode's row for somebody, by their id or their name. One of the show's is given a row. */
static SkitCharacter *find_character(SkitEdit *e)
{
    const char *ids[] = {e->op.id, skit_slug(e->arena, e->op.id)};
    for (size_t i = 0; i < SKIT_COUNT(ids); i++) {
        if (!SKIT_FIND(e->episode->row->characters, ids[i]) &&
            SKIT_FIND(e->show->characters, ids[i])) {
            SkitCharacter regular;
            skit_record_init(&skit_character_record, &regular);
            regular.id = ids[i];
            SKIT_PUSH(e->arena, e->episode->row->characters, regular);
        }
        SkitCharacter *character = SKIT_FIND(e->episode->row->characters, ids[i]);
        if (character) {
            character->where = e->where;
            return character;
        }
    }
    skit_error(e->diags, skit_edit_where(e, "character"), "character.unknown",
               "there is no character called %s", e->op.id);
    SkitSuggestion suggestion = {.wanted = e->op.id};
    SKIT_SUGGEST_ALL(&suggestion, e->episode->row->characters);
    skit_hint_suggestion(e->diags, &suggestion);
    return NULL;
}

/* NULL where somebody cannot be cast. */
static SkitShow *cast_people(const SkitEdit *e, SkitDiags *unheard)
{
    SkitShow show = *e->show;
    show.sets.count = 0;
    SkitEpisode people = {.language = e->episode->row->language,
                          .characters = e->episode->row->characters};
    return skit_cast_episode(e->arena, &show, &people, unheard);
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
static void hold_the_others(SkitEdit *e, SkitShow *cast, const SkitCharacter *changed,
                            SkitDiags *unheard)
{
    for (SkitCharacter *now = SKIT_FIND(cast->characters, changed->id);
         now <= SKIT_LAST(cast->characters); now++) {
        const SkitCharacter was = *now;
        SkitCharacter *own = SKIT_FIND(e->episode->row->characters, now->id);
        do {
            if (!skit_recast(e->arena, e->show, e->episode->row, cast, now, unheard))
                return;
        } while (
            own && own != changed &&
            pin_first(&skit_character_record, (char *)own, (const char *)&was, (const char *)now));
    }
}

/* Casting reads the episode's own list, so the ledger is closed meanwhile. */
static bool change_person(SkitEdit *e, const SkitRecord *record, size_t offset)
{
    SkitOpenEpisode *episode = e->episode;
    skit_ledger_write(episode->characters, e->arena, episode->row);
    SkitCharacter *character = find_character(e);
    if (!character)
        return false;
    /* Whoever cannot be cast is reported once the batch is whole. */
    SkitDiags *unheard = skit_diags_new();
    SkitShow *cast = cast_people(e, unheard);
    bool changed = skit_edit_patch(e, record, (char *)character + offset);
    if (changed && cast)
        hold_the_others(e, cast, character, unheard);
    skit_diags_free(unheard);
    episode->characters = skit_ledger_open(episode->arena, SKIT_ROW_CHARACTER, episode->row, NULL);
    return changed;
}

bool skit_op_set_look(SkitEdit *e)
{
    return change_person(e, &skit_look_record, offsetof(SkitCharacter, look));
}

bool skit_op_set_voice(SkitEdit *e)
{
    return change_person(e, &skit_voice_record, offsetof(SkitCharacter, voice));
}
