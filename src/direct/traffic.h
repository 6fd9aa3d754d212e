/* Vehicles, animals and missiles. Parsing finds the movers that a scene names, and makes their
 * nouns fixtures, so that to the rest of the director each is a place like any other. */
#pragma once

#include "direct/director.h"

typedef struct SkitMover {
    SkitThing thing; /* What its nouns stand for. */
    const SkitPropKind *kind;
    const char *noun, *make; /* "Pickup" and "mazda"; it may have no make. */
    const char *model;       /* "Civic", or NULL. */
    SkitColor color;
    bool painted; /* The script gave it that. */

    size_t scene, spell; /* The latest that it is in. */
    const char *set;
    bool stayed;                         /* From an earlier scene. */
    const SkitWord *first_sentence;      /* Of this scene's that name it. */
    const SkitParagraph *last_paragraph; /* And the last. */
    size_t arrival;                      /* The cue that it last came on in, from 1. */
    bool moved, gone;
    size_t named;    /* A clock, while the scene is parsed, */
    size_t salience; /* and while it is played. */
    struct SkitMover *crashed_with;
} SkitMover;

/* traffic.c */

/* Once a paragraph's sentences have been read, and again if they are read again. */
void skit_find_movers(SkitDirector *d, const SkitParagraph *paragraph);
/* Gives the scene those that were left standing in its set, if no time has passed. */
void skit_keep_movers(SkitDirector *d);
/* These are of this scene, and give NULL for none. */
SkitMover *skit_mover_called(const SkitDirector *d, const char *id);
SkitMover *skit_mover_meant(const SkitDirector *d, const SkitNoun *noun);
/* The one that was last spoken of, and is still here; the second, of those with seats. */
SkitMover *skit_latest_mover(const SkitDirector *d);
SkitMover *skit_latest_vehicle(const SkitDirector *d);
/* NULL when the scene is full. */
SkitMover *skit_add_mover(SkitDirector *d, const SkitPropKind *kind, const char *noun);
/* Whether or not it is on stage. */
const SkitPropKind *skit_mover_kind_named(const SkitDirector *d, const SkitNoun *noun);
/* The clause's row, were its subject one of the verb table's `subjects`; or NULL. */
const SkitVerb *skit_verb_for(const SkitDirector *d, const SkitClause *clause, const char *subject);

static inline bool skit_is_animal(const SkitPropKind *kind)
{
    return kind->travel == SKIT_WALKS || (kind->travel == SKIT_FLIES && !kind->seats.count);
}

/* trips.c */

/* Plays a clause about a mover or a missile, or about somebody and what they ride. */
bool skit_play_traffic(SkitDirector *d, const SkitDeed *deed);
/* The cue that a row for `move` makes of a clause, with no prop yet. `mover` may be NULL. */
SkitCue skit_read_trip(SkitDirector *d, const SkitDeed *deed, const SkitVerb *verb,
                       const SkitMover *mover);
void skit_send_mover(SkitDirector *d, const SkitDeed *deed, SkitMover *mover, SkitCue cue);

/* rides.c */

/* What they are seated in, or NULL. */
SkitMover *skit_vehicle_of(const SkitDirector *d, const SkitPlayer *player);
bool skit_play_ride(SkitDirector *d, const SkitDeed *deed);
/* Seats whoever the sentence says is at the wheel. Returns whether there was anybody. */
bool skit_seat_driver(SkitDirector *d, const SkitSentence *sentence, SkitMover *vehicle);
