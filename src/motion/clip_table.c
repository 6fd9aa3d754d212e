#include "motion/clip_table.h"

#include <string.h>

enum { most_keys = 1024 };

/* Digits and a point, read by hand because strtof follows the locale. */
static bool parse_angle(const char **text, float *angle_deg)
{
    const char *at = *text;
    double sign = *at == '-' ? -1 : 1, value = 0, place = 1;
    size_t digits = 0;
    at += *at == '-' || *at == '+';
    for (; *at >= '0' && *at <= '9'; at++, digits++)
        value = value * 10 + (*at - '0');
    for (at += *at == '.'; *at >= '0' && *at <= '9'; at++, digits++)
        value += (*at - '0') * (place /= 10);
    const double most_deg = 3600;
    if (!digits || value > most_deg || (*at && *at != ' '))
        return false;
    *angle_deg = (float)(sign * value);
    *text = at;
    return true;
}

bool skit_turn_parse(const char *text, SkitTurn *turn)
{
    *turn = (SkitTurn){0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        if (*text < 'X' || *text > 'Z' || turn->count == SKIT_MAX_TURN_STEPS)
            return false;
        turn->steps[turn->count].axis = (size_t)(*text++ - 'X');
        if (!parse_angle(&text, &turn->steps[turn->count].angle_deg))
            return false;
        turn->count++;
    }
    return turn->count > 0;
}

/* Every kind of key begins with its place along the clip. */
#define CHECK_ORDER(list, key, where, diags)                                                       \
    check_order((list).items, (list).count, sizeof *(list).items, key, where, diags)

static void check_order(const void *keys, size_t count, size_t size, const char *key,
                        SkitWhere where, SkitDiags *diags)
{
    const float *at = keys;
    size_t stride = size / sizeof *at;
    for (size_t i = 1; i < count; i++) {
        if (at[i * stride] > at[(i - 1) * stride])
            continue;
        skit_error(diags, skit_where_field(diags, where, key), "clip.keys_unsorted",
                   "key %zu of %zu is no further along the clip than the one before it", i + 1,
                   count);
        skit_hint(diags, "each key begins with its place, from 0 to 1; put them in rising order");
        return;
    }
}

static const SkitField weight_key_fields[] = {
    {"at", SKIT_MEMBER(SkitWeightKey, at), .required = true, .max = 1},
    {"weight", SKIT_MEMBER(SkitWeightKey, weight), .required = true, .min = -10, .max = 10},
};
static const SkitRecord weight_key_record = {"key", SKIT_RECORD(SkitWeightKey, weight_key_fields),
                                             .tuple = true};

static const SkitField path_key_fields[] = {
    {"at", SKIT_MEMBER(SkitPathKey, at), .required = true, .max = 1},
    {"x", SKIT_MEMBER(SkitPathKey, x), .required = true, .min = -10, .max = 10},
    {"y", SKIT_MEMBER(SkitPathKey, y), .required = true, .min = -10, .max = 10},
    {"z", SKIT_MEMBER(SkitPathKey, z), .required = true, .min = -10, .max = 10},
};
static const SkitRecord path_key_record = {"path key", SKIT_RECORD(SkitPathKey, path_key_fields),
                                           .tuple = true};

// clang-format off
#define KEY_FIELDS(T)                                                                              \
    {"once", SKIT_MEMBER(T, timing.once),                                                          \
     .doc = "Keys hold their first value before them and their last after, and do not wrap."},     \
    {"keys", SKIT_ROWS(T, timing.keys, weight_key_record), .max_count = most_keys,                 \
     .doc = "[place along the clip, weight], eased between. With none, the weight is 1."},         \
    {"repeat", SKIT_MEMBER(T, timing.repeat), .fallback = 1, .min = 1, .max = 100,                 \
     .doc = "How many times the keys play in the length of the clip."}

#define MIRROR_FIELDS(T)                                                                           \
    {"mirror", SKIT_MEMBER(T, timing.mirror), .doc = "The other side does the same."},             \
    {"lag", SKIT_MEMBER(T, timing.lag), .max = 1,                                                  \
     .doc = "How far along the keys the other side follows behind."}
// clang-format on

static void check_add(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitAddLayer *add = value;
    SkitTurn turn;
    if (add->turn && !skit_turn_parse(add->turn, &turn)) {
        skit_error(diags, skit_where_field(diags, where, "turn"), "clip.bad_turn",
                   "\"%s\" is not a turn", add->turn);
        skit_hint(diags, "write up to %d axes, each with its degrees: \"X54 Y-3 Z-5\"",
                  SKIT_MAX_TURN_STEPS);
    }
    CHECK_ORDER(add->timing.keys, "keys", where, diags);
}

static const SkitField add_fields[] = {
    {"to", SKIT_MEMBER(SkitAddLayer, to), .required = true, .doc = "A joint."},
    {"turn", SKIT_MEMBER(SkitAddLayer, turn),
     .doc = "Degrees about the figure's fixed axes, in the order written: \"X54 Y-3\"."},
    {"move", SKIT_MEMBER(SkitAddLayer, move), .min = -100, .max = 100,
     .doc = "Along the figure's fixed axes."},
    {"unit", SKIT_MEMBER(SkitAddLayer, unit),
     .choices = (const char *const[]){"metre", "leg", "torso", NULL},
     .doc = "What the move is measured in. A leg is the height of the hips."},
    {"plantFeet", SKIT_MEMBER(SkitAddLayer, plant_feet), .doc = "The feet stay where they were."},
    KEY_FIELDS(SkitAddLayer),
    MIRROR_FIELDS(SkitAddLayer),
};
static const SkitRecord add_record = {"add layer", SKIT_RECORD(SkitAddLayer, add_fields),
                                      .check = check_add};

static void check_reach(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitReachLayer *reach = value;
    CHECK_ORDER(reach->timing.keys, "keys", where, diags);
    CHECK_ORDER(reach->path, "path", where, diags);
}

#define REACH_VECTOR(key, m) key, SKIT_MEMBER(SkitReachLayer, m), .min = -10, .max = 10

static const SkitField reach_fields[] = {
    {"to", SKIT_MEMBER(SkitReachLayer, to), .required = true, .doc = "A hand or a foot."},
    {"from", SKIT_MEMBER(SkitReachLayer, from),
     .doc = "A stock joint, \"floor\", \"seat\", \"target\" or \"work\"; by default, the "
            "limb's own root."},
    {"of", SKIT_MEMBER(SkitReachLayer, of),
     .choices = (const char *const[]){"self", "target", "both", NULL},
     .doc = "Whose joint that is. With \"both\", hands meet between the two."},
    {REACH_VECTOR("at", at), .doc = "A point on that joint's flesh: 0 its middle, 1 its surface."},
    {REACH_VECTOR("by", by), .doc = "An offset from there, in lengths of the limb."},
    {"path", SKIT_ROWS(SkitReachLayer, path, path_key_record), .max_count = most_keys,
     .doc = "[place along the clip, x, y, z]: a further offset, eased between keys."},
    {REACH_VECTOR("bend", bend), .doc = "The way that the elbow or knee sticks out."},
    {REACH_VECTOR("aim", aim), .doc = "The way that the fingers or toes point."},
    {REACH_VECTOR("palm", palm), .doc = "The way that the palm or sole faces, given an aim."},
    {"shape", SKIT_MEMBER(SkitReachLayer, shape),
     .choices =
         (const char *const[]){"", "relaxed", "open", "fist", "point", "hold", "thumb", NULL},
     .doc = "The hand's shape."},
    {"tipDeg", SKIT_MEMBER(SkitReachLayer, tip_deg), .min = -180, .max = 180,
     .doc = "How far what the hand holds tips toward the mouth."},
    KEY_FIELDS(SkitReachLayer),
    MIRROR_FIELDS(SkitReachLayer),
};
static const SkitRecord reach_record = {"reach layer", SKIT_RECORD(SkitReachLayer, reach_fields),
                                        .check = check_reach};

static void check_ground(const void *value, SkitWhere where, SkitDiags *diags)
{
    CHECK_ORDER(((const SkitGroundLayer *)value)->timing.keys, "keys", where, diags);
}

static const SkitField ground_fields[] = {
    {"on", SKIT_MEMBER(SkitGroundLayer, on), .required = true,
     .choices = (const char *const[]){"", "floor", "seat", "wall", NULL},
     .doc = "What the whole body is raised, lowered or slid back onto."},
    {"to", SKIT_MEMBER(SkitGroundLayer, to),
     .doc = "The stock joint that rests there; by default, the lowest of trunk, head and knees."},
    KEY_FIELDS(SkitGroundLayer),
};
static const SkitRecord ground_record = {
    "ground layer", SKIT_RECORD(SkitGroundLayer, ground_fields), .check = check_ground};

static const SkitField step_fields[] = {
    {"stride", SKIT_MEMBER(SkitStepLayer, stride), .required = true, .min = 0.1, .max = 6,
     .doc = "The ground that two steps cover, in heights of the hips."},
    {"stance", SKIT_MEMBER(SkitStepLayer, stance), .fallback = 0.55, .min = 0.1, .max = 0.9,
     .doc = "The share of the time that a foot is down."},
    {"lift", SKIT_MEMBER(SkitStepLayer, lift), .fallback = 0.1, .max = 0.6,
     .doc = "How high a foot swings, in heights of the hips."},
    {"rollDeg", SKIT_MEMBER(SkitStepLayer, roll_deg), .max = 60,
     .doc = "How far the heel comes up as a foot leaves the floor."},
    {"hands", SKIT_MEMBER(SkitStepLayer, hands),
     .doc = "On all fours: each hand steps with the opposite foot."},
};
static const SkitRecord step_record = {"step layer", SKIT_RECORD(SkitStepLayer, step_fields)};

static void check_face(const void *value, SkitWhere where, SkitDiags *diags)
{
    CHECK_ORDER(((const SkitFaceLayer *)value)->timing.keys, "keys", where, diags);
}

static const SkitField face_fields[] = {
    {"eyesShut", SKIT_MEMBER(SkitFaceLayer, eyes_shut), .max = 1, .doc = "1 shuts the lids."},
    {"mouthOpen", SKIT_MEMBER(SkitFaceLayer, mouth_open), .max = 1,
     .doc = "1 opens a silent mouth wide."},
    {"lookAway", SKIT_MEMBER(SkitFaceLayer, look_away), .max = 1,
     .doc = "1 takes the eyes off whatever they were on."},
    {"wink", SKIT_MEMBER(SkitFaceLayer, wink), .max = 1,
     .doc = "1 shuts the eye that is nearer the camera."},
    {"pucker", SKIT_MEMBER(SkitFaceLayer, pucker), .max = 1, .doc = "1 purses silent lips."},
    {"glance", SKIT_MEMBER(SkitFaceLayer, glance), .min = -1, .max = 1,
     .doc = "Rolls the eyes to the figure's left, and up."},
    {"closeIn", SKIT_MEMBER(SkitFaceLayer, close_in), .max = 1,
     .doc = "1 leans the body until the lips meet the target's."},
    {"brows", SKIT_MEMBER(SkitFaceLayer, brows), .min = -0.3, .max = 0.3,
     .doc = "Added to the expression's browLift, browTilt and browSkew."},
    {"smile", SKIT_MEMBER(SkitFaceLayer, smile), .min = -2, .max = 2,
     .doc = "Added to the expression's."},
    {"squint", SKIT_MEMBER(SkitFaceLayer, squint), .min = -1, .max = 1,
     .doc = "Narrows the eyes or, below zero, widens them."},
    KEY_FIELDS(SkitFaceLayer),
};
static const SkitRecord face_record = {"face layer", SKIT_RECORD(SkitFaceLayer, face_fields),
                                       .check = check_face};

/* In the order of SkitLayerKind. */
static const SkitField layer_fields[] = {
    {"add", SKIT_NESTED(SkitLayerRow, add, add_record), .doc = "Turns or moves a joint."},
    {"reach", SKIT_NESTED(SkitLayerRow, reach, reach_record), .doc = "Places a hand or a foot."},
    {"ground", SKIT_NESTED(SkitLayerRow, ground, ground_record),
     .doc = "Rests the body on the floor or a seat, or against the wall."},
    {"step", SKIT_NESTED(SkitLayerRow, step, step_record),
     .doc = "Takes two steps in the length of the clip, the left foot first."},
    {"face", SKIT_NESTED(SkitLayerRow, face, face_record), .doc = "Works the lids and the jaw."},
};

SkitLayerKind skit_layer_kind(const SkitLayerRow *layer)
{
    SkitLayerKind kind = SKIT_LAYER_ADD;
    while (kind < SKIT_LAYER_FACE && skit_field_is_default(&layer_fields[kind], layer))
        kind++;
    return kind;
}

static void check_layer(const void *value, SkitWhere where, SkitDiags *diags)
{
    size_t given = 0;
    for (size_t i = 0; i < SKIT_COUNT(layer_fields); i++)
        given += !skit_field_is_default(&layer_fields[i], value);
    if (given == 1)
        return;
    skit_error(diags, where, "clip.bad_layer", "a layer does one thing, and this does %zu", given);
    skit_hint(diags, "give it one of add, reach, ground, step and face");
}

static const SkitRecord layer_record = {"layer", SKIT_RECORD(SkitLayerRow, layer_fields),
                                        SKIT_KEEPS_WHERE(SkitLayerRow), .check = check_layer};

const char *const skit_clip_check_names[] = {"seated_death", "loop_seam", "planted", "floor",
                                             "wall",         "pops",      NULL};

static const SkitField row_fields[] = {
    {"name", SKIT_MEMBER(SkitClipRow, name), .required = true},
    {"base", SKIT_MEMBER(SkitClipRow, base), .doc = "The clip that this one is built on."},
    {"role", SKIT_MEMBER(SkitClipRow, role),
     .choices = (const char *const[]){"", "posture", "gait", "gesture", "support", NULL},
     .doc = "What films use it for."},
    {"hold", SKIT_MEMBER(SkitClipRow, hold), .optional = true, .max = 14400,
     .doc = "Freezes the base at this step."},
    {"frames", SKIT_MEMBER(SkitClipRow, frames), .optional = true, .min = 1, .max = 14400,
     .doc = "Its length, in steps of 1/24 s. The base is squeezed to fit."},
    {"loop", SKIT_MEMBER(SkitClipRow, loop), .fallback = 1,
     .doc = "False makes a clip that ends, as does playing a base that ends."},
    {"onset", SKIT_MEMBER(SkitClipRow, onset), .max = 14400,
     .doc = "For a gesture that can be held: the step at which it holds."},
    {"fade", SKIT_MEMBER(SkitClipRow, fade), .fallback = 11, .min = 1, .max = 240,
     .doc = "The steps that a gesture takes to come in, and to go."},
    {"hand", SKIT_MEMBER(SkitClipRow, hand),
     .choices = (const char *const[]){"right", "upstage", "downstage", "prop", NULL},
     .doc = "The hand that leads. Write the row for the right; it is mirrored for the left."},
    {"rangeM", SKIT_MEMBER(SkitClipRow, range_m), .max = 5,
     .doc = "For a gesture that touches its target: how near they come first, in metres."},
    {"reply", SKIT_MEMBER(SkitClipRow, reply),
     .doc = "For an act for two: the gesture that its target plays at the same time."},
    {"expression", SKIT_MEMBER(SkitClipRow, expression),
     .doc = "The face that goes with a gesture."},
    {"stands", SKIT_MEMBER(SkitClipRow, stands),
     .doc = "The gesture needs the legs, so a sitter gets up for it."},
    {"props", SKIT_MEMBERS(SkitClipRow, props), .or_one = true, .max_count = 2,
     .doc = "Kinds of prop that a gesture shows in empty hands, the leading hand's first."},
    {"worksAt", SKIT_MEMBERS(SkitClipRow, works_at), .or_one = true, .max_count = 8,
     .doc = "The handholds and props that are its \"work\". With none in reach, its first prop is "
            "shown there."},
    {"onTop", SKIT_MEMBER(SkitClipRow, on_top),
     .doc = "Failing those, its work is on the table or desk in front."},
    {"speedMps", SKIT_MEMBER(SkitClipRow, speed_mps), .fallback = 1.15, .min = 0.1, .max = 10,
     .doc = "A gait's pace, in metres a second."},
    {"check", SKIT_MEMBERS(SkitClipRow, checks), .or_one = true, .choices = skit_clip_check_names,
     .doc = "What the bench holds it to: one check, or a list of them."},
    {"layers", SKIT_ROWS(SkitClipRow, layers, layer_record), .max_count = 256,
     .doc = "Played over the base, in order."},
};
const SkitRecord skit_clip_row_record = {"clip", SKIT_RECORD(SkitClipRow, row_fields),
                                         SKIT_KEEPS_WHERE(SkitClipRow)};
