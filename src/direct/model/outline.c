#include "direct/model/outline.h"

#include <glib.h>

#include "base/names.h"
#include "episode/casting.h"

/* With the brief, and an answer of this many acts, a passage comes to under 4,000 tokens. */
enum { most_passage_letters = 2000, most_passage_acts = 48 };
enum { acts_a_beat = 2, letters_an_act = 16 };

static const char *parenthetical_of(const SkitScript *script, const SkitCue *line)
{
    for (size_t i = 1; i < script->elements.count && line->type == SKIT_CUE_LINE; i++) {
        const SkitScriptElement *element = &script->elements.items[i];
        if (element->line == line->source_line && element[-1].type == SKIT_SCRIPT_PARENTHETICAL)
            return element[-1].text;
    }
    return NULL;
}

/* An entrance that stands by itself was implied, and is the staging's to imply again. */
static void find_beats(SkitArena *arena, const SkitScript *script, SkitOutline *outline)
{
    SKIT_EACH (const SkitCue, cue, outline->scene->cues) {
        if (!cue->from && cue->type != SKIT_CUE_ENTER)
            SKIT_PUSH(arena, outline->beats,
                      (SkitOutlineBeat){cue, .parenthetical = parenthetical_of(script, cue)});
        if (outline->beats.count)
            SKIT_LAST(outline->beats)->end = cue + 1;
    }
}

static void add_name(SkitArena *arena, SkitStrings *names, const char *name)
{
    if (name && !SKIT_FIND(*names, name))
        SKIT_PUSH(arena, *names, name);
}

static void find_names(SkitArena *arena, SkitOutline *outline)
{
    const SkitScene *scene = outline->scene;
    SKIT_EACH (const SkitOpening, opening, scene->cast)
        add_name(arena, &outline->people, opening->character);
    SKIT_EACH (const SkitCue, cue, scene->cues) {
        if (!cue->offscreen)
            add_name(arena, &outline->people, cue->character);
        for (size_t i = 0; cue->type == SKIT_CUE_MOVE && i < cue->characters.count; i++)
            add_name(arena, &outline->people, cue->characters.items[i]);
    }

    SKIT_EACH (const SkitPropPlacement, prop, scene->props)
        SKIT_PUSH(arena, outline->props, *prop);
    SKIT_EACH (const SkitPropPlacement, prop, outline->set->props)
        if (!SKIT_FIND(outline->props, prop->id))
            SKIT_PUSH(arena, outline->props, *prop);

    SKIT_EACH (const SkitElement, element, outline->set->elements)
        add_name(arena, &outline->elements, element->id);
    SKIT_EACH (const SkitFurnishing, furnishing, scene->furniture)
        add_name(arena, &outline->elements, furnishing->id);
    SKIT_EACH (const SkitMark, mark, outline->set->marks)
        add_name(arena, &outline->marks, mark->id);
    add_name(arena, &outline->marks, SKIT_CENTRE);
    add_name(arena, &outline->marks, SKIT_WALL);
}

/* A note is held by the element before it, which may be the last of the scene before. */
static void find_notes(SkitArena *arena, const SkitScript *script, SkitOutline *outline)
{
    int32_t first_line = outline->scene->cues.items[0].source_line;
    SKIT_EACH (const SkitScriptElement, element, script->elements) {
        bool early = element < SKIT_LAST(script->elements) && element[1].line < first_line;
        if (early || (outline->next && element->line >= outline->next->source_line))
            continue;
        SKIT_EACH (const char *const, note, element->notes)
            SKIT_PUSH(arena, outline->notes, skit_adopt(arena, g_ascii_strdown(*note, -1)));
    }
}

bool skit_outline_is_noted(const SkitOutline *outline, const SkitCue *cue)
{
    const char *name = cue->type == SKIT_CUE_GESTURE ? cue->gesture : cue->expression;
    SKIT_EACH (const char *const, note, outline->notes)
        if (name && strstr(*note, skit_cue_type_names[cue->type]) && strstr(*note, name))
            return true;
    return false;
}

SkitOutline skit_outline_scene(SkitArena *arena, const SkitScript *script, const SkitShow *cast,
                               const SkitEpisode *episode, const SkitScene *scene)
{
    SkitOutline outline = {cast, scene, scene < SKIT_LAST(episode->scenes) ? scene + 1 : NULL,
                           SKIT_FIND(cast->sets, skit_scene_set_id(scene))};
    g_assert(outline.set);
    find_beats(arena, script, &outline);
    find_names(arena, &outline);
    find_notes(arena, script, &outline);
    return outline;
}

const SkitPropKind *skit_outline_prop_kind(const SkitOutline *outline,
                                           const SkitPropPlacement *prop)
{
    const char *kind = prop->kind ? prop->kind : prop->id;
    return SKIT_LOOKUP(outline->cast, props, kind);
}

static size_t letters_in(const char *text)
{
    return text ? strlen(text) : 0;
}

static size_t most_acts_in(const SkitOutlineBeat *beat)
{
    const char *acted = beat->lead->type == SKIT_CUE_LINE ? beat->parenthetical : beat->lead->text;
    return acts_a_beat + letters_in(acted) / letters_an_act;
}

SkitPassage skit_outline_passage(const SkitOutline *outline, size_t first)
{
    SkitPassage passage = {first, first};
    for (size_t letters = 0, acts = 0; passage.end < outline->beats.count; passage.end++) {
        const SkitOutlineBeat *beat = &outline->beats.items[passage.end];
        letters += letters_in(beat->lead->text) + letters_in(beat->parenthetical);
        acts += most_acts_in(beat);
        if (passage.end > first && (letters > most_passage_letters || acts > most_passage_acts))
            break;
    }
    return passage;
}

size_t skit_passage_most_acts(const SkitOutline *outline, SkitPassage passage)
{
    /* However short "All three drift off" is, each of them has an act. */
    size_t acts = outline->people.count;
    for (size_t i = passage.first; i < passage.end; i++)
        acts += most_acts_in(&outline->beats.items[i]);
    return acts;
}
