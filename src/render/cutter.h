/* Cuts parts into stamps, from the front of the picture to the back, so that nothing is drawn where
 * a nearer part will cover it.
 *
 * A cell's stamps depend only on the plate and on the parts that touch the cell. That is why
 * redrawing the dirty cells gives the same bytes as redrawing them all. */
#pragma once

#include "render/damage.h"
#include "render/piles.h"

typedef struct SkitCutter SkitCutter;

SkitCutter *skit_cutter_new(SkitGrid grid);
void skit_cutter_free(SkitCutter *cutter);

/* Cuts the sorted parts and the lettering, in the dirty cells. The piles last until the next cut.
 */
const SkitPiles *skit_cut(SkitCutter *cutter, const SkitDrawList *list,
                          const SkitLettering *lettering, const SkitDamage *damage,
                          const SkitCellDepth *depths);
