/* Names are checked everywhere. The scenes that the edit touches are then compiled, with a guess at
 * each line's length in place of its voice, so that an edit neither waits for speech nor needs a
 * cache. */
#include "pipeline/edit_check.h"

#include "base/names.h"
#include "base/table.h"
#include "pipeline/lines.h"
#include "sound/files.h"

static const float letters_a_sec = 15, breath_sec = 0.3f;

/* The scenes that changed, and for each character who did, the first in which they speak. */
static SkitStrings touched_scenes(SkitArena *arena, const SkitEpisode *episode,
                                  const SkitChanges *changes)
{
    GHashTable *first_speaks_in = skit_table_by_name(arena);
    SKIT_EACH (const SkitScene, scene, episode->scenes)
        SKIT_EACH (const SkitCue, cue, scene->cues)
            if (cue->type == SKIT_CUE_LINE &&
                !g_hash_table_contains(first_speaks_in, cue->character))
                g_hash_table_insert(first_speaks_in, (char *)cue->character, (char *)scene->id);

    SkitStrings ids = {0};
    SKIT_EACH (const SkitChange, change, *changes) {
        const char *id = skit_row_id(change->after, change->kind);
        const char *scene = change->kind == SKIT_ROW_SCENE ? id : change->scene;
        if (change->kind == SKIT_ROW_CHARACTER)
            scene = g_hash_table_lookup(first_speaks_in, id);
        if (scene && !SKIT_FIND(ids, scene))
            SKIT_PUSH_INDEXED(arena, ids, scene);
    }
    return ids;
}

/* Only its engine knows whether there is such a language, so each is given one word to say. */
static bool try_languages(SkitProject *p, const SkitRecipes *recipes)
{
    SkitStrings languages = {0};
    SkitRecipes words = {0};
    SKIT_EACH (const SkitRecipe, recipe, *recipes) {
        const char *language = recipe->voice.language;
        if (skit_is_english(language) || recipe->recording || recipe->voice.piper ||
            SKIT_FIND(languages, language))
            continue;
        SKIT_PUSH(p->arena, languages, language);
        SKIT_PUSH(p->arena, words, *recipe);
        SKIT_LAST(words)->text = "1";
    }
    if (!words.count)
        return true;
    SkitBooth *booth = skit_booth_open(NULL, 1, p->diags);
    if (!booth)
        return false;
    SkitTake *takes = SKIT_NEW_ARRAY(p->arena, SkitTake, words.count);
    bool said =
        skit_booth_record(booth, words.items, words.count, takes, (SkitProgress){0}, p->diags);
    skit_booth_close(booth);
    return said;
}

static void rehearse(const SkitProject *project, const SkitEpisode *episode,
                     const SkitStrings *scenes, SkitDiags *diags)
{
    SkitProject p = {project->arena, diags, project->desc, .show = project->show,
                     .episode = episode};
    SkitEpisode part = *episode;
    memset(&part.scenes, 0, sizeof part.scenes);
    SKIT_EACH (const SkitScene, scene, episode->scenes)
        if (SKIT_FIND(*scenes, scene->id))
            SKIT_PUSH(p.arena, part.scenes, *scene);
    if (!skit_project_cast(&p) || !part.scenes.count)
        return;

    SkitShow cast = *p.cast;
    SkitRecipes recipes;
    if (!skit_measure_sound_files(p.arena, &cast, skit_project_show_folder(&p), diags) ||
        !skit_project_recipes(&p, &part, &recipes) || !try_languages(&p, &recipes))
        return;
    SKIT_EACH (const SkitRecipe, recipe, recipes)
        if (!skit_recipe_check(recipe, recipe->where, diags))
            return;
    SkitTake *takes = SKIT_NEW_ARRAY(p.arena, SkitTake, recipes.count);
    for (size_t i = 0; i < recipes.count; i++)
        takes[i] = (SkitTake){"", breath_sec + (float)g_utf8_strlen(recipes.items[i].text, -1) /
                                                   letters_a_sec};
    skit_compile(p.arena, &(SkitCompileDesc){&part, &cast, recipes.items, takes, 16.0f / 9}, diags);
}

static const char *wording_of(SkitArena *arena, const SkitDiag *diag)
{
    return skit_format(arena, "%s %s", diag->code, diag->message);
}

bool skit_check_edit(SkitProject *project, const SkitEpisode *before, const SkitEpisode *after,
                     const SkitChanges *changes)
{
    SkitStrings scenes = touched_scenes(project->arena, after, changes);
    SkitDiags *now = skit_diags_new(), *earlier = skit_diags_new();
    rehearse(project, after, &scenes, now);
    if (skit_diags_count(now, SKIT_ERROR) || skit_diags_count(now, SKIT_WARNING))
        rehearse(project, before, &scenes, earlier);

    SkitArena *arena = project->arena;
    GHashTable *old_faults = skit_table_by_name(arena);
    SKIT_EACH (SkitDiag, old, earlier->list)
        g_queue_push_tail(skit_table_queue(arena, old_faults, wording_of(arena, old)), old);

    bool sound = true;
    SKIT_EACH (const SkitDiag, diag, now->list) {
        /* The same fault is struck from the list, so that it excuses no second one. */
        if (diag->severity == SKIT_NOTE ||
            g_queue_pop_head(skit_table_queue(arena, old_faults, wording_of(arena, diag))))
            continue;
        skit_report(project->diags, diag->severity, diag->where, diag->code, "%s", diag->message);
        if (diag->hint)
            skit_hint(project->diags, "%s", diag->hint);
        sound &= diag->severity != SKIT_ERROR;
    }
    skit_diags_free(now);
    skit_diags_free(earlier);
    return sound;
}
