#include "direct/direct.h"

#include "base/names.h"
#include "direct/intercuts.h"
#include "direct/introductions.h"
#include "direct/places.h"
#include "direct/props.h"
#include "episode/version.h"

static const float empty_scene_sec = 1.5f;
static const float shortest_card_sec = 2, longest_card_sec = 8, card_letters_a_sec = 20;

static bool is(const SkitParagraph *paragraph, SkitScriptElementType type)
{
    return paragraph->element->type == type;
}

static SkitWhere where_of(const SkitDirector *d, const SkitParagraph *paragraph)
{
    return (SkitWhere){.file = d->file, .line = paragraph->element->line};
}

/* What comes before the first heading belongs to the first scene. */
static SkitParagraph *end_of_scene(SkitParagraph *first, const SkitParagraph *end)
{
    bool headed = false;
    for (; first < end && !(headed && is(first, SKIT_SCRIPT_HEADING)); first++)
        headed |= is(first, SKIT_SCRIPT_HEADING);
    return first;
}

/* Of two people who answer to a name, the one who speaks in this scene is meant. */
static void mark_scene(SkitDirector *d, const SkitParagraph *first, const SkitParagraph *end)
{
    d->cast.scene++;
    for (const SkitParagraph *paragraph = first; paragraph < end; paragraph++)
        SKIT_EACH (SkitPerson *, person, paragraph->people)
            if (!is(paragraph, SKIT_SCRIPT_CHARACTER) || !skit_is_offscreen(d, paragraph, *person))
                (*person)->scene = d->cast.scene;
}

static void find_cast(SkitDirector *d, const SkitParagraphs *paragraphs)
{
    SKIT_EACH (SkitParagraph, paragraph, *paragraphs) {
        const char *text = paragraph->element->text;
        if (is(paragraph, SKIT_SCRIPT_CHARACTER)) {
            paragraph->people = skit_cast_speakers(&d->cast, text, where_of(d, paragraph));
        } else if (is(paragraph, SKIT_SCRIPT_ACTION)) {
            paragraph->words = skit_action_words(d->arena, text);
            skit_note_proper_nouns(&d->cast, paragraph->words);
        } else if (is(paragraph, SKIT_SCRIPT_DIALOGUE)) {
            skit_note_proper_nouns(&d->cast, skit_words(d->arena, text));
        }
    }
    const SkitParagraph *last = SKIT_LAST(*paragraphs);
    for (SkitParagraph *paragraph = paragraphs->items; paragraph <= last;) {
        const SkitParagraph *end = end_of_scene(paragraph, last + 1);
        mark_scene(d, paragraph, end);
        for (; paragraph < end; paragraph++) {
            SKIT_EACH (SkitPerson *, speaker, paragraph->people)
                (*speaker)->speeches_at[(*speaker)->age]++;
            if (!is(paragraph, SKIT_SCRIPT_ACTION))
                continue;
            skit_read_introductions(&d->cast, &d->things, paragraph->words, where_of(d, paragraph),
                                    &paragraph->people);
        }
    }
}

/* Centered lines that follow one another, and a lyric that nobody sings. */
static void play_caption(SkitDirector *d)
{
    const SkitParagraph *last = d->paragraph;
    bool card = is(last, SKIT_SCRIPT_CENTERED);
    GString *text = g_string_new(last->element->text);
    while (card && last + 1 < d->scene_end && is(last + 1, SKIT_SCRIPT_CENTERED) &&
           last[1].element->line == last->element->line + 1)
        g_string_append_printf(text, "\n%s", (++last)->element->text);
    SkitCue cue = skit_cue(SKIT_CUE_CAPTION);
    cue.card = card;
    cue.text = skit_adopt(d->arena, g_string_free(text, FALSE));
    cue.duration_sec = CLAMP(roundf(1 + (float)g_utf8_strlen(cue.text, -1) / card_letters_a_sec),
                             shortest_card_sec, longest_card_sec);
    if (*cue.text)
        skit_begin_beat(d, cue);
    d->paragraph = last;
}

/* A heading that is only a name is the subject of what follows it. */
static void take_topic(SkitDirector *d)
{
    d->mentions += 2;
    d->directions.subject_heading = d->paragraph;
    SKIT_EACH (const SkitWord, word, d->paragraph->words)
        if (word->person && !word->possessive && skit_find_on_stage(d, word->person))
            skit_mention(d, word->person, true);
}

static void play_paragraphs(SkitDirector *d, bool stayed)
{
    const char *last_speech = NULL;
    if (d->scene == d->episode->scenes.items)
        skit_play_title(d, d->script);
    for (; d->paragraph < d->scene_end; d->paragraph++) {
        const SkitParagraph *first = d->paragraph;
        size_t first_cue = d->scene->cues.count;
        if (!skit_read_notes(d))
            continue;
        if (skit_follow_transition(d)) {
            skit_follow_notes(d, first, first_cue);
            skit_play_sound_notes(d, first);
            continue;
        }
        if (d->paragraph->written)
            skit_play_writing(d);
        else if (is(d->paragraph, SKIT_SCRIPT_ACTION))
            skit_play_action(d, d->paragraph, d->paragraph->element->text);
        else if (is(d->paragraph, SKIT_SCRIPT_CHARACTER))
            last_speech = skit_play_speech(d, last_speech);
        else if (is(d->paragraph, SKIT_SCRIPT_CENTERED) || is(d->paragraph, SKIT_SCRIPT_LYRIC))
            play_caption(d);
        else if (is(d->paragraph, SKIT_SCRIPT_HEADING) && stayed)
            take_topic(d);
        skit_follow_shot(d, first_cue);
        skit_follow_notes(d, first, first_cue);
        skit_play_gag(d);
        skit_play_sound_notes(d, first);
    }
    d->paragraph--;
    skit_close_float(d);
    if (d->scene_end == d->script_end)
        skit_play_end_card(d, d->script);
    if (!d->scene->cues.count) {
        SkitCue pause = skit_cue(SKIT_CUE_PAUSE);
        pause.duration_sec = empty_scene_sec;
        skit_begin_beat(d, pause);
    }
}

static void begin_scene(SkitDirector *d, const SkitParagraph *heading, const SkitPlaces *places,
                        SkitWhere where)
{
    SkitScene scene;
    skit_record_init(&skit_scene_record, &scene);
    scene.id = skit_format(d->arena, "s%02zu", d->episode->scenes.count + 1);
    scene.heading = heading ? heading->element->text : NULL;
    scene.key = skit_unique_key(d, "", heading ? scene.heading : "");
    scene.set = places->set->id;
    scene.time = places->time;
    scene.opens = d->directions.next_opens;
    scene.where = where;
    scene.source_line = where.line;
    SKIT_PUSH(d->arena, d->episode->scenes, scene);

    d->scene = SKIT_LAST(d->episode->scenes);
    d->set = places->set;
    d->place_name = places->heading.last ? places->heading.last->singular : NULL;
    d->seated = places->seated;
    d->extras_numbered = false;
    d->last_landing = NULL;
    d->topic_is_stale = true;
    d->group = d->last_group = (SkitPeople){0};
    d->actions = d->lines = d->others = 0;
    d->directions = (SkitDirections){.narrated = d->directions.narrated};
    d->beat = (SkitBeat){0};
    d->flight = (SkitFlight){0};
}

/* "His flat is a mess" says whose the place is. */
static void note_owner(SkitPlaces *places, const SkitParagraph *first, const SkitParagraph *end)
{
    const SkitPerson *named = NULL;
    for (const SkitParagraph *paragraph = first; paragraph < end; paragraph++) {
        SKIT_EACH (const SkitWord, word, paragraph->words) {
            named = word->person ? word->person : named;
            bool theirs = word->person
                              ? word->possessive
                              : skit_word_is(word, SKIT_WORD_POSSESSIVE) && word->entry->pronouns;
            if (named && theirs)
                skit_places_belongs(places, word + 1, named->name);
        }
    }
}

static void parse_scene(SkitDirector *d, SkitParagraph *first)
{
    SkitThread thread = {0};
    for (SkitParagraph *paragraph = first; paragraph < d->scene_end; paragraph++) {
        if (is(paragraph, SKIT_SCRIPT_ACTION)) {
            thread.order = paragraph > first ? skit_order_in(d, paragraph - 1) : NULL;
            skit_parse_paragraph(d, paragraph, &thread);
        } else if (is(paragraph, SKIT_SCRIPT_HEADING)) {
            paragraph->words = skit_paragraph_from(d, paragraph->element->text).words;
        } else if (is(paragraph, SKIT_SCRIPT_PARENTHETICAL)) {
            paragraph->words =
                skit_words(d->arena, skit_unbracketed(d->arena, paragraph->element->text));
        }
        d->last_landing = paragraph->last_landing ? paragraph : d->last_landing;
    }
    skit_find_writing(d, first);
}

/* Whether an Episode's reader would take this many of one of a record's lists. */
static bool within_limit(const SkitDirector *d, const SkitRecord *record, const char *key,
                         size_t count)
{
    const SkitField *field = record->fields;
    while (!skit_same(field->key, key))
        field++;
    if (count <= field->max_count)
        return true;
    skit_error(d->diags, d->scene->where, "script.too_many", "%s has %zu %s, and the limit is %zu",
               record == &skit_scene_record ? "this scene" : "with this scene, the script", count,
               key, field->max_count);
    skit_hint(d->diags, "split it in two");
    return false;
}

static bool within_limits(const SkitDirector *d)
{
    const SkitEpisode *episode = d->episode;
    return within_limit(d, &skit_scene_record, "cues", d->scene->cues.count) &&
           within_limit(d, &skit_scene_record, "shots", d->scene->shots.count) &&
           within_limit(d, &skit_episode_record, "scenes", episode->scenes.count) &&
           within_limit(d, &skit_episode_record, "sets", episode->sets.count) &&
           within_limit(d, &skit_episode_record, "characters", episode->characters.count);
}

/* "A deep chasm" is more than a heading's TRAIL or STREAM has room for. NULL where there is none.
 */
static const char *landform_in(const SkitParagraph *first, const SkitParagraph *end)
{
    for (const SkitParagraph *paragraph = first; paragraph < end; paragraph++)
        SKIT_EACH (const SkitWord, word, paragraph->words)
            if (skit_word_listed(word, "landform") && word->form == SKIT_FORM_BASE &&
                !word[-1].mark && !skit_word_spelled(word + 1, "between") &&
                !skit_word_spelled(word + 1, "of"))
                return word->lower;
    return NULL;
}

static bool direct_scene(SkitDirector *d, SkitPlaces *places, SkitIntercut *cut, SkitRun *run)
{
    SkitParagraph *first = run->first;
    const SkitParagraph *heading = run->heading, *end = run->end;
    SkitWhere where = where_of(d, heading && heading >= first ? heading : first);
    if (!run->resumes && !skit_places_go(places, heading ? heading->element->text : NULL,
                                         landform_in(first, end), where))
        return false;
    d->paragraph = first;
    d->scene_end = end;
    bool follows = places->stayed || places->continuous || run->intercut || run->resumes;
    d->spell += !follows;
    begin_scene(d, heading, places, where);

    mark_scene(d, first, end);
    /* "The guard" is the one whom we have just seen. */
    for (size_t i = 0; follows && i < d->player_count; i++)
        d->players[i].person->followed_into = d->cast.scene;
    skit_things_enter_set(&d->things, d->set);
    skit_keep_furniture(d);
    SkitParagraph *appearance = cut->from ? NULL : skit_next_appearance(d, first);
    if (appearance)
        d->scene_end = end = run->end = appearance;
    parse_scene(d, first);
    note_owner(places, first, end);
    skit_find_people_elsewhere(d);
    skit_part_ends(d, cut, run);
    skit_find_calls(d, first, run->intercut || (places->stayed && d->call_goes_on));
    skit_take_up_scene(d, follows);
    play_paragraphs(d, places->stayed);
    skit_take_posts(d);
    skit_settle_extras(d);
    skit_leave_scene(d);
    skit_note_end(d, cut, run, places->stayed);
    return within_limits(d);
}

/* The show's word stands, so only what it leaves out is written. */
static void describe_characters(const SkitDirector *d)
{
    for (size_t i = 0; i < d->listed.count; i++) {
        const SkitPerson *person = d->listed.items[i];
        SkitCharacter *row = &d->episode->characters.items[i];
        if (!person->in_show || !person->in_show->pronouns)
            row->pronouns = skit_person_pronouns(person);
        if (!person->in_show || !person->in_show->traits.count)
            row->traits = person->traits;
        if (!person->in_show || !person->in_show->age)
            row->age = skit_person_age(person);
    }
}

static bool direct_scenes(SkitDirector *d, const SkitParagraphs *paragraphs)
{
    SkitPlaces places;
    skit_places_init(&places, d->arena, d->show, d->episode, d->diags);
    SkitIntercut cut = {0};
    bool directed = true;
    const SkitParagraph *last = SKIT_LAST(*paragraphs);
    d->script_end = last + 1;
    for (SkitParagraph *first = paragraphs->items, *end; directed && first <= last; first = end) {
        end = end_of_scene(first, last + 1);
        SkitRun run = skit_first_run(d, &cut, first, end);
        while ((directed = direct_scene(d, &places, &cut, &run)) && run.end < end)
            run = skit_next_run(d, &cut, &run, end);
    }
    return directed;
}

static const char *title_entry(SkitArena *arena, const SkitScript *script, const char *key)
{
    SKIT_EACH (const SkitTitleEntry, entry, script->title_page)
        if (skit_same(entry->key, key) && *entry->value)
            return g_strdelimit(skit_strdup(arena, entry->value), "\n", ' ');
    return NULL;
}

SkitEpisode *skit_direct(SkitArena *arena, const SkitScript *script, const SkitShow *show,
                         SkitDirecting *how, SkitDiags *diags)
{
    SkitEpisode *episode = SKIT_NEW(arena, SkitEpisode);
    skit_record_init(&skit_episode_record, episode);
    episode->title = title_entry(arena, script, "title");
    episode->language = title_entry(arena, script, "language");
    episode->where = skit_where_file(script->file);
    SkitParagraphs paragraphs = skit_paragraphs_of(arena, script);
    if (!paragraphs.count) {
        skit_error(diags, episode->where, "script.empty", "this script has no action or dialogue");
        return NULL;
    }

    SkitDirector d = {arena,
                      show,
                      script->file,
                      diags,
                      episode,
                      .keys = g_hash_table_new(g_str_hash, g_str_equal),
                      .script = script,
                      .how = how};
    skit_cast_init(&d.cast, arena, show);
    skit_things_init(&d.things, arena, show);
    find_cast(&d, &paragraphs);
    bool directed = direct_scenes(&d, &paragraphs);
    describe_characters(&d);
    skit_list_narrator(&d);
    directed = directed && within_limits(&d);
    skit_things_clear(&d.things);
    skit_cast_clear(&d.cast);
    g_hash_table_unref(d.keys);
    SKIT_INDEX(arena, episode->characters);
    skit_episode_raise_version(episode);
    return directed && skit_episode_check(episode, diags) ? episode : NULL;
}
