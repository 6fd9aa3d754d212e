/* How each line is to sound. Lines are spoken before anything is timed, so a speaker's mood is read
 * from the order of the cues. */
#include "compile/compiler.h"

/* An expression that is timed with a line of its own character's is how they look as it starts. */
static void note_face_with(const SkitCue *face, const SkitCue *line, const SkitCue *unanchored,
                           const SkitScene *scene, const char **faces)
{
    if (line && line >= unanchored && line < face && face->at.offset_sec <= 0 &&
        skit_same(face->character, line->character) && !faces[line - scene->cues.items])
        faces[line - scene->cues.items] = face->expression;
}

const SkitManner **skit_line_manners(SkitArena *arena, const SkitShow *cast, const SkitScene *scene)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitCue, cue, scene->cues)
        g_hash_table_insert(by_id, (char *)cue->id, cue);

    const char **faces = SKIT_NEW_ARRAY(arena, const char *, scene->cues.count);
    const SkitCue *unanchored = scene->cues.items;
    SKIT_EACH (const SkitCue, cue, scene->cues) {
        if (!cue->at.with) {
            unanchored = cue;
        } else if (cue->type == SKIT_CUE_EXPRESSION) {
            note_face_with(cue, g_hash_table_lookup(by_id, cue->at.with), unanchored, scene, faces);
            if (cue->from)
                note_face_with(cue, g_hash_table_lookup(by_id, cue->from), unanchored, scene,
                               faces);
        }
    }

    const SkitManner **manners = SKIT_NEW_ARRAY(arena, const SkitManner *, scene->cues.count);
    g_autoptr(GHashTable) last_faces = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitCue, cue, scene->cues) {
        if (cue->type == SKIT_CUE_EXPRESSION)
            g_hash_table_insert(last_faces, (char *)cue->character, cue);
        if (cue->type != SKIT_CUE_LINE)
            continue;
        const SkitCue *face = g_hash_table_lookup(last_faces, cue->character);
        const SkitCue *until = face && face->until ? g_hash_table_lookup(by_id, face->until) : NULL;
        bool ended = until && until >= face && until <= cue;
        const char *id = cue->manner ? cue->manner : faces[cue - scene->cues.items];
        if (!id && face && !ended)
            id = face->expression;
        manners[cue - scene->cues.items] = SKIT_LOOKUP(cast, manners, id);
    }
    return manners;
}

static SkitRecipe recipe_of(SkitArena *arena, const SkitShow *cast, const SkitCue *line,
                            const SkitManner *manner)
{
    SkitVoice voice = SKIT_FIND(cast->characters, line->character)->voice;
    voice.language = voice.language ? voice.language : cast->language;
    SkitRecipe recipe = skit_recipe_for(arena, &voice, line->text, cast->lexicon);
    recipe.where = line->where;
    if (manner)
        skit_manner_apply(manner, &recipe);
    return recipe;
}

SkitRecipes skit_episode_recipes(SkitArena *arena, const SkitEpisode *episode, const SkitShow *cast)
{
    SkitRecipes recipes = {0};
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        const SkitManner **manners = skit_line_manners(arena, cast, scene);
        SKIT_EACH (const SkitCue, cue, scene->cues)
            if (cue->type == SKIT_CUE_LINE)
                SKIT_PUSH(arena, recipes,
                          recipe_of(arena, cast, cue, manners[cue - scene->cues.items]));
    }
    return recipes;
}
