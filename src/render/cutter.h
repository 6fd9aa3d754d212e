/* Cuts parts into stamps, from the front of the picture to the back, so that nothing is drawn where
 * a nearer part will cover it.
 *
 * A cell's stamps depend only on the plate and on the parts that touch the cell. That is why
 * redrawing the dirty cells gives the same bytes as redrawing them all. */
#pragma once

#include "draw/sprites.h"
#include "render/atlas.h"
#include "render/damage.h"
#include "render/piles.h"

typedef struct SkitCutter SkitCutter;

/* It adds the pixels of each sprite that it cuts to the atlas. */
SkitCutter *skit_cutter_new(SkitGrid grid, SkitGallery *gallery, SkitAtlas *atlas);
void skit_cutter_free(SkitCutter *cutter);

/* Cuts the sorted parts and the lettering, in the dirty cells. Any of those whose stamps come out
 * as before stop being dirty, and are left out. The piles last until the next cut. */
const SkitPiles *skit_cut(SkitCutter *cutter, const SkitDrawList *list, const SkitSprite *lettering,
                          SkitDamage *damage, const SkitCellDepth *depths);
