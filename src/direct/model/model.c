#include "direct/model/model.h"

#include "base/names.h"
#include "direct/model/ask.h"
#include "direct/model/brief.h"
#include "episode/casting.h"
#include "episode/version.h"

typedef struct {
    SkitArena *arena;
    const SkitScript *script;
    const SkitShow *cast;
    SkitEpisode *episode;
    SkitDiags *diags;
    SkitAsker asker;
    size_t unasked; /* Scenes that were left as they are once the server had been given up on. */
} Directing;

static bool has_words(const SkitScene *scene)
{
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->type == SKIT_CUE_ACTION || cue->type == SKIT_CUE_LINE)
            return true;
    return false;
}

static bool is_acted(const SkitScene *scene, int32_t line)
{
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->from && cue->source_line == line && cue->type != SKIT_CUE_CAPTION &&
            cue->type != SKIT_CUE_LINE)
            return true;
    return false;
}

/* The heuristic director's word that it could not play a paragraph, where the model has. */
static void withdraw_notes(SkitDiags *diags, const SkitScene *scene)
{
    size_t kept = 0;
    SKIT_EACH (const SkitDiag, diag, diags->list) {
        if (skit_same(diag->code, "action.unplayed") && is_acted(scene, diag->where.line))
            diags->counts[diag->severity]--;
        else
            diags->list.items[kept++] = *diag;
    }
    diags->list.count = kept;
}

/* NULL, or else why the scene has been left as it was. */
static const char *direct_scene(Directing *d, SkitArena *scratch, SkitScene *scene)
{
    SkitOutline outline = skit_outline_scene(scratch, d->script, d->cast, d->episode, scene);
    SkitActs acts = {0};
    for (SkitPassage passage = {0}; passage.end < outline.beats.count;) {
        passage = skit_outline_passage(&outline, passage.end);
        const char *fault = skit_ask_for_passage(&d->asker, scratch, &outline, passage, &acts);
        if (fault)
            return fault;
    }
    *scene = skit_stage_acts(d->arena, &outline, &acts, outline.beats.count, d->diags).scene;
    withdraw_notes(d->diags, scene);
    return NULL;
}

static void direct_or_fall_back(Directing *d, SkitScene *scene)
{
    SkitArena *scratch = skit_arena_new();
    bool given_up = d->asker.given_up;
    const char *fault = direct_scene(d, scratch, scene);
    if (fault && given_up) {
        d->unasked++;
    } else if (fault && !d->asker.stopped) {
        skit_warn(d->diags, scene->where, "model.fell_back",
                  "scene %s is left to the heuristic director: %s", scene->id,
                  skit_server_quote(&d->asker.server, scratch, fault));
        skit_hint(d->diags, d->asker.given_up || d->asker.silences
                                ? "check --model-url, --model, --model-api, --model-timeout and "
                                  "the key in " SKIT_MODEL_KEY_VARIABLE
                                : "run it again, or try a larger model");
    }
    skit_arena_free(scratch);
}

/* Casting has its say later, when the episode is compiled, unless it fails. */
static const SkitShow *cast_quietly(SkitArena *arena, const SkitShow *show,
                                    const SkitEpisode *episode, SkitDiags *diags)
{
    SkitDiags *said = skit_diags_new();
    const SkitShow *cast = skit_cast_episode(arena, show, episode, said);
    if (!cast)
        skit_diags_add_all(diags, said);
    skit_diags_free(said);
    return cast;
}

bool skit_direct_with_model(SkitArena *arena, const SkitModelDesc *desc, const char *cache_dir,
                            const SkitScript *script, const SkitShow *show, SkitEpisode *episode,
                            SkitDiags *diags)
{
    Directing d = {arena, script, cast_quietly(arena, show, episode, diags), episode, diags};
    SkitAsker *asker = &d.asker;
    if (!d.cast || !skit_server_open(&asker->server, arena, desc, diags))
        return false;
    asker->cache_dir = cache_dir;
    asker->moves = skit_show_moves(arena, show);
    asker->brief = skit_brief(arena, &asker->moves);
    asker->server.total = episode->scenes.count;
    SKIT_EACH (SkitScene, scene, episode->scenes) {
        asker->stopped = asker->stopped || !skit_server_may_go_on(&asker->server);
        if (!asker->stopped && has_words(scene))
            direct_or_fall_back(&d, scene);
        asker->server.done++;
    }
    skit_server_close(&asker->server);
    if (d.unasked && !asker->stopped) {
        skit_warn(diags, episode->where, "model.given_up",
                  "the server was asked no more, so the heuristic director has %zu more %s",
                  d.unasked, d.unasked == 1 ? "scene" : "scenes");
        skit_hint(diags,
                  "run it again once the server is up; good answers are not asked for twice");
    }
    /* The heuristic director's cues may have needed more than those that are left. */
    episode->schema_version = skit_episode_needed_version(episode);
    return !asker->stopped;
}
