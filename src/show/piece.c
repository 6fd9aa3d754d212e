#include "show/piece.h"

#include "show/decor.h"

static const SkitField repeat_fields[] = {
    {"count", SKIT_MEMBER(SkitRepeat, count), .required = true, .min = 1, .max = 256},
    {"stepM", SKIT_MEMBER(SkitRepeat, step_m), .min = -200, .max = 200,
     .doc = "From each copy to the next."},
    {"sweepDeg", SKIT_MEMBER(SkitRepeat, sweep_deg), .min = -360, .max = 360,
     .doc = "How far each copy is carried on round the upright through the origin."},
    {"scatterM", SKIT_MEMBER(SkitRepeat, scatter_m), .max = 200,
     .doc = "How far a copy may stray either way."},
    {"shrink", SKIT_MEMBER(SkitRepeat, shrink), .max = 0.9,
     .doc = "The share of its size that a copy may lose."},
};
const SkitRecord skit_repeat_record = {"repeat", SKIT_RECORD(SkitRepeat, repeat_fields)};

size_t skit_repeat_count(const SkitRepeats *repeats)
{
    size_t count = 1;
    SKIT_EACH (const SkitRepeat, repeat, *repeats)
        count *= (size_t)repeat->count;
    return count;
}

static void check_piece(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitPiece *piece = value;
    skit_paint_check(piece->color, skit_where_field(diags, where, "color"), diags);
    skit_paint_check(piece->fade_to, skit_where_field(diags, where, "fadeTo"), diags);
    for (size_t i = 0; i < piece->colors.count; i++)
        skit_paint_check(piece->colors.items[i], skit_where_field(diags, where, "colors"), diags);

    bool closed = piece->shape == SKIT_PIECE_PRISM || piece->shape == SKIT_PIECE_POLYGON;
    size_t least = closed ? 3 : piece->shape == SKIT_PIECE_STROKE ? 2 : 0;
    if (piece->points.count < least) {
        skit_error(diags, skit_where_field(diags, where, "points"), "furniture.too_few_points",
                   "this piece has %zu points, and needs at least %zu", piece->points.count, least);
        skit_hint(diags, "write each as [x, y], in metres from the piece's position");
    }
}

#define SHAPE(name) SKIT_TAG(SKIT_PIECE_##name)

static const SkitField piece_fields[] = {
    {"shape", SKIT_MEMBER(SkitPiece, shape), .required = true,
     .choices = (const char *const[]){"box", "slab", "cylinder", "ball", "frame", "prism", "panel",
                                      "disc", "polygon", "stroke", "glow", "picture", NULL}},
    {"position", SKIT_MEMBER(SkitPiece, position), .min = -200, .max = 200, .doc = "Its centre."},
    {"sizeM", SKIT_MEMBER(SkitPiece, size_m), .required = true, .min = 0.001, .max = 400,
     .only = SHAPE(BOX) | SHAPE(SLAB) | SHAPE(CYLINDER) | SHAPE(BALL) | SHAPE(FRAME),
     .doc = "Width, height and depth."},
    {"sizeM", SKIT_MEMBER(SkitPiece, face_m), .required = true, .min = 0.001, .max = 400,
     .only = SHAPE(PANEL) | SHAPE(DISC) | SHAPE(GLOW) | SHAPE(PICTURE), .doc = "Width and height."},
    {"picture", SKIT_MEMBER(SkitPiece, picture), .required = true, .only = SHAPE(PICTURE),
     .doc = "A PNG or SVG file, drawn as large as fits its size."},
    {"stands", SKIT_MEMBER(SkitPiece, stands), .only = SHAPE(PICTURE),
     .doc = "It is a cut-out, which turns to the camera and hides whoever is behind it."},
    {"points", SKIT_MEMBERS(SkitPiece, points), .required = true, .min = -200, .max = 200,
     .max_count = SKIT_MAX_PIECE_POINTS, .only = SHAPE(PRISM) | SHAPE(POLYGON) | SHAPE(STROKE),
     .doc = "The corners, each in sight of their middle; or what a stroke curves through."},
    {"depthM", SKIT_MEMBER(SkitPiece, depth_m), .max = 400, .only = SHAPE(PRISM)},
    {"widthM", SKIT_MEMBER(SkitPiece, width_m), .max = 10, .only = SHAPE(FRAME) | SHAPE(STROKE),
     .doc = "Of a frame's border, or a stroke, which is never thinner than an outline."},
    {"roundM", SKIT_MEMBER(SkitPiece, round_m), .fallback = 0.02, .max = 200,
     .only = SHAPE(BOX) | SHAPE(SLAB) | SHAPE(FRAME) | SHAPE(PANEL),
     .doc = "The radius of its corners."},
    {"taper", SKIT_MEMBER(SkitPiece, taper), .fallback = 1, .max = 10,
     .only = SHAPE(SLAB) | SHAPE(CYLINDER), .doc = "Its top's width over its base's."},
    {"turnDeg", SKIT_MEMBER(SkitPiece, turn_deg), .min = -360, .max = 360,
     .doc = "About X, Y and Z. It is turned about Z first, then X, then Y."},
    {"color", SKIT_MEMBER(SkitPiece, color),
     .doc = "\"#RRGGBB\", \"#RRGGBBAA\" or a colour of the decor; by default, the furniture's."},
    {"colors", SKIT_MEMBERS(SkitPiece, colors), .max_count = 16,
     .doc = "Colours that its copies take in turn."},
    {"fadeTo", SKIT_MEMBER(SkitPiece, fade_to), .doc = "The colour at the bottom of its face."},
    {"tone", SKIT_MEMBER(SkitPiece, tone), .min = -1, .max = 1,
     .doc = "Lightens its colour or, below zero, darkens it."},
    {"ink", SKIT_MEMBER(SkitPiece, ink), .fallback = true, .doc = "It has an outline."},
    {"lit", SKIT_MEMBER(SkitPiece, lit), .doc = "It shines, so night and distance do not dim it."},
    {"inside", SKIT_MEMBER(SkitPiece, inside),
     .doc = "It shows only within the last panel or disc that is not itself inside."},
    {"when", SKIT_MEMBER(SkitPiece, when),
     .choices = (const char *const[]){"always", "day", "night", NULL}},
    {"repeat", SKIT_ROWS(SkitPiece, repeat, skit_repeat_record), .max_count = SKIT_MAX_REPEATS,
     .doc = "Makes a row of copies; a second makes a grid."},
};
const SkitRecord skit_piece_record = {"piece", SKIT_RECORD(SkitPiece, piece_fields), .tagged = true,
                                      .check = check_piece};
