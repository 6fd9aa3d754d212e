#include <assert.h>
#include <string.h>

#include "pose/puppet.h"

/* In the order of SkitSupport. */
static const char *const support_names[SKIT_SUPPORT_COUNT] = {
    "idle",         "idle_legs",    "change_posture", "set_off",    "pull_up",
    "carry",        "clutch_wound", "float_tilt",     "float_arms", "float_legs",
    "float_seated", "talk_1",       "talk_2",         "talk_3",     "talk_4",
    "talk_5",       "listen_1",     "listen_2",       "listen_3",
};

static const char mood_prefix[] = "mood_";

/* Every stock skeleton has the same joints, so clips are built once, on this one. */
static const SkitBody any_body = {0.76f, 0.52f, 0.015f, 0.185f, 1.1f,   0.21f,
                                  0.18f, 0.18f, 0.055f, 0.078f, 0.165f, 0.22f};

const SkitClip *skit_poser_clip(const SkitPoser *poser, const char *name)
{
    const SkitNamedClip *named = SKIT_FIND(poser->clips, name);
    assert(named);
    return named->clip;
}

float skit_poser_clip_sec(const SkitPoser *poser, const char *name)
{
    return skit_poser_clip(poser, name)->duration_sec;
}

static bool build_clips(SkitArena *arena, SkitPoser *poser, const SkitClipSource *source,
                        const SkitClipRows *rows, SkitDiags *diags)
{
    SKIT_EACH (const SkitClipRow, row, *rows) {
        if (SKIT_FIND(poser->clips, row->name))
            continue;
        /* Stop at the first, since every row that is built on it would report it again. */
        const SkitClip *clip = skit_clip_build(arena, source, row->name, diags);
        if (!clip)
            return false;
        SKIT_PUSH(arena, poser->clips, (SkitNamedClip){row->name, clip});
        if (strncmp(row->name, mood_prefix, strlen(mood_prefix)) == 0)
            SKIT_PUSH(arena, poser->moods, (SkitNamedClip){row->name + strlen(mood_prefix), clip});
    }
    return true;
}

static bool find_needed(const SkitPoser *poser, const char *const *names, size_t count,
                        const SkitClip **clips, SkitDiags *diags)
{
    for (size_t i = 0; i < count; i++) {
        const SkitNamedClip *named = SKIT_FIND(poser->clips, names[i]);
        if (!named) {
            skit_error(diags, (SkitWhere){0}, "clip.missing",
                       "the library has no clip called \"%s\", which every film plays", names[i]);
            skit_hint(diags, "put the row back, or compile the Timeline again");
            return false;
        }
        clips[i] = named->clip;
    }
    return true;
}

SkitPoser *skit_poser_new(SkitArena *arena, const SkitShow *library, SkitDiags *diags)
{
    SkitPoser *poser = SKIT_NEW(arena, SkitPoser);
    SkitClipSource source = {.rig = skit_rig_stock(arena, &any_body),
                             .rows = &library->clips,
                             .stock = library->stock ? &library->stock->clips : NULL};
    if (!build_clips(arena, poser, &source, source.rows, diags) ||
        (source.stock && !build_clips(arena, poser, &source, source.stock, diags)) ||
        !find_needed(poser, skit_posture_names, SKIT_COUNT(poser->postures), poser->postures,
                     diags) ||
        !find_needed(poser, support_names, SKIT_SUPPORT_COUNT, poser->supports, diags))
        return NULL;

    SKIT_EACH (const SkitCharacter, character, library->characters) {
        const SkitLook *look = &character->look;
        SKIT_PUSH(arena, poser->cast,
                  (SkitCastRig){character->id, skit_rig_stock(arena, &look->body),
                                skit_look_crown_m(library, look, 0),
                                skit_look_crown_m(library, look, 1)});
    }
    return poser;
}
