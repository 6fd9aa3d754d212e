#include "direct/intercuts.h"

#include "base/names.h"

/* A shorter speech is heard from where we are, since its shot would be gone before it was seen. */
enum { fewest_letters = 18 };
enum { most_scenes = 2000 }; /* Well short of an Episode's limit. */

static bool is(const SkitParagraph *paragraph, SkitScriptElementType type)
{
    return paragraph->element->type == type;
}

static bool says_intercut(const SkitParagraph *paragraph)
{
    return !is(paragraph, SKIT_SCRIPT_DIALOGUE) &&
           g_str_has_prefix(paragraph->element->text, "INTERCUT");
}

/* Who speaks on screen in it, or is first named; or NULL. */
static SkitPerson *person_in(const SkitDirector *d, const SkitParagraph *paragraph)
{
    if (is(paragraph, SKIT_SCRIPT_CHARACTER))
        return skit_is_marked_offscreen(d, paragraph, paragraph->people.items[0])
                   ? NULL
                   : paragraph->people.items[0];
    SKIT_EACH (const SkitWord, word, paragraph->words)
        if (word->person && !says_intercut(paragraph))
            return word->person;
    return NULL;
}

static bool is_worth_a_cut(const SkitParagraph *paragraph, const SkitParagraph *end)
{
    if (!is(paragraph, SKIT_SCRIPT_CHARACTER))
        return true;
    size_t letters = 0;
    for (paragraph++; paragraph < end && (is(paragraph, SKIT_SCRIPT_DIALOGUE) ||
                                          is(paragraph, SKIT_SCRIPT_PARENTHETICAL));
         paragraph++)
        letters += is(paragraph, SKIT_SCRIPT_DIALOGUE) ? strlen(paragraph->element->text) : 0;
    return letters >= fewest_letters;
}

/* A run has something of its own in it before it gives way. */
static SkitParagraph *end_of_run(const SkitDirector *d, const SkitIntercut *cut, const SkitRun *run,
                                 SkitParagraph *end)
{
    bool begun = false;
    for (SkitParagraph *paragraph = run->first;
         cut->from && paragraph < end && d->episode->scenes.count < most_scenes; paragraph++) {
        const SkitPerson *person = person_in(d, paragraph);
        if (person && begun && paragraph >= cut->from &&
            skit_people_have(&cut->far.people, person) != run->far &&
            is_worth_a_cut(paragraph, end))
            return paragraph;
        begun |= is(paragraph, SKIT_SCRIPT_CHARACTER) ||
                 (is(paragraph, SKIT_SCRIPT_ACTION) && !says_intercut(paragraph));
    }
    return end;
}

/* Whoever this scene shows before the word has come here, and two ends need somebody at each. */
static bool find_far_end(SkitDirector *d, SkitIntercut *cut, const SkitEnd *far,
                         const SkitParagraph *first, const SkitParagraph *end)
{
    SkitPeople here = {0};
    bool somebody_near = false;
    for (const SkitParagraph *paragraph = first; paragraph < end; paragraph++) {
        SkitPerson *person = person_in(d, paragraph);
        if (paragraph < cut->from && here.count < SKIT_MOST_PLAYERS)
            skit_people_add(d->arena, &here, person);
        somebody_near |=
            person && (paragraph < cut->from || !skit_people_have(&far->people, person));
    }
    cut->far = (SkitEnd){far->heading, far->set};
    SKIT_EACH (SkitPerson *, person, far->people)
        if (!skit_people_have(&here, *person))
            SKIT_PUSH(d->arena, cut->far.people, *person);
    return far->heading && cut->heading && cut->far.people.count && somebody_near;
}

SkitRun skit_first_run(SkitDirector *d, SkitIntercut *cut, SkitParagraph *first, SkitParagraph *end)
{
    SkitRun run = {first, end};
    run.intercut = d->episode->scenes.count && says_intercut(first - 1);
    cut->from = run.intercut ? first : NULL;
    for (const SkitParagraph *paragraph = first; paragraph < end; paragraph++) {
        if (!run.heading && is(paragraph, SKIT_SCRIPT_HEADING))
            run.heading = paragraph;
        if (!cut->from && says_intercut(paragraph) && paragraph + 1 < end)
            cut->from = paragraph;
    }
    /* As a heading of its own, the word is about the two places before it. */
    bool own_heading = run.heading && says_intercut(run.heading);
    cut->heading = own_heading ? cut->recent[0].heading : run.heading;
    if (cut->from && !find_far_end(d, cut, &cut->recent[own_heading], first, end))
        cut->from = NULL;
    if (cut->from && own_heading) {
        run.heading = cut->heading;
        run.intercut = true;
    }
    run.end = end_of_run(d, cut, &run, end);
    return run;
}

SkitRun skit_next_run(SkitDirector *d, const SkitIntercut *cut, const SkitRun *before,
                      SkitParagraph *end)
{
    if (!cut->from)
        return (SkitRun){before->end, end, before->heading, .resumes = true};
    SkitRun run = {before->end, end, before->far ? cut->heading : cut->far.heading, true,
                   !before->far};
    run.end = end_of_run(d, cut, &run, end);
    return run;
}

void skit_part_ends(SkitDirector *d, const SkitIntercut *cut, const SkitRun *run)
{
    if (!cut->from || skit_same(cut->far.set->id, d->set->id) != run->far)
        return;
    /* No time has passed for them, whatever the headings say. */
    SKIT_EACH (SkitPerson *, person, cut->far.people) {
        (*person)->seen.spell = d->spell;
        if (!run->far)
            (*person)->away_in = d->cast.scene;
    }
    for (const SkitParagraph *paragraph = run->first; run->far && paragraph < run->end; paragraph++)
        if (is(paragraph, SKIT_SCRIPT_CHARACTER))
            SKIT_EACH (SkitPerson *, person, paragraph->people)
                if (!skit_people_have(&cut->far.people, *person))
                    (*person)->away_in = d->cast.scene;
}

void skit_note_end(SkitDirector *d, SkitIntercut *cut, const SkitRun *run, bool stayed)
{
    SkitEnd *latest = cut->recent;
    if (latest->set && !skit_same(latest->set->id, d->set->id))
        cut->recent[1] = *latest;
    *latest = (SkitEnd){stayed ? latest->heading : run->heading, d->set, d->last_together};
}
