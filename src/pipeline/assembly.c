#include "pipeline/assembly.h"

#include "compile/compile.h"
#include "pipeline/lines.h"
#include "pipeline/unused_edits.h"
#include "sound/files.h"

struct SkitAssembly {
    const SkitEpisode *episode;
    SkitDiags *diags;
    SkitSession *session; /* NULL once it has ended. */
    SkitCompilation *compilation;
    const SkitTimeline *timeline;
    size_t line_count, lines_done;
};

SkitAssembly *skit_assembly_begin(SkitProject *p, const SkitEpisode *episode)
{
    if (!skit_project_cast(p) || !skit_project_booth(p))
        return NULL;
    skit_project_warn_of_unused_edits(p);
    SkitShow *cast = SKIT_NEW(p->arena, SkitShow);
    *cast = *p->cast;
    SkitRecipes recipes;
    if (!skit_measure_sound_files(p->arena, cast, skit_project_show_folder(p), p->diags) ||
        !skit_project_recipes(p, episode, &recipes))
        return NULL;
    SkitTake *takes = SKIT_NEW_ARRAY(p->arena, SkitTake, recipes.count);
    SkitCompileDesc desc = {episode, cast, recipes.items, takes,
                            (float)p->desc.width / (float)p->desc.height};
    SkitCompilation *compilation = skit_compilation_new(p->arena, &desc, p->diags);
    SkitSession *session =
        compilation ? skit_booth_begin(p->booth, recipes.items, recipes.count, takes, p->diags)
                    : NULL;
    if (!session)
        return NULL;
    SkitAssembly *assembly = SKIT_NEW(p->arena, SkitAssembly);
    *assembly = (SkitAssembly){
        episode, p->diags, session, compilation, skit_compiled_so_far(compilation), recipes.count};
    return assembly;
}

void skit_assembly_end(SkitAssembly *assembly)
{
    if (assembly)
        g_clear_pointer(&assembly->session, skit_session_end);
}

size_t skit_assembly_scenes_left(const SkitAssembly *assembly)
{
    return assembly->episode->scenes.count - assembly->timeline->scenes.count;
}

bool skit_assembly_speaks(const SkitAssembly *assembly)
{
    return assembly->session && skit_session_speaks(assembly->session);
}

static size_t lines_in(const SkitScene *scene)
{
    size_t count = 0;
    SKIT_EACH (const SkitCue, cue, scene->cues)
        count += cue->type == SKIT_CUE_LINE;
    return count;
}

static bool add_scene(SkitAssembly *a, size_t batch_count, SkitProgress progress)
{
    size_t needed = a->lines_done + lines_in(&a->episode->scenes.items[a->timeline->scenes.count]);
    size_t errors = skit_diags_count(a->diags, SKIT_ERROR);
    if (!a->session || !skit_session_await(a->session, needed, batch_count, progress)) {
        if (skit_diags_count(a->diags, SKIT_ERROR) > errors)
            skit_assembly_end(a);
        return false;
    }
    bool compiled = skit_compile_next_scene(a->compilation);
    if (compiled) {
        a->lines_done = needed;
        a->timeline = skit_compiled_so_far(a->compilation);
    }
    if (!compiled || !skit_assembly_scenes_left(a))
        skit_assembly_end(a);
    return compiled;
}

/* Piper's first batch is one scene, so that there is soon something to draw. They then grow fast,
 * so that it loads its models only a few times more. */
bool skit_assembly_add_scene(SkitAssembly *assembly, SkitProgress progress)
{
    const size_t batch_growth = 4;
    return add_scene(assembly, batch_growth * assembly->lines_done, progress);
}

bool skit_assembly_add_rest(SkitAssembly *assembly, SkitProgress progress)
{
    while (skit_assembly_scenes_left(assembly))
        if (!add_scene(assembly, assembly->line_count, progress))
            return false;
    /* A long scene takes seconds to compile, in which the caller may have come to want a stop. */
    return skit_progress(progress, "voices", assembly->line_count, assembly->line_count);
}

const SkitTimeline *skit_assembly_timeline(const SkitAssembly *assembly)
{
    return assembly->timeline;
}

const SkitPoser *skit_assembly_poser(const SkitAssembly *assembly)
{
    return skit_compilation_poser(assembly->compilation);
}
