/* A show's own PNG and SVG art. Rows name a picture by its path from the show's file, and a
 * Timeline embeds its bytes under that name. */
#pragma once

#include "base/fields.h"

typedef struct {
    const char *id;
    float aspect;
    const char *base64;
    SkitWhere where;
} SkitPicture;

typedef SKIT_LIST(SkitPicture) SkitPictures;

extern const SkitRecord skit_picture_record;

/* A field that names a picture. */
typedef struct {
    const char *id;
    SkitWhere where;
} SkitPictureUse;

typedef SKIT_LIST(SkitPictureUse) SkitPictureUses;

struct SkitShow;

SkitPictureUses skit_picture_uses(SkitArena *arena, const struct SkitShow *show);

/* Gives a library the show's logo, and the pictures that its rows use. */
void skit_pictures_embed(SkitArena *arena, const struct SkitShow *show, struct SkitShow *library);

/* The largest size of the picture's own shape that fits a box. */
SkitVec2 skit_picture_fit(const SkitPicture *picture, SkitVec2 box);
