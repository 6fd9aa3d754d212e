#include "show/creature.h"

#include "base/names.h"
#include "show/show.h"

static const SkitField picture_fields[] = {
    {"picture", SKIT_MEMBER(SkitCreaturePicture, picture), .required = true,
     .doc = "A PNG or SVG file, in which it faces the right."},
    {"when", SKIT_MEMBERS(SkitCreaturePicture, when), .or_one = true, .max_count = 4,
     .doc = "Shown while all of these hold: talk, blink, float, wounded, dead, or a posture, gait, "
            "gesture or expression."},
};
static const SkitRecord picture_record = {"creature picture",
                                          SKIT_RECORD(SkitCreaturePicture, picture_fields),
                                          SKIT_KEEPS_WHERE(SkitCreaturePicture)};

static void check_creature(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitCreature *creature = value;
    SKIT_EACH (const SkitCreaturePicture, row, creature->pictures)
        if (!row->when.count)
            return;
    skit_error(diags, where, "creature.no_picture",
               "the creature has no picture of itself at rest");
    skit_hint(diags, "give \"pictures\" a row that has no \"when\"");
}

static const SkitField creature_fields[] = {
    {"sizeM", SKIT_MEMBER(SkitCreature, size_m), .fallback = 1, .min = 0.1, .max = 4,
     .doc = "The width and height that its pictures are fitted to."},
    {"faceAt", SKIT_MEMBER(SkitCreature, face_at), .optional = true, .max = 1,
     .doc = "Where its eyes are, in shares of that from the top left. By default, [0.5, 0.25]."},
    {"pictures", SKIT_ROWS(SkitCreature, pictures, picture_record), .max_count = 256},
};
const SkitRecord skit_creature_record = {"creature", SKIT_RECORD(SkitCreature, creature_fields),
                                         .check = check_creature};

static bool check_state(const SkitShow *show, const char *name, SkitWhere where, SkitDiags *diags)
{
    static const char *const own[] = {SKIT_STATE_DEAD,
                                      SKIT_STATE_FLOAT,
                                      SKIT_STATE_WOUNDED,
                                      SKIT_STATE_WALK,
                                      SKIT_STATE_TALK,
                                      SKIT_STATE_BLINK,
                                      NULL};
    const SkitClipRow *clip = SKIT_LOOKUP(show, clips, name);
    if (skit_name_index(own, name) >= 0 || SKIT_LOOKUP(show, expressions, name) ||
        (clip && clip->role != SKIT_ROLE_NONE && clip->role != SKIT_ROLE_SUPPORT))
        return true;
    SkitSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; own[i]; i++)
        skit_suggest(&suggestion, own[i]);
    for (; show; show = show->stock) {
        SKIT_SUGGEST_ALL(&suggestion, show->expressions);
        SKIT_EACH (const SkitClipRow, row, show->clips)
            if (row->role != SKIT_ROLE_NONE && row->role != SKIT_ROLE_SUPPORT)
                skit_suggest(&suggestion, row->name);
    }
    skit_error(diags, skit_where_field(diags, where, "when"), "creature.unknown_state",
               "there is no state, posture, gait, gesture or expression called \"%s\"", name);
    skit_hint_suggestion(diags, &suggestion);
    return false;
}

bool skit_creature_check(const SkitShow *show, const SkitCreature *creature, SkitDiags *diags)
{
    bool whole = true;
    SKIT_EACH (const SkitCreaturePicture, row, creature->pictures) {
        SKIT_EACH (const char *const, name, row->when)
            whole &= check_state(show, *name, row->where, diags);
        if (SKIT_FIND(show->pictures, row->picture))
            continue;
        skit_error(diags, row->where, "picture.unknown", "the show does not hold the picture %s",
                   row->picture);
        skit_hint(diags, "describe the creature in show.json, which pictures are found from");
        whole = false;
    }
    return whole;
}

SkitBody skit_creature_body(const SkitCreature *creature)
{
    SkitVec2 size_m = creature->size_m;
    float half_m = skit_round(glm_clamp(size_m.x / 2, 0.08f, 0.45f));
    return (SkitBody){
        .hip_height_m = skit_round(glm_clamp(size_m.y * 0.4f, 0.25f, 1.2f)),
        .torso_m = skit_round(glm_clamp(size_m.y * 0.3f, 0.2f, 0.9f)),
        .head_m = skit_round(glm_clamp(fminf(size_m.x, size_m.y) * 0.27f, 0.12f, 0.3f)),
        .chin = 1.1f,
        .shoulder_m = half_m,
        .waist_m = half_m,
        .hip_m = half_m,
        .arm_m = 0.03f,
        .leg_m = 0.05f,
        .hand_m = 0.1f,
        .foot_m = 0.15f,
    };
}

/* Each state outweighs all the weaker ones together. Negative where a state does not hold. */
static int fit_of(const SkitCreaturePicture *row, const char *const *states, size_t count)
{
    int fit = 0;
    SKIT_EACH (const char *const, name, row->when) {
        size_t i = 0;
        while (i < count && !skit_same(states[i], *name))
            i++;
        if (i == count)
            return -1;
        fit |= 1 << (count - 1 - i);
    }
    return fit;
}

const SkitCreaturePicture *skit_creature_picture(const SkitCreature *creature,
                                                 const char *const *states, size_t state_count,
                                                 size_t drawing)
{
    int best = 0;
    size_t ties = 0;
    SKIT_EACH (const SkitCreaturePicture, row, creature->pictures) {
        int fit = fit_of(row, states, state_count);
        ties = fit > best ? 1 : ties + (fit == best);
        best = fit > best ? fit : best;
    }
    size_t turn = ties ? drawing % ties : 0;
    SKIT_EACH (const SkitCreaturePicture, row, creature->pictures)
        if (fit_of(row, states, state_count) == best && turn-- == 0)
            return row;
    return NULL;
}
