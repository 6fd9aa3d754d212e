#include "show/furniture.h"

static const SkitField seat_fields[] = {
    {"position", SKIT_MEMBER(SkitSeat, position), .required = true, .min = -50, .max = 50,
     .doc = "On top of the seat, under the sitter's hips."},
    {"facingDeg", SKIT_MEMBER(SkitSeat, facing_deg), .min = -360, .max = 360},
};
static const SkitRecord seat_record = {"seat", SKIT_RECORD(SkitSeat, seat_fields)};

static const SkitField furniture_fields[] = {
    {"id", SKIT_MEMBER(SkitFurniture, id), .required = true},
    {"aliases", SKIT_MEMBERS(SkitFurniture, aliases), .doc = "Other names that scripts use."},
    {"sizeM", SKIT_MEMBER(SkitFurniture, size_m), .required = true, .min = 0.005, .max = 100,
     .doc = "Width, height and depth."},
    {"solid", SKIT_MEMBER(SkitFurniture, solid), .fallback = true, .doc = "People walk round it."},
    {"door", SKIT_MEMBER(SkitFurniture, door), .doc = "People enter and leave by it."},
    {"seats", SKIT_ROWS(SkitFurniture, seats, seat_record), .max_count = 16},
    {"spots", SKIT_MEMBERS(SkitFurniture, spots), .min = -50, .max = 50, .max_count = 32,
     .doc = "Where props stand, best first."},
};
const SkitRecord skit_furniture_record = {"furniture", SKIT_RECORD(SkitFurniture, furniture_fields),
                                          SKIT_KEEPS_WHERE(SkitFurniture)};
