#include "show/wardrobe.h"

#include "base/names.h"
#include "show/show.h"

#define MEMBER(m) SKIT_MEMBER(SkitWardrobeItem, m)
#define RANGE(low, usual, high) .min = low, .fallback = usual, .max = high
#define PAINT(m) SKIT_NESTED(SkitWardrobeItem, outfit.m, skit_paint_record)
#define ONLY(kind) .only = SKIT_TAG(SKIT_WEAR_##kind)

static const SkitField item_fields[] = {
    {"kind", MEMBER(kind), .required = true, .always = true, .choices = skit_wear_names},
    {"id", MEMBER(id), .required = true},

    {"castWeight", MEMBER(cast_weight), .max = 100,
     .doc = "How often casting picks it; at 0, only for its traits."},
    {"pronouns", SKIT_MEMBERS(SkitWardrobeItem, pronouns),
     .choices = (const char *const[]){"", "he", "she", "they", NULL},
     .doc = "Whom it is cast for; by default, anybody."},
    {"ages", SKIT_MEMBERS(SkitWardrobeItem, ages),
     .choices = (const char *const[]){"", "child", "teen", "adult", "old", NULL},
     .doc = "Whom it is cast for; by default, any age."},
    {"traits", SKIT_MEMBERS(SkitWardrobeItem, traits),
     .doc = "A character with one of these among their traits, or in their id, is cast with it."},
    {"outfits", SKIT_MEMBERS(SkitWardrobeItem, outfits), ONLY(HAT),
     .doc = "What casting puts it with, but for its traits; by default, anything."},
    {"colorways", SKIT_ROWS(SkitWardrobeItem, colorways, skit_look_colors_record), ONLY(OUTFIT),
     .doc = "Colours that casting tries before the general ones."},
    {"colors", SKIT_NESTED(SkitWardrobeItem, colors, skit_look_colors_record),
     .doc = "Colours that come with it, unless the look has its own."},

    {"body", SKIT_NESTED(SkitWardrobeItem, body, skit_body_record),
     .only = SKIT_TAG(SKIT_WEAR_BUILD) | SKIT_TAG(SKIT_WEAR_HEAD)},

    {"jaw", MEMBER(head.jaw), ONLY(HEAD), RANGE(0.6, 0.92, 1.2), .doc = "Its half-width, in R."},
    {"square", MEMBER(head.square), ONLY(HEAD), .max = 1, .doc = "From an oval jaw to a box."},
    {"nose", MEMBER(head.nose), ONLY(HEAD), RANGE(0.04, 0.11, 0.35), .doc = "Its radius, in R."},
    {"noseLength", MEMBER(head.nose_length), ONLY(HEAD), .max = 0.5,
     .doc = "The length of its bridge, in R; 0 is a button."},
    {"noseDrop", MEMBER(head.nose_drop), ONLY(HEAD), RANGE(0.2, 0.4, 0.7),
     .doc = "Below the cranium's centre, in R."},
    {"mouth", MEMBER(head.mouth), ONLY(HEAD), RANGE(0.5, 1, 1.5), .doc = "Scales the mouth."},
    {"mouthDrop", MEMBER(head.mouth_drop), ONLY(HEAD), RANGE(0.5, 0.68, 1.2),
     .doc = "Below the cranium's centre, in R."},
    {"brow", MEMBER(head.brow), ONLY(HEAD), RANGE(0.02, 0.045, 0.14),
     .doc = "Half a brow's thickness, in R."},
    {"blush", MEMBER(head.blush), ONLY(HEAD), RANGE(0, 0.3, 1), .doc = "How red the cheeks are."},
    {"lips", MEMBER(head.lips), ONLY(HEAD), .max = 1, .doc = "How red the lips are; 0 is none."},

    {"radii", MEMBER(eyes.radii), ONLY(EYES), RANGE(0.05, 0.22, 0.35),
     .doc = "Across and up, in R."},
    {"apartDeg", MEMBER(eyes.apart_deg), ONLY(EYES), RANGE(15, 26, 35),
     .doc = "How far round the head each is from the nose."},
    {"pupil", MEMBER(eyes.pupil), ONLY(EYES), RANGE(0.2, 0.66, 1),
     .doc = "The dark of the eye, as a share of its width."},
    {"iris", MEMBER(eyes.iris), ONLY(EYES), .max = 0.8,
     .doc = "The share of that which is coloured."},
    {"lid", MEMBER(eyes.lid), ONLY(EYES), .max = 0.6, .doc = "How much the lid covers at rest."},
    {"slantDeg", MEMBER(eyes.slant_deg), ONLY(EYES), .min = -25, .max = 25,
     .doc = "Lifts the outer corner."},
    {"lashes", MEMBER(eyes.lashes), ONLY(EYES)},

    {"top", PAINT(top), ONLY(OUTFIT), .doc = "The torso and sleeves."},
    {"bottom", PAINT(bottom), ONLY(OUTFIT), .doc = "The trousers."},
    {"cuffs", PAINT(cuffs), ONLY(OUTFIT)},
    {"turnUps", PAINT(turn_ups), ONLY(OUTFIT), .doc = "The ends of the trouser legs."},
    {"shins", PAINT(shins), ONLY(OUTFIT), .doc = "Whatever of the legs the trousers leave."},
    {"sleeves", MEMBER(outfit.sleeves), ONLY(OUTFIT), RANGE(0.15, 1, 1),
     .doc = "The share of the arm that they cover."},
    {"legs", MEMBER(outfit.legs), ONLY(OUTFIT), RANGE(0, 1, 1),
     .doc = "The share of the leg that trousers cover."},
    {"waist", MEMBER(outfit.waist), ONLY(OUTFIT), RANGE(0, 0.1, 0.6),
     .doc = "Where the top ends, from 0 at the hips to 1 at the neck."},
    {"skirt", MEMBER(outfit.skirt), ONLY(OUTFIT), .max = 1,
     .doc = "The share of the thighs that the top hangs over, as a dress or a coat does."},

    {"hairline", MEMBER(hairline), ONLY(HAIR), RANGE(0.3, 0.62, 1.5),
     .doc = "The top of the forehead, in R above the cranium's centre."},
    {"templeDeg", MEMBER(temple_deg), ONLY(HAIR), RANGE(45, 66, 85),
     .doc = "How far round the head the face is left open."},
    {"coversEars", MEMBER(covers_ears), ONLY(HAIR)},
    {"tall", MEMBER(tall), ONLY(HAIR), .doc = "Casting puts no hat on it."},
    {"lift", MEMBER(lift), ONLY(HAT), RANGE(0, 0.4, 1),
     .doc = "How far it leaves the head in a float, in R."},

    {SKIT_ART_FIELD(SkitWardrobeItem),
     .only = ~(SKIT_TAG(SKIT_WEAR_BUILD) | SKIT_TAG(SKIT_WEAR_COLORING))},
};
const SkitRecord skit_wardrobe_item_record = {"row", SKIT_RECORD(SkitWardrobeItem, item_fields),
                                              .tagged = true, SKIT_KEEPS_WHERE(SkitWardrobeItem)};

static bool is_optional(SkitWearKind kind)
{
    return kind >= SKIT_WEAR_HAT;
}

const SkitWardrobeItem *skit_look_row(const SkitShow *show, const SkitLook *look, SkitWearKind kind)
{
    if (skit_same(look->wears[kind], SKIT_WEAR_NONE))
        return NULL;
    for (; show; show = show->stock) {
        const SkitWardrobeItem *row = SKIT_FIND(show->wardrobe, look->wears[kind]);
        if (row)
            return row->kind == kind ? row : NULL;
    }
    return NULL;
}

static void report_unknown(const SkitShow *show, const SkitCharacter *character, SkitWearKind kind,
                           SkitDiags *diags)
{
    const char *name = character->look.wears[kind];
    SkitWhere look = skit_where_field(diags, character->where, "look");
    skit_error(diags, skit_where_field(diags, look, skit_wear_names[kind]), "look.unknown_row",
               "the wardrobe has no %s called \"%s\" for %s", skit_wear_names[kind], name,
               character->id);
    SkitSuggestion suggestion = {.wanted = name};
    if (is_optional(kind))
        skit_suggest(&suggestion, SKIT_WEAR_NONE);
    for (; show; show = show->stock)
        SKIT_EACH (const SkitWardrobeItem, row, show->wardrobe)
            if (row->kind == kind)
                skit_suggest(&suggestion, row->id);
    skit_hint_suggestion(diags, &suggestion);
}

bool skit_look_check_names(const SkitShow *show, const SkitCharacter *character, SkitDiags *diags)
{
    bool known = true;
    for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++) {
        const char *name = character->look.wears[kind];
        bool without = is_optional(kind) && skit_same(name, SKIT_WEAR_NONE);
        if (name && !without && !skit_look_row(show, &character->look, kind)) {
            report_unknown(show, character, kind, diags);
            known = false;
        }
    }
    return known;
}

/* The key of the first field that is not given, in nested records too, or NULL. */
static const char *first_missing(const SkitRecord *record, const void *value)
{
    const char *missing = NULL;
    for (size_t i = 0; i < record->field_count && !missing; i++) {
        const SkitField *field = &record->fields[i];
        if (field->record)
            missing = first_missing(field->record, (const char *)value + field->offset);
        else if (skit_field_is_default(field, value))
            missing = field->key;
    }
    return missing;
}

bool skit_look_check(const SkitShow *library, const SkitCharacter *character, SkitDiags *diags)
{
    const char *missing = first_missing(&skit_look_record, &character->look);
    if (missing) {
        skit_error(diags, skit_where_field(diags, character->where, "look"), "look.incomplete",
                   "the look of %s lacks \"%s\"", character->id, missing);
        skit_hint(diags, "a Timeline stores whole looks; compile it again to have this one cast");
    }
    return skit_look_check_names(library, character, diags) && !missing;
}

void skit_look_embed(SkitArena *arena, const SkitShow *show, const SkitLook *look,
                     SkitShow *library)
{
    for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++) {
        const SkitWardrobeItem *row = skit_look_row(show, look, kind);
        if (row && !SKIT_FIND(library->wardrobe, row->id))
            SKIT_PUSH(arena, library->wardrobe, *row);
    }
}

float skit_look_crown_m(const SkitShow *show, const SkitLook *look, float float_weight)
{
    const SkitWardrobeItem *hair = skit_look_row(show, look, SKIT_WEAR_HAIR);
    const SkitWardrobeItem *hat = skit_look_row(show, look, SKIT_WEAR_HAT);
    float top = 1;
    if (hair)
        top = fmaxf(top, skit_art_top(hair->art, float_weight));
    if (hat)
        top = fmaxf(top, skit_art_top(hat->art, float_weight) + hat->lift * float_weight);
    return top * look->body.head_m;
}
