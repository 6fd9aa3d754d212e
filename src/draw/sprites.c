#include "draw/sprites.h"

void skit_sprites_clear(SkitSprites *sprites)
{
    for (size_t i = 0; i < SKIT_KEPT_SPRITES; i++)
        g_free(sprites->kept[i].argb);
}

const SkitSprite *skit_sprite_of(SkitSprites *sprites, SkitGallery *gallery,
                                 const SkitListedPart *listed)
{
    for (size_t i = 0; i < SKIT_KEPT_SPRITES; i++)
        if (sprites->kept[i].argb && sprites->kept[i].hash == listed->hash)
            return &sprites->kept[i];

    SkitSprite *sprite = &sprites->kept[sprites->next++ % SKIT_KEPT_SPRITES];
    g_free(sprite->argb);
    SkitRect rect = skit_pixels_in(listed->bounds);
    const SkitCutout *cutout = listed->cutout;
    cairo_matrix_t to_pixels = {cutout->across.x,
                                cutout->across.y,
                                cutout->down.x,
                                cutout->down.y,
                                (double)cutout->corner.x - rect.x,
                                (double)cutout->corner.y - rect.y};
    *sprite = (SkitSprite){
        listed->hash, rect,
        skit_gallery_paint(gallery, cutout->artwork, &to_pixels, rect.width, rect.height)};
    return sprite;
}
