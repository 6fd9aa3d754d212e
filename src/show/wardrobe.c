#include "show/wardrobe.h"

static const SkitField item_fields[] = {
    {"id", SKIT_MEMBER(SkitWardrobeItem, id), .required = true},
};
const SkitRecord skit_wardrobe_item_record = {"wardrobe item",
                                              SKIT_RECORD(SkitWardrobeItem, item_fields),
                                              SKIT_KEEPS_WHERE(SkitWardrobeItem)};
