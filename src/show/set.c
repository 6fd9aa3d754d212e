#include "show/set.h"

const char *const skit_time_of_day_names[] = {"day", "night", NULL};

static const SkitField element_fields[] = {
    {"id", SKIT_MEMBER(SkitElement, id), .required = true},
    {"kind", SKIT_MEMBER(SkitElement, kind),
     .doc = "Furniture of the show or the stock library; by default, the id."},
    {"aliases", SKIT_MEMBERS(SkitElement, aliases), .doc = "Other names that scripts use."},
    {"position", SKIT_MEMBER(SkitElement, position), .required = true, .min = -200, .max = 200,
     .doc = "The middle of its base."},
    {"facingDeg", SKIT_MEMBER(SkitElement, facing_deg), .min = -360, .max = 360,
     .doc = "0 faces +Z, and 90 faces +X."},
    {"sizeM", SKIT_MEMBER(SkitElement, size_m), .optional = true, .min = 0.005, .max = 100,
     .doc = "Width, height and depth, where they are not its kind's."},
};
static const SkitRecord element_record = {"element", SKIT_RECORD(SkitElement, element_fields),
                                          SKIT_KEEPS_WHERE(SkitElement)};

static const SkitField mark_fields[] = {
    {"id", SKIT_MEMBER(SkitMark, id), .required = true},
    {"position", SKIT_MEMBER(SkitMark, position), .required = true, .min = -50, .max = 50},
    {"facingDeg", SKIT_MEMBER(SkitMark, facing_deg), .optional = true, .min = -360, .max = 360},
};
static const SkitRecord mark_record = {"mark", SKIT_RECORD(SkitMark, mark_fields)};

static const SkitField setup_fields[] = {
    {"id", SKIT_MEMBER(SkitSetup, id), .required = true},
    {"position", SKIT_MEMBER(SkitSetup, camera.position), .required = true, .min = -200,
     .max = 200},
    {"target", SKIT_MEMBER(SkitSetup, camera.target), .required = true, .min = -200, .max = 200},
    {"fovDeg", SKIT_MEMBER(SkitSetup, camera.fov_deg), .fallback = 36, .min = 2, .max = 120,
     .doc = "The vertical field of view."},
};
static const SkitRecord setup_record = {"camera setup", SKIT_RECORD(SkitSetup, setup_fields),
                                        SKIT_KEEPS_WHERE(SkitSetup)};

static const SkitField set_fields[] = {
    {"id", SKIT_MEMBER(SkitSet, id), .required = true,
     .doc = "INT. ROOM in a script finds `room`."},
    {"base", SKIT_MEMBER(SkitSet, base), .doc = "The set that gives whatever this one leaves out."},
    {"aliases", SKIT_MEMBERS(SkitSet, aliases), .doc = "Other names that headings use."},
    {"outdoor", SKIT_MEMBER(SkitSet, outdoor), .doc = "It has a sky, and no walls or ceiling."},
    {"sizeM", SKIT_MEMBER(SkitSet, size_m), .optional = true, .min = 2, .max = 100,
     .doc = "X by Z, centred on the origin."},
    {"ceilingM", SKIT_MEMBER(SkitSet, ceiling_m), .optional = true, .min = 1.5, .max = 50},
    {"cornerM", SKIT_MEMBER(SkitSet, corner_m), .max = 20,
     .doc = "Cuts off the two back corners at 45 degrees, this far along each wall."},
    {"elements", SKIT_ROWS(SkitSet, elements, element_record), .unique = true, .max_count = 256,
     .doc = "Furniture, doors and dressing."},
    {"marks", SKIT_ROWS(SkitSet, marks, mark_record), .unique = true, .max_count = 256,
     .doc = "Named places to stand. `centre` is the middle of the acting area."},
    {"cameras", SKIT_ROWS(SkitSet, cameras, setup_record), .unique = true, .max_count = 64,
     .doc = "Setups that are used for a wide shot when they show everyone."},
    {"props", SKIT_ROWS(SkitSet, props, skit_prop_placement_record), .unique = true,
     .max_count = 32, .doc = "Props that are in every scene here."},
};
const SkitRecord skit_set_record = {"set", SKIT_RECORD(SkitSet, set_fields),
                                    SKIT_KEEPS_WHERE(SkitSet)};
