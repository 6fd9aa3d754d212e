/* Nothing is dropped in silence. Each sentence of action is played, or only describes, or is said
 * not to have been played, and is then captioned or narrated so that the story still reads. */
#include "base/names.h"
#include "direct/director.h"
#include "direct/phrasebook.h"

static const float glance_sec = 0.9f, letters_a_sec = 19, longest_caption_sec = 7;

static const char *const narrator_id = "narrator";

static SkitCue told(SkitDirector *d, SkitUnplayed how, const char *text)
{
    SkitCue cue = skit_cue(how == SKIT_UNPLAYED_NARRATE ? SKIT_CUE_LINE : SKIT_CUE_CAPTION);
    cue.text = text;
    if (how == SKIT_UNPLAYED_NARRATE) {
        cue.character = narrator_id;
        cue.offscreen = d->directions.narrated = true;
    } else {
        float sec = glance_sec + (float)g_utf8_strlen(text, -1) / letters_a_sec;
        cue.duration_sec = fminf(roundf(sec * 10) / 10, longest_caption_sec);
    }
    return cue;
}

/* It is told over whatever of it does play, and what comes next waits for both. */
static void tell(SkitDirector *d, SkitUnplayed how, const char *text, size_t first_cue)
{
    if (how == SKIT_UNPLAYED_SKIP)
        return;
    size_t last = d->beat.last;
    bool partly_played = first_cue < d->scene->cues.count;
    SkitCue *cue = skit_add_act(d, told(d, how, text));
    /* Two captions at once would hide each other. */
    if (d->directions.last_told > d->beat.lead)
        cue->at = (SkitAnchor){.after = skit_cue_at(d, d->directions.last_told)->id};
    else if (partly_played)
        cue->at = (SkitAnchor){.with = skit_cue_at(d, first_cue)->id};
    d->directions.last_told = d->beat.last;
    if (partly_played)
        d->beat.last = last;
}

static const char *on_one_line(SkitDirector *d, const char *text, size_t length)
{
    return g_strstrip(g_strdelimit(skit_strndup(d->arena, text, length), "\n", ' '));
}

/* With its stop, and any quotation that runs on from it. */
static const char *sentence_text(SkitDirector *d, const SkitParagraph *paragraph,
                                 const SkitSentence *sentence, const char *text)
{
    size_t start = sentence == paragraph->sentences.items ? 0 : sentence->first->start;
    size_t end =
        sentence == SKIT_LAST(paragraph->sentences) ? strlen(text) : sentence[1].first->start;
    /* One that runs on into a heading is cut short of its last "and". */
    for (const SkitWord *last = sentence->end - 1;
         last > sentence->first && skit_word_is_link(last) && !text[sentence->end[-1].end]; last--)
        end = last[-1].end;
    return on_one_line(d, text + start, MAX(end, start) - start);
}

void skit_account_for(SkitDirector *d, const SkitParagraph *paragraph, const SkitOutcome *outcome,
                      const char *text)
{
    if (d->beat.is_line || paragraph != d->paragraph)
        return; /* A parenthetical, or a gag's own action. */
    const SkitClause *missed = outcome->unplayed;
    bool played = outcome->played || outcome->first_cue < d->scene->cues.count;
    if (missed && paragraph->announces &&
        missed == SKIT_LAST(SKIT_LAST(paragraph->sentences)->clauses))
        missed = NULL;
    SkitTally *tally = &d->how->tally;
    if (!missed) {
        ++*(played ? &tally->played : &tally->described);
        return;
    }

    tally->unplayed++;
    const char *sentence = sentence_text(d, paragraph, outcome->sentence, text);
    const char *wording = skit_rewording_for(missed->verb);
    skit_note(d->diags, skit_here(d), "action.unplayed", "\"%s\" is not played, in: %s",
              missed->verb->text, sentence);
    if (wording && (!missed->subject.kind || skit_noun_is_people(&missed->subject)))
        skit_hint(d->diags, "a wording such as \"%s\" would play", wording);
    if (!d->directions.narrating)
        tell(d, d->how->unplayed, sentence, outcome->first_cue);
}

void skit_tell(SkitDirector *d, const char *text)
{
    SkitUnplayed how = d->directions.narrating ? SKIT_UNPLAYED_NARRATE : d->how->unplayed;
    tell(d, how, how == SKIT_UNPLAYED_NARRATE ? on_one_line(d, text, strlen(text)) : text,
         d->beat.lead + 1);
}

void skit_list_narrator(SkitDirector *d)
{
    if (!d->directions.narrated || SKIT_FIND(d->episode->characters, narrator_id))
        return;
    SkitCharacter narrator;
    skit_record_init(&skit_character_record, &narrator);
    narrator.id = narrator_id;
    narrator.name = "Narrator";
    narrator.where = d->episode->where;
    SKIT_PUSH(d->arena, d->episode->characters, narrator);
}
