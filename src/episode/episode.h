/* The Episode says what happens, in order. When and where are the compiler's to decide. */
#pragma once

#include "show/posture.h"
#include "show/shot_size.h"
#include "show/show.h"
#include "show/transition.h"

typedef enum {
    SKIT_CUE_LINE,
    SKIT_CUE_ACTION,
    SKIT_CUE_PAUSE,
    SKIT_CUE_CAPTION,
    SKIT_CUE_SOUND,
    SKIT_CUE_ENTER,
    SKIT_CUE_EXIT,
    SKIT_CUE_WALK,
    SKIT_CUE_TURN,
    SKIT_CUE_LOOK,
    SKIT_CUE_POSTURE,
    SKIT_CUE_GESTURE,
    SKIT_CUE_EXPRESSION,
    SKIT_CUE_PROP,
    SKIT_CUE_USE,
    SKIT_CUE_FLOAT,
    SKIT_CUE_DRIFT,
    SKIT_CUE_WOUND,
    SKIT_CUE_DIE,
    SKIT_CUE_MUSIC,
    SKIT_CUE_MOVE,
} SkitCueType;
extern const char *const skit_cue_type_names[];

typedef enum {
    SKIT_PROP_TAKE,
    SKIT_PROP_PUT,
    SKIT_PROP_GIVE,
    SKIT_PROP_THROW,
    SKIT_PROP_DROP,
    SKIT_PROP_USE,
    SKIT_PROP_STATE,
    SKIT_PROP_LET_GO,
    SKIT_PROP_PRODUCE,
    SKIT_PROP_POCKET,
} SkitPropAction;

/* What a vehicle, an animal or any other prop does by itself. */
typedef enum {
    SKIT_TRIP_ARRIVE,
    SKIT_TRIP_PASS,
    SKIT_TRIP_GO,
    SKIT_TRIP_LEAVE,
    SKIT_TRIP_HOVER,
    SKIT_TRIP_DROP,
    SKIT_TRIP_CRASH,
    SKIT_TRIP_FALL,
    SKIT_TRIP_EXPLODE,
    SKIT_TRIP_CALL,
} SkitTrip;
extern const char *const skit_trip_names[];

typedef enum { SKIT_USE_OPEN, SKIT_USE_CLOSE, SKIT_USE_KNOCK, SKIT_USE_PRESS } SkitUseAction;
typedef enum { SKIT_LANDING_DROP, SKIT_LANDING_SETTLE } SkitLanding;

/* A time, by the start or the end of an earlier cue. */
typedef struct {
    const char *with, *after;
    float offset_sec;
} SkitAnchor;

static inline const char *skit_anchor_cue(const SkitAnchor *anchor)
{
    return anchor->with ? anchor->with : anchor->after;
}

/* Every set has these places, beside its own. */
#define SKIT_CENTRE "centre"
#define SKIT_WALL "wall" /* A free stretch of it, to stand or sit against. */

/* Make one with skit_cue(). A field that names a *place* takes a character, a prop, an element or
 * a mark of the scene; `target` also takes `camera`, `away`, `up` and `down`. */
typedef struct {
    const char *id;
    SkitCueType type;
    const char *character;
    const char *text;
    const char *to; /* Whom a line is said to; the place that a walk goes to, or NULL for a step. */
    const char *manner; /* NULL is that of the speaker's expression. */
    bool offscreen;
    bool card; /* A caption that fills the frame, as a title does. */
    const char *sound;
    const char *music;
    SkitMusicAction music_action;
    const char *via; /* A door or a mark; NULL for the nearest way. */
    const char *gait;
    const char *target; /* Looked at, turned to, pointed at, or given a prop; a place. */
    SkitPosture posture;
    const char *on; /* NULL takes the nearest seat. */
    const char *gesture, *expression;
    const char *until; /* Lasts until this later cue starts. */
    bool held;         /* A gesture that lasts until the next one, or the end of the scene. */
    const char *prop;
    SkitPropAction prop_action;
    const char *state;
    SkitTrip trip;
    bool fast, flying, uncaught;
    const char *element;
    SkitUseAction use_action;
    SkitStrings characters;
    float height_m;
    SkitLanding landing;
    bool props;
    const char *away, *toward;
    int32_t spin;
    float distance_m;   /* Optional. */
    float duration_sec; /* Optional. */
    SkitAnchor at;
    const char *from;
    bool implied;
    int32_t source_line;
    const char *key; /* Made from its text, so that an edit finds it again after a rewrite. */
    SkitWhere where;
} SkitCue;

/* Somebody who is on stage as the scene opens. */
typedef struct {
    const char *character;
    SkitPosture posture;
    const char *at; /* The element or mark that they start on or beside. */
    bool stays;     /* Where and how the last scene in this set left them, if it did. */
    bool wounded, dead;
    SkitWhere where;
} SkitOpening;

typedef SKIT_LIST(SkitOpening) SkitOpenings;

/* Free-standing furniture that a scene needs and its set lacks. The compiler finds it a place. */
typedef struct {
    const char *id;
    const char *kind; /* Left out, it is the id. */
    SkitWhere where;
} SkitFurnishing;

enum { SKIT_MAX_EXTRAS = 10 };

/* A shot that the compiler must cut to. It chooses the rest itself. */
typedef struct {
    const char *id;
    SkitShotSize size;
    SkitStrings subjects; /* None: everyone on stage. */
    const char *setup;    /* One of the set's cameras. */
    SkitAnchor at;
    const char *through; /* It holds at least until this cue has ended. */
    bool push;           /* It moves in, slowly. */
    SkitWhere where;
} SkitShotRequest;

/* Make one with skit_record_init. */
typedef struct {
    const char *id;
    const char *key;
    const char *heading;
    const char *set;
    SkitTimeOfDay time;
    int32_t source_line;
    SkitTransition opens, closes;
    SKIT_LIST(SkitFurnishing) furniture;
    SkitOpenings cast;
    int32_t extras; /* Nameless people in the background. */
    SkitAge extras_age;
    SkitPropPlacements props;
    SKIT_LIST(SkitCue) cues;
    SKIT_LIST(SkitShotRequest) shots;
    SkitWhere where;
} SkitScene;

typedef struct {
    const char *schema_version;
    const char *title;
    const char *language;      /* NULL is the show's. */
    SkitCharacters characters; /* What one leaves out comes from the show, and then from casting. */
    SkitSets sets;             /* Places that the show lacks. */
    SKIT_LIST(SkitScene) scenes;
    const char *directed; /* The episode before any edit, packed: see directed.h. */
    SkitWhere where;
} SkitEpisode;

extern const SkitRecord skit_episode_record, skit_scene_record, skit_cue_record, skit_anchor_record;
extern const SkitRecord skit_opening_record, skit_shot_request_record;

/* A cue of this type, with every other field at its default. */
SkitCue skit_cue(SkitCueType type);

/* Who is on stage as the scene opens: its cast, or with none whoever acts without entering. A push
 * to the list leaves the scene alone. */
SkitOpenings skit_scene_openings(SkitArena *arena, const SkitScene *scene);

/* Whether anybody or anything in the scene `stays` from an earlier one. */
bool skit_scene_continues(const SkitScene *scene);

/* Whether its cues and shots name cues that exist, and its version holds its features. Names that
 * need the show, such as a set's elements, are the compiler's to check. */
bool skit_episode_check(const SkitEpisode *episode, SkitDiags *diags);

/* Reads and checks. NULL after an error. */
SkitEpisode *skit_episode_read(SkitArena *arena, const char *text, const char *file,
                               SkitDiags *diags);
