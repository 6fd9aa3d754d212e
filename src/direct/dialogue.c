/* A speech: its lines, and what its parentheticals say of them. */
#include "base/names.h"
#include "direct/perform.h"

static const float afterthought_sec = 0.3f;

typedef struct {
    SkitDirector *d;
    const SkitParagraph *cue;
    const char *alongside; /* The line that the first is said over. */
    const char *first;
    const char *manner; /* It holds until the next parenthetical. */
    SkitPerson *to;     /* Once given, it holds for the rest of the speech. */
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

/* Whoever has left comes back to speak. */
static void stage_speaker(const Speech *s, SkitPerson *person)
{
    SkitDirector *d = s->d;
    skit_list_character(d, person);
    if (skit_is_offscreen(d, s->cue, person))
        return;
    skit_find_on_stage(d, person);
    SkitPlayer *player = skit_player_of(d, person);
    if (!player) {
        skit_warn(d->diags, skit_here(d), "scene.crowded",
                  "a scene holds %d people, so %s is heard but not seen", SKIT_MOST_PLAYERS,
                  person->name);
        skit_hint(d->diags, "start a new scene, or mark the speech (O.S.)");
        return;
    }
    if (!player->on_stage) {
        SkitCue enter = skit_cue_for(SKIT_CUE_ENTER, player);
        enter.implied = true;
        skit_begin_beat(d, enter);
    }
    skit_sit_up_to_speak(d, player);
    player->on_stage = player->acted = true;
    player->entrance = NULL;
}

/* Where several say it, the others' lines go with the first's. */
static void add_line(Speech *s, const char *text)
{
    SkitDirector *d = s->d;
    const SkitPeople *speakers = &s->cue->people;
    SKIT_EACH (SkitPerson *, speaker, *speakers)
        stage_speaker(s, *speaker);
    SkitCue line = skit_cue(SKIT_CUE_LINE);
    line.text = g_strdelimit(skit_strdup(d->arena, text), "\n", ' ');
    line.manner = s->manner;
    line.at.with = s->first ? NULL : s->alongside;
    const char *to = addressee(s, text);
    SKIT_EACH (SkitPerson *, speaker, *speakers) {
        line.character = (*speaker)->id;
        line.offscreen = skit_is_offscreen(d, s->cue, *speaker) || !skit_player_of(d, *speaker);
        line.to = line.offscreen ? NULL : to;
        const SkitCue *added =
            speaker == speakers->items ? skit_begin_beat(d, line) : skit_add_act(d, line);
        s->first = s->first ? s->first : added->id;
        d->beat.last = d->beat.lead;
    }
}

const char *skit_unbracketed(SkitArena *arena, const char *text)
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
    SkitWords words = skit_words(arena, text);
    for (size_t w = words.count; w-- > 0;) {
        const SkitWord *word = &words.items[w];
        const char *adjective = skit_adjective_of(arena, word);
        if (adjective)
            return skit_format(arena, "%.*s, %s,%s", (int)word->start, text, adjective,
                               text + word->end);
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

/* A parenthetical plays with the line after it, or by itself where there is none. */
static void play_parenthetical(Speech *s)
{
    SkitDirector *d = s->d;
    const char *text =
        without_adverbs(d->arena, skit_unbracketed(d->arena, d->paragraph->element->text));
    SkitParagraph direction = skit_paragraph_from(d, text);
    if (d->paragraph + 1 < d->scene_end && is_spoken(d->paragraph + 1)) {
        prepare_line(s, &direction);
        s->manner = skit_manner_in(d, direction.words);
        const SkitParagraph *parenthetical = d->paragraph++;
        add_line(s, d->paragraph->element->text);
        d->paragraph = parenthetical;
        play_direction(s, &direction, text);
        d->paragraph++;
    } else {
        SkitCue cue = skit_cue(SKIT_CUE_PAUSE);
        cue.duration_sec = afterthought_sec;
        cue.text = d->paragraph->element->text;
        skit_begin_beat(d, cue);
        play_direction(s, &direction, text);
    }
}

/* Those whom ALL or BOTH stands for, or nobody. All do not answer themselves. */
static SkitPeople chorus_for(SkitDirector *d, const SkitParagraph *cue)
{
    const SkitPerson *named = cue->people.items[0];
    SkitPeople chorus = {0};
    if (cue->people.count > 1 || named->in_show || named->words.count != 1 ||
        !skit_word_listed(named->words.items, "chorus") || cue->element->extensions.count)
        return chorus;
    SkitPeople there = skit_people_on_stage(d);
    if (there.count < 2)
        return chorus;
    SKIT_EACH (SkitPerson *, person, there)
        if ((there.count == 2 || *person != d->topic) && chorus.count < SKIT_MOST_IN_CHORUS)
            SKIT_PUSH(d->arena, chorus, *person);
    return skit_word_spelled(named->words.items, "both") ? skit_likeliest_pair(d, chorus) : chorus;
}

const char *skit_play_speech(SkitDirector *d, const char *before)
{
    SkitParagraph cue = *d->paragraph;
    SkitPeople chorus = chorus_for(d, &cue);
    cue.people = chorus.count ? chorus : cue.people;
    Speech s = {.d = d, .cue = &cue, .alongside = cue.element->dual ? before : NULL};
    if (!d->flight.will_land)
        skit_close_float(d);
    skit_hold_phone(d);
    while (d->paragraph + 1 < d->scene_end &&
           (is_spoken(d->paragraph + 1) ||
            d->paragraph[1].element->type == SKIT_SCRIPT_PARENTHETICAL)) {
        d->paragraph++;
        if (is_spoken(d->paragraph))
            add_line(&s, d->paragraph->element->text);
        else
            play_parenthetical(&s);
    }
    skit_lower_phone(d, s.cue);
    d->mentions += 2;
    if (!skit_people_have(&d->group, s.cue->people.items[0]))
        d->group = (SkitPeople){0};
    if (!skit_is_offscreen(d, s.cue, s.cue->people.items[0]))
        skit_mention(d, s.cue->people.items[0], true);
    return s.first;
}
