/* The Timeline says when and where, and holds all that a render needs apart from audio. The
 * compiler decides; the sampler only interpolates. Frames inside a scene count from its start, an
 * end frame is the first frame after, and every list is in order of time. */
#pragma once

#include "base/ease.h"
#include "show/posture.h"
#include "show/shot_size.h"
#include "show/show.h"
#include "show/transition.h"

enum { SKIT_MAX_ACTORS = 32, SKIT_MAX_PROPS = 64, SKIT_MAX_DOORS = 16 }; /* In one scene. */
enum { SKIT_MAX_FRAMES = 5000000 }; /* In an episode: 23 hours at 60 frames a second. */

/* Every key and span begins with its frame, which is how the sampler searches them. */

typedef struct {
    int32_t frame;
    SkitVec3 value;
    SkitEase ease; /* Shapes the way into this key. */
} SkitVec3Key;
typedef SKIT_LIST(SkitVec3Key) SkitVec3Keys;

typedef struct {
    int32_t frame;
    float value;
    SkitEase ease;
} SkitNumberKey;
typedef SKIT_LIST(SkitNumberKey) SkitNumberKeys;

typedef struct {
    int32_t start_frame, end_frame;
} SkitSpan;

/* What somebody looks at or points to: an actor's eyes, a prop, the lens or a point. With none of
 * them it is straight ahead; make that with skit_no_target(). */
typedef struct {
    const char *actor, *prop;
    bool camera;
    SkitVec3 point; /* Optional. */
} SkitTarget;

static inline SkitTarget skit_no_target(void)
{
    return (SkitTarget){.point = SKIT_UNSET_V3};
}

typedef struct {
    int32_t frame;
    SkitPosture posture;
    int32_t blend_frames; /* From the posture before, starting at `frame`. */
    float seat_m;         /* The height of what they sit or lie on. */
    const char *on; /* An element, or the prop that they ride, which their position keys follow. */
} SkitPostureKey;

/* Steps. The way that they take is in the position keys. */
typedef struct {
    int32_t start_frame, end_frame;
    const char *gait;
} SkitWalkSpan;

/* Longer than its clip, a gesture holds at the row's onset and plays the rest at the end. */
typedef struct {
    int32_t start_frame, end_frame;
    const char *gesture;
    bool held; /* It keeps its arms in a float. */
    SkitTarget target;
    const char *prop; /* Which of two that are held it is made with; else NULL. */
} SkitGestureSpan;

typedef struct {
    int32_t frame;
    SkitTarget target;
} SkitLookKey;

/* A palm goes out to a point, stays from contact to release, and comes back. */
typedef struct {
    int32_t start_frame, contact_frame, release_frame, end_frame;
    SkitSide hand;
    SkitVec3 point;
} SkitReachSpan;

typedef struct {
    int32_t frame;
    const char *name;
} SkitNameKey;
typedef SKIT_LIST(SkitNameKey) SkitNameKeys;

typedef struct {
    float amount;
    int32_t frames;
} SkitSquash;

/* The first and last offsets are zero, at the start frame and the landing frame. */
typedef struct {
    int32_t start_frame, end_frame;
    const char *id;
    float height_m;
    SkitVec3Keys offset;
    SkitSquash squash; /* From the landing frame; none after a settle. */
} SkitFloatSpan;
typedef SKIT_LIST(SkitFloatSpan) SkitFloatSpans;

/* A wound or a death, and the clip that takes over the body from then on. A wound's is played only
 * by somebody who sits on the floor. */
typedef struct {
    int32_t frame;
    const char *clip; /* NULL where it does not happen. */
} SkitFate;

enum { SKIT_LONG_AGO = -6000 }; /* The frame of what happened before the scene opened. */

typedef struct {
    const char *id; /* A character of the library. */
    bool extra;     /* Background, whom no shot is framed on. */
    SKIT_LIST(SkitSpan) on_stage;
    SkitVec3Keys position; /* The floor point; for a sitter, under the hips. At least one key. */
    SkitNumberKeys facing; /* Each step turns the short way round. At least one key. */
    SKIT_LIST(SkitPostureKey) postures; /* At least one. */
    SKIT_LIST(SkitWalkSpan) walks;
    SKIT_LIST(SkitGestureSpan) gestures;
    SKIT_LIST(SkitLookKey) looks;
    SKIT_LIST(SkitReachSpan) reaches;
    SkitNameKeys expressions;
    SkitFloatSpans floats;
    SkitFate wound, death;
    SkitWhere where;
} SkitActor;

/* From `frame`, a prop makes its way here from the place before, and arrives `frames` later. */
typedef struct {
    int32_t frame, frames;
    const char *held_by;
    SkitSide hand;
    SkitVec3 position; /* Where nobody holds it. */
    SkitEase ease;
    float arc_m; /* How high a throw rises above the straight way. */
    bool hidden; /* Once it is here: in a pocket, or off stage. */
    bool leftward;
    float tilt_deg; /* Nose down. */
    int32_t turns;  /* That it tumbles through on the way, clockwise. */
    bool wrecked;
} SkitPropKey;

typedef enum {
    SKIT_BURST_FLASH,
    SKIT_BURST_IMPACT,
    SKIT_BURST_BLAST,
    SKIT_BURST_CALL,
} SkitBurstKind;

/* A moment's effect, which is drawn at a prop. */
typedef struct {
    int32_t frame;
    SkitBurstKind kind;
} SkitBurst;

typedef struct {
    const char *id;
    const char *kind;
    SkitColor color;
    SKIT_LIST(SkitPropKey) places; /* At least one. */
    SkitNameKeys states;
    SKIT_LIST(SkitBurst) bursts;
    SkitFloatSpans floats;
    SkitWhere where;
} SkitProp;

typedef struct {
    const char *id;      /* An element of the set. */
    SkitNumberKeys open; /* 0 is shut, and 1 wide open. */
} SkitDoor;

typedef struct {
    int32_t end_letter; /* First, so that SKIT_BEGUN counts those that have ended. */
    const char *tone;   /* That of its last mark, or NULL for a full stop. */
} SkitSpokenSentence;

/* It follows from the rest of its line, and is not stored. */
typedef struct {
    int32_t letters;
    size_t drawings; /* That have a mouth. */
    SKIT_LIST(SkitSpokenSentence) sentences;
    char seed[48]; /* Its first letters and digits. */
} SkitDelivery;

typedef struct {
    int32_t start_frame, end_frame; /* The speech itself. */
    const char *id;
    const char *character;
    const char *text; /* As written, for subtitles. */
    bool offscreen;
    SkitRecipe recipe;
    float duration_sec;
    const char *hash;
    const char *mouths;          /* A letter, A to H or X, for each drawing from the start. */
    SKIT_LIST(int32_t) stresses; /* The frames of its accented syllables. */
    SkitDelivery delivery;
} SkitLine;

typedef struct {
    int32_t frame;
    const char *id;
    const char *sound;
    float gain;
    SkitVec3 position; /* Where it happens. Optional. */
} SkitSoundCue;
typedef SKIT_LIST(SkitSoundCue) SkitSoundCues;

/* Ends every playing of a sound that is still heard, though it began in an earlier scene. */
typedef struct {
    int32_t frame;
    const char *sound;
    int32_t fade_frames;
} SkitHush;

/* Music plays on from scene to scene, until the next key. */
typedef struct {
    int32_t frame;
    const char *music;   /* NULL ends what is playing. */
    int32_t fade_frames; /* Out for what is playing, and in for what starts. */
} SkitMusicKey;

typedef struct {
    int32_t start_frame, end_frame;
    const char *text;
    bool card; /* It fills the frame. */
} SkitCaption;

/* A pan or a push: the eye stays where it is, and the camera eases to a new target and lens. */
typedef struct {
    int32_t start_frame, end_frame;
    SkitVec3 target;
    float fov_deg;
} SkitCameraMove;

typedef struct {
    int32_t start_frame, end_frame;
    const char *id;
    SkitShotSize size;
    SkitStrings subjects; /* The actors, or the prop, that it is framed on. */
    SkitStrings axis;     /* The two whose line the camera keeps to one side of, or nobody. */
    const char *over;     /* Whose shoulder it looks over, or NULL. */
    SkitCamera camera;    /* As it cuts in. */
    SKIT_LIST(SkitCameraMove) moves;
} SkitShot;

typedef struct {
    const char *id;
    const char *type;
    int32_t start_frame, end_frame;
    const char *character;
    int32_t source_line;
} SkitTimedCue;

typedef struct {
    int32_t start_frame, end_frame; /* From the episode's start. */
    const char *id;
    const char *key;
    SkitSet set; /* Resolved. */
    SkitTimeOfDay time;
    SkitTransition opens, closes;
    int32_t transition_frames;    /* How long each of those takes. */
    SKIT_LIST(SkitTimedCue) cues; /* In the Episode's order. */
    SKIT_LIST(SkitShot) shots;    /* End to end, over the whole scene. */
    SKIT_LIST(SkitActor) actors;
    SKIT_LIST(SkitProp) props;
    SKIT_LIST(SkitDoor) doors;
    SKIT_LIST(SkitLine) lines;
    SkitSoundCues sounds, footsteps;
    SKIT_LIST(SkitHush) hushes;
    const char *room_tone; /* A sound that is looped all through it, or NULL. */
    SKIT_LIST(SkitMusicKey) music;
    SKIT_LIST(SkitCaption) captions;
    SkitWhere where;
} SkitTimedScene;

typedef struct {
    const char *schema_version;
    const char *title;
    int32_t fps, frames;
    float aspect; /* The shape of frame that its shots were framed for. */
    SkitStyle style;
    SKIT_LIST(SkitTimedScene) scenes; /* End to end. */
    /* The cast, and the props, furniture, wardrobe, expressions, sounds and clips in use. It has no
     * stock behind it, so a stored Timeline looks the same whatever the stock library becomes. */
    SkitShow library;
    SkitWhere where;
} SkitTimeline;

extern const SkitRecord skit_timeline_record;

/* Whether its lists are in order, and every name in it is of something that it holds. */
bool skit_timeline_check(const SkitTimeline *timeline, SkitDiags *diags);

/* Reports the `text` of the line at `where`, if it is over the limit. */
void skit_check_line_length(const char *text, SkitWhere where, SkitDiags *diags);

/* Whether it could be read back. Its library gathers rows from the show, the episode and the stock
 * library, so may be over a limit that each of those is within. */
bool skit_library_fits(const SkitTimeline *timeline, SkitDiags *diags);

/* NULL after an error. What it returns is checked, so later stages can trust every name in it. */
SkitTimeline *skit_timeline_read(SkitArena *arena, const char *text, const char *file,
                                 SkitDiags *diags);

/* A line must have this before it is sampled: it fills in `delivery`, and sorts the stresses. The
 * compiler and skit_timeline_read see to it. */
void skit_line_prepare(SkitArena *arena, SkitLine *line);
void skit_timeline_prepare(SkitArena *arena, SkitTimeline *timeline); /* Each of its lines. */
