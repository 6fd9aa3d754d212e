/* A show's own art (show/picture.h), as a piece of the set. */
#pragma once

#include "stage/set_piece.h"

void skit_paint_picture(const SkitBrush *brush, const SkitPlacedPiece *placed);
