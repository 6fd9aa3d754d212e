/* The fields of each kind of cue. */
#include "episode/episode.h"

const char *const skit_cue_type_names[] = {
    "line",  "action", "pause",   "caption", "sound",      "enter", "exit", "walk",
    "turn",  "look",   "posture", "gesture", "expression", "prop",  "use",  "float",
    "drift", "wound",  "die",     "music",   "move",       NULL,
};
const char *const skit_trip_names[] = {"arrive", "pass", "go",      "leave", "hover", "drop",
                                       "crash",  "fall", "explode", "call",  NULL};

#define OF(type) SKIT_TAG(SKIT_CUE_##type)
#define CUE(m) SKIT_MEMBER(SkitCue, m)

enum {
    performed = OF(LINE) | OF(ENTER) | OF(EXIT) | OF(WALK) | OF(TURN) | OF(LOOK) | OF(POSTURE) |
                OF(GESTURE) | OF(EXPRESSION) | OF(DRIFT) | OF(WOUND) | OF(DIE),
    longest_sec = 600,
};

static void check_anchor(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitAnchor *anchor = value;
    if (anchor->with && anchor->after)
        skit_error(diags, where, "cue.bad_anchor",
                   "a time is `with` one cue or `after` one, not both");
}

static const SkitField anchor_fields[] = {
    {"with", SKIT_MEMBER(SkitAnchor, with), .doc = "From the start of this cue."},
    {"after", SKIT_MEMBER(SkitAnchor, after), .doc = "From the end of this cue."},
    {"offsetSec", SKIT_MEMBER(SkitAnchor, offset_sec), .min = -longest_sec, .max = longest_sec},
};
const SkitRecord skit_anchor_record = {"time", SKIT_RECORD(SkitAnchor, anchor_fields),
                                       .check = check_anchor};

static const SkitField cue_fields[] = {
    {"type", CUE(type), .choices = skit_cue_type_names, .required = true},
    {"id", CUE(id), .required = true, .doc = "What other cues and shots call it."},
    {"character", CUE(character), .only = performed, .required = true, .doc = "Who does it."},
    {"character", CUE(character), .only = OF(PROP) | OF(USE),
     .doc = "Who does it. A prop can change its state, and a door open, with nobody."},

    {"text", CUE(text), .only = OF(LINE) | OF(CAPTION), .required = true},
    {"text", CUE(text), .only = OF(ACTION) | OF(PAUSE), .doc = "What the script says."},
    {"to", CUE(to), .only = OF(LINE), .doc = "Whom it is said to."},
    {"manner", CUE(manner), .only = OF(LINE),
     .doc = "How it is said, such as `whisper` or `shout`; else as the speaker's face looks."},
    {"offscreen", CUE(offscreen), .only = OF(LINE),
     .doc = "It is heard, and nobody is seen to say it."},
    {"card", CUE(card), .only = OF(CAPTION), .doc = "It fills the frame, as a title does."},
    {"sound", CUE(sound), .only = OF(SOUND), .required = true},
    {"action", CUE(music_action), .only = OF(SOUND), .choices = skit_music_action_names,
     .doc = "Whether it is played, or is still playing and ends."},
    {"fadeSec", CUE(duration_sec), .only = OF(SOUND), .optional = true, .max = longest_sec,
     .doc = "How long a fade takes: 3 by default."},
    {"action", CUE(music_action), .only = OF(MUSIC), .choices = skit_music_action_names,
     .always = true},
    {"music", CUE(music), .only = OF(MUSIC), .doc = "The piece of the show's music to play."},
    {"fadeSec", CUE(duration_sec), .only = OF(MUSIC), .optional = true, .max = longest_sec,
     .doc = "How long it takes to fade in, or out: none and 3 by default."},

    {"via", CUE(via), .only = OF(ENTER) | OF(EXIT),
     .doc = "A door or a mark; else the nearest way."},
    {"to", CUE(to), .only = OF(WALK),
     .doc = "A character, prop, element or mark; else a few steps."},
    {"gait", CUE(gait), .only = OF(ENTER) | OF(EXIT) | OF(WALK)},
    {"posture", CUE(posture), .only = OF(POSTURE), .choices = skit_posture_names, .required = true},
    {"on", CUE(on), .only = OF(POSTURE),
     .doc = "An element, a mark or a vehicle; else the nearest seat."},
    {"gesture", CUE(gesture), .only = OF(GESTURE), .required = true},
    {"expression", CUE(expression), .only = OF(EXPRESSION), .required = true},

    {"prop", CUE(prop), .only = OF(PROP) | OF(MOVE), .required = true},
    {"action", CUE(prop_action), .only = OF(PROP), .required = true,
     .choices = (const char *const[]){"take", "put", "give", "throw", "drop", "use", "state",
                                      "let_go", "produce", "pocket", NULL}},
    {"state", CUE(state), .only = OF(PROP), .doc = "The state that the prop goes into."},
    {"gesture", CUE(gesture), .only = OF(PROP),
     .doc = "What is done with a prop that is used; else it is held up."},
    {"held", CUE(held), .only = OF(PROP), .doc = "That gesture goes on, under whatever follows."},
    {"action", CUE(trip), .only = OF(MOVE), .required = true, .choices = skit_trip_names,
     .doc = "One whose first move is to arrive, pass, hover, drop or crash is out of sight until "
            "then, "
            "unless the scene says what it is `on`."},
    {"target", CUE(target), .only = OF(MOVE),
     .doc = "The character, prop, element or mark that it goes to, stops by or hits."},
    {"characters", SKIT_MEMBERS(SkitCue, characters), .only = OF(MOVE), .max_count = 16,
     .doc = "Who comes on in it, the driver first."},
    {"uncaught", CUE(uncaught), .only = OF(PROP),
     .doc = "It is thrown at somebody, and not to them."},
    {"fast", CUE(fast), .only = OF(MOVE)},
    {"flying", CUE(flying), .only = OF(MOVE), .doc = "It goes through the air, as if thrown."},
    {"element", CUE(element), .only = OF(USE), .required = true},
    {"action", CUE(use_action), .only = OF(USE), .required = true,
     .choices = (const char *const[]){"open", "close", "knock", "press", NULL}},
    {"target", CUE(target), .only = OF(POSTURE),
     .doc = "A table, a desk or the like, which they sit at."},
    {"target", CUE(target), .only = OF(TURN) | OF(LOOK) | OF(GESTURE) | OF(EXPRESSION) | OF(PROP),
     .doc = "A character, prop, element or mark, or `camera`, `away`, `up` or `down`."},
    {"until", CUE(until), .only = OF(GESTURE) | OF(EXPRESSION) | OF(PROP),
     .doc = "It is held until this later cue starts."},
    {"held", CUE(held), .only = OF(GESTURE),
     .doc = "It is held until their hands are wanted for something else."},

    {"characters", SKIT_MEMBERS(SkitCue, characters), .only = OF(FLOAT), .max_count = 1024,
     .doc = "Who floats; else everyone on stage as it starts."},
    {"heightM", CUE(height_m), .only = OF(FLOAT), .fallback = 0.3, .min = 0.05, .max = 2,
     .always = true, .doc = "How high the feet hang off the floor, in metres."},
    {"until", CUE(until), .only = OF(FLOAT),
     .doc = "They land as this cue starts, and durationSec is not used."},
    {"landing", CUE(landing), .only = OF(FLOAT), .always = true,
     .choices = (const char *const[]){"drop", "settle", NULL},
     .doc = "Whether they fall or drift down."},
    {"props", CUE(props), .only = OF(FLOAT), .doc = "Loose props float too."},

    {"away", CUE(away), .only = OF(DRIFT), .doc = "The character, element or mark pushed off."},
    {"toward", CUE(toward), .only = OF(DRIFT), .doc = "The character, element or mark drifted to."},
    {"spin", CUE(spin), .only = OF(DRIFT), .min = -20, .max = 20,
     .doc = "Whole turns; negative goes the other way."},
    {"distanceM", CUE(distance_m), .only = OF(DRIFT), .optional = true, .max = 100,
     .doc = "How far a push carries, or how much of the way toward something they go."},

    {"durationSec", CUE(duration_sec), .optional = true, .max = longest_sec,
     .only = OF(ACTION) | OF(PAUSE) | OF(CAPTION) | OF(GESTURE) | OF(FLOAT) | OF(DRIFT),
     .doc = "How long it lasts. A float, from leaving the floor to landing: 2.5 by default."},
    {"from", CUE(from), .doc = "The cue of the paragraph that it was read from."},
    {"at", SKIT_NESTED(SkitCue, at, skit_anchor_record),
     .doc = "When it starts; else when all earlier cues have ended."},
    {"implied", CUE(implied), .doc = "It was added only to make another cue possible."},
    {"sourceLine", CUE(source_line), .max = INT32_MAX, .doc = "The first line of its paragraph."},
    {"key", CUE(key), .doc = "Made from its text, so that an edit finds it after a rewrite."},
};

static void check_cue(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitCue *cue = value;
    const char *lacking = NULL;
    if (cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_STATE)
        lacking = cue->state ? NULL : "\"state\"";
    else if (cue->type == SKIT_CUE_PROP && !cue->character)
        lacking = "\"character\"";
    else if (cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_GIVE && !cue->target)
        lacking = "\"target\"";
    else if (cue->type == SKIT_CUE_DRIFT && !cue->away && !cue->toward && !cue->spin)
        lacking = "\"away\", \"toward\" or \"spin\"";
    else if (cue->type == SKIT_CUE_MUSIC && cue->music_action == SKIT_MUSIC_PLAY && !cue->music)
        lacking = "\"music\"";
    if (lacking)
        skit_error(diags, where, "json.missing_field", "this %s cue needs %s",
                   skit_cue_type_names[cue->type], lacking);
}

const SkitRecord skit_cue_record = {"cue", SKIT_RECORD(SkitCue, cue_fields), .tagged = true,
                                    SKIT_KEEPS_WHERE(SkitCue), .check = check_cue};

SkitCue skit_cue(SkitCueType type)
{
    SkitCue cue;
    skit_record_init(&skit_cue_record, &cue);
    cue.type = type;
    return cue;
}
