/* A speech: its lines, and what its parentheticals say of them. */
#include "base/names.h"
#include "direct/director.h"

typedef struct {
    SkitDirector *d;
    const SkitParagraph *cue;
    const char *alongside; /* The line that the first is said over. */
    const char *first;
    SkitPerson *to; /* Once given, it holds for the rest of the speech. */
} Speech;

static bool is_spoken(const SkitParagraph *paragraph)
{
    return paragraph->element->type == SKIT_SCRIPT_DIALOGUE ||
           paragraph->element->type == SKIT_SCRIPT_LYRIC;
}

static bool can_hear(const Speech *s, const SkitPerson *person)
{
    const SkitPlayer *player = person ? skit_player_of(s->d, person) : NULL;
    return player && player->on_stage && !skit_people_have(&s->cue->people, person);
}

/* A name set off at the start or the end of a sentence: "Otto, why is my chair down there?" */
static SkitPerson *called_by_name(const Speech *s, const char *text)
{
    if (s->d->player_count < 3)
        return NULL;
    SkitWords words = skit_words(s->d->arena, text);
    skit_cast_tag(&s->d->cast, words);
    SKIT_EACH (const SkitWord, word, words) {
        if (!word->person || !word[-1].mark || !can_hear(s, word->person))
            continue;
        while (word[1].person == word->person)
            word++;
        if (word[1].mark)
            return word->person;
    }
    return NULL;
}

static const char *addressee(Speech *s, const char *text)
{
    SkitPerson *to = can_hear(s, s->to) ? s->to : called_by_name(s, text);
    SkitPeople on_stage = skit_people_on_stage(s->d);
    for (size_t i = 0; i < on_stage.count && !to && on_stage.count == 2; i++)
        to = can_hear(s, on_stage.items[i]) ? on_stage.items[i] : NULL;
    return to ? to->id : NULL;
}

/* Whoever has left comes back to speak. NULL for a voice off. */
static SkitPlayer *stage_speaker(const Speech *s, SkitPerson *person)
{
    SkitDirector *d = s->d;
    skit_list_character(d, person);
    if (skit_is_offscreen(d, s->cue, person))
        return NULL;
    skit_find_on_stage(d, person);
    SkitPlayer *player = skit_player_of(d, person);
    if (!player) {
        skit_warn(d->diags, skit_here(d), "scene.crowded",
                  "a scene holds %d people, so %s is heard but not seen", SKIT_MOST_PLAYERS,
                  person->name);
        skit_hint(d->diags, "start a new scene, or mark the speech (O.S.)");
    } else if (!player->on_stage) {
        SkitCue enter = skit_cue_for(SKIT_CUE_ENTER, player);
        enter.implied = player->on_stage = true;
        player->entrance = NULL;
        skit_begin_beat(d, enter);
    }
    return player;
}

static void add_line(Speech *s, const char *text)
{
    SkitDirector *d = s->d;
    bool seen[SKIT_MOST_PLAYERS];
    const SkitPeople *speakers = &s->cue->people;
    for (size_t i = 0; i < speakers->count; i++) {
        SkitPlayer *player = stage_speaker(s, speakers->items[i]);
        seen[i] = player != NULL;
        if (player && player->mood.cue && skit_cue_at(d, player->mood.cue - 1)->from[0] == 'd' &&
            !s->first)
            player->mood.last_beat = d->beat.number;
        if (player)
            player->acted = true;
    }
    for (size_t i = 0; i < speakers->count; i++) {
        SkitCue line = skit_cue(SKIT_CUE_LINE);
        line.character = speakers->items[i]->id;
        line.text = g_strdelimit(skit_strdup(d->arena, text), "\n", ' ');
        line.offscreen = !seen[i];
        line.to = seen[i] ? addressee(s, text) : NULL;
        line.at.with = s->first ? NULL : s->alongside;
        if (i > 0) {
            d->beat.last = d->beat.lead;
            skit_add_act(d, line);
            d->beat.last = d->beat.lead;
            continue;
        }
        const char *id = skit_begin_beat(d, line)->id;
        s->first = s->first ? s->first : id;
    }
}

/* The words of a parenthetical are an aside to the tokenizer until they lose their brackets. */
static const char *unbracketed(SkitArena *arena, const char *text)
{
    return g_strdelimit(skit_strdup(arena, text), "()", ' ');
}

/* What comes before the line: a pause, and whom it is for. */
static void prepare_line(Speech *s, const SkitParagraph *direction)
{
    const SkitWord *pause = skit_words_find(direction->words, SKIT_WORD_PAUSE);
    if (pause && pause->noun->value > 0 && !skit_word_is(pause - 1, SKIT_WORD_NEGATION) &&
        !skit_word_is(pause - 1, SKIT_WORD_NOBODY)) {
        SkitCue cue = skit_cue(SKIT_CUE_PAUSE);
        cue.duration_sec = skit_pause_sec(pause);
        skit_begin_beat(s->d, cue);
    }
    SKIT_EACH (const SkitWord, word, direction->words) {
        const SkitWord *name = word + 1 + (!word->mark && skit_word_is_determiner(word + 1));
        if (skit_word_spelled(word, "to") && name->person)
            s->to = name->person;
    }
}

/* "(happily)" is how they say it, which is "(happy)". */
static const char *without_adverbs(SkitArena *arena, const char *text)
{
    static const char *const endings[][2] = {
        {"ly", ""}, {"ily", "y"}, {"ically", "ic"}, {"ly", "le"}};
    SkitWords words = skit_words(arena, text);
    for (size_t w = words.count; w-- > 0;) {
        const SkitWord *word = &words.items[w];
        for (size_t i = 0; i < SKIT_COUNT(endings) && g_str_has_suffix(word->lower, "ly"); i++) {
            int stem = (int)strlen(word->lower) - (int)strlen(endings[i][0]);
            const char *adjective =
                skit_format(arena, "%.*s%s", MAX(stem, 0), word->lower, endings[i][1]);
            if (g_str_has_suffix(word->lower, endings[i][0]) &&
                skit_entry(adjective)->adjectives.count)
                return skit_format(arena, "%.*s, %s,%s", (int)word->start, text, adjective,
                                   text + word->end);
        }
    }
    return text;
}

static void play_direction(const Speech *s, const SkitParagraph *direction, const char *text)
{
    SkitDirector *d = s->d;
    const SkitPlayer *speaker = skit_player_of(d, s->cue->people.items[0]);
    if (!speaker || !speaker->on_stage || skit_is_offscreen(d, s->cue, speaker->person))
        return;
    skit_mention(d, speaker->person, true);
    skit_play_sentences(d, direction, text);
}

/* A parenthetical plays with the line after it; the last of a speech, with none, plays by itself.
 */
static void play_parenthetical(Speech *s)
{
    SkitDirector *d = s->d;
    const char *text =
        without_adverbs(d->arena, unbracketed(d->arena, d->paragraph->element->text));
    SkitParagraph direction = skit_paragraph_from(d, text);
    if (d->paragraph + 1 < d->scene_end && is_spoken(d->paragraph + 1)) {
        prepare_line(s, &direction);
        const SkitParagraph *parenthetical = d->paragraph++;
        add_line(s, d->paragraph->element->text);
        d->paragraph = parenthetical;
        play_direction(s, &direction, text);
        d->paragraph++;
    } else {
        SkitCue cue = skit_cue(SKIT_CUE_PAUSE);
        cue.duration_sec = 0.3f;
        cue.text = d->paragraph->element->text;
        skit_begin_beat(d, cue);
        play_direction(s, &direction, text);
    }
}

const char *skit_play_speech(SkitDirector *d, const char *before)
{
    Speech s = {
        .d = d, .cue = d->paragraph, .alongside = d->paragraph->element->dual ? before : NULL};
    if (!d->flight.will_land)
        skit_close_float(d);
    while (d->paragraph + 1 < d->scene_end &&
           (is_spoken(d->paragraph + 1) ||
            d->paragraph[1].element->type == SKIT_SCRIPT_PARENTHETICAL)) {
        d->paragraph++;
        if (is_spoken(d->paragraph))
            add_line(&s, d->paragraph->element->text);
        else
            play_parenthetical(&s);
    }
    d->mentions += 2;
    if (!skit_people_have(&d->group, s.cue->people.items[0]))
        d->group = (SkitPeople){0};
    if (!skit_is_offscreen(d, s.cue, s.cue->people.items[0]))
        skit_mention(d, s.cue->people.items[0], true);
    return s.first;
}
