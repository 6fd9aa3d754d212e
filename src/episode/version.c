#include "episode/version.h"

#include <glib.h>

#include "base/format_version.h"

typedef struct {
    const char *version;
    const char *feature;
    SkitWhere where; /* Its first use. */
} Need;

/* Whoever the scene puts on stage, for g_hash_table_unref. */
static GHashTable *people_in(const SkitScene *scene)
{
    GHashTable *people = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (const SkitOpening, opening, scene->cast)
        g_hash_table_add(people, (char *)opening->character);
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->type == SKIT_CUE_ENTER)
            g_hash_table_add(people, (char *)cue->character);
    return people;
}

static Need need_of(const SkitEpisode *episode, const SkitScene *scene, const SkitCue *cue,
                    GHashTable *people)
{
    if (cue->type == SKIT_CUE_SOUND && cue->music_action != SKIT_MUSIC_PLAY)
        return (Need){"1.15", "a sound that is stopped or faded", cue->where};
    if (cue->type == SKIT_CUE_FLOAT)
        return (Need){"1.7", "a float", cue->where};
    if (cue->type == SKIT_CUE_WALK && cue->to &&
        (g_hash_table_contains(people, cue->to) || SKIT_FIND(episode->characters, cue->to)))
        return (Need){"1.8", "a walk up to a character", cue->where};
    if (cue->type == SKIT_CUE_DRIFT)
        return (Need){"1.11", "a drift", cue->where};
    if (cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_LET_GO)
        return (Need){"1.12", "a prop that is let go", cue->where};
    if (cue->type == SKIT_CUE_WOUND || cue->type == SKIT_CUE_DIE)
        return (Need){"1.13", "a wound or a death", cue->where};
    if (cue->type == SKIT_CUE_MUSIC)
        return (Need){"1.14", "music", cue->where};
    if (cue->type == SKIT_CUE_PROP && cue->prop_action >= SKIT_PROP_PRODUCE)
        return (Need){"1.15", "a prop that is produced or pocketed", cue->where};
    if (cue->uncaught)
        return (Need){"1.15", "a throw that is not caught", cue->where};
    if (cue->type == SKIT_CUE_MOVE)
        return (Need){"1.15", "a prop that moves by itself", cue->where};
    if (cue->type == SKIT_CUE_POSTURE && SKIT_FIND(scene->props, cue->on))
        return (Need){"1.15", "somebody at a vehicle", cue->where};
    if (cue->type == SKIT_CUE_POSTURE && cue->target)
        return (Need){"1.15", "somebody who sits down at a table", cue->where};
    return (Need){.version = "1.6"};
}

static bool is_lower(const char *version, const char *than)
{
    return !version || skit_version_minor(version) < skit_version_minor(than);
}

static Need greatest_need(const SkitEpisode *episode)
{
    Need greatest = {.version = "1.6"};
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        if (scene->extras_age && is_lower(greatest.version, "1.15"))
            greatest = (Need){"1.15", "extras of a given age", scene->where};
        SKIT_EACH (const SkitOpening, opening, scene->cast)
            if ((opening->wounded || opening->dead) && is_lower(greatest.version, "1.13"))
                greatest = (Need){"1.13", "somebody wounded or dead", opening->where};
        SKIT_EACH (const SkitOpening, opening, scene->cast)
            if (SKIT_FIND(scene->props, opening->at) && is_lower(greatest.version, "1.15"))
                greatest = (Need){"1.15", "somebody at a vehicle", opening->where};
        g_autoptr(GHashTable) people = people_in(scene);
        SKIT_EACH (const SkitCue, cue, scene->cues) {
            Need need = need_of(episode, scene, cue, people);
            if (need.feature && is_lower(greatest.version, need.version))
                greatest = need;
        }
    }
    return greatest;
}

const char *skit_episode_needed_version(const SkitEpisode *episode)
{
    return greatest_need(episode).version;
}

void skit_episode_raise_version(SkitEpisode *episode)
{
    const char *needed = skit_episode_needed_version(episode);
    if (is_lower(episode->schema_version, needed))
        episode->schema_version = needed;
}

bool skit_episode_check_version(const SkitEpisode *episode, SkitDiags *diags)
{
    Need need = greatest_need(episode);
    if (!need.feature || !is_lower(episode->schema_version, need.version))
        return true;
    skit_error(diags, need.where, "version.too_low",
               "version %s is too low for this episode: it has %s, which needs %s",
               episode->schema_version, need.feature, need.version);
    skit_hint(diags, "set schemaVersion to \"%s\"", need.version);
    return false;
}
