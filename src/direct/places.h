/* Scene headings into sets and times of day. */
#pragma once

#include <glib.h>

#include "direct/heading.h"
#include "episode/episode.h"

typedef struct SkitVisit SkitVisit;

typedef struct {
    SkitArena *arena;
    const SkitShow *show;
    SkitEpisode *episode; /* Gains a row for each place that the show lacks. */
    SkitDiags *diags;
    GHashTable *show_sets; /* A name, as a slug, to the show's set that answers to it. */
    GHashTable *known;     /* A place, and whether it is indoors, to its SkitVisit. */
    GHashTable *by_ending; /* The last word of a place, to the latest SkitVisit that ends in it. */
    const SkitSet *set;    /* Of the last heading, resolved. */
    const SkitVisit *visit;
    SkitHeading heading; /* The last that went anywhere. */
    SkitTimeOfDay time;
    bool continuous; /* The last heading says that no time has passed. */
    bool seated;     /* It is the inside of a vehicle. */
    bool stayed;     /* The last heading was only a new angle on the place before. */
} SkitPlaces;

void skit_places_init(SkitPlaces *places, SkitArena *arena, const SkitShow *show,
                      SkitEpisode *episode, SkitDiags *diags);

/* Goes to the place of a heading, or for NULL to a plain room. False after an error in its set.
 * `landform`, if the action names one, chooses the stock set for a new place outdoors. */
bool skit_places_go(SkitPlaces *places, const char *heading, const char *landform, SkitWhere where);

/* The action says "his flat", or whatever the noun is. If that is where we are, a later heading may
 * call it ADA'S FLAT. */
void skit_places_belongs(SkitPlaces *places, const SkitWord *noun, const char *owner);
