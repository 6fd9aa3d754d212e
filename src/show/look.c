#include "show/look.h"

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
static const SkitRecord body_record = {"body", SKIT_RECORD(SkitBody, body_fields)};

static const SkitField look_fields[] = {
    {"body", SKIT_NESTED(SkitLook, body, body_record), .doc = "Proportions, in metres."},
};
const SkitRecord skit_look_record = {"look", SKIT_RECORD(SkitLook, look_fields)};
