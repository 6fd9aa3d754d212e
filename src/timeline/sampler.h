/* The sampler is a pure function of the frame: no state, no allocation, any order, any thread.
 * Everything but the camera, transitions and caption is read at the stepped frame, so a film on
 * twos moves on twos. Pointers in a sample lead into the Timeline. */
#pragma once

#include "timeline/timeline.h"

/* A change under way: `weight` runs from 0, all `before`, to 1, all `now`. It is linear in time, so
 * that each part of a body can ease it in its own way. */
#define SKIT_CHANGE(T)                                                                             \
    struct {                                                                                       \
        T before;                                                                                  \
        T now;                                                                                     \
        float weight;                                                                              \
    }

typedef struct {
    const char *gait; /* NULL where they are not walking. */
    float weight;     /* Rises as they set off, and falls as they stop. */
    float distance_m; /* Walked so far. Steps are phased by it, so feet do not slide. */
    float total_m;
} SkitWalkState;

typedef struct {
    const SkitGestureSpan *span;
    float time_sec, length_sec;
} SkitGestureState;

typedef struct {
    float reach_weight; /* Eased; 1 from contact to release. */
    SkitVec3 reach_point;
    float hold_weight; /* Eased; 1 while it carries a prop. */
} SkitHandState;

enum { SKIT_MAX_GESTURES = 3 };

typedef struct {
    const SkitActor *track;
    const SkitCharacter *character;
    bool visible;         /* On stage. */
    const SkitProp *ride; /* What they are seated in or on, or NULL. */
    SkitVec3 position;    /* The floor point. */
    float facing_deg;
    float turn_dps; /* How fast the facing changes, in degrees a second. */

    SkitVec3 lift_m;    /* The body's offset from its floor point. */
    float float_weight; /* 0 on the floor, 1 at the hang height. */
    float float_sec;    /* Since the feet left the floor. */
    float squash;       /* The share of its height that the figure loses, about its feet. */
    float shadow_scale, shadow_darkness;

    SKIT_CHANGE(const SkitPostureKey *) posture;
    SkitWalkState walk;
    SkitGestureState gestures[SKIT_MAX_GESTURES]; /* Oldest first. */
    size_t gesture_count;
    SKIT_CHANGE(SkitTarget) look; /* A change of look takes 0.35 s. */
    SkitHandState hands[2];       /* By SkitSide. */
    SKIT_CHANGE(const SkitExpression *) expression;

    float wound;    /* How far the stain and the pool have spread: 0 where there is no wound. */
    bool dead;      /* From the first frame of their death clip. */
    float dead_sec; /* Since then. */

    SkitMouth mouth;
    const SkitLine *line; /* What they are saying, or NULL. */
    float line_sec;       /* How far into it. */
    float stress;         /* Swells to 1 on each accented syllable. */
} SkitActorState;

typedef struct {
    const SkitProp *track;
    const SkitPropKind *kind;
    SKIT_CHANGE(const SkitPropKey *) place;
    const SkitPropState *state; /* NULL for a kind that has none. */
    const SkitPicture *picture; /* The state's, else the kind's, else NULL. */
    float state_sec;            /* Since that state began, or the scene did. */
    SkitVec3 lift_m;
    float float_weight, float_sec;
    bool hidden;
    float pace;             /* Rises to 1 as it sets off by itself, and falls as it stops. */
    const SkitBurst *burst; /* The latest, or NULL. */
    float burst_sec;        /* Since then. */
} SkitPropSample;

typedef struct {
    const char *id;
    float open;
} SkitDoorState;

typedef struct {
    const SkitTimeline *timeline;
    const SkitTimedScene *scene;
    const SkitShot *shot;  /* NULL only while the compiler has yet to cut the scene. */
    SkitCamera camera;     /* It moves on every frame, whatever the step. */
    float black;           /* How far the picture has faded out. */
    float dissolve;        /* How much of the last frame of the scene before still shows. */
    int32_t frame;         /* From the scene's start. */
    int32_t stepped_frame; /* Equal for two frames that show the same drawing. */
    float shot_sec;        /* Idles, breath and blinks count from here, where a cut hides it. */
    const SkitCaption *caption;
    size_t actor_count, prop_count, door_count; /* All of the scene's, in its order. */
    SkitActorState actors[SKIT_MAX_ACTORS];
    SkitPropSample props[SKIT_MAX_PROPS];
    SkitDoorState doors[SKIT_MAX_DOORS];
} SkitSample;

/* The scene that holds a frame of the episode. */
const SkitTimedScene *skit_scene_at(const SkitTimeline *timeline, int32_t episode_frame);

void skit_sample_scene(const SkitTimeline *timeline, const SkitTimedScene *scene, int32_t frame,
                       SkitSample *sample);
void skit_sample_frame(const SkitTimeline *timeline, int32_t episode_frame, SkitSample *sample);

/* A shot's camera at a frame of its scene. */
SkitCamera skit_camera_at(const SkitShot *shot, int32_t frame);

/* A blob's size and darkness under a body that is this far up; both are 1 on the floor. */
float skit_shadow_scale(float height_m);
float skit_shadow_darkness(float height_m);
