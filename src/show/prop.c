#include "show/prop.h"

static const SkitField state_fields[] = {
    {"id", SKIT_MEMBER(SkitPropState, id), .required = true},
    {"words", SKIT_MEMBERS(SkitPropState, words), .doc = "Verbs that put the prop in this state."},
    {"sound", SKIT_MEMBER(SkitPropState, sound), .doc = "Heard as the state begins."},
    {"rattleDeg", SKIT_MEMBER(SkitPropState, rattle_deg), .max = 45, .doc = "How far it rocks."},
    {"steam", SKIT_MEMBER(SkitPropState, steam), .optional = true, .min = -8, .max = 8,
     .doc = "The point of its art that steam puffs from."},
    {SKIT_ART_FIELD(SkitPropState), .doc = "Drawn over the prop's own art."},
    {"picture", SKIT_MEMBER(SkitPropState, picture),
     .doc = "A PNG or SVG file, in place of the prop's own picture."},
};
static const SkitRecord state_record = {"prop state", SKIT_RECORD(SkitPropState, state_fields)};

static const SkitField part_fields[] = {
    {"motion", SKIT_MEMBER(SkitMovingPart, motion),
     .choices = (const char *const[]){"still", "rolls", "strides", "wags", "flaps", "whirls",
                                      "spins", "calls", NULL},
     .doc = "A wheel rolls, a leg strides, a tail wags, a wing flaps, a rotor seen edge on whirls, "
            "one seen face on spins, and a head lifts as it calls."},
    {"behind", SKIT_MEMBER(SkitMovingPart, behind),
     .doc = "It is behind the prop's own art, and behind whoever rides in it."},
    {"pivot", SKIT_MEMBER(SkitMovingPart, pivot), .min = -8, .max = 8,
     .doc = "The point of the art that it turns about."},
    {"swingDeg", SKIT_MEMBER(SkitMovingPart, swing_deg), .min = -180, .max = 180,
     .doc = "How far it strides, wags or lifts, anticlockwise."},
    {"phase", SKIT_MEMBER(SkitMovingPart, phase), .max = 1,
     .doc = "How far through its cycle it starts."},
    {SKIT_ART_FIELD(SkitMovingPart), .required = true},
};
static const SkitRecord part_record = {"moving part", SKIT_RECORD(SkitMovingPart, part_fields)};

static const SkitField kind_fields[] = {
    {"id", SKIT_MEMBER(SkitPropKind, id), .required = true},
    {"base", SKIT_MEMBER(SkitPropKind, base),
     .doc =
         "The prop that gives whatever this one leaves out; by default, the stock one of its id."},
    {"aliases", SKIT_MEMBERS(SkitPropKind, aliases), .doc = "Other names that scripts use."},
    {"sizeM", SKIT_MEMBER(SkitPropKind, size_m), .optional = true, .min = 0.01, .max = 12,
     .doc = "Width and height."},
    {"gripM", SKIT_MEMBER(SkitPropKind, grip_m), .optional = true, .max = 3,
     .doc = "How far above its base a hand holds it."},
    {"overhangM", SKIT_MEMBER(SkitPropKind, overhang_m), .max = 1,
     .doc = "How far beyond the fingers it is drawn, so that the hand does not hide it."},
    {"pointsDeg", SKIT_MEMBER(SkitPropKind, points_deg), .optional = true, .min = -180, .max = 180,
     .doc = "The direction in its art that follows the fingers: 0 is right, and 90 up. Left out, "
            "it is held upright."},
    {"states", SKIT_ROWS(SkitPropKind, states, state_record), .unique = true,
     .doc = "It starts in the first."},
    {"color", SKIT_MEMBER(SkitPropKind, color),
     .doc = "Its main paint, unless a scene gives one. Without either, its id picks a colour."},
    {"drink", SKIT_MEMBER(SkitPropKind, drink),
     .doc = "The colour of the drops that it sheds in a float."},
    {SKIT_ART_FIELD(SkitPropKind),
     .doc = "In its longer side, from the middle of its base, pointing right."},
    {"back", SKIT_ROWS(SkitPropKind, back, skit_art_piece_record), .max_count = 64,
     .doc = "Drawn in place of its art while it is held to an ear."},
    {"laid", SKIT_ROWS(SkitPropKind, laid, skit_art_piece_record), .max_count = 64,
     .doc = "Drawn in place of its art while it is put down, as a cloth is folded."},
    {"flat", SKIT_MEMBER(SkitPropKind, flat),
     .doc = "It lies face up when it is put down, as a sheet of paper does."},
    {"picture", SKIT_MEMBER(SkitPropKind, picture),
     .doc = "A PNG or SVG file, drawn as large as fits its size."},
    {"muzzle", SKIT_MEMBER(SkitPropKind, muzzle), .optional = true, .min = -8, .max = 8,
     .doc = "The point of its art that flashes when it is fired."},
    {"pocket", SKIT_MEMBER(SkitPropKind, pocket),
     .doc =
         "People carry one about them, so one that a script has not placed comes out of a pocket."},
    {"travel", SKIT_MEMBER(SkitPropKind, travel),
     .choices =
         (const char *const[]){"carried", "drives", "sails", "flies", "walks", "rolls", NULL},
     .doc = "How it gets about. Only one that is carried can be picked up."},
    {"speedMps", SKIT_MEMBER(SkitPropKind, speed_mps), .max = 50,
     .doc = "Its usual pace across the stage; left out, 3."},
    {"sound", SKIT_MEMBER(SkitPropKind, sound), .doc = "Heard as it travels."},
    {"call", SKIT_MEMBER(SkitPropKind, call), .doc = "Its bark, or its horn."},
    {"seats", SKIT_MEMBERS(SkitPropKind, seats), .min = -8, .max = 8, .max_count = 16,
     .doc = "The points of its art that people sit on, the driver's first."},
    {"astride", SKIT_MEMBER(SkitPropKind, astride),
     .doc = "Riders are drawn over its art, and not seen through it."},
    {"parts", SKIT_ROWS(SkitPropKind, parts, part_record), .max_count = 16,
     .doc = "Art that moves as it travels, or lies behind its riders."},
};
const SkitRecord skit_prop_kind_record = {"prop", SKIT_RECORD(SkitPropKind, kind_fields),
                                          SKIT_KEEPS_WHERE(SkitPropKind)};

static const SkitField placement_fields[] = {
    {"id", SKIT_MEMBER(SkitPropPlacement, id), .required = true},
    {"kind", SKIT_MEMBER(SkitPropPlacement, kind),
     .doc = "A prop of the show or the stock library; by default, the id."},
    {"heldBy", SKIT_MEMBER(SkitPropPlacement, held_by), .doc = "Who has it in hand."},
    {"on", SKIT_MEMBER(SkitPropPlacement, on), .doc = "The element or mark that it stands on."},
    {"stays", SKIT_MEMBER(SkitPropPlacement, stays),
     .doc = "It is where the last scene in this set left it, if it did."},
    {"state", SKIT_MEMBER(SkitPropPlacement, state)},
    {"color", SKIT_MEMBER(SkitPropPlacement, color)},
};
const SkitRecord skit_prop_placement_record = {"placed prop",
                                               SKIT_RECORD(SkitPropPlacement, placement_fields),
                                               SKIT_KEEPS_WHERE(SkitPropPlacement)};
