/* The ways in which a row of the verb table plays for one person. Each returns whether anything
 * came of it. */
#pragma once

#include "direct/director.h"

/* Adds a cue that moves their body, and so ends whatever they were busy with. */
SkitCue *skit_act(SkitDirector *d, SkitPlayer *player, SkitCue cue);
/* The name, if the show has such a clip; else NULL. */
const char *skit_known_clip(const SkitDirector *d, const char *name);

/* moves.c */

/* "His office" or "the kitchen", where that is not the room that we are in. */
bool skit_is_another_room(const SkitDirector *d, const SkitNoun *room);
bool skit_walk_to_place(SkitDirector *d, SkitPlayer *player, const char *place, const char *gait);
bool skit_play_walk(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* "She is already at the door", "suddenly he is beside her": they go there. */
bool skit_play_arrival(SkitDirector *d, const SkitDeed *deed);
bool skit_play_enter(SkitDirector *d, const SkitDeed *deed, SkitPerson *person);
/* As a paragraph ends, whoever has "run past" in it, and has no more to do, goes on their way. */
void skit_see_passers_off(SkitDirector *d);
bool skit_play_exit(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* Somebody who is seen to do more a sentence after leaving, or is laid hands on, has only got as
 * far as the door. */
void skit_stop_short(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);

/* doorways.c */

/* Whoever is first shown on the doorstep, or as a door opens, has been outside until now. */
void skit_let_in(SkitDirector *d, const SkitDeed *deed);
/* "The door flies open", where somebody is about to come through it, and so will open it. */
bool skit_door_opens_for_entrance(const SkitDirector *d, const SkitDeed *deed);
/* Out of doors, whoever is first seen opening a door that was knocked on comes out of it. */
bool skit_answer_door(SkitDirector *d, SkitPlayer *player, const char *door);
/* Adds a use cue. Whoever has just left can still shut the door, and one about to enter can knock.
 */
bool skit_work_door(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player, SkitCue cue);
/* "The door swings shut". */
bool skit_play_door_alone(SkitDirector *d, const SkitClause *clause);

/* postures.c */

/* What the clause says that they are on, at or against, or NULL. */
const SkitThing *skit_fixture_in(const SkitClause *clause);
void skit_open_as(SkitDirector *d, SkitPlayer *player, SkitPosture posture, const char *at);
bool skit_play_posture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* "Joins her", where she is sitting with room beside her. */
bool skit_join_sitter(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* Sees that they are in a seat at this furniture. */
void skit_sit_at(SkitDirector *d, SkitPlayer *player, const char *table);
/* Those who lie are on their backs, from where a gun could only point at the sky. */
void skit_rise_to_aim(SkitDirector *d, SkitPlayer *player);
/* Whoever has crouched since this cue, and then picked something up, stands again. */
void skit_straighten_up(SkitDirector *d, size_t first_cue);
/* Somebody who has fallen unhurt does not hold a conversation from flat on the floor. */
void skit_sit_up_to_speak(SkitDirector *d, SkitPlayer *player);

/* posts.c */

/* The mark that "behind the bar" stands for, or NULL. */
const SkitThing *skit_behind_in(const SkitClause *clause);
/* After an entrance that the script takes no further. */
void skit_go_to_post(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);

/* workplaces.c */

/* Sees that they are at the furniture that a gesture is done at, and returns its id; or NULL. */
const char *skit_go_to_work(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);

/* gestures.c */

/* The prop that a gesture needs, in their hand; NULL if it needs none. */
SkitSceneProp *skit_equip(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
bool skit_make_gesture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* How they take what nobody is said to do to them: "is slapped". */
bool skit_play_reply(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
bool skit_play_rest(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* Ends what the doers are busy with. */
bool skit_leave_off(SkitDirector *d, const SkitDeed *deed);
bool skit_play_expression(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* The gesture or the expression that a row has `along` with it. */
void skit_play_along(SkitDirector *d, const SkitVerb *verb, SkitPlayer *player);
