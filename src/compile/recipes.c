/* How each line is to sound. Lines are spoken before anything is timed, so a speaker's mood is read
 * from the order of the cues. */
#include "compile/compiler.h"

/* Whether an expression that comes earlier in the scene has run out by this line. */
static bool has_ended(const SkitCue *expression, const SkitCue *line)
{
    for (const SkitCue *cue = expression; expression->until && cue <= line; cue++)
        if (skit_same(cue->id, expression->until))
            return true;
    return false;
}

static bool is_face_of(const SkitCue *cue, const SkitCue *line)
{
    return cue->type == SKIT_CUE_EXPRESSION && skit_same(cue->character, line->character);
}

/* The speaker's, as the line starts: one that is timed with it, else the last before it. */
static const char *expression_for(const SkitScene *scene, const SkitCue *line)
{
    for (const SkitCue *cue = line + 1; cue <= SKIT_LAST(scene->cues) && cue->at.with; cue++)
        if (is_face_of(cue, line) && cue->at.offset_sec <= 0 &&
            (skit_same(cue->at.with, line->id) || skit_same(cue->from, line->id)))
            return cue->expression;
    for (const SkitCue *cue = line; cue > scene->cues.items;)
        if (is_face_of(--cue, line))
            return has_ended(cue, line) ? NULL : cue->expression;
    return NULL;
}

const SkitManner *skit_line_manner(const SkitShow *cast, const SkitScene *scene,
                                   const SkitCue *line)
{
    const char *id = line->manner ? line->manner : expression_for(scene, line);
    return SKIT_LOOKUP(cast, manners, id);
}

static SkitRecipe recipe_of(SkitArena *arena, const SkitShow *cast, const SkitScene *scene,
                            const SkitCue *line)
{
    SkitVoice voice = SKIT_FIND(cast->characters, line->character)->voice;
    voice.language = voice.language ? voice.language : cast->language;
    SkitRecipe recipe = skit_recipe_for(arena, &voice, line->text, cast->pronunciations);
    recipe.where = line->where;
    const SkitManner *manner = skit_line_manner(cast, scene, line);
    if (manner)
        skit_manner_apply(manner, &recipe);
    return recipe;
}

SkitRecipes skit_episode_recipes(SkitArena *arena, const SkitEpisode *episode, const SkitShow *cast)
{
    SkitRecipes recipes = {0};
    SKIT_EACH (const SkitScene, scene, episode->scenes)
        SKIT_EACH (const SkitCue, cue, scene->cues)
            if (cue->type == SKIT_CUE_LINE)
                SKIT_PUSH(arena, recipes, recipe_of(arena, cast, scene, cue));
    return recipes;
}
