/* What a scene heading says: where, when, and whether it names a place at all. */
#pragma once

#include "direct/words.h"
#include "show/show.h"

typedef struct {
    const char *text;
    SkitSetting setting;
    bool prefixed;        /* It starts with INT, EXT or the like. */
    bool angle;           /* It speaks of the camera. */
    SkitStrings names;    /* The slug of each part of the place: the house, then its kitchen. */
    SkitWords words;      /* Of the place, from the first part to the last. */
    const SkitWord *last; /* Of those; NULL if there are none. */
    const char *place;    /* All the parts, as one slug. */
    bool timed, later, continuous, vehicle;
    SkitTimeOfDay time;
    /* With no prefix: */
    bool of_a_thing;  /* It shows something, or says what happens: THE TRUCK, THE TRUCK STOPS. */
    SkitSetting side; /* It is only INSIDE or OUTSIDE, of where we are or of `place`. */
} SkitHeading;

SkitHeading skit_read_heading(SkitArena *arena, const char *text);

/* The verb of a heading that reads as a sentence, or NULL. */
const SkitWord *skit_heading_verb(SkitWords words);
