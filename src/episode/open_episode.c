#include "episode/open_episode.h"

#include "base/table.h"

SkitLedger *skit_episode_ledger(const SkitOpenEpisode *episode, SkitRowKind kind)
{
    return kind == SKIT_ROW_CHARACTER ? episode->characters
           : kind == SKIT_ROW_SET     ? episode->sets
                                      : episode->scenes;
}

SkitLedger *skit_scene_ledger(const SkitOpenScene *scene, SkitRowKind kind)
{
    switch (kind) {
    case SKIT_ROW_FURNITURE: return scene->furniture;
    case SKIT_ROW_START: return scene->cast;
    case SKIT_ROW_PROP: return scene->props;
    case SKIT_ROW_CUE: return scene->cues;
    default: return scene->shots;
    }
}

static SkitLedger *open_list(const SkitOpenEpisode *episode, SkitScene *scene, SkitRowKind kind)
{
    return skit_ledger_open(episode->arena, kind, scene, episode->holders[kind]);
}

void skit_admit_scene(SkitOpenEpisode *episode, SkitScene *scene)
{
    SkitOpenScene *open = SKIT_NEW(episode->arena, SkitOpenScene);
    *open = (SkitOpenScene){
        .row = scene,
        .id = scene->id,
        .furniture = open_list(episode, scene, SKIT_ROW_FURNITURE),
        .cast = open_list(episode, scene, SKIT_ROW_START),
        .props = open_list(episode, scene, SKIT_ROW_PROP),
        .cues = open_list(episode, scene, SKIT_ROW_CUE),
        .shots = open_list(episode, scene, SKIT_ROW_SHOT),
        .arena = episode->arena,
    };
    g_hash_table_insert(episode->open_scenes, scene, open);
}

/* Emptied, it is no longer among the holders of any id. */
void skit_forget_scene(SkitOpenEpisode *episode, const SkitScene *scene)
{
    const SkitOpenScene *open = g_hash_table_lookup(episode->open_scenes, scene);
    for (SkitRowKind kind = SKIT_ROW_FURNITURE; kind < SKIT_ROW_COUNT; kind++) {
        SkitLedger *rows = skit_scene_ledger(open, kind);
        while (skit_ledger_count(rows))
            skit_ledger_take_out(rows, skit_ledger_at(rows, 0));
    }
    g_hash_table_remove(episode->open_scenes, scene);
}

SkitOpenScene *skit_find_open_scene(const SkitOpenEpisode *episode, const char *id)
{
    return g_hash_table_lookup(episode->open_scenes, skit_ledger_find(episode->scenes, id));
}

SkitOpenEpisode *skit_open_episode(SkitArena *arena, SkitEpisode *episode)
{
    SkitOpenEpisode *open = SKIT_NEW(arena, SkitOpenEpisode);
    *open = (SkitOpenEpisode){
        .row = episode,
        .characters = skit_ledger_open(arena, SKIT_ROW_CHARACTER, episode, NULL),
        .sets = skit_ledger_open(arena, SKIT_ROW_SET, episode, NULL),
        .scenes = skit_ledger_open(arena, SKIT_ROW_SCENE, episode, NULL),
        .open_scenes = skit_table_by_address(arena),
        .arena = arena,
    };
    for (SkitRowKind kind = SKIT_ROW_FURNITURE; kind < SKIT_ROW_COUNT; kind++)
        open->holders[kind] = skit_table_by_name(arena);
    SKIT_EACH (SkitScene, scene, episode->scenes)
        skit_admit_scene(open, scene);
    return open;
}

void skit_write_scene(const SkitOpenScene *scene, SkitArena *arena, SkitScene *row)
{
    for (SkitRowKind kind = SKIT_ROW_FURNITURE; kind < SKIT_ROW_COUNT; kind++)
        skit_ledger_write(skit_scene_ledger(scene, kind), arena, row);
}

void skit_close_episode(const SkitOpenEpisode *episode, SkitArena *arena)
{
    SKIT_EACH_ROW (SkitScene, scene, episode->scenes)
        skit_write_scene(skit_find_open_scene(episode, scene->id), arena, scene);
    for (SkitRowKind kind = SKIT_ROW_CHARACTER; kind <= SKIT_ROW_SCENE; kind++)
        skit_ledger_write(skit_episode_ledger(episode, kind), arena, episode->row);
}
