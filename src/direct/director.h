/* What the director knows while it works through one scene, and the steps that share it.
 *
 * A script is read twice. The first reading finds the cast (introductions.c). The second takes a
 * scene at a time: it parses every paragraph (paragraphs.c), so that it can look ahead, and then
 * plays them in order (action.c, dialogue.c). */
#pragma once

#include "direct/cast.h"
#include "direct/direct.h"
#include "direct/verbs.h"
#include "episode/episode.h"
#include "script/script.h"

enum { SKIT_MOST_PLAYERS = 32, SKIT_MOST_PROPS = 64 };

/* One element of the script, as read. */
typedef struct {
    const SkitScriptElement *element;
    SkitWords words;         /* Of action. */
    SkitSentences sentences; /* Of action, while its scene is directed. */
    SkitPeople people;       /* Whom a character cue names, or action introduces. */
    const SkitClause *last_landing;
    size_t written; /* How many paragraphs, from this one, are the words of a letter or a sign. */
    bool announces; /* Its last sentence leads in to those. */
    SkitPerson *caller; /* Who is on the phone during this speech. */
    bool ends_call;
} SkitParagraph;

typedef SKIT_LIST(SkitParagraph) SkitParagraphs;

/* A mood or a gesture that goes on until the director ends it. */
typedef struct {
    size_t cue;       /* From 1; 0 for none. */
    size_t last_beat; /* 0 for no set end. */
} SkitLasting;

/* Somebody who has a part in this scene. */
typedef struct {
    SkitPerson *person;
    bool on_stage;
    bool acted;    /* Until then, what is said of them can be how the scene opens. */
    bool moved;    /* They have walked or changed posture, or the script has said what it is. */
    bool busy;     /* Their held gesture is an activity, which ends when they do anything else. */
    bool needed;   /* A cue has been aimed at them. */
    bool rode_off; /* They last left in a vehicle, and so are too far off to be seen acting. */
    bool passing;  /* They have come on only to go by, */
    const char *gait;              /* in this way. */
    size_t opening;                /* Their row in the scene's cast, from 1. */
    const SkitParagraph *entrance; /* Where they are to come on, until they have. */
    size_t left_in;                /* The beat in which they last left. */
    size_t exit_cue;               /* Its index, */
    const SkitSentence *left_by;   /* and its sentence. */
    SkitPosture posture;
    const char *at;
    uint32_t fell_at_line; /* The line that came next after they fell, from 1; else 0. */
    SkitHarm harm;
    size_t salience;  /* Higher for those more lately spoken of. */
    bool was_subject; /* When they gained that. */
    size_t had;       /* Hands that have held something, and so cannot have held more all along. */
    SkitLasting mood, gesture;
} SkitPlayer;

typedef struct {
    const char *id;
    const char *noun; /* What the script calls it, where its kind is only a stand-in. */
    const SkitPropKind *kind;
    const char *state;
    const char *on;
    SkitPlayer *holder;
    bool handled;
    bool adrift;
    size_t lent_in;   /* The beat in which it was last used, if only a verb has called for it. */
    size_t changed;   /* The beat in which its state last did. */
    size_t placement; /* Its row in the scene's props, from 1; 0 for one of the set's own. */
    size_t salience;
} SkitSceneProp;

/* An action paragraph or a line, and the acts that are timed from it. */
typedef struct {
    size_t number; /* In the scene, from 1. */
    size_t lead;   /* Index of its first cue. */
    size_t last;   /* Index of its latest. */
    uint32_t counts['z' - 'a' + 1];
    bool together; /* The next act starts with the latest, not after it. */
    bool is_line;
} SkitBeat;

typedef struct {
    bool under_way;
    size_t cue, shot;             /* Indices. */
    const SkitSentence *sentence; /* That started it. */
    bool everyone;
    SkitPeople floaters, excepted;
    SkitPeople joined; /* Those who went up later, each on a cue of their own. */
    uint32_t lines;    /* Spoken before it started. */
    float lasts_sec;   /* As written; 0 where it is not. */
    bool will_land;    /* The script writes its landing. */
    bool eventful;     /* It must outlast something that happens in the air. */
} SkitFlight;

/* What the script has said of the film itself, and is still to be done. */
typedef struct {
    SkitStrings notes;
    SkitTransition next_opens;
    bool narrating;                       /* This paragraph is read aloud. */
    bool narrated;                        /* Something has been. */
    const SkitParagraph *subject_heading; /* One that stays in the set, until something plays. */
    size_t last_told; /* The index of the scene's latest caption or narration. */
} SkitDirections;

typedef struct SkitTraffic SkitTraffic;

typedef struct {
    SkitArena *arena;
    const SkitShow *show;
    const char *file;
    SkitDiags *diags;
    SkitEpisode *episode;
    SkitCast cast;
    SkitThings things;
    GHashTable *keys;  /* How many times each has been given out. */
    SkitPeople listed; /* One for each of the episode's characters. */
    SkitPerson *topic; /* Whom a verb with no subject is about. */

    bool topic_is_stale; /* A thing has been a subject since. */

    SkitScene *scene;
    const SkitSet *set;
    const char *place_name; /* The last word of the heading's place, or NULL. */
    bool seated;            /* Everybody opens sitting, as in a car. */
    bool extras_numbered;   /* The script says how many they are. */
    const SkitParagraph *paragraph, *scene_end, *script_end, *last_landing;
    SkitPlayer players[SKIT_MOST_PLAYERS];
    size_t player_count;
    SKIT_LIST(SkitSceneProp *) props;
    SkitPropPlacements carried; /* Out of the scene before, where this one follows straight on. */
    size_t spell;               /* Counts the times that the script has let time pass. */
    bool phone_is_up;           /* As the scene before ended. */
    bool call_goes_on;          /* And somebody was speaking into it. */
    SkitPeople last_together;   /* On stage as the scene before ended. */
    SkitPeople group;           /* Whom "they" last stood for. */
    SkitPeople last_group;      /* Who last acted together in this scene, however long ago. */
    size_t mentions;            /* A clock for salience. */
    uint32_t actions, lines, others; /* Counts, for ids. */
    SkitBeat beat;
    SkitPeople down;              /* Those who are said not to float, as last read, */
    const SkitParagraph *down_in; /* and for which paragraph. */
    SkitFlight flight;
    const SkitGag *gag;            /* Set off by this paragraph, */
    const SkitSceneProp *gag_prop; /* and by this prop. */
    const SkitScript *script;
    SkitDirecting *how;
    SkitDirections directions;
    SkitTraffic *traffic; /* traffic.c's own. */
} SkitDirector;

/* A clause, and what it has been found to mean. */
typedef struct {
    const SkitSentence *sentence;
    const SkitClause *clause;
    SkitMeaning meaning;
    SkitPeople doers;
} SkitDeed;

/* sluglines.c */

/* The script's elements, with any heading that is part of a sentence put into it. */
SkitParagraphs skit_paragraphs_of(SkitArena *arena, const SkitScript *script);

/* writing.c */

void skit_find_writing(SkitDirector *d, SkitParagraph *first);
/* Plays those that start at d->paragraph, and leaves that at the last of them. */
void skit_play_writing(SkitDirector *d);

/* elsewhere.c and calls.c. They look through a scene once it is parsed, and before it opens. */

/* Whether they were left here, or the scene shows them before `end`. */
bool skit_is_here(const SkitDirector *d, const SkitPerson *person, const SkitParagraph *end);
void skit_find_people_elsewhere(SkitDirector *d);
void skit_find_calls(SkitDirector *d, SkitParagraph *first, bool intercut);
/* Before the speech at d->paragraph, and after it. */
void skit_hold_phone(SkitDirector *d);
void skit_lower_phone(SkitDirector *d, const SkitParagraph *speech);

/* paragraphs.c */

/* What has gone before, which a paragraph may refer to and then replaces. */
typedef struct {
    SkitNoun it, prop;          /* The last thing, and the last that could be held. */
    SkitNoun creature;          /* The last character who may be "it". */
    const SkitClause *last_act; /* In this paragraph. */
    const SkitClause *order;    /* In the speech just before it. */
} SkitThread;

void skit_parse_paragraph(SkitDirector *d, SkitParagraph *paragraph, SkitThread *thread);
SkitParagraph skit_paragraph_from(SkitDirector *d, const char *text);

/* antecedents.c, ellipses.c and orders.c */

/* Puts the thing in place of the clause's "it", and notes what that is now. */
void skit_follow_it(const SkitDirector *d, SkitClause *clause, SkitThread *thread);
/* Supplies the verb or the object that the clause leaves out. */
void skit_fill_in(SkitDirector *d, SkitClause *clause, SkitThread *thread);
/* The last order that a paragraph of dialogue gives; NULL for none, or for any other paragraph. */
const SkitClause *skit_order_in(SkitDirector *d, const SkitParagraph *line);

/* cues.c. A pointer to a cue is good until the next is added. */

SkitWhere skit_here(const SkitDirector *d);
const char *skit_unique_key(SkitDirector *d, const char *scope, const char *text);
/* Adds a cue that waits for all before it, and gives it an id by its type. */
SkitCue *skit_begin_beat(SkitDirector *d, SkitCue cue);
/* Adds a cue to the beat, in its turn. */
SkitCue *skit_add_act(SkitDirector *d, SkitCue cue);
SkitCue *skit_add_pause(SkitDirector *d, float duration_sec);
SkitCue *skit_add_sound(SkitDirector *d, const char *sound);
SkitCue skit_cue_for(SkitCueType type, const SkitPlayer *player);

static inline SkitCue *skit_cue_at(const SkitDirector *d, size_t index)
{
    return &d->scene->cues.items[index];
}

/* players.c */

/* Puts on stage those who speak, and keeps back those who will enter. */
void skit_open_stage(SkitDirector *d);
SkitPlayer *skit_player_of(SkitDirector *d, const SkitPerson *person);
SkitPlayer *skit_player_called(SkitDirector *d, const char *id); /* `id` may be NULL. */
/* Their part, which is added if need be. NULL when the scene is full. */
SkitPlayer *skit_give_part(SkitDirector *d, SkitPerson *person);
/* Somebody new to the scene has been there since it opened. NULL for one who is off stage. */
SkitPlayer *skit_find_on_stage(SkitDirector *d, SkitPerson *person);
/* The same, but one who has left comes back. */
SkitPlayer *skit_bring_on(SkitDirector *d, SkitPerson *person);
void skit_list_character(SkitDirector *d, SkitPerson *person);
/* The living. */
SkitPeople skit_people_on_stage(const SkitDirector *d);
/* By (V.O.) or the like; and then for any reason. */
bool skit_is_marked_offscreen(const SkitDirector *d, const SkitParagraph *cue,
                              const SkitPerson *speaker);
bool skit_is_offscreen(const SkitDirector *d, const SkitParagraph *cue, const SkitPerson *speaker);
/* Takes somebody who is yet unseen out of the opening, since they turn out to enter. */
void skit_keep_back(SkitDirector *d, SkitPlayer *player);

/* They are taken to be here from the start, but no cue depends on it. */
static inline bool skit_is_yet_unseen(const SkitPlayer *player)
{
    return player->opening && !player->acted && !player->needed;
}

static inline bool skit_is_dead(const SkitPlayer *player)
{
    return player->harm & SKIT_DEAD;
}

/* Whether what is said of them now can be how the scene opens. */
bool skit_opens_scene(const SkitDirector *d, const SkitPlayer *player);
/* Whether they have a speech on screen in the rest of the scene. */
bool skit_speaks_again(const SkitDirector *d, const SkitPerson *person);

/* continuity.c */

/* Opens a scene with who and what earlier ones have left in it. It `follows` where no time has
 * passed since the scene before. */
void skit_take_up_scene(SkitDirector *d, bool follows);
/* Whether they were last seen in this set, and no time has passed since. */
bool skit_is_left_here(const SkitDirector *d, const SkitPerson *person);
/* Notes how the scene leaves its people. */
void skit_leave_scene(SkitDirector *d);

/* surroundings.c */

/* Gives the scene what was brought into its set before. */
void skit_keep_furniture(SkitDirector *d);
/* The first paragraph, once people are talking, in which furniture appears; or NULL. A set does not
 * change during a scene, so another has to start there. */
SkitParagraph *skit_next_appearance(SkitDirector *d, SkitParagraph *first);
/* Whether it added any, and so the clause would now read otherwise. */
bool skit_bring_furniture(SkitDirector *d, const SkitClause *clause);
void skit_count_extras(SkitDirector *d, const SkitClause *clause);
/* Once a scene is played: fits a crowd to the seats, and its age to the cast. */
void skit_settle_extras(SkitDirector *d);

/* posts.c */

/* Once a scene is played, puts whoever it has not placed where their job or the set would. */
void skit_take_posts(SkitDirector *d);

/* fates.c */

/* A wound or a death that the clause's subject suffers. */
bool skit_play_fate(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* One that it does to somebody else. */
bool skit_play_harm(SkitDirector *d, const SkitDeed *deed);
/* "Hits him in the chest", just after a shot. */
bool skit_play_gunshot_wound(SkitDirector *d, const SkitDeed *deed);
/* "Blood splatters", just after a shot at nobody in particular. */
bool skit_play_bloodshed(SkitDirector *d, const SkitClause *clause);

/* noises.c */

/* The id of the sound that the clause's subject makes, or NULL. */
const char *skit_noise_in(const SkitDirector *d, const SkitClause *clause);

/* referents.c */

SkitPeople skit_subjects_meant(SkitDirector *d, const SkitNoun *noun, bool may_be_new);
SkitPeople skit_others_meant(SkitDirector *d, const SkitNoun *noun, SkitPerson *not_this);
SkitPeople skit_objects_meant(SkitDirector *d, const SkitNoun *noun, const SkitDeed *deed,
                              const SkitPlayer *doer);
/* The id of the person, prop or fixture that a noun stands for, or NULL. `noun` may be NULL. */
const char *skit_place_meant(SkitDirector *d, const SkitNoun *noun, const SkitDeed *deed,
                             const SkitPlayer *doer);
/* The same for the clause's object, else for what it goes to or looks at. */
const char *skit_aim_of(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *doer);
/* Whom they do it with: a fellow doer, somebody named, or whoever was last spoken of. */
const char *skit_partner_of(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *doer);
/* "They shake hands", with three in the room, is the two who were last spoken of. */
SkitPeople skit_likeliest_pair(SkitDirector *d, SkitPeople people);
/* Notes whom the clause has spoken of, for the pronouns to come. */
void skit_remember_people(SkitDirector *d, const SkitDeed *deed);
void skit_mention(SkitDirector *d, SkitPerson *person, bool subject);

/* doers.c */

SkitDeed skit_read_deed(SkitDirector *d, const SkitSentence *sentence, const SkitClause *clause);
/* "All heads turn", "every eye is on her". */
bool skit_is_everyones_look(const SkitDeed *deed);

/* hands.c */

/* These see that a prop is in their hand: the one named, or any of these kinds. NULL when the scene
 * is full. */
SkitSceneProp *skit_hand_prop(SkitDirector *d, SkitPlayer *player, const SkitNoun *noun);
SkitSceneProp *skit_hand_kind(SkitDirector *d, SkitPlayer *player, const SkitStrings *kinds);
/* Down again if they picked it up, and otherwise into a pocket. */
void skit_put_away(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop);
/* Whoever was given a cloth to wipe with does not carry it through the rest of the scene. */
void skit_down_tools(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* These are done by whoever holds it, and the first is only implied. */
void skit_put_on(SkitDirector *d, SkitSceneProp *prop, const char *surface);
void skit_fling(SkitDirector *d, SkitSceneProp *prop);
/* Whoever has brought two drinks hands one to somebody with none. */
void skit_share_drinks(SkitDirector *d, SkitPlayer *player);

/* handling.c */

bool skit_play_prop(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* Where it is `stated`, and not said in passing, there is a cue for it even if they had it already.
 */
bool skit_play_hold(SkitDirector *d, const SkitNoun *noun, SkitPlayer *player, bool stated);
/* Just after a blow: "knocks the gun out of his hand". */
void skit_knock_loose(SkitDirector *d, const SkitDeed *deed, const char *victim);
/* "There is a gun in her hand." */
bool skit_play_prop_in_hand(SkitDirector *d, const SkitClause *clause);
/* A prop leaves a hand by itself. */
bool skit_play_slip(SkitDirector *d, const SkitDeed *deed);

/* perform.c */

/* Whether anything came of it. */
bool skit_perform(SkitDirector *d, const SkitDeed *deed);
/* What a clause says in passing of where its people are and what they carry. */
void skit_note_circumstances(SkitDirector *d, const SkitDeed *deed);

/* float_reading.c */

bool skit_is_float(const SkitClause *clause, const SkitMeaning *meaning);
bool skit_is_landing(const SkitClause *clause, const SkitMeaning *meaning);
bool skit_is_about_gravity(const SkitClause *clause);
/* Whether the clause says that nobody floats. */
bool skit_denies_float(const SkitClause *clause);
/* Whether all who are on stage are said, here or next, to stay on the floor. */
bool skit_all_stay_down(SkitDirector *d);

/* floats.c */

bool skit_is_afloat(const SkitDirector *d, const SkitPerson *person);
/* Starts a float, or adds to the one under way. */
void skit_play_float(SkitDirector *d, const SkitParagraph *paragraph, const SkitDeed *deed);
/* After an entrance's cue, and before an exit's. */
void skit_float_in(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
void skit_float_out(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);
/* `sound` is the one that they land on, or NULL. */
void skit_play_landing(SkitDirector *d, const SkitDeed *deed, const char *sound);
/* Ends a float whose landing is not written. */
void skit_close_float(SkitDirector *d);

/* drifts.c */

bool skit_play_drift(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player);

/* action.c */

/* Plays the sentences in the beat that is open. */
void skit_play_sentences(SkitDirector *d, const SkitParagraph *paragraph, const char *text);
/* How long "beat" or "long silence" lasts. */
float skit_pause_sec(const SkitWord *word);
void skit_play_action(SkitDirector *d, const SkitParagraph *paragraph, const char *text);

/* gags.c */

/* Plays a clause that puts a prop in a state, and notes any gag that this sets off. */
bool skit_play_prop_state(SkitDirector *d, const SkitClause *clause);
void skit_play_gag(SkitDirector *d);

/* manners.c */

/* The id of the first manner that these words call for, or NULL. */
const char *skit_manner_in(const SkitDirector *d, SkitWords words);

/* sound_notes.c */

/* Those of the paragraphs from `first` to the one just played. */
void skit_play_sound_notes(SkitDirector *d, const SkitParagraph *first);

/* dialogue.c */

/* The words of a parenthetical are an aside to the tokenizer until they lose their brackets. */
const char *skit_unbracketed(SkitArena *arena, const char *text);
/* Plays the speech that starts at d->paragraph, and leaves that at its last element. `before` is
 * the first line of the speech before; it returns its own. */
const char *skit_play_speech(SkitDirector *d, const char *before);

/* missed.c */

/* Whether the audience would have seen what a clause says, had it played. `led_up_to` is whether
 * the clause before did. */
bool skit_is_missed(const SkitDirector *d, const SkitDeed *deed, bool led_up_to);

/* "Yells at the TV" and "sings" are a voice that the script gives no words, unless a speech comes
 * next. */
bool skit_is_unheard(const SkitDirector *d, const SkitDeed *deed);

/* unplayed.c */

/* What came of a sentence. */
typedef struct {
    const SkitSentence *sentence;
    const SkitClause *unplayed; /* The first thing that happens in it which did not play. */
    bool played;                /* Something in it did, with or without a cue. */
    size_t first_cue;           /* The index that its first cue has, or would have. */
} SkitOutcome;

void skit_account_for(SkitDirector *d, const SkitParagraph *paragraph, const SkitOutcome *outcome,
                      const char *text);
/* Shows or narrates the whole of the open beat's text. */
void skit_tell(SkitDirector *d, const char *text);
void skit_list_narrator(SkitDirector *d);

/* directions.c */

void skit_play_title(SkitDirector *d, const SkitScript *script);
void skit_play_end_card(SkitDirector *d, const SkitScript *script);
/* Whether d->paragraph is a transition, and so has been seen to. */
bool skit_follow_transition(SkitDirector *d);
void skit_follow_shot(SkitDirector *d, size_t first_cue);
SkitShotRequest *skit_ask_for_shot(SkitDirector *d, SkitShotSize size, size_t cue);
/* The id of the person on stage, or the prop, that a word names; or NULL. */
const char *skit_subject_named(SkitDirector *d, const SkitWord *word);

/* notes.c */

/* Before d->paragraph is played. False for one that a note says to skip. */
bool skit_read_notes(SkitDirector *d);
/* After the paragraphs from `first` to d->paragraph have been, as the cues from `first_cue`. */
void skit_follow_notes(SkitDirector *d, const SkitParagraph *first, size_t first_cue);
