#include "motion/clip_table.h"

static const SkitField row_fields[] = {
    {"name", SKIT_MEMBER(SkitClipRow, name), .required = true},
    {"base", SKIT_MEMBER(SkitClipRow, base), .doc = "The clip that this one is built on."},
    {"role", SKIT_MEMBER(SkitClipRow, role),
     .choices = (const char *const[]){"", "posture", "gait", "gesture", "support", NULL},
     .doc = "What films use it for."},
    {"frames", SKIT_MEMBER(SkitClipRow, frames), .optional = true, .min = 1, .max = 14400,
     .doc = "Its length, in steps of 1/24 s."},
    {"onset", SKIT_MEMBER(SkitClipRow, onset), .max = 14400,
     .doc = "For a gesture that can be held: the step at which it holds."},
    {"speedMps", SKIT_MEMBER(SkitClipRow, speed_mps), .fallback = 1.15, .min = 0.1, .max = 10,
     .doc = "A gait's pace, in metres a second."},
};
const SkitRecord skit_clip_row_record = {"clip", SKIT_RECORD(SkitClipRow, row_fields),
                                         SKIT_KEEPS_WHERE(SkitClipRow)};
