/* A project's pictures: which frames, and where they may be written. */
#include <glib.h>

#include "base/desc.h"
#include "base/file.h"
#include "base/names.h"
#include "pipeline/inputs.h"
#include "pipeline/model_sheet.h"
#include "pipeline/project.h"

bool skit_project_may_write(SkitProject *p, const char *path, const char *ending)
{
    if (!skit_project_may_open(p, path))
        return false;
    if (skit_project_reads(p, path))
        return skit_report_output_is_input(path, p->diags);
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (ending && !g_str_has_suffix(name, ending)) {
        skit_error(p->diags, skit_where_file(path), "output.unknown_kind",
                   "this output is written as %s, so its name must end in that", ending);
        return false;
    }
    return true;
}

char *skit_read_text_file(const char *path, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    char *text = g_strdup(skit_read_text(arena, path, diags));
    skit_arena_free(arena);
    return text;
}

bool skit_write_text(const char *text, const char *path, SkitDiags *diags)
{
    return skit_write_file(path, text, strlen(text), diags);
}

bool skit_project_write_text(SkitProject *project, const char *text, const char *path)
{
    return skit_project_may_write(project, path, NULL) &&
           skit_write_text(text, path, project->diags);
}

SkitPictureDesc skit_project_picture(const SkitProject *p, const char *path)
{
    return (SkitPictureDesc){p->timeline,    p->poser, p->desc.width,
                             p->desc.height, path,     p->progress};
}

bool skit_project_write_still(SkitProject *project, int32_t frame, const char *path)
{
    if (!skit_project_may_write(project, path, ".png") || !skit_project_has_frame(project, frame))
        return false;
    SkitPictureDesc picture = skit_project_picture(project, path);
    return skit_write_still(&picture, frame, project->diags);
}

bool skit_project_has_scene(SkitProject *p, int32_t number, size_t count)
{
    if (number >= 0 && (size_t)number <= count)
        return true;
    skit_error(p->diags, skit_where_file(p->desc.input), "scene.out_of_range",
               "there is no scene %d: this episode has scenes 1 to %zu", number, count);
    return false;
}

/* In the scene, if one is given, else in the first that has it. */
static const SkitTimedCue *find_cue(SkitProject *p, const char *id, const SkitTimedScene **scene)
{
    SkitSuggestion suggestion = {.wanted = id};
    SKIT_EACH (const SkitTimedScene, each, p->timeline->scenes) {
        if (*scene && each != *scene)
            continue;
        const SkitTimedCue *cue = SKIT_FIND(each->cues, id);
        if (cue) {
            *scene = each;
            return cue;
        }
        SKIT_SUGGEST_ALL(&suggestion, each->cues);
    }
    skit_error(p->diags, skit_where_file(p->desc.input), "cue.unknown", "this %s has no cue %s",
               *scene ? "scene" : "episode", id);
    skit_hint_suggestion(p->diags, &suggestion);
    return NULL;
}

bool skit_project_write_strip(SkitProject *project, const SkitStripDesc *desc)
{
    SkitStripDesc strip = {0};
    SKIT_READ_DESC(strip, desc);
    if (!skit_project_may_write(project, strip.path, ".png") || !skit_project_timeline(project) ||
        !skit_project_has_scene(project, strip.scene, project->timeline->scenes.count))
        return false;
    const SkitTimedScene *scene =
        strip.scene ? &project->timeline->scenes.items[strip.scene - 1] : NULL;
    const SkitTimedCue *cue = strip.cue ? find_cue(project, strip.cue, &scene) : NULL;
    SkitPictureDesc picture = skit_project_picture(project, strip.path);
    return (cue || !strip.cue) && skit_write_strip(&picture, scene, cue, project->diags);
}

/* Everybody in the input, whichever stage it is from. */
static const SkitShow *people_of(SkitProject *p)
{
    if (p->script || p->episode)
        return skit_project_cast(p);
    if (!p->timeline)
        return skit_project_regulars(p);
    SkitShow *stored = skit_show_new(p->arena);
    stored->title = p->timeline->title;
    stored->characters = p->timeline->library.characters;
    stored->wardrobe = p->timeline->library.wardrobe;
    stored->expressions = p->timeline->library.expressions;
    return stored;
}

bool skit_project_write_sheet(SkitProject *project, const char *character, const char *path)
{
    const SkitShow *cast =
        skit_project_may_write(project, path, ".png") ? people_of(project) : NULL;
    if (!cast)
        return false;
    SkitWhere input = skit_where_file(project->desc.input);
    if (!cast->characters.count) {
        skit_error(project->diags, input, "sheet.nobody", "there is nobody here to draw");
        skit_hint(project->diags, "give a screenplay in which somebody speaks");
        return false;
    }
    if (!character)
        return skit_write_line_up(cast, path, project->diags);
    const SkitCharacter *who = SKIT_FIND(cast->characters, character);
    return who ? skit_write_model_sheet(cast, who, path, project->diags)
               : SKIT_REPORT_UNKNOWN(project->diags, input, "character", cast, characters,
                                     character);
}
