#include "show/expression.h"

#define MEMBER(m) SKIT_MEMBER(SkitExpression, m)

static const SkitField expression_fields[] = {
    {"id", MEMBER(id), .required = true},
    {"lid", MEMBER(lid), .max = 1, .doc = "How much of the eye the upper lid covers."},
    {"lidSlope", MEMBER(lid_slope), .min = -1, .max = 1,
     .doc = "Above zero the lids droop outward, and below it they scowl."},
    {"lowerLid", MEMBER(lower_lid), .max = 0.5, .doc = "How much of the eye the cheek covers."},
    {"eyeScale", MEMBER(eye_scale), .fallback = 1, .min = 0.5, .max = 1.4},
    {"pupilScale", MEMBER(pupil_scale), .fallback = 1, .min = 0.3, .max = 1.4},
    {"browLift", MEMBER(brow_lift), .min = -0.3, .max = 0.3, .doc = "In R."},
    {"browTilt", MEMBER(brow_tilt), .min = -0.3, .max = 0.3, .doc = "Lifts the inner ends, in R."},
    {"browSkew", MEMBER(brow_skew), .min = -0.3, .max = 0.3,
     .doc = "Lifts the right brow above the left, in R."},
    {"smile", MEMBER(smile), .min = -1, .max = 1,
     .doc = "Turns the mouth's corners up, or below zero down, in speech too."},
    {"smirk", MEMBER(smirk), .min = -1, .max = 1, .doc = "Pulls the mouth up to one side."},
    {"mouth", MEMBER(mouth),
     .choices = (const char *const[]){"closed", "open", "round", "teeth", NULL},
     .doc = "Its shape between lines."},
    {SKIT_ART_FIELD(SkitExpression), .doc = "A tear or a bead of sweat, drawn on the head."},
};
const SkitRecord skit_expression_record = {
    "expression", SKIT_RECORD(SkitExpression, expression_fields), SKIT_KEEPS_WHERE(SkitExpression)};
