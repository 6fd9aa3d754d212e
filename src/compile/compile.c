/* Runs the passes over each scene. Scenes stand alone: nothing that is planned for one reaches
 * another, unless that one says that somebody `stays`, so an edit leaves the others' pixels alone.
 * Only the size of a party at a table is shared, by the scenes in its set. */
#include "compile/compiler.h"
#include "episode/casting.h"

static const float shortest_scene_sec = 2;
static const float tail_sec = 0.5f; /* The last thing that happens is seen to end. */

static const float last_fall_sec = 1.5f; /* A prop that was let go falls after the landing. */
static const float transition_sec = 0.75f;

/* One that can play any row, since the scenes have yet to say which they use. */
static const SkitPoser *rehearsal_poser(SkitArena *arena, const SkitShow *cast, SkitDiags *diags)
{
    SkitShow *everything = SKIT_NEW(arena, SkitShow);
    *everything = *cast;
    everything->clips.capacity = 0;
    SKIT_EACH (const SkitClipRow, row, cast->stock->clips)
        if (!SKIT_FIND(cast->clips, row->name))
            SKIT_PUSH(arena, everything->clips, *row);
    SKIT_INDEX(arena, everything->clips);
    return skit_poser_new(arena, everything, diags);
}

static int32_t scene_length(const SkitCompiler *c)
{
    int32_t last = 0;
    SKIT_EACH (const SkitTimedCue, cue, c->out->cues)
        last = MAX(last, cue->end_frame);
    float after_sec = tail_sec + (c->scene->closes == SKIT_FADE ? transition_sec : 0);
    SKIT_EACH (const SkitHandling, handling, c->handlings)
        if (handling->action == SKIT_PROP_LET_GO)
            after_sec = fmaxf(after_sec, last_fall_sec);
    return MAX(last + skit_frames(c, after_sec), skit_frames(c, shortest_scene_sec));
}

static bool compile_scene(SkitCompiler *c)
{
    if (!skit_open_scene(c) || !skit_run_cues(c))
        return false;
    c->frames = scene_length(c);
    c->out->end_frame = c->out->start_frame + c->frames;
    if (c->scene->opens != SKIT_CUT || c->scene->closes != SKIT_CUT)
        c->out->transition_frames = skit_frames(c, transition_sec);
    SKIT_EACH (const SkitPlayer, player, c->players)
        if (player->present)
            SKIT_LAST(player->track->on_stage)->end_frame = c->frames;

    skit_plan_performance(c);
    skit_plan_looks(c);
    skit_plan_floats(c);
    skit_finish_drifts(c);
    skit_key_props(c);
    skit_key_doors(c);
    skit_key_sounds(c);
    skit_key_footsteps(c);
    skit_plan_shots(c);
    return true;
}

static bool has_floats(const SkitTimedScene *scene)
{
    bool any = false;
    SKIT_EACH (const SkitActor, actor, scene->actors)
        any |= actor->floats.count > 0;
    SKIT_EACH (const SkitProp, prop, scene->props)
        any |= prop->floats.count > 0;
    return any;
}

/* Before the newest scene, in that one's set. */
static const SkitTimedScene *last_in_set(const SkitTimeline *timeline)
{
    for (size_t i = timeline->scenes.count - 1; i-- > 0;)
        if (skit_same(timeline->scenes.items[i].set.id, SKIT_LAST(timeline->scenes)->set.id))
            return &timeline->scenes.items[i];
    return NULL;
}

struct SkitCompilation {
    const SkitEpisode *episode;
    SkitCompiler shared; /* What each scene's compiler starts as. */
};

SkitCompilation *skit_compilation_new(SkitArena *arena, const SkitCompileDesc *desc,
                                      SkitDiags *diags)
{
    SkitTimeline *timeline = SKIT_NEW(arena, SkitTimeline);
    *timeline = (SkitTimeline){
        .schema_version = "1.6",
        .title = desc->episode->title,
        .fps = desc->cast->style.fps,
        .aspect = skit_round(desc->aspect),
        .style = desc->cast->style,
        .where = desc->episode->where,
    };
    SkitCompiler shared = {
        .arena = arena,
        .diags = diags,
        .show = desc->cast,
        .timeline = timeline,
        .poser = rehearsal_poser(arena, desc->cast, diags),
        .next_recipe = desc->recipes,
        .next_take = desc->takes,
    };
    if (!shared.poser)
        return NULL;
    skit_embed_basics(&shared, desc->episode);
    skit_count_parties(&shared, desc->episode);
    SkitCompilation *compilation = SKIT_NEW(arena, SkitCompilation);
    *compilation = (SkitCompilation){desc->episode, shared};
    return compilation;
}

bool skit_compile_next_scene(SkitCompilation *compilation)
{
    SkitCompiler *shared = &compilation->shared;
    SkitTimeline *timeline = shared->timeline;
    const SkitScene *scene = &compilation->episode->scenes.items[timeline->scenes.count];
    SKIT_PUSH(shared->arena, timeline->scenes,
              (SkitTimedScene){
                  .start_frame = timeline->frames,
                  .id = scene->id,
                  .key = scene->key,
                  .set = *SKIT_FIND(shared->show->sets, skit_scene_set_id(scene)),
                  .time = scene->time,
                  .opens = scene->opens,
                  .closes = scene->closes,
                  .where = scene->where,
              });
    g_autoptr(GHashTable) cues_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitCue, cue, scene->cues)
        g_hash_table_insert(cues_by_id, (char *)cue->id, cue);

    SkitCompiler c = *shared;
    c.scene = scene;
    c.out = SKIT_LAST(timeline->scenes);
    c.earlier = skit_scene_continues(scene) ? last_in_set(timeline) : NULL;
    c.set = &c.out->set;
    c.centre = skit_set_centre(c.set);
    c.cues_by_id = cues_by_id;
    if (!compile_scene(&c))
        return false;

    shared->next_recipe = c.next_recipe;
    shared->next_take = c.next_take;
    timeline->frames = c.out->end_frame;
    if (has_floats(c.out))
        timeline->schema_version = "1.7";
    return skit_library_fits(timeline, c.diags);
}

/* Its lists are shared with the Timeline that is being filled, which only ever adds to them. */
SkitTimeline *skit_compiled_so_far(const SkitCompilation *compilation)
{
    const SkitCompiler *shared = &compilation->shared;
    SkitTimeline *timeline = SKIT_NEW(shared->arena, SkitTimeline);
    *timeline = *shared->timeline;
    skit_pictures_embed(shared->arena, shared->show, &timeline->library);
    return timeline;
}

const SkitPoser *skit_compilation_poser(const SkitCompilation *compilation)
{
    return compilation->shared.poser;
}

SkitTimeline *skit_compile(SkitArena *arena, const SkitCompileDesc *desc, SkitDiags *diags)
{
    SkitCompilation *compilation = skit_compilation_new(arena, desc, diags);
    for (size_t i = 0; compilation && i < desc->episode->scenes.count; i++)
        if (!skit_compile_next_scene(compilation))
            return NULL;
    return compilation ? skit_compiled_so_far(compilation) : NULL;
}
