/* The rules of the cellar. game.c is the file to read: it is all that a game has to do to have a
 * figure. The others draw it. */
#pragma once

#include <skit/figure.h>

#include "paint.h"

enum { THING_COUNT = 3, MOST_JOINTS = 32, WALL_COUNT = 3 };
extern const char *const things[THING_COUNT]; /* What Carl starts with. */

/* The feet of the walls, from left to right. */
extern const Vec corners[WALL_COUNT + 1];

typedef struct {
    Vec position;
    float facing_deg;
    float walking; /* From 0, standing, to 1. */
    double stride_sec;
    SkitMatrix joints[MOST_JOINTS]; /* In her own space. */
} Player;

typedef struct {
    const char *save_path;
    SkitClips *clips;
    SkitBaked *stand, *walk;
    SkitFigure *carl;
    Player player;
    double clock_sec; /* The game's own, which stops for a pause. */
    double spoke_sec; /* When Carl began his last words, or infinity. */
    bool paused;
    bool bumping;   /* Carl is in the player's way. */
    bool searching; /* What is on him is laid out. */
    const char *notice;
    float notice_sec; /* How much longer it shows. */
} Game;

/* False, having said why on standard error, where it cannot start. Close it either way. */
bool game_open(Game *game, const char *save_path);
void game_close(Game *game);

/* `way` is where the keys point, along the floor. */
void game_step(Game *game, Vec way, float elapsed_sec);

/* What the action key would do now, and where to say so; NULL for nothing. */
const char *game_prompt(const Game *game, Vec *anchor);
void game_act(Game *game);

/* What Carl is saying, or NULL. */
const char *game_speech(const Game *game);
bool game_near_carl(const Game *game);
bool game_has(const Game *game, const char *thing);

void game_save(Game *game);
void game_load(Game *game);
