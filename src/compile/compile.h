/* An Episode and its takes into a Timeline. */
#pragma once

#include "episode/episode.h"
#include "pose/pose.h"
#include "voice/take.h"

typedef SKIT_LIST(SkitRecipe) SkitRecipes;

/* `cast`, in each of these, is what skit_cast_episode made of the show and this episode. */

/* Whether every character, prop, place, gesture and sound that the episode names exists, and
 * every line is short enough to speak. */
bool skit_check_names(const SkitEpisode *episode, const SkitShow *cast, SkitDiags *diags);

/* For each of a scene's cues that is a line, how it is said: its own manner, else by the speaker's
 * face as it starts, else NULL for their ordinary way. */
const SkitManner **skit_line_manners(SkitArena *arena, const SkitShow *cast,
                                     const SkitScene *scene);

/* The recipe of each line, in order, of an episode whose names are checked. */
SkitRecipes skit_episode_recipes(SkitArena *arena, const SkitEpisode *episode,
                                 const SkitShow *cast);

typedef struct {
    const SkitEpisode *episode; /* Its names are checked. */
    const SkitShow *cast;
    const SkitRecipe *recipes;
    const SkitTake *takes; /* One for each recipe. */
    float aspect;          /* Of the frame that shots are framed for. */
} SkitCompileDesc;

/* NULL after an error. It shares strings and rows with the episode and the show. */
SkitTimeline *skit_compile(SkitArena *arena, const SkitCompileDesc *desc, SkitDiags *diags);

/* The same a scene at a time, so a take need not be there until its scene is compiled. It lives in
 * the arena. NULL or false after an error, which is the end of it. */
typedef struct SkitCompilation SkitCompilation;
SkitCompilation *skit_compilation_new(SkitArena *arena, const SkitCompileDesc *desc,
                                      SkitDiags *diags);
bool skit_compile_next_scene(SkitCompilation *compilation);

/* A Timeline of the scenes so far, which look as they will in the whole. Later scenes leave it
 * alone, so other threads may draw it meanwhile. */
SkitTimeline *skit_compiled_so_far(const SkitCompilation *compilation);
/* It can pose any scene of the episode. */
const SkitPoser *skit_compilation_poser(const SkitCompilation *compilation);

/* Tests a Timeline against the rules of film grammar, and reports each break as `grammar.*`. */
void skit_check_grammar(const SkitTimeline *timeline, const SkitPoser *poser, SkitDiags *diags);

/* Reports, as `staging.*`, anybody who is inside furniture, a wall or somebody else. */
void skit_check_staging(const SkitTimeline *timeline, SkitDiags *diags);
