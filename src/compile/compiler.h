/* What the compiler's passes share while they work on one scene. They fill the real Timeline, and
 * ask it questions through the sampler and the poser, so cameras see what is drawn. */
#pragma once

#include <glib.h>

#include "base/names.h"
#include "base/rng.h"
#include "compile/compile.h"
#include "show/layout.h"
#include "timeline/keys.h"

/* Some of a scene's players: a bit for each, by index. */
typedef uint32_t SkitGroup;

/* A float cue that lifted somebody: from its start to its landing. */
typedef struct {
    int32_t start_frame, end_frame;
    SkitGroup who;
} SkitFlight;

/* Somebody in the scene, as the cues planned so far leave them. */
typedef struct SkitPlayer {
    SkitActor *track;
    const SkitCharacter *character;
    SkitGroup bit;
    float radius_m;     /* Of the floor that they take up. */
    bool present;       /* On stage. */
    int32_t free_frame; /* Until then they are doing something that cannot be broken off. */
    const SkitElement *seat_of;
    size_t seat;
    int32_t speaking_until;
    struct SkitPlayer *heeds; /* Whom they have dealt with, or seen come in, since the last line. */
    bool keeps_facing;        /* A cue turned them, so they do not turn to listen. */
    SKIT_LIST(SkitFlight) flights; /* In order of time. None overlap. */
} SkitPlayer;

/* A prop, likewise. */
typedef struct {
    SkitProp *track;
    const SkitPropKind *kind;
    SkitPlayer *holder;
    SkitSide hand;
    SkitVec3 position; /* Where nobody holds it. */
    int32_t free_frame;
    bool hidden; /* In a pocket, or off stage. */
    bool leftward, wrecked;
    bool shown;       /* It has had its insert. */
    int turn_to_park; /* The lower, the better its choice of place. */
    SkitElement box;  /* The floor that it takes up, which is also its riders' `seat_of`. */
} SkitThing;

/* What a name in a cue stands for. A held prop is where its holder is. */
typedef struct {
    bool found;
    SkitPlayer *player;
    SkitThing *thing;
    const SkitElement *element;
    const SkitMark *mark;
    bool wall;
    SkitVec3 point;
} SkitPlace;

/* Something that the audience has to see. Coverage is chosen from these. */
typedef struct {
    int32_t start_frame, end_frame;
    enum {
        SKIT_EVENT_SPEECH,
        SKIT_EVENT_LISTEN, /* Part of a long speech, which may be seen on whoever hears it. */
        SKIT_EVENT_FACE,   /* A change of expression. */
        SKIT_EVENT_ACT,    /* Something done with the head or the hands. */
        SKIT_EVENT_MOVE,   /* Something done with the whole body. */
        SKIT_EVENT_PROP,   /* A prop does something by itself. */
        SKIT_EVENT_SHOW,   /* A small prop is held still, to be seen for what it is. */
        SKIT_EVENT_TRIP,   /* It moves by itself, which takes a wide shot. */
    } kind;
    SkitGroup who;
    SkitGroup partner;      /* Whom it is said or done to. */
    const SkitThing *thing; /* A prop that has to be in frame. */
    int32_t seed;
    bool felt;          /* It shows in the face. */
    SkitVec3 low, high; /* The corners of as much of a trip as has to be in frame. */
} SkitEvent;

/* Something that draws one player's eye. One with no end lasts until the next such. */
typedef struct {
    int32_t start_frame, end_frame;
    const SkitPlayer *who;
    SkitTarget target;
} SkitGlance;

/* A prop changing hands or places. Blocking says when; its keys wait for the floats, because a
 * hand has to meet a prop where it hangs. */
typedef struct {
    int32_t frame;
    SkitPropAction action; /* Any but drop, use and state. */
    const char *id;
    SkitThing *thing;
    SkitPlayer *from, *to;
    SkitSide from_hand, to_hand;
    SkitVec3 point; /* Where it is put, or lands. */
    int32_t flight_frames;
    bool by_itself; /* No hand is in it, so its key is ready. */
    SkitPropKey key;
} SkitHandling;

typedef struct {
    int32_t start_frame, end_frame;
    const SkitElement *door;
} SkitDoorUse;

/* A gesture or an expression whose end is not known when it starts. */
typedef struct {
    const SkitCue *cue;
    SkitPlayer *player;
    size_t gesture; /* Its place in the track. */
} SkitHold;

typedef struct {
    int32_t frame;
    SkitPlayer *player;
    const SkitPlayer *other;
} SkitPush;

/* Floor that a mover runs over, and so is not to be crossed before a frame. */
typedef struct {
    int32_t all_clear_frame; /* By then it has ended, and so has each before it in the list. */
    SkitElement box;
    int32_t end_frame;
} SkitSwath;

/* The most who sit at one of a set's tables in any scene. */
typedef struct {
    const char *id; /* "SET/TABLE" */
    size_t diners;
} SkitParty;

typedef struct {
    SkitArena *arena;
    SkitDiags *diags;
    const SkitShow *show;
    SkitTimeline *timeline;
    const SkitPoser *poser;
    const SkitRecipe *next_recipe;
    const SkitTake *next_take;
    SKIT_LIST(SkitParty) parties;

    const SkitScene *scene;
    const SkitTimedScene *earlier; /* The last scene in this set, where this one continues it. */
    SkitTimedScene *out;
    const SkitSet *set;
    SkitVec3 centre;
    SKIT_LIST(SkitElement) obstacles; /* What people go round. A mover has no `kind`. */
    SKIT_LIST(SkitElement) doors;
    GHashTable *cues_by_id;
    SKIT_LIST(SkitPlayer) players;
    SKIT_LIST(SkitThing) things;
    SkitGroup extras;
    float ties[SKIT_MAX_ACTORS][SKIT_MAX_ACTORS]; /* What each two have to do with each other. */
    SkitGroup speakers;                           /* Those with a line in the scene. */
    bool anyone_sits_down, anyone_floats;         /* At some cue of the scene. */
    SkitPlayer *last_speaker, *speaker_before;
    SKIT_LIST(SkitEvent) events;
    SKIT_LIST(SkitEvent) prop_events; /* Those of them that have a prop, in order of time. */
    int32_t longest_prop_frames;      /* Of those. */
    SKIT_LIST(SkitGlance) glances;
    SKIT_LIST(SkitHandling) handlings;
    SKIT_LIST(SkitSwath) sweeps;
    SKIT_LIST(SkitDoorUse) door_uses;
    bool anyone_passed;
    int32_t last_passing_frame; /* When somebody last set off to enter or leave. */
    SKIT_LIST(SkitHold) holds;
    SKIT_LIST(SkitPush) pushes;
    int32_t frames; /* The scene's length, once its floats are planned. */
} SkitCompiler;

/* compiler.c: small questions that every pass asks. */

/* To the nearest frame that is drawn. */
int32_t skit_frames(const SkitCompiler *c, float sec);
/* As skit_frames, but never none. */
int32_t skit_some_frames(const SkitCompiler *c, float sec);
float skit_seconds(const SkitCompiler *c, int32_t frames);

const SkitCue *skit_cue_named(const SkitCompiler *c, const char *id);
SkitTimedCue *skit_timed(const SkitCompiler *c, const SkitCue *cue);
SkitPlayer *skit_player(const SkitCompiler *c, const char *id);
SkitThing *skit_thing(const SkitCompiler *c, const char *id);
SkitPlace skit_place(const SkitCompiler *c, const char *name);
SkitGroup skit_on_stage(const SkitCompiler *c, int32_t frame);
/* Whether a caption lies over the foot of the frame at any time in a span. */
bool skit_is_captioned(const SkitCompiler *c, SkitSpan span);

/* Whether frames are taller than wide, so that people are staged closer, and in depth. */
static inline bool skit_is_upright(const SkitCompiler *c)
{
    return c->timeline->aspect < 1.1f;
}

/* On stage and alive, as the cues planned so far leave them. */
static inline bool skit_can_act(const SkitPlayer *player)
{
    return player && player->present && !player->track->death.clip;
}

/* Where the cues planned so far leave them. */
SkitVec3 skit_position_of(const SkitPlayer *player);
float skit_facing_of(const SkitPlayer *player);
SkitPosture skit_posture_of(const SkitPlayer *player);

static inline bool skit_is_abed(const SkitPlayer *player)
{
    return player->seat_of && skit_posture_of(player) == SKIT_LIE;
}

/* Sitting or lying, on furniture or on the floor. */
static inline bool skit_is_down(const SkitPlayer *player)
{
    return player->seat_of || skit_posture_of(player) == SKIT_LIE ||
           skit_posture_of(player) == SKIT_SIT_FLOOR;
}

/* A frame of the scene as it stands so far. */
typedef struct {
    SkitSample sample;
    SkitPosedFrame posed;
} SkitMoment;
void skit_moment_at(const SkitCompiler *c, int32_t frame, SkitMoment *moment);

void skit_add_event(SkitCompiler *c, SkitEvent event);

/* library.c: what the Timeline embeds. Each returns the row that it made sure of. */

void skit_embed_basics(SkitCompiler *c, const SkitEpisode *episode);
const SkitClipRow *skit_use_clip(SkitCompiler *c, const char *name);
const SkitEffect *skit_use_sound(SkitCompiler *c, const char *id);
void skit_use_music(SkitCompiler *c, const char *id);
const SkitPropKind *skit_use_prop(SkitCompiler *c, const char *id);
void skit_use_expression(SkitCompiler *c, const char *id);

/* tables.c: fills in `parties`, before any scene is compiled. */
void skit_count_parties(SkitCompiler *c, const SkitEpisode *episode);

/* The passes, in order. */

/* opening.c: who and what is in the scene, and where as it opens. False after an error. */
bool skit_open_scene(SkitCompiler *c);
/* timing.c: the cue chain, which blocks each cue as it comes to it. False after an error. */
bool skit_run_cues(SkitCompiler *c);
/* performance.c: how long held gestures and expressions last. */
void skit_plan_performance(SkitCompiler *c);
/* attention.c */
void skit_plan_looks(SkitCompiler *c);
/* float.c */
void skit_plan_floats(SkitCompiler *c);
/* drift.c: what needs the floats: a pushing hand's height, and who is not afloat. */
void skit_finish_drifts(SkitCompiler *c);
/* props.c */
void skit_key_props(SkitCompiler *c);
/* doors.c */
void skit_key_doors(SkitCompiler *c);
/* sounds.c */
void skit_key_sounds(SkitCompiler *c);
/* footsteps.c */
void skit_key_footsteps(SkitCompiler *c);
/* coverage.c */
void skit_plan_shots(SkitCompiler *c);
