/* The moving half's artwork, painted at just the size and angle that it has in the frame. */
#pragma once

#include "draw/artwork.h"
#include "draw/contents.h"

/* Keeps the last few, since most stand still from one frame to the next. */
enum { SKIT_KEPT_SPRITES = 8 };
typedef struct {
    SkitSprite kept[SKIT_KEPT_SPRITES];
    size_t next;
} SkitSprites;

void skit_sprites_clear(SkitSprites *sprites);

/* For a part that has artwork. It lasts until the next call. */
const SkitSprite *skit_sprite_of(SkitSprites *sprites, SkitGallery *gallery,
                                 const SkitListedPart *listed);
