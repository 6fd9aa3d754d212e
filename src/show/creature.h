/* A character who is drawn from the show's own pictures, and not from the wardrobe. */
#pragma once

#include "motion/skeleton.h"

typedef struct {
    const char *picture; /* It faces the right. */
    SkitStrings when;    /* The states that must all hold. */
    SkitWhere where;
} SkitCreaturePicture;

typedef struct {
    SkitVec2 size_m;
    SkitVec2 face_at;                        /* In shares of that, from the top left. */
    SKIT_LIST(SkitCreaturePicture) pictures; /* None, for a person. */
} SkitCreature;

extern const SkitRecord skit_creature_record;

/* States that are not the name of a clip row or an expression, from the strongest. */
#define SKIT_STATE_DEAD "dead"
#define SKIT_STATE_FLOAT "float"
#define SKIT_STATE_WOUNDED "wounded"
#define SKIT_STATE_WALK "walk"
#define SKIT_STATE_TALK "talk"
#define SKIT_STATE_BLINK "blink"

struct SkitShow;

/* Whether the show holds each picture, and there is such a thing as each state. */
bool skit_creature_check(const struct SkitShow *show, const SkitCreature *creature,
                         SkitDiags *diags);

/* The measures that blocking and framing go by. */
SkitBody skit_creature_body(const SkitCreature *creature);

/* The picture that best fits a list of states, which runs from the strongest; NULL entries are
 * skipped. Pictures that fit equally well take turns, by `drawing`. */
const SkitCreaturePicture *skit_creature_picture(const SkitCreature *creature,
                                                 const char *const *states, size_t state_count,
                                                 size_t drawing);
