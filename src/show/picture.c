#include "show/picture.h"

#include "base/names.h"
#include "show/show.h"

static const SkitField picture_fields[] = {
    {"id", SKIT_MEMBER(SkitPicture, id), .required = true, .doc = "Its path, as the show gave it."},
    {"aspect", SKIT_MEMBER(SkitPicture, aspect), .required = true, .min = 0.001, .max = 1000,
     .doc = "Its width over its height."},
    {"base64", SKIT_MEMBER(SkitPicture, base64), .required = true, .doc = "The PNG or SVG file."},
};
const SkitRecord skit_picture_record = {"picture", SKIT_RECORD(SkitPicture, picture_fields),
                                        SKIT_KEEPS_WHERE(SkitPicture)};

static void add_use(SkitArena *arena, SkitPictureUses *uses, const char *id, SkitWhere row,
                    const char *rows, size_t index)
{
    if (!id)
        return;
    const char *start = row.pointer ? row.pointer : "";
    row.pointer = rows ? skit_format(arena, "%s/%s/%zu/picture", start, rows, index)
                       : skit_format(arena, "%s/picture", start);
    SKIT_PUSH(arena, *uses, (SkitPictureUse){id, row});
}

SkitPictureUses skit_picture_uses(SkitArena *arena, const SkitShow *show)
{
    SkitPictureUses uses = {0};
    if (show->logo)
        SKIT_PUSH(arena, uses, (SkitPictureUse){show->logo, {.pointer = "/logo"}});
    SKIT_EACH (const SkitPropKind, prop, show->props) {
        add_use(arena, &uses, prop->picture, prop->where, NULL, 0);
        for (size_t i = 0; i < prop->states.count; i++)
            add_use(arena, &uses, prop->states.items[i].picture, prop->where, "states", i);
    }
    SKIT_EACH (const SkitFurniture, kind, show->furniture)
        for (size_t i = 0; i < kind->pieces.count; i++)
            add_use(arena, &uses, kind->pieces.items[i].picture, kind->where, "pieces", i);
    SKIT_EACH (const SkitCharacter, character, show->characters)
        SKIT_EACH (const SkitCreaturePicture, row, character->creature.pictures)
            add_use(arena, &uses, row->picture, row->where, NULL, 0);
    return uses;
}

void skit_pictures_embed(SkitArena *arena, const SkitShow *show, SkitShow *library)
{
    library->logo = show->logo;
    SkitPictureUses uses = skit_picture_uses(arena, library);
    SKIT_EACH (const SkitPictureUse, use, uses) {
        const SkitPicture *picture = SKIT_FIND(show->pictures, use->id);
        if (picture && !SKIT_FIND(library->pictures, use->id))
            SKIT_PUSH(arena, library->pictures, *picture);
    }
}

SkitVec2 skit_picture_fit(const SkitPicture *picture, SkitVec2 box)
{
    float height = fminf(box.y, box.x / picture->aspect);
    return skit_v2(height * picture->aspect, height);
}
