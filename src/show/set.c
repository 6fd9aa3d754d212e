#include "show/set.h"

const char *const skit_time_of_day_names[] = {"day", "night", "dawn", "dusk", NULL};

static void check_element(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitElement *element = value;
    skit_paint_check(element->color, skit_where_field(diags, where, "color"), diags);
}

/* Elements and dressing are placed alike. */
// clang-format off
#define PLACING_FIELDS                                                                             \
    {"position", SKIT_MEMBER(SkitElement, position), .required = true, .min = -200, .max = 200,    \
     .doc = "The middle of its base."},                                                            \
    {"facingDeg", SKIT_MEMBER(SkitElement, facing_deg), .min = -360, .max = 360,                   \
     .doc = "0 faces +Z, and 90 faces +X."},                                                       \
    {"sizeM", SKIT_MEMBER(SkitElement, size_m), .optional = true, .min = 0.005, .max = 100,        \
     .doc = "Width, height and depth, where they are not its kind's."},                            \
    {"color", SKIT_MEMBER(SkitElement, color),                                                     \
     .doc = "In place of its kind's: \"#RRGGBB\", or a colour of the decor."}
// clang-format on

static const SkitField element_fields[] = {
    {"id", SKIT_MEMBER(SkitElement, id), .required = true},
    {"kind", SKIT_MEMBER(SkitElement, kind),
     .doc = "Furniture of the show or the stock library; by default, the id."},
    {"aliases", SKIT_MEMBERS(SkitElement, aliases), .doc = "Other names that scripts use."},
    PLACING_FIELDS,
    {"forExtras", SKIT_MEMBER(SkitElement, for_extras),
     .doc = "Extras take those of its seats that the cast will not need."},
};
const SkitRecord skit_element_record = {"element", SKIT_RECORD(SkitElement, element_fields),
                                        SKIT_KEEPS_WHERE(SkitElement), .check = check_element};

static const SkitField dressing_fields[] = {
    {"kind", SKIT_MEMBER(SkitElement, kind), .required = true,
     .doc = "Furniture of the show or the stock library."},
    PLACING_FIELDS,
    {"repeat", SKIT_ROWS(SkitElement, repeat, skit_repeat_record), .max_count = SKIT_MAX_REPEATS,
     .doc = "Makes a row of copies; a second makes a grid."},
};
static const SkitRecord dressing_record = {"dressing", SKIT_RECORD(SkitElement, dressing_fields),
                                           SKIT_KEEPS_WHERE(SkitElement), .check = check_element};

static const SkitField mark_fields[] = {
    {"id", SKIT_MEMBER(SkitMark, id), .required = true},
    {"position", SKIT_MEMBER(SkitMark, position), .required = true, .min = -50, .max = 50},
    {"facingDeg", SKIT_MEMBER(SkitMark, facing_deg), .optional = true, .min = -360, .max = 360},
    {"behind", SKIT_MEMBER(SkitMark, behind),
     .doc = "An element. Whoever a script puts behind that is here."},
    {"postOf", SKIT_MEMBERS(SkitMark, post_of),
     .doc =
         "Who opens here unless the script says otherwise: a job, `child`, `teen` or `anybody`."},
    {"seated", SKIT_MEMBER(SkitMark, seated),
     .doc = "They sit: at the element that it is behind, or else in the nearest seat."},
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
    {"fallbackFor", SKIT_MEMBERS(SkitSet, fallback_for),
     .doc = "Broad words, such as `house`, that choose a stock set only where no alias does."},
    {"outdoor", SKIT_MEMBER(SkitSet, outdoor), .doc = "It has a sky, and no walls or ceiling."},
    {"seated", SKIT_MEMBER(SkitSet, seated),
     .doc = "It is a vehicle: people open in its seats, in order, unless they are put elsewhere."},
    {"sizeM", SKIT_MEMBER(SkitSet, size_m), .optional = true, .min = 2, .max = 100,
     .doc = "X by Z, centred on the origin."},
    {"ceilingM", SKIT_MEMBER(SkitSet, ceiling_m), .optional = true, .min = 1.5, .max = 50},
    {"cornerM", SKIT_MEMBER(SkitSet, corner_m), .max = 20,
     .doc = "Cuts off the two back corners at 45 degrees, this far along each wall."},
    {"decor", SKIT_NESTED(SkitSet, decor, skit_decor_record), .doc = "Its colours and finishes."},
    {"variations", SKIT_ROWS(SkitSet, variations, skit_decor_record), .max_count = 64,
     .doc = "Changes of decor. A set that only names this one as its base takes one, by its id."},
    {"sounds", SKIT_NESTED(SkitSet, sounds, skit_set_sounds_record),
     .doc = "Its room tone and its footsteps."},
    {"elements", SKIT_ROWS(SkitSet, elements, skit_element_record), .unique = true,
     .max_count = 256, .doc = "The furniture and doors that people use, or walk round."},
    {"dressing", SKIT_ROWS(SkitSet, dressing, dressing_record), .max_count = 256,
     .doc = "Pictures, rugs and scenery: seen, but never named, and in nobody's way."},
    {"marks", SKIT_ROWS(SkitSet, marks, mark_record), .unique = true, .max_count = 256,
     .doc = "Named places to stand. `centre` is the middle of the acting area."},
    {"cameras", SKIT_ROWS(SkitSet, cameras, setup_record), .unique = true, .max_count = 64,
     .doc = "Setups that are used for a wide shot when they show everyone."},
    {"props", SKIT_ROWS(SkitSet, props, skit_prop_placement_record), .unique = true,
     .max_count = 32, .doc = "Props that are in every scene here."},
};
const SkitRecord skit_set_record = {"set", SKIT_RECORD(SkitSet, set_fields),
                                    SKIT_KEEPS_WHERE(SkitSet)};
