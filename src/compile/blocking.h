/* Blocking plays each cue in order, as the cue chain comes to it, since how long a cue lasts
 * depends on where everyone is. Each skit_block_ function is given the frame at which its cue
 * starts, and returns the frame at which it ends. Its player is on stage, unless the cue is an
 * entrance. */
#pragma once

#include "compile/compiler.h"

/* floor.c: where there is room to stand. */

typedef struct {
    SkitVec3 near;
    const SkitPlayer *player;
    bool close;      /* An arm's length matters more than being seen. */
    bool in_crowd;   /* Shoulders may overlap, as long as faces do not. */
    bool keeps_side; /* They would rather not go round a counter. */
} SkitSpotWanted;

/* From the middle of the stage to the middle of the house. */
#define SKIT_HOUSE_M 6.0f
enum { SKIT_LONGEST_LINE = 5 }; /* More people than this are a crowd. */

/* The best free floor near a point: clear of walls, furniture and people, and where nobody hides
 * anybody from the house. */
SkitVec3 skit_find_spot(const SkitCompiler *c, SkitSpotWanted wanted);
/* Where somebody stands to be at a place: beside a person, in front of furniture, on a mark. */
SkitVec3 skit_spot_at(const SkitCompiler *c, const SkitPlayer *player, const SkitPlace *place);
/* Free floor in the acting area, beside whoever is there. */
SkitVec3 skit_spot_on_stage(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 coming_from);

/* Between the shoulders of two who stand and talk. */
float skit_elbow_room_m(const SkitCompiler *c);
float skit_furniture_clearance_m(const SkitCompiler *c, SkitVec3 point);
/* From everyone else's floor point, where the cues so far leave them. */
float skit_people_clearance_m(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point);
/* Whether, of two people at these points, one would hide the other's face from the house. */
bool skit_in_line_with(const SkitCompiler *c, SkitVec3 a, SkitVec3 b);
/* Whether they stand behind a counter, or where the scene's cast put them. */
bool skit_is_at_post(const SkitCompiler *c, const SkitPlayer *player);
/* Whether they would be in front of another of the cast there, as the house sees them. */
bool skit_hides_cast(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point);

/* The floor that somebody takes up, as a box: long for one who lies, or sits with legs out. */
SkitElement skit_footprint(const SkitPlayer *player, int32_t frame);
/* Whether a straight walk crosses their footprint, once that is made `wider_m` wider and longer. */
bool skit_is_in_the_way(const SkitPlayer *player, int32_t frame, float wider_m, SkitVec3 from,
                        SkitVec3 to);
/* Across the frame, and a stagger away from `near` if somebody or something is in the way. */
SkitMark skit_place_to_lie(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 near,
                           float facing_deg);
/* The nearest free stretch of wall that the house can see, facing into the room. */
SkitMark skit_spot_by_wall(const SkitCompiler *c, const SkitPlayer *player);

/* opening.c and opening_props.c */

/* Reports a scene that is over a limit. */
bool skit_too_many(SkitCompiler *c, const char *what, size_t count, size_t limit);
/* Movers come before the people, who stand round them and sit in them, and other props after. */
bool skit_place_movers(SkitCompiler *c);
void skit_place_props(SkitCompiler *c);

/* lineup.c */

void skit_find_ties(SkitCompiler *c);
/* Up to 1 to sit next to them, and down to -1 to leave that seat for somebody who talks to them
 * more. */
float skit_wish_to_be_near(const SkitCompiler *c, const SkitPlayer *player,
                           const SkitPlayer *sitter);
/* Puts those who will stand side by side in their best order, from the left. */
void skit_order_line(const SkitCompiler *c, SkitPlayer **line, size_t count);

/* furnishing.c */

void skit_furnish(SkitCompiler *c, const SkitOpenings *cast);
/* Adds to the scene's own copy of the set. With no `id`, it is a spare seat. */
void skit_set_down(SkitCompiler *c, const char *id, const SkitFurniture *kind, SkitVec3 position,
                   float facing_deg);
/* `lifted`, where given, is a table that is left out with its chairs, so that it can be moved. */
void skit_gather_obstacles(SkitCompiler *c, const SkitElement *lifted);

/* tables.c */

bool skit_is_chair_of(const SkitCompiler *c, const SkitElement *table, const SkitElement *element);
/* The set's own, each for the largest party that it has in any scene. */
void skit_lay_tables(SkitCompiler *c);
void skit_draw_up_chairs(SkitCompiler *c);

/* death.c */

void skit_open_with_fate(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening);
int32_t skit_block_wound(SkitCompiler *c, SkitPlayer *player, int32_t start);
int32_t skit_block_die(SkitCompiler *c, SkitPlayer *player, int32_t start);

/* route.c */

typedef SKIT_LIST(SkitVec3) SkitPath;

/* Extends a path from its last point to `to`, round furniture and the people there at `frame`. */
void skit_route(const SkitCompiler *c, const SkitPlayer *player, int32_t frame, SkitVec3 to,
                SkitPath *path);

/* The same, but they wait a moment if that lets somebody who is already on the move go by. Returns
 * the frame at which they set off. */
int32_t skit_route_in_time(const SkitCompiler *c, const SkitPlayer *player, int32_t frame,
                           SkitVec3 to, const char *gait, SkitPath *path);

/* body.c: keys on one player's track. */

/* The first frame, from this one on, at which they have stopped moving and are free. */
int32_t skit_when_settled(const SkitPlayer *player, int32_t frame);
/* Stops a walk or a glide that is under way, where the body is. Returns when that can be done. */
int32_t skit_interrupt(SkitCompiler *c, SkitPlayer *player, int32_t frame);
void skit_key_move(SkitCompiler *c, SkitPlayer *player, SkitSpan span, SkitVec3 to, SkitEase ease);
void skit_key_facing(SkitCompiler *c, SkitPlayer *player, SkitSpan span, float facing_deg,
                     SkitEase ease);
int32_t skit_turn(SkitCompiler *c, SkitPlayer *player, int32_t frame, float facing_deg);
float skit_pace_mps(const SkitCompiler *c, const SkitPlayer *player, const char *gait);
float skit_path_length_m(const SkitPath *path);
int32_t skit_walk_path(SkitCompiler *c, SkitPlayer *player, int32_t frame, const SkitPath *path,
                       const char *gait);
/* One step, backward or sideways, without turning. */
int32_t skit_step_back(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitVec3 to);
/* Stands up if need be, and walks there round whatever is in the way. */
int32_t skit_walk_to(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitVec3 to,
                     const char *gait);
/* Walks up if a point is further than `range_m`, and turns to it. */
int32_t skit_come_within(SkitCompiler *c, SkitPlayer *player, int32_t frame, const SkitPlace *place,
                         float range_m);
/* The way to face something as an actor does: turned toward it, but open to the house. */
float skit_cheated_facing(SkitVec3 from, SkitVec3 to);
/* Turns back from upstage, toward the others. Returns `frame` where there is no need. */
int32_t skit_open_out(SkitCompiler *c, SkitPlayer *player, int32_t frame);

/* A reach takes this long to make contact, and as long to come back. */
int32_t skit_reach_frames(const SkitCompiler *c);
void skit_key_reach(SkitCompiler *c, SkitPlayer *player, int32_t contact_frame, SkitSide hand,
                    SkitVec3 point);
float skit_shoulder_height_m(const SkitPlayer *player, int32_t frame);

/* spacing.c */

/* On their feet and on the floor, with nothing else to do from this frame on. */
bool skit_is_at_leisure(const SkitCompiler *c, const SkitPlayer *player, int32_t frame);
/* Only if they can be there by the end of the time. */
void skit_step_to(SkitCompiler *c, SkitPlayer *player, SkitVec3 spot, SkitVec3 watched,
                  SkitSpan time);
/* Whoever would hide somebody who has just moved, or be hidden by them, steps aside in that time.
 * `partner`, who may be NULL, is whom they went to. */
void skit_give_way(SkitCompiler *c, const SkitPlayer *mover, SkitSpan time,
                   const SkitPlayer *partner);
/* Bystanders leave a spot that is needed, for choice toward one side: -1 is the left. Returns when
 * they have. */
int32_t skit_make_room(SkitCompiler *c, SkitGroup spared, SkitVec3 spot, float side, int32_t frame);
/* A speaker and whoever has been left right up against them, as after a hug, step apart. */
void skit_open_up(SkitCompiler *c, SkitPlayer *speaker, const SkitCue *line, int32_t frame);
/* Faces somebody from as far off as a threat needs. Returns when the gesture can start. */
int32_t skit_stand_off(SkitCompiler *c, SkitPlayer *player, const SkitPlayer *other,
                       const SkitClipRow *row, int32_t frame);

/* regrouping.c */

/* Under a line, a bystander gets out from in front of the speaker. In a long talk, the listener
 * also comes over, or a bystander gets out from between the two. Returns when that and the line are
 * both over. */
int32_t skit_regroup(SkitCompiler *c, const SkitCue *line, SkitPlayer *speaker,
                     SkitPlayer *listener, SkitSpan time);

/* meetings.c */

typedef struct {
    float range_m;
    bool welcome; /* It is worth crossing the room for. */
} SkitMeeting;

/* Whom a cue's player touches or hands something to; or NULL. */
SkitPlayer *skit_touched_by(const SkitCompiler *c, const SkitCue *cue);
/* Whom they touch, or are touched by, straight after this cue; or NULL. */
SkitPlayer *skit_next_to_meet(const SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue);
/* Where `player` acts on `other` and just one of them is seated, the one on their feet closes the
 * gap, and `frame` moves on to when they have. False where that will not do. */
bool skit_meet_sitter(SkitCompiler *c, SkitPlayer *player, SkitPlayer *other, SkitMeeting meeting,
                      int32_t *frame);
/* Brings two people face to face, at the distance that an act for two is made for. */
int32_t skit_pair_up(SkitCompiler *c, SkitPlayer *player, SkitPlayer *other, const SkitClipRow *row,
                     int32_t frame);

/* seats.c */

#define SKIT_LYING_FACING_DEG 75.0f /* Across the frame, where a body reads as one. */
#define SKIT_AT_TABLE_M 0.8f        /* From its edge to a seat that is drawn up to it. */

typedef struct {
    const SkitElement *element; /* NULL where there is none to be had. */
    size_t index;
    SkitVec3 position;
    float facing_deg;
} SkitSeatChoice;

/* A chair is too short to lie on, so they sit in it. */
SkitPosture skit_posture_on(const SkitCompiler *c, const SkitElement *element, SkitPosture wanted);
/* Somebody who lies down moves from the seat to its berth, where the furniture has one. */
SkitSeatChoice skit_seat_for_posture(const SkitCompiler *c, SkitSeatChoice seat,
                                     SkitPosture posture);

/* The nearest free seat that is drawn up to a table, a desk or the like; or none. */
SkitSeatChoice skit_seat_at(const SkitCompiler *c, const SkitPlayer *player,
                            const SkitElement *table);
size_t skit_count_seats_at(const SkitCompiler *c, const SkitElement *table, bool only_facing_it);
/* Steps back from an element's middle until clear of it, to where one who faces that way faces it.
 */
SkitVec3 skit_spot_facing(const SkitElement *element, float facing_deg, float clear_m,
                          float step_m);
/* The ground on which to sit by something: round what is low, such as a fire, and facing it. */
SkitMark skit_ground_by(const SkitCompiler *c, const SkitPlayer *player,
                        const SkitElement *element);

/* A free seat of the element, if one is given, else the best one near a point. */
SkitSeatChoice skit_find_seat(const SkitCompiler *c, const SkitPlayer *player,
                              const SkitElement *element, SkitVec3 near);
/* One of the set's seats for extras that no cue will need, and that hides nobody; or none. */
SkitSeatChoice skit_seat_for_extra(const SkitCompiler *c, const SkitPlayer *extra);
int32_t skit_stand_up(SkitCompiler *c, SkitPlayer *player, int32_t frame);
/* To a posture that is taken on the floor, where they are. */
int32_t skit_change_posture(SkitCompiler *c, SkitPlayer *player, int32_t frame,
                            SkitPosture posture);
int32_t skit_block_posture(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* walks.c */

int32_t skit_block_walk(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);
int32_t skit_block_turn(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* doors.c */

int32_t skit_block_enter(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);
int32_t skit_block_exit(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);
/* Whether the cue works a door from the side that is off stage. */
bool skit_is_beyond_door(const SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue);
/* `player` is NULL where a door opens by itself. */
int32_t skit_block_use(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* handling.c */

/* Where a prop can stand: on the place, if one is given, else on a surface near a point. */
SkitVec3 skit_find_surface(const SkitCompiler *c, const SkitThing *thing, const SkitPlace *place,
                           SkitVec3 near, float within_m);
/* The hand that takes the next thing: the right, unless it is full. */
SkitSide skit_free_hand(const SkitCompiler *c, const SkitPlayer *player);
int32_t skit_let_go(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, const SkitCue *cue,
                    int32_t frame);
/* Warns that somebody or something that the cue needs is off stage, and returns `start`. */
int32_t skit_prop_not_played(SkitCompiler *c, const SkitCue *cue, const char *absent,
                             int32_t start);
/* `player` is NULL where a prop changes its state by itself. */
int32_t skit_block_prop(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* drift.c */

int32_t skit_block_drift(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* speech.c: `player` is NULL for somebody who is not on stage. */

int32_t skit_block_line(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* performance.c */

/* Plays a gesture once, and returns its end. */
int32_t skit_play_gesture(SkitCompiler *c, SkitPlayer *player, int32_t frame, const char *name,
                          SkitTarget target);
/* Plays one at the cue's target, and for as long as the cue says. */
int32_t skit_block_gesture(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue,
                           const char *gesture, int32_t start);
/* How long a look or an expression holds the cue chain. One from the action that its owner does not
 * follow up is a reaction, and has the time of a shot of its own. */
int32_t skit_frames_for_face(const SkitCompiler *c, const SkitCue *cue, float usual_sec);
int32_t skit_block_expression(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue,
                              int32_t start);

/* attention.c */

/* What a cue's name is to look at, from where this player is. */
SkitTarget skit_target_named(const SkitCompiler *c, const SkitPlayer *player, const char *name);
SkitTarget skit_target_player(const SkitPlayer *player);
SkitTarget skit_target_thing(const SkitThing *thing);
/* From this frame, until something else draws their eye. */
void skit_attend(SkitCompiler *c, const SkitPlayer *player, int32_t frame, SkitTarget target);
/* For a while, whatever else goes on; then their eye goes back. */
void skit_glance(SkitCompiler *c, const SkitPlayer *player, SkitSpan span, SkitTarget target);
/* Everyone on stage but `except` looks, each a moment after the other. */
void skit_draw_eyes(SkitCompiler *c, SkitGroup except, int32_t frame, SkitTarget target);
int32_t skit_block_look(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start);

/* float.c */

#define SKIT_RISE_SEC 0.7f
#define SKIT_FLOAT_SEC 2.5f

/* Where a prop's own float is keyed: props.c. Both come down on the span's end frame. */
void skit_float_prop(SkitCompiler *c, SkitThing *thing, const SkitCue *cue, SkitSpan span,
                     SkitVec3 place);
/* It is not keyed to bob for long after `caught_frame`. */
void skit_hang_prop(SkitCompiler *c, SkitThing *thing, const char *id, SkitSpan time,
                    int32_t caught_frame);
/* The float that has this player off the floor at a frame, or NULL. */
const SkitFlight *skit_flight_at(const SkitPlayer *player, int32_t frame);
/* How long a drop from this height takes. */
float skit_fall_sec(float height_m);

/* sounds.c */

/* One that comes with something else, as a door's does. */
void skit_play_sound(SkitCompiler *c, const char *sound, int32_t frame, SkitVec3 position);
int32_t skit_block_sound(SkitCompiler *c, const SkitCue *cue, int32_t start);
int32_t skit_block_music(SkitCompiler *c, const SkitCue *cue, int32_t start);

/* timing.c */

/* The frame that an anchor stands for, once the cue that it names is timed. */
int32_t skit_anchor_frame(const SkitCompiler *c, const SkitAnchor *anchor, int32_t otherwise);
