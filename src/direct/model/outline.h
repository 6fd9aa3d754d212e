/* What a model is told of a scene and cannot change: its beats, and the names in it. */
#pragma once

#include "episode/episode.h"
#include "script/script.h"

/* A paragraph, a line, a caption or a pause. */
typedef struct {
    const SkitCue *lead;
    const SkitCue *end; /* After the heuristic director's last cue for it. */
    const char *parenthetical;
} SkitOutlineBeat;

typedef struct {
    const SkitShow *cast;
    const SkitScene *scene;
    const SkitScene *next; /* NULL after the last. */
    const SkitSet *set;
    SKIT_LIST(SkitOutlineBeat) beats;
    SkitStrings people;
    SkitPropPlacements props; /* The scene's own, and then the set's. */
    SkitStrings elements;     /* The set's, and the scene's own furniture. */
    SkitStrings marks;
    SkitStrings notes; /* The writer's, in lower case. */
} SkitOutline;

/* `cast` is the show as it is cast for this episode. */
SkitOutline skit_outline_scene(SkitArena *arena, const SkitScript *script, const SkitShow *cast,
                               const SkitEpisode *episode, const SkitScene *scene);

/* NULL for a prop that only a plain one stands in for. */
const SkitPropKind *skit_outline_prop_kind(const SkitOutline *outline,
                                           const SkitPropPlacement *prop);

/* Whether a note in the scene, such as [[gesture: otto shrug]], asks for this cue. */
bool skit_outline_is_noted(const SkitOutline *outline, const SkitCue *cue);

/* Some of a scene's beats, from `first` up to, but without, `end`. */
typedef struct {
    size_t first, end;
} SkitPassage;

/* As many beats from `first` on as a small server has room to read and to answer. */
SkitPassage skit_outline_passage(const SkitOutline *outline, size_t first);

/* More acts than the words of these beats can call for. */
size_t skit_passage_most_acts(const SkitOutline *outline, SkitPassage passage);
