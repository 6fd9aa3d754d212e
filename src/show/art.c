#include "show/art.h"

static const char *const paint_names[] = {"main", "second", "accent", "skin", "hair", "eyes",
                                          "hat",  "shoes",  "white",  "ink",  "none", NULL};

// clang-format off
#define PAINT_FIELDS(T, in)                                                                        \
    {"paint", SKIT_MEMBER(T, in slot), .choices = paint_names,                                     \
     .doc = "Which of the look's colours it takes. A prop's own colour is main."},                 \
    {"color", SKIT_MEMBER(T, in color), .doc = "A fixed colour, in place of paint."},              \
    {"tone", SKIT_MEMBER(T, in tone), .min = -1, .max = 1,                                         \
     .doc = "Lightens it toward white, or below zero darkens it toward the ink."}
// clang-format on

static const SkitField paint_fields[] = {PAINT_FIELDS(SkitPaint, )};
const SkitRecord skit_paint_record = {"paint", SKIT_RECORD(SkitPaint, paint_fields)};

static const SkitField point_fields[] = {
    {"x", SKIT_MEMBER(SkitArtPoint, x), .required = true, .min = -8, .max = 8},
    {"y", SKIT_MEMBER(SkitArtPoint, y), .required = true, .min = -8, .max = 8},
    {"z", SKIT_MEMBER(SkitArtPoint, z), .optional = true, .min = -8, .max = 8},
};
static const SkitRecord point_record = {"point", SKIT_RECORD(SkitArtPoint, point_fields),
                                        .tuple = true};

static void check_form(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitArtForm *form = value;
    int kinds = (form->balls.count > 0) + (form->stroke.count > 0) + (form->hull.count > 0) +
                (form->band.count > 0);
    if (kinds != 1) {
        skit_error(diags, where, "art.bad_form", "a form is one of balls, stroke, hull or band");
        skit_hint(diags, "give it just one of them, and make a form of each of the others");
    } else if (form->stroke.count == 1) {
        skit_error(diags, where, "art.bad_form", "a stroke needs two points, or three to curve");
        skit_hint(diags, "use balls for a dot");
    } else if (!form->hull.count && !form->radii.count) {
        skit_error(diags, where, "art.bad_form", "this form has no radii, so nothing would show");
        skit_hint(diags, "add \"radii\": [0.1]");
    }
}

static const SkitField form_fields[] = {
    {"balls", SKIT_ROWS(SkitArtForm, balls, point_record), .max_count = SKIT_ART_MAX_FORMS,
     .doc = "An ellipsoid at each point, with radii along x, y and z."},
    {"stroke", SKIT_ROWS(SkitArtForm, stroke, point_record), .max_count = 3,
     .doc = "A line, or a curve pulled toward its middle point, with a radius for each point."},
    {"hull", SKIT_ROWS(SkitArtForm, hull, point_record), .max_count = SKIT_ART_MAX_POINTS,
     .doc = "Everything between the points, grown by the radius."},
    {"band", SKIT_MEMBERS(SkitArtForm, band), .max_count = 2, .min = -8, .max = 8,
     .doc = "A ring round the head or torso: its y, or its y in front and behind. The radii are "
            "half its thickness and, on a head, its own."},
    {"radii", SKIT_MEMBERS(SkitArtForm, radii), .max_count = 3, .max = 8,
     .doc = "The last stands for any that are left out."},
    {"turnDeg", SKIT_MEMBER(SkitArtForm, turn_deg), .min = -180, .max = 180,
     .doc = "Turns balls anticlockwise, as seen from the front."},
    {"rise", SKIT_MEMBER(SkitArtForm, rise), .max = 2,
     .doc = "In a float each point lifts by this share of its distance from the first."},
    {"mirror", SKIT_MEMBER(SkitArtForm, mirror), .doc = "It has a twin on the other side."},
};
static const SkitRecord form_record = {"form", SKIT_RECORD(SkitArtForm, form_fields),
                                       .check = check_form};

/* How many flat forms these are drawn with. */
static size_t drawn_count(SkitArtForms forms)
{
    size_t count = 0;
    SKIT_EACH (const SkitArtForm, form, forms) {
        size_t each = form->balls.count ? form->balls.count : 1;
        count += form->mirror || form->band.count ? 2 * each : each;
    }
    return count;
}

static void check_piece(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitArtPiece *piece = value;
    if (drawn_count(piece->forms) > SKIT_ART_MAX_FORMS ||
        drawn_count(piece->except) > SKIT_ART_MAX_FORMS) {
        skit_error(diags, where, "art.too_many_forms", "a piece can join at most %d forms",
                   SKIT_ART_MAX_FORMS);
        skit_hint(diags, "split it in two; each ball and each twin counts, and a band twice");
    }
}

static const SkitField piece_fields[] = {
    {"layer", SKIT_MEMBER(SkitArtPiece, layer),
     .choices = (const char *const[]){"surface", "hair", "fringe", "solid", "over", NULL},
     .doc = "How it lies on a head or a torso."},
    {"anchor", SKIT_MEMBER(SkitArtPiece, anchor),
     .choices = (const char *const[]){"centre", "eye", "cheek", "nose", "chin", "ear", NULL},
     .doc = "What its points are measured from, on a head."},
    {"inside", SKIT_MEMBER(SkitArtPiece, inside),
     .doc = "It lies on the last piece that is not inside another, and is trimmed to it."},
    {"round", SKIT_MEMBER(SkitArtPiece, round),
     .doc = "Its x stays across the screen as the head turns, as suits the crown of a hat."},
    {"trails", SKIT_MEMBER(SkitArtPiece, trails),
     .doc = "Drawn on the wearer's right, it swings to their left when the head would hide it."},
    PAINT_FIELDS(SkitArtPiece, paint.),
    {"ink", SKIT_MEMBER(SkitArtPiece, ink), .max = 2,
     .doc = "Its outline, where 1 is as wide as a figure's."},
    {"shade", SKIT_MEMBER(SkitArtPiece, shade), .max = 1,
     .doc = "How far the shade reaches in from its lower left edge."},
    {"forms", SKIT_ROWS(SkitArtPiece, forms, form_record), .required = true,
     .doc = "Joined into one shape."},
    {"except", SKIT_ROWS(SkitArtPiece, except, form_record), .doc = "Cut out of it."},
};
const SkitRecord skit_art_piece_record = {"piece of art", SKIT_RECORD(SkitArtPiece, piece_fields),
                                          .check = check_piece};

SkitArtPoints skit_form_points(const SkitArtForm *form)
{
    return form->balls.count ? form->balls : form->stroke.count ? form->stroke : form->hull;
}

float skit_form_radius(const SkitArtForm *form, size_t index)
{
    if (!form->radii.count)
        return 0;
    return form->radii.items[index < form->radii.count ? index : form->radii.count - 1];
}

SkitArtPoint skit_form_point(const SkitArtForm *form, size_t index, float float_weight)
{
    const SkitArtPoint *points = skit_form_points(form).items;
    SkitArtPoint point = points[index], root = points[0];
    float reach = glms_vec3_norm(
        skit_v3(point.x - root.x, point.y - root.y, skit_or(point.z, 0) - skit_or(root.z, 0)));
    point.y += reach * form->rise * float_weight;
    return point;
}

static float curve_top(const SkitArtForm *form, float float_weight)
{
    float edge[3];
    for (size_t i = 0; i < 3; i++)
        edge[i] = skit_form_point(form, i, float_weight).y + skit_form_radius(form, i);
    float ends = fmaxf(edge[0], edge[2]);
    if (edge[1] <= ends)
        return ends;
    return (edge[0] * edge[2] - edge[1] * edge[1]) / (edge[0] - 2 * edge[1] + edge[2]);
}

static float form_top(const SkitArtForm *form, float float_weight)
{
    if (form->stroke.count == 3)
        return curve_top(form, float_weight);
    float top = -INFINITY, turn = glm_rad(form->turn_deg);
    SKIT_EACH (const float, y, form->band)
        top = fmaxf(top, *y + skit_form_radius(form, 0));
    for (size_t i = 0; i < skit_form_points(form).count; i++) {
        float reach = skit_form_radius(form, form->stroke.count ? i : 0);
        if (form->balls.count)
            reach = hypotf(reach * sinf(turn), skit_form_radius(form, 1) * cosf(turn));
        top = fmaxf(top, skit_form_point(form, i, float_weight).y + reach);
    }
    return top;
}

float skit_art_top(SkitArt art, float float_weight)
{
    float top = -INFINITY;
    SKIT_EACH (const SkitArtPiece, piece, art) {
        bool trimmed =
            piece->inside || piece->layer == SKIT_ART_SURFACE || piece->layer == SKIT_ART_FRINGE;
        if (trimmed || piece->anchor != SKIT_ANCHOR_CENTRE)
            continue;
        SKIT_EACH (const SkitArtForm, form, piece->forms)
            top = fmaxf(top, form_top(form, float_weight));
    }
    return top;
}
