/* One card while it is being drawn, and the files that draw its parts. card.c layers them. */
#pragma once

#include "pose/pose.h"
#include "stage/mount.h"

typedef struct {
    SkitPen pen;
    const SkitPosedFrame *frame;
    const SkitPosedActor *actor;
    const SkitBody *body;
    const SkitWardrobeItem *wears[SKIT_WEAR_COUNT]; /* NULL where they wear none. */
    const SkitOutfitStyle *outfit;
    SkitSpot joints[SKIT_JOINT_COUNT];
    SkitRing rings[SKIT_RING_COUNT];
    SkitMount torso, head;
    float torso_depth_m; /* Of its near side, with room for whatever it leans on. */
    float boldness; /* 1 for a face so small in the frame that it is drawn broadly; 0 close to. */
    SkitExpression mood; /* Part way from one expression to the next. */
} SkitCard;

/* A sleeve's radius at the shoulder, in arm radii. */
#define SKIT_SHOULDER_SWELL 1.14f

/* card_torso.c */

/* Fills `rings`, `torso` and `torso_depth_m`. */
void skit_card_mount_torso(SkitCard *card);
/* The seat of the trousers: below the hips, and up behind the top. */
void skit_card_pelvis(const SkitCard *card, SkitForms *forms);
/* From the hips to a point on a thigh, so that the outline has no notch between them. */
SkitForm skit_card_haunch(const SkitCard *card, SkitVec2 thigh, float radius);
void skit_card_draw_torso_back(const SkitCard *card);
/* No ink crosses `joins`, where limbs that are drawn already grow out of it. */
void skit_card_draw_torso(const SkitCard *card, SkitShape joins);

/* card_limb.c */

/* An arm or a leg: its root, its middle joint and its end. `t` runs from 0 to 1 along it. */
typedef struct {
    SkitVec2 at[3];
    float radii[3];
    float depth_m; /* Of its nearest point. */
} SkitLimb;

SkitLimb skit_limb_of(const SkitCard *card, SkitJoint root, SkitVec3 radii_m);
SkitVec2 skit_limb_at(const SkitLimb *limb, float t);
float skit_limb_radius(const SkitLimb *limb, float t);
void skit_limb_add(const SkitLimb *limb, float from, float to, SkitForms *forms);
/* All from `from` on, with room for its ink. A whole limb that is trimmed to this has no line or
 * shade across its start. */
SkitForms skit_limb_beyond(const SkitLimb *limb, float from, float ink_px);
/* As skit_limb_add, but cut square at `to`, like a sleeve. Returns the cuff that goes there. */
SkitForm skit_limb_add_hemmed(const SkitLimb *limb, float from, float to, SkitForms *forms);

/* card_arm.c */

/* Whatever of an arm lies behind the torso. It adds the shoulder to `joins` if that is there. */
void skit_card_draw_arm_back(const SkitCard *card, SkitSide side, SkitForms *joins);
void skit_card_draw_arm_front(const SkitCard *card, SkitSide side);

/* card_hand.c */

/* Adds the hand to `forms`, which may hold the bare arm, and draws them as one. */
void skit_card_draw_hand(const SkitCard *card, const SkitPen *pen, SkitSide side, SkitForms *forms,
                         SkitShape ink_without);

/* card_leg.c */

void skit_card_draw_legs(const SkitCard *card);
/* Knees that come up in front of the torso. */
void skit_card_draw_knees(const SkitCard *card);

/* card_head.c */

/* Fills `head`, `boldness` and `mood`. */
void skit_card_mount_head(SkitCard *card);
/* Hair and brims that hang behind the body. */
void skit_card_draw_head_back(const SkitCard *card);
void skit_card_draw_head(const SkitCard *card);

/* card_work.c */

/* What a gesture brings to work at, if it is on this side of the body: before it, or behind. */
void skit_card_draw_workpiece(const SkitCard *card, bool before);

/* card_prop.c */

/* With the ink, depth and order of `from`. */
void skit_stage_prop(const SkitPen *from, const SkitPosedProp *posed);
