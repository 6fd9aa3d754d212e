/* A game figure: someone who idles, dies, stays solid, can be searched, and is saved.
 *
 * Time is the game's own clock, in seconds; while that stands still, so does the figure. Places are
 * in the game's world: metres, +Y up. Only making, saving and loading allocate. One thread uses a
 * figure at a time. */
#ifndef SKIT_FIGURE_H
#define SKIT_FIGURE_H

#include "skit/baked.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SkitFigure SkitFigure;

/* Whether the name's third word ends in "seated", as in "npc_carl_seated". Words are split at `_`,
 * `-`, `.` or a space. */
SKIT_API bool skit_figure_sits(const char *name);

typedef enum {
    SKIT_REST_BY_NAME,  /* As skit_figure_sits says. */
    SKIT_REST_SEATED,   /* On the floor, with a wall SKIT_WALL_M behind. He dies where he sits. */
    SKIT_REST_STANDING, /* He lies down when he dies. */
} SkitFigureRest;

/* All but `size` and `name` may be left zero. Strings are UTF-8, and are copied. */
typedef struct {
    size_t size;       /* sizeof(SkitFigureDesc) */
    const char *name;  /* "npc_carl_seated" */
    const char *title; /* What descriptions call him: "Carl". */
    const char *doing; /* Said of him only while he lives: "pointing at the door". */
    SkitFigureRest rest;
    bool wounded;             /* He has a stain on him and a pool under him, alive or dead. */
    float position[3];        /* Of the floor under him. */
    float facing_deg;         /* 0 faces +Z, and 90 faces +X. */
    const char *idle, *death; /* Clips to play instead of the stock ones. */
    const char *const *items; /* What he carries, by the game's own names. */
    size_t item_count;
} SkitFigureDesc;

/* A living figure on the rig of `clips`, which must outlive it. NULL after an error. */
SKIT_API SkitFigure *skit_figure_new(SkitClips *clips, const SkitFigureDesc *desc,
                                     SkitDiags *diags);
SKIT_API void skit_figure_free(SkitFigure *figure);

/* False, and he stays where he was, for a number that is not within a million of zero. */
SKIT_API bool skit_figure_place(SkitFigure *figure, const float position[3], float facing_deg);

/* Poses him for this moment. All the calls below answer for the last moment given. */
SKIT_API void skit_figure_update(SkitFigure *figure, double now_sec);

/* One who is `seen` starts to die now. Otherwise he is in the dead pose at once, even if he was
 * part of the way there. */
SKIT_API void skit_figure_die(SkitFigure *figure, double now_sec, bool seen);

typedef enum { SKIT_FIGURE_ALIVE, SKIT_FIGURE_DYING, SKIT_FIGURE_DEAD } SkitFigureState;

SKIT_API SkitFigureState skit_figure_state(const SkitFigure *figure);

/* Each writes one for every joint of the rig: from the joint's parent, or in the world. */
SKIT_API void skit_figure_locals(const SkitFigure *figure, SkitJointPose *locals);
SKIT_API void skit_figure_matrices(const SkitFigure *figure, SkitMatrix *matrices);

/* Each runs from 0 to 1. */
SKIT_API float skit_figure_eyes_open(const SkitFigure *figure);
SKIT_API float skit_figure_pallor(const SkitFigure *figure);

/* His skin now, given its living colour; both are sRGB, from 0 to 1. Pallor lightens and greys it,
 * and never darkens it. */
SKIT_API void skit_figure_skin(const SkitFigure *figure, const float living[3], float skin[3]);

typedef enum { SKIT_BLOOD_STAIN, SKIT_BLOOD_POOL } SkitBloodKind;

/* A flat, round decal. */
typedef struct {
    int joint; /* The joint that carries it, or -1 on the floor. */
    float centre[3], normal[3];
    float radius_m;
    float color[3]; /* sRGB */
} SkitBlood;

/* False for a figure who is not wounded. */
SKIT_API bool skit_figure_blood(const SkitFigure *figure, SkitBloodKind kind, SkitBlood *blood);

/* An upright box, turned as the figure is. */
typedef struct {
    float centre[3];
    float half_size[3]; /* To his side, up, and ahead. */
    float facing_deg;
} SkitFigureBox;

/* What is solid: all of him, with his legs and the lap between them. */
SKIT_API SkitFigureBox skit_figure_box(const SkitFigure *figure);

/* For a game with no physics of its own: moves a walker of this radius level, the shortest way out
 * of that box. False where the walker was clear of it. */
SKIT_API bool skit_figure_push_out(const SkitFigure *figure, float walker[3], float radius_m);

/* Where to show the prompt to search him: over the dropped head. False until he is dead. */
SKIT_API bool skit_figure_search_prompt(const SkitFigure *figure, float anchor[3]);

/* Lets his things be taken. False until he is dead. */
SKIT_API bool skit_figure_search(SkitFigure *figure);

/* What is left on him, in order; NULL past the end. A name lasts as long as the figure. */
SKIT_API size_t skit_figure_item_count(const SkitFigure *figure);
SKIT_API const char *skit_figure_item(const SkitFigure *figure, size_t index);

/* Takes one of them off him and gives its name. NULL past the end, or until he is searched. */
SKIT_API const char *skit_figure_take(SkitFigure *figure, size_t index);

/* What someone who looks at him sees, made from his state. It writes and returns as snprintf
 * does. */
SKIT_API size_t skit_figure_describe(const SkitFigure *figure, char *text, size_t size);

/* Versioned JSON, for skit_free. One who is saved while dying is loaded dead. */
SKIT_API char *skit_figure_save(const SkitFigure *figure);

/* NULL after an error, such as `version.too_new`. */
SKIT_API SkitFigure *skit_figure_load(SkitClips *clips, const char *json, SkitDiags *diags);

#ifdef __cplusplus
}
#endif

#endif
