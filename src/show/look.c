#include "show/look.h"

const char *const skit_wear_names[] = {"build", "head",       "eyes",    "outfit",   "hat",
                                       "hair",  "facialHair", "glasses", "coloring", NULL};

#define LENGTH(key, m, low, high, text)                                                            \
    {                                                                                              \
        key, SKIT_MEMBER(SkitBody, m), .optional = true, .min = low, .max = high, .doc = text      \
    }

static const SkitField body_fields[] = {
    LENGTH("hipHeightM", hip_height_m, 0.25, 1.2, "From the floor to the hips."),
    LENGTH("torsoM", torso_m, 0.2, 0.9, "From the hips to the neck."),
    LENGTH("neckM", neck_m, -0.08, 0.15, "From the torso to the chin; negative sinks the head."),
    LENGTH("headM", head_m, 0.12, 0.3, "The cranium's radius, R."),
    LENGTH("chin", chin, 0.9, 1.5, "How far the chin is below the cranium's centre, in R."),
    LENGTH("shoulderM", shoulder_m, 0.08, 0.45, "Half the width of the shoulders."),
    LENGTH("waistM", waist_m, 0.08, 0.45, "Half the width of the waist."),
    LENGTH("hipM", hip_m, 0.08, 0.45, "Half the width of the hips."),
    LENGTH("armM", arm_m, 0.025, 0.13, "An arm's radius."),
    LENGTH("legM", leg_m, 0.035, 0.16, "A leg's radius."),
    LENGTH("handM", hand_m, 0.08, 0.3, "From the wrist to the fingertips."),
    LENGTH("footM", foot_m, 0.12, 0.4, "A shoe's length."),
};
const SkitRecord skit_body_record = {"body", SKIT_RECORD(SkitBody, body_fields)};

static const SkitField color_fields[] = {
    {"main", SKIT_MEMBER(SkitLookColors, main), .doc = "The hue that they are known by."},
    {"second", SKIT_MEMBER(SkitLookColors, second), .doc = "Trousers, in most outfits."},
    {"accent", SKIT_MEMBER(SkitLookColors, accent), .doc = "A tie, stripes or a hair band."},
    {"skin", SKIT_MEMBER(SkitLookColors, skin)},
    {"hair", SKIT_MEMBER(SkitLookColors, hair), .doc = "Brows and facial hair too."},
    {"eyes", SKIT_MEMBER(SkitLookColors, eyes), .doc = "The iris, in eyes that show one."},
    {"hat", SKIT_MEMBER(SkitLookColors, hat)},
    {"shoes", SKIT_MEMBER(SkitLookColors, shoes)},
};
const SkitRecord skit_look_colors_record = {"set of colours",
                                            SKIT_RECORD(SkitLookColors, color_fields)};

#define WEARS(kind) SKIT_MEMBER(SkitLook, wears[kind])

static const SkitField look_fields[] = {
    {"build", WEARS(SKIT_WEAR_BUILD), .doc = "A wardrobe row: the body's proportions."},
    {"head", WEARS(SKIT_WEAR_HEAD), .doc = "A wardrobe row: the jaw, nose and brows."},
    {"eyes", WEARS(SKIT_WEAR_EYES), .doc = "A wardrobe row."},
    {"hair", WEARS(SKIT_WEAR_HAIR), .doc = "A wardrobe row, or none."},
    {"facialHair", WEARS(SKIT_WEAR_FACIAL_HAIR), .doc = "A wardrobe row, or none."},
    {"hat", WEARS(SKIT_WEAR_HAT), .doc = "A wardrobe row, or none."},
    {"glasses", WEARS(SKIT_WEAR_GLASSES), .doc = "A wardrobe row, or none."},
    {"outfit", WEARS(SKIT_WEAR_OUTFIT), .doc = "A wardrobe row."},
    {"colors", SKIT_NESTED(SkitLook, colors, skit_look_colors_record)},
    {"body", SKIT_NESTED(SkitLook, body, skit_body_record),
     .doc = "Measures that differ from the build's and the head's."},
};
const SkitRecord skit_look_record = {"look", SKIT_RECORD(SkitLook, look_fields)};
