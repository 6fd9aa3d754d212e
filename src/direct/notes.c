/* A writer directs in notes: [[shot: CU otto]], [[gesture: otto shrug]], [[narrate]] and [[skip]].
 * One is about the paragraph or speech that it is written in; one on its own, about the next. Any
 * other note is the writer's own business. */
#include "base/names.h"
#include "direct/director.h"

/* "shot: CU otto" has the keyword "shot", and the words "CU" and "otto". */
typedef struct {
    const char *text;
    const char *keyword;
    SkitStrings words;
} Note;

static Note read_note(SkitArena *arena, const char *text)
{
    const char *colon = strchr(text, ':');
    Note note = {
        text, skit_slug(arena, colon ? skit_strndup(arena, text, (size_t)(colon - text)) : text)};
    g_auto(GStrv) words = g_strsplit_set(colon ? colon + 1 : "", " \t\n,", 0);
    for (size_t i = 0; words[i]; i++)
        if (*words[i])
            SKIT_PUSH(arena, note.words, skit_strdup(arena, words[i]));
    return note;
}

static void not_followed(SkitDirector *d, const Note *note, const char *fault, const char *example)
{
    skit_warn(d->diags, skit_here(d), "note.not_followed", "the note [[%s]] %s", note->text, fault);
    skit_hint(d->diags, "write it like [[%s]]", example);
}

/* Those on stage, and the props, that some of a note's words name. */
static SkitStrings subjects_in(SkitDirector *d, const Note *note, size_t first, size_t end)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = first; i < end; i++)
        g_string_append_printf(text, "%s ", note->words.items[i]);
    g_autofree char *names = g_utf8_strup(g_strdelimit(text->str, "-", ' '), -1);
    SkitWords words = skit_paragraph_from(d, skit_strdup(d->arena, names)).words;
    SkitStrings subjects = {0};
    SKIT_EACH (const SkitWord, word, words) {
        const char *id = skit_subject_named(d, word);
        if (id && !SKIT_FIND(subjects, id))
            SKIT_PUSH(d->arena, subjects, id);
    }
    return subjects;
}

static void follow_shot(SkitDirector *d, const Note *note, size_t cue)
{
    size_t count = note->words.count;
    g_autofree char *name = g_ascii_strup(count ? note->words.items[0] : "", -1);
    int32_t size = skit_name_index(skit_shot_size_names, name);
    bool push = count > 1 && g_ascii_strcasecmp(note->words.items[count - 1], "push") == 0;
    SkitStrings subjects = subjects_in(d, note, 1, count - push);
    if (size < 0) {
        not_followed(d, note, "needs a size first: ECU, CU, MCU, MS, MLS, LS or ELS",
                     "shot: CU otto");
    } else if (count - push > 1 && !subjects.count) {
        not_followed(d, note, "names nobody on stage and no prop", "shot: CU otto");
    } else {
        const char *speaker =
            skit_cue_at(d, cue)->offscreen ? NULL : skit_cue_at(d, cue)->character;
        SkitShotRequest *shot = skit_ask_for_shot(d, (SkitShotSize)size, cue);
        shot->push = push;
        shot->subjects = subjects;
        shot->through = skit_cue_at(d, d->beat.is_line ? d->beat.lead : d->beat.last)->id;
        if (!subjects.count && speaker && size < SKIT_LS)
            SKIT_PUSH(d->arena, shot->subjects, speaker);
    }
}

static bool can_perform(const SkitShow *show, SkitCueType type, const char *name)
{
    const SkitClipRow *clip = SKIT_LOOKUP(show, clips, name);
    return type == SKIT_CUE_EXPRESSION ? SKIT_LOOKUP(show, expressions, name) != NULL
                                       : clip && (clip->role == SKIT_ROLE_GESTURE || !clip->role);
}

/* Who, what, and perhaps at whom. In a speech, who may be left out. */
static void follow_act(SkitDirector *d, const Note *note, SkitCueType type, size_t cue)
{
    const char *example = type == SKIT_CUE_GESTURE ? "gesture: otto shrug" : "expression: otto sad";
    size_t at = 0, count = note->words.count;
    const char *name = NULL;
    for (; !name && at < count; at++) {
        const char *word = skit_adopt(d->arena, g_ascii_strdown(note->words.items[at], -1));
        name = can_perform(d->show, type, word) ? word : NULL;
    }
    if (!name) {
        not_followed(d, note,
                     skit_format(d->arena, "names nothing in `skit list %ss`", note->keyword),
                     example);
        return;
    }
    SkitStrings who = subjects_in(d, note, 0, at - 1), whom = subjects_in(d, note, at, count);
    const SkitCue *lead = skit_cue_at(d, cue);
    if (at == 1 && lead->character && !lead->offscreen)
        SKIT_PUSH(d->arena, who, lead->character);
    if (!who.count || !SKIT_FIND(d->episode->characters, who.items[0])) {
        not_followed(d, note, "names nobody on stage", example);
        return;
    }
    SkitCue act = skit_cue(type);
    act.character = who.items[0];
    act.target = whom.count ? whom.items[0] : NULL;
    *(type == SKIT_CUE_GESTURE ? &act.gesture : &act.expression) = name;
    SkitAnchor with_lead = {.with = lead->id};
    skit_add_act(d, act)->at = with_lead;
}

static void gather(SkitDirector *d, const SkitScriptElement *element, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        SKIT_PUSH(d->arena, d->directions.notes, element->notes.items[i]);
}

static bool is_noted(SkitDirector *d, const char *keyword)
{
    SKIT_EACH (const char *const, text, d->directions.notes)
        if (!strchr(*text, ':') && skit_same(skit_slug(d->arena, *text), keyword))
            return true;
    return false;
}

static size_t inside_count(const SkitScriptElement *element)
{
    return element->notes.count - element->notes_after;
}

bool skit_read_notes(SkitDirector *d)
{
    const SkitScriptElement *element = d->paragraph->element;
    gather(d, element, 0, inside_count(element));
    bool action = element->type == SKIT_SCRIPT_ACTION;
    d->directions.narrating = action && is_noted(d, "narrate");
    if (!action || !is_noted(d, "skip"))
        return true;
    d->directions.notes.count = 0;
    gather(d, element, inside_count(element), element->notes.count);
    return false;
}

static void follow_all(SkitDirector *d, size_t cue)
{
    SKIT_EACH (const char *const, text, d->directions.notes) {
        Note note = read_note(d->arena, *text);
        bool shot = skit_same(note.keyword, "shot"), gesture = skit_same(note.keyword, "gesture");
        if (!strchr(*text, ':') || !(shot || gesture || skit_same(note.keyword, "expression")))
            continue;
        if (cue == d->scene->cues.count)
            skit_begin_beat(d, skit_cue(SKIT_CUE_PAUSE));
        if (shot)
            follow_shot(d, &note, cue);
        else
            follow_act(d, &note, gesture ? SKIT_CUE_GESTURE : SKIT_CUE_EXPRESSION, cue);
    }
    d->directions.notes.count = 0;
}

void skit_follow_notes(SkitDirector *d, const SkitParagraph *first, size_t first_cue)
{
    const SkitScriptElement *last = d->paragraph->element;
    for (const SkitParagraph *paragraph = first + 1; paragraph <= d->paragraph; paragraph++)
        gather(d, paragraph->element, 0, inside_count(paragraph->element));
    if (first_cue < d->scene->cues.count)
        follow_all(d, first_cue);
    gather(d, last, inside_count(last), last->notes.count);
    if (d->paragraph + 1 == d->scene_end)
        follow_all(d, d->scene->cues.count);
}
