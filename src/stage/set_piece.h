/* One piece of furniture's art (show/piece.h), painted in the plate. */
#pragma once

#include <cglm/struct/affine.h>

#include "stage/brush.h"

/* One copy of a piece, where it stands and in its colours. */
typedef struct {
    const SkitPiece *piece;
    mat4s to_set; /* From its own space, whose origin is its centre. */
    SkitColor color, foot_color;
} SkitPlacedPiece;

/* A flat piece is painted in the layer that suits it; the brush's own is not used. */
void skit_paint_piece(const SkitBrush *brush, const SkitPlacedPiece *placed);

/* What is seen through a panel or a disc. */
void skit_piece_mask(const SkitBrush *brush, const SkitPlacedPiece *placed, SkitMask *mask);
