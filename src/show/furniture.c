#include "show/furniture.h"

#include "show/decor.h"

static const SkitField seat_fields[] = {
    {"position", SKIT_MEMBER(SkitSeat, position), .required = true, .min = -50, .max = 50,
     .doc = "On top of the seat, under the sitter's hips."},
    {"facingDeg", SKIT_MEMBER(SkitSeat, facing_deg), .min = -360, .max = 360},
};
static const SkitRecord seat_record = {"seat", SKIT_RECORD(SkitSeat, seat_fields)};

static const SkitField handhold_fields[] = {
    {"id", SKIT_MEMBER(SkitHandhold, id), .required = true,
     .doc = "What a gesture's worksAt calls it: keyboard, or steering-wheel."},
    {"position", SKIT_MEMBER(SkitHandhold, position), .required = true, .min = -50, .max = 50,
     .doc = "Its middle."},
    {"widthM", SKIT_MEMBER(SkitHandhold, width_m), .fallback = 0.4, .min = 0.05, .max = 2},
};
static const SkitRecord handhold_record = {"handhold", SKIT_RECORD(SkitHandhold, handhold_fields)};

static void check_furniture(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitFurniture *kind = value;
    skit_paint_check(kind->color, skit_where_field(diags, where, "color"), diags);
    SKIT_EACH (const SkitPiece, piece, kind->leaf) {
        bool flat = piece->shape == SKIT_PIECE_PANEL || piece->shape == SKIT_PIECE_DISC;
        if (flat && !piece->repeat.count)
            continue;
        skit_error(diags, skit_where_field(diags, where, "leaf"), "furniture.bad_leaf",
                   "the leaf of %s can only be made of single panels and discs", kind->id);
        skit_hint(diags, "list whatever does not open under \"pieces\"");
        return;
    }
}

static const SkitField furniture_fields[] = {
    {"id", SKIT_MEMBER(SkitFurniture, id), .required = true},
    {"aliases", SKIT_MEMBERS(SkitFurniture, aliases), .doc = "Other names that scripts use."},
    {"sizeM", SKIT_MEMBER(SkitFurniture, size_m), .required = true, .min = 0.005, .max = 100,
     .doc = "Width, height and depth."},
    {"solid", SKIT_MEMBER(SkitFurniture, solid), .fallback = true, .doc = "People walk round it."},
    {"replaces", SKIT_MEMBER(SkitFurniture, replaces),
     .doc =
         "A kind of furniture. It is brought only into a set that has one, and takes its place."},
    {"door", SKIT_MEMBER(SkitFurniture, door), .doc = "People enter and leave by it."},
    {"seats", SKIT_ROWS(SkitFurniture, seats, seat_record), .max_count = 16},
    {"berths", SKIT_ROWS(SkitFurniture, berths, seat_record), .max_count = 16,
     .doc = "Where whoever has each seat lies down, facing the way that their feet point."},
    {"spots", SKIT_MEMBERS(SkitFurniture, spots), .min = -50, .max = 50, .max_count = 32,
     .doc = "Where props stand, best first."},
    {"handholds", SKIT_ROWS(SkitFurniture, handholds, handhold_record), .max_count = 16,
     .doc = "Where hands go to type or to steer."},
    {"color", SKIT_MEMBER(SkitFurniture, color),
     .doc = "Of pieces that name none: \"#RRGGBB\", or a colour of the decor. By default, wood."},
    {"pieces", SKIT_ROWS(SkitFurniture, pieces, skit_piece_record), .max_count = 256,
     .doc = "What it looks like. With none, it is a plain chest of its size."},
    {"doorwayM", SKIT_MEMBER(SkitFurniture, doorway_m), .optional = true, .min = 0.1, .max = 100,
     .doc = "The width and height of a door's opening; by default, the door's own."},
    {"slides", SKIT_MEMBER(SkitFurniture, slides),
     .doc = "A door slides aside, and does not swing."},
    {"leaf", SKIT_ROWS(SkitFurniture, leaf, skit_piece_record), .max_count = 32,
     .doc = "The panels and discs of the part of a door that opens."},
};
const SkitRecord skit_furniture_record = {"furniture", SKIT_RECORD(SkitFurniture, furniture_fields),
                                          SKIT_KEEPS_WHERE(SkitFurniture),
                                          .check = check_furniture};
