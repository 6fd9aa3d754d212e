/* The picture, from back to front. */
#pragma once

#include "game.h"

/* It never changes, so it is drawn once. */
void draw_room(Canvas *canvas);
void draw_people(Canvas *canvas, const Game *game);
void draw_words(Canvas *canvas, const Game *game);

/* Comic capitals. `x` is their left and `y` their middle. */
void draw_letters(Canvas *canvas, const char *text, float x, float y, float height_px, Color color);
float letters_width(const char *text, float height_px);

/* A point given in a joint's own axes. On the stock rig, at rest, these are the figure's. */
static inline Vec on_joint(const SkitMatrix *joint, float x, float y, float z)
{
    Vec point = moved(vec_of(joint->m + 12), vec_of(joint->m), x);
    return moved(moved(point, vec_of(joint->m + 4), y), vec_of(joint->m + 8), z);
}

typedef struct {
    Color skin, hair;
    float eyes_open, mouth_open;
    float blush; /* From 0 to 1. */
    bool hurt, ponytail;
} Face;

void draw_head(Canvas *canvas, const SkitMatrix *joint, const Face *face);
