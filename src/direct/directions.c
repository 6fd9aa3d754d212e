/* What a script says of the film itself: its title page, its transitions and its shots. */
#include "base/names.h"
#include "direct/director.h"
#include "direct/phrasebook.h"
#include "direct/props.h"

static const float title_sec = 2.5f, end_card_sec = 2, shot_sec = 1.4f;

static const char *title_entry(const SkitScript *script, const char *key)
{
    const SkitTitleEntry *entry = SKIT_FIND(script->title_page, key);
    return entry && *entry->value ? entry->value : NULL;
}

static void play_card(SkitDirector *d, const char *text, float duration_sec)
{
    SkitCue card = skit_cue(SKIT_CUE_CAPTION);
    card.card = true;
    card.text = text;
    card.duration_sec = duration_sec;
    skit_begin_beat(d, card)->implied = true;
}

void skit_play_title(SkitDirector *d, const SkitScript *script)
{
    const char *title = title_entry(script, "title"), *credit = title_entry(script, "credit");
    const char *author = title_entry(script, "author") ? title_entry(script, "author")
                                                       : title_entry(script, "authors");
    if (!title)
        return;
    g_autoptr(GString) text = g_string_new(title);
    if (credit || author)
        g_string_append_printf(text, "\n\n%s%s%s", credit ? credit : "by", author ? " " : "",
                               author ? author : "");
    play_card(d, skit_strdup(d->arena, text->str), title_sec);
}

void skit_play_end_card(SkitDirector *d, const SkitScript *script)
{
    if (title_entry(script, "title") && !(d->scene->cues.count && SKIT_LAST(d->scene->cues)->card))
        play_card(d, "The End", end_card_sec);
}

/* Whether the first words are in capitals, as a direction's are and "Close on his heels" is not. */
static bool starts_in_capitals(const char *text)
{
    int letters = 0;
    for (const char *at = text; *at && letters < 2; at = g_utf8_next_char(at)) {
        if (g_unichar_islower(g_utf8_get_char(at)))
            return false;
        letters += g_unichar_isupper(g_utf8_get_char(at));
    }
    return letters == 2;
}

static bool has_played_anything(const SkitScene *scene)
{
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (!cue->card)
            return true;
    return false;
}

/* Nothing but more transitions and cards is left of the scene. */
static bool is_at_scene_end(const SkitDirector *d)
{
    for (const SkitParagraph *next = d->paragraph + 1; next < d->scene_end; next++)
        if (next->element->type != SKIT_SCRIPT_TRANSITION &&
            next->element->type != SKIT_SCRIPT_CENTERED &&
            !(starts_in_capitals(next->element->text) && next->words.count <= 4 &&
              next->element->type == SKIT_SCRIPT_ACTION))
            return false;
    return true;
}

/* "CUT TO Otto crying." */
static bool has_an_act(const SkitParagraph *paragraph)
{
    SKIT_EACH (const SkitWord, word, paragraph->words)
        if (word->person && !word->possessive &&
            skit_names_an_act(word + 1 + (word[1].mark == SKIT_MARK_COMMA)))
            return true;
    return false;
}

bool skit_follow_transition(SkitDirector *d)
{
    const size_t most_words = 6;
    const SkitScriptElement *element = d->paragraph->element;
    bool written_as_one = element->type == SKIT_SCRIPT_TRANSITION;
    bool could_be_one = element->type == SKIT_SCRIPT_ACTION && starts_in_capitals(element->text) &&
                        d->paragraph->words.count <= most_words && !has_an_act(d->paragraph);
    const SkitTransitionWording *wording =
        written_as_one || could_be_one ? skit_transition_wording(d->arena, element->text) : NULL;
    if (!wording) {
        if (written_as_one)
            skit_note(d->diags, skit_here(d), "direction.unplayed", "\"%s\" is played as a cut",
                      element->text);
        return written_as_one;
    }
    if (!wording->opens && !wording->closes)
        return true;

    if (!has_played_anything(d->scene) && !wording->closes && !is_at_scene_end(d)) {
        d->scene->opens = wording->opens;
    } else if (is_at_scene_end(d)) {
        d->scene->closes = wording->closes ? wording->closes : d->scene->closes;
        d->directions.next_opens = wording->opens ? wording->opens : d->directions.next_opens;
    } else {
        skit_note(d->diags, skit_here(d), "direction.unplayed",
                  "\"%s\" is not played in the middle of a scene", element->text);
        skit_hint(d->diags, "start a new scene after it");
    }
    return true;
}

SkitShotRequest *skit_ask_for_shot(SkitDirector *d, SkitShotSize size, size_t cue)
{
    const char *with = skit_cue_at(d, cue)->id;
    SkitShotRequest shot = {skit_format(d->arena, "%s-shot%zu", with, d->scene->shots.count + 1),
                            size, .at = {.with = with}, .through = with, .where = skit_here(d)};
    SKIT_PUSH(d->arena, d->scene->shots, shot);
    return SKIT_LAST(d->scene->shots);
}

const char *skit_subject_named(SkitDirector *d, const SkitWord *word)
{
    const SkitPlayer *player = word->person ? skit_player_of(d, word->person) : NULL;
    if (player && player->on_stage)
        return player->person->id;
    SKIT_EACH (SkitSceneProp *const, prop, d->props)
        if (!word->mark &&
            (skit_same((*prop)->id, word->lower) || skit_same((*prop)->noun, word->singular) ||
             skit_same((*prop)->kind->id, word->singular) ||
             SKIT_FIND((*prop)->kind->aliases, word->singular)))
            return (*prop)->id;
    return NULL;
}

/* Those whom a heading names, where it says nothing else: ADA, or BACK ON ADA AND BO. */
static SkitStrings people_headed(SkitDirector *d, const SkitParagraph *heading, bool directed)
{
    SkitStrings ids = {0};
    SKIT_EACH (const SkitWord, word, heading->words) {
        const char *id = word->person && !word->possessive ? skit_subject_named(d, word) : NULL;
        if (id && !SKIT_FIND(ids, id))
            SKIT_PUSH(d->arena, ids, id);
        else if (!id && skit_word_is_plain(word) && !(directed && !ids.count))
            return (SkitStrings){0};
    }
    return ids;
}

/* After such a heading, the camera is on them for as long as only they do anything. */
static void follow_subject_heading(SkitDirector *d, size_t first_cue)
{
    const SkitParagraph *heading = d->directions.subject_heading;
    if (!heading || first_cue == d->scene->cues.count)
        return;
    d->directions.subject_heading = NULL;
    SkitStrings subjects = people_headed(d, heading, false);
    const char *through = NULL;
    for (size_t i = first_cue; i < d->scene->cues.count; i++) {
        const SkitCue *cue = skit_cue_at(d, i);
        if (cue->type == SKIT_CUE_ACTION)
            continue;
        if (!SKIT_FIND(subjects, cue->character) || cue->type == SKIT_CUE_WALK ||
            cue->type == SKIT_CUE_EXIT || cue->type == SKIT_CUE_POSTURE || cue->offscreen)
            break;
        through = cue->id;
    }
    if (!through || d->scene->shots.count)
        return;
    SkitCue *lead = skit_cue_at(d, first_cue);
    if (lead->type == SKIT_CUE_ACTION)
        lead->duration_sec = fmaxf(lead->duration_sec, shot_sec);
    SkitShotRequest *shot = skit_ask_for_shot(d, SKIT_MS, first_cue);
    shot->subjects = subjects;
    shot->through = through;
}

/* "CLOSE ON the kettle", at the start of a paragraph that has just been played, or as a heading. */
void skit_follow_shot(SkitDirector *d, size_t first_cue)
{
    const SkitScriptElement *element = d->paragraph->element;
    bool heading = element->type == SKIT_SCRIPT_HEADING;
    const SkitShotWording *wording =
        (heading || element->type == SKIT_SCRIPT_ACTION) && starts_in_capitals(element->text)
            ? skit_shot_wording(d->arena, element->text)
            : NULL;
    if (!wording) {
        follow_subject_heading(d, first_cue);
        return;
    }
    d->directions.subject_heading = NULL;
    SkitWords words = d->paragraph->words;
    const char *subject = NULL;
    for (size_t i = 0; !subject && i < MIN(words.count, 12); i++)
        subject = skit_subject_named(d, &words.items[i]);
    if (!subject && wording->size < SKIT_LS) {
        skit_note(d->diags, skit_here(d), "direction.unplayed",
                  "this shot names nobody on stage and no prop, so the cutting is left to Skit");
        return;
    }

    if (first_cue == d->scene->cues.count)
        skit_begin_beat(d, skit_cue(SKIT_CUE_PAUSE));
    SkitCue *lead = skit_cue_at(d, first_cue);
    lead->duration_sec = fmaxf(skit_or(lead->duration_sec, 0), shot_sec);
    SkitShotRequest *shot = skit_ask_for_shot(d, wording->size, first_cue);
    shot->push = wording->push;
    if (heading && wording->size < SKIT_LS)
        shot->subjects = people_headed(d, d->paragraph, true);
    if (wording->size < SKIT_LS && !shot->subjects.count)
        SKIT_PUSH(d->arena, shot->subjects, subject);
}
