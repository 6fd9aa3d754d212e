/* Paragraphs that are what a letter, a sign or a screen says. They are shown, and not acted: a
 * name in a letter brings nobody on stage. */
#include "base/names.h"
#include "direct/props.h"

enum { most_paragraphs = 8, most_in_greeting = 3 };

static bool is_action(const SkitDirector *d, const SkitParagraph *paragraph)
{
    return paragraph < d->scene_end && paragraph->element->type == SKIT_SCRIPT_ACTION;
}

static bool is_quotation(const SkitParagraph *paragraph)
{
    const char *text = paragraph->element->text;
    return !paragraph->sentences.count && g_utf8_strlen(text, -1) > 2 &&
           (*text == '"' || g_str_has_prefix(text, "\u201C"));
}

/* "It reads:", "Inside is written:" */
static bool leads_in(const SkitParagraph *paragraph)
{
    static const char *const verbs[] = {"read", "write",   "scrawl", "scribble", "print",
                                        "type", "engrave", "say",    "display"};
    const SkitWord *last = SKIT_LAST(paragraph->words) - 1;
    for (size_t i = 0; i < SKIT_COUNT(verbs); i++)
        if (skit_word_inflects(last, verbs[i]))
            return g_str_has_suffix(paragraph->element->text, ":");
    return false;
}

/* "Dear Ada,", "Ada --" */
static bool is_greeting(const SkitParagraph *paragraph)
{
    const SkitWord *first = paragraph->words.items, *last = SKIT_LAST(paragraph->words) - 1;
    const char *rest = paragraph->element->text + last->end;
    return paragraph->words.count <= most_in_greeting + 1 && !last->mark && !last->capitals &&
           (first->person || skit_word_spelled(first, "dear")) && last->capitalised && *rest &&
           !rest[strspn(rest, " ,:-\u2013\u2014")];
}

/* The last thing named in the paragraph that has words on it, or NULL. */
static const SkitWord *page_in(const SkitDirector *d, const SkitParagraph *paragraph)
{
    const SkitWord *page = NULL;
    SKIT_EACH (const SkitWord, word, paragraph->words) {
        const SkitThing *thing = word->mark ? NULL : skit_thing_named(&d->things, word, word);
        SKIT_EACH (const SkitWording, reading, skit_entry("read")->verbs)
            if (thing && thing->kind && SKIT_FIND(reading->verb->with, thing->kind->id))
                page = word;
    }
    return page;
}

static bool tells_of_something(const SkitParagraph *paragraph)
{
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
        SKIT_EACH (const SkitClause, clause, sentence->clauses)
            if (clause->verb && clause->verb->form == SKIT_FORM_S &&
                clause->verb->verb->verbs.count)
                return true;
    return false;
}

void skit_find_writing(SkitDirector *d, SkitParagraph *first)
{
    for (SkitParagraph *paragraph = first; paragraph < d->scene_end; paragraph++) {
        if (!is_action(d, paragraph))
            continue;
        SkitParagraph *before =
            paragraph > first && is_action(d, paragraph - 1) ? paragraph - 1 : NULL;
        bool greets = before && page_in(d, before) && is_greeting(paragraph);
        bool announced = before && leads_in(before);
        if (!greets && !announced && !is_quotation(paragraph))
            continue;
        size_t count = is_greeting(paragraph) && is_action(d, paragraph + 1) ? 2 : 1;
        while (count < most_paragraphs && is_action(d, paragraph + count) &&
               (is_quotation(paragraph) ? is_quotation(paragraph + count)
                                        : count > 1 && !tells_of_something(paragraph + count)))
            count++;
        if (announced)
            before->announces = true;
        paragraph->written = count;
        for (size_t i = 0; i < count; i++)
            paragraph[i].sentences = (SkitSentences){0};
        paragraph += count - 1;
    }
}

/* Whoever has the page in their hand is seen to read it. */
static void read_along(SkitDirector *d)
{
    bool follows_action = d->beat.number > 1 && d->paragraph[-1].words.count;
    const SkitWord *page = follows_action ? page_in(d, d->paragraph - 1) : NULL;
    const char *id = page ? skit_subject_named(d, page) : NULL;
    SKIT_EACH (SkitSceneProp *const, prop, d->props) {
        const SkitPlayer *reader = (*prop)->holder;
        if (!skit_same((*prop)->id, id) || !reader || !reader->on_stage || skit_is_dead(reader))
            continue;
        SkitCue cue = skit_cue_for(SKIT_CUE_PROP, reader);
        cue.prop = id;
        cue.prop_action = SKIT_PROP_USE;
        cue.gesture = "read";
        cue.implied = d->beat.together = true;
        cue.duration_sec = skit_cue_at(d, d->beat.last)->duration_sec;
        skit_add_act(d, cue);
    }
}

void skit_play_writing(SkitDirector *d)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < d->paragraph->written; i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : "", d->paragraph[i].element->text);
    SkitCue action = skit_cue(SKIT_CUE_ACTION);
    action.text = skit_strdup(d->arena, text->str);
    action.duration_sec = 0.3f;
    skit_begin_beat(d, action);
    skit_tell(d, action.text);
    read_along(d);
    d->paragraph += d->paragraph->written - 1;
}
