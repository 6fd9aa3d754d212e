/* A row of a clip table, made ready to play. Playing allocates nothing and remembers nothing. */
#pragma once

#include "motion/clip_table.h"
#include "motion/rig_pose.h"

/* An animation from outside the table, such as a rig's own. It is taken to loop. */
typedef struct {
    const char *name;
    float duration_sec;
    /* Writes over the locals of the joints that it moves, at a time from 0 to the duration. */
    void (*sample)(const void *data, float time_sec, SkitTransform *locals);
    const void *data;
} SkitAnimation;

typedef struct SkitClipLayer SkitClipLayer;
typedef struct SkitClip SkitClip;

/* It plays on any rig with the same joints as the one that it was built for. */
struct SkitClip {
    const char *name;
    const SkitClipRow *row;         /* NULL for an outside animation. */
    const SkitAnimation *animation; /* NULL for a row. */
    const SkitClip *base;
    float held_at; /* Where along the base it is frozen, from 0 to 1; optional. */
    float duration_sec;
    bool loop;
    const SkitClipLayer *layers;
    size_t layer_count;

    /* What skit_clip_play does with it. */
    bool uses_arm[2]; /* By SkitSide. */
    bool aims;        /* It reaches toward the target. */
    float stride;     /* Of its steps, in heights of the hips; 0 where it takes none. */
    bool on_all_fours;
};

/* Where names are looked for, in this order. All but the rig may be left out, and all outlive the
 * clips that are built. */
typedef struct {
    const SkitRig *rig;
    const SkitClipRows *rows;
    const SkitAnimation *animations;
    size_t animation_count;
    const SkitClipRows *stock;
} SkitClipSource;

/* It lives in the arena. NULL after an error. */
const SkitClip *skit_clip_build(SkitArena *arena, const SkitClipSource *source, const char *name,
                                SkitDiags *diags);

/* Where the figure stands at some point of a walk, and how it faces there, in its space now. */
typedef struct {
    SkitVec3 point;
    float turn_deg;
} SkitFoothold;

/* A walk that starts and ends with the feet together. */
typedef struct {
    float distance_m, total_m;
    SkitFoothold (*foothold_at)(const void *way, float distance_m);
    const void *way;
} SkitRoute;

/* The other person in an act for two. */
typedef struct {
    const SkitPose *pose;
    SkitPlace place; /* Where they stand, in the figure's space. */
} SkitPartner;

/* What two hands work at, such as a keyboard or a wheel. */
typedef struct {
    SkitPlace place; /* Its middle, in the figure's space, with +Z away from them. */
    float half_width_m;
} SkitWork;

/* Where work is held, or mimed, by somebody with nothing in front of them. */
SkitWork skit_work_in_hand(const SkitPose *pose);

/* How a clip is played. Start from skit_play(). */
typedef struct {
    float time_sec; /* A loop wraps round; any other clip holds its ends. */
    float weight;
    const float *mask; /* A further weight for the layers on each joint; may be NULL. */
    bool mirrored;     /* Left for right. */
    SkitQuat axes;  /* What `add` layers take for the figure's axes: for one who is lying down. */
    float open_deg; /* Swings hands that are placed from the shoulder this far round to the left. */
    float seat_m;
    SkitVec3 target;            /* In the figure's space; optional. */
    const SkitRoute *route;     /* NULL steps on the spot. */
    const SkitPartner *partner; /* NULL mimes it with a double. */
    const SkitWork *work;       /* NULL mimes it. */
} SkitPlay;

/* At full weight, on a seat of the usual height, with no target. */
SkitPlay skit_play(float time_sec);

/* Plays a clip over the pose that is there. A base that is a posture is left out, as the pose
 * stands in for it. */
void skit_clip_play(const SkitClip *clip, const SkitPlay *play, SkitPose *pose);

/* The whole clip, from the rest pose, written into `locals`. */
SkitPose skit_clip_pose(const SkitClip *clip, const SkitRig *rig, const SkitPlay *play,
                        SkitTransform *locals);

/* The time in a gait at which its steps are as far along as the route is. */
float skit_gait_time_sec(const SkitClip *gait, const SkitRig *rig, const SkitRoute *route);
