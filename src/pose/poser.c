#include <assert.h>
#include <string.h>

#include "pose/puppet.h"

/* In the order of SkitSupport. */
static const char *const support_names[SKIT_SUPPORT_COUNT] = {
    "idle",         "idle_legs",    "change_posture", "set_off",    "pull_up",
    "carry",        "clutch_wound", "float_tilt",     "float_arms", "float_legs",
    "float_seated", "listen_1",     "listen_2",       "listen_3",
};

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
    }
    return true;
}

/* In order of name, so that a seed picks the same row from a show as from its Timeline. */
static SkitNamedClips family_of(SkitArena *arena, const SkitPoser *poser, const char *prefix)
{
    SkitNamedClips family = {0};
    size_t length = strlen(prefix);
    SKIT_EACH (const SkitNamedClip, named, poser->clips) {
        if (strncmp(named->name, prefix, length) != 0 ||
            named->clip->row->role != SKIT_ROLE_SUPPORT)
            continue;
        size_t place = 0;
        while (place < family.count && strcmp(family.items[place].name, named->name + length) < 0)
            place++;
        SKIT_INSERT(arena, family, place, (SkitNamedClip){named->name + length, named->clip});
    }
    return family;
}

static void report_missing(const char *name, SkitDiags *diags)
{
    skit_error(diags, (SkitWhere){0}, "clip.missing",
               "the library has no clip called \"%s\", which every film plays", name);
    skit_hint(diags, "put the row back, or compile the Timeline again");
}

static bool find_needed(const SkitPoser *poser, const char *const *names, size_t count,
                        const SkitClip **clips, SkitDiags *diags)
{
    for (size_t i = 0; i < count; i++) {
        const SkitNamedClip *named = SKIT_FIND(poser->clips, names[i]);
        if (!named) {
            report_missing(names[i], diags);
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
    poser->moods = family_of(arena, poser, "mood_");
    poser->heeds = family_of(arena, poser, "heed_");
    poser->poises = family_of(arena, poser, "poise_");
    poser->stances = family_of(arena, poser, SKIT_STANCE_PREFIX);
    poser->talks = family_of(arena, poser, "talk_");
    poser->tones = family_of(arena, poser, "tone_");
    if (!poser->talks.count) {
        report_missing("talk_1", diags);
        return NULL;
    }

    SKIT_EACH (const SkitCharacter, character, library->characters) {
        const SkitLook *look = &character->look;
        const SkitWardrobeItem *outfit = skit_look_row(library, look, SKIT_WEAR_OUTFIT);
        SKIT_PUSH(arena, poser->cast,
                  (SkitCastRig){character->id, skit_rig_stock(arena, &look->body),
                                skit_look_crown_m(library, look, 0),
                                skit_look_crown_m(library, look, 1),
                                outfit && outfit->outfit.skirt > 0});
    }
    return poser;
}
