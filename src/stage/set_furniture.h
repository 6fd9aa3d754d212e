/* Elements and dressing, in the plate. */
#pragma once

#include "stage/set_piece.h"

void skit_paint_furniture(const SkitBrush *brush);

/* From the furniture's own space to the set's. */
mat4s skit_element_matrix(const SkitElement *element, const SkitFurniture *kind);

/* A piece of an element, given the matrix of what it is part of. `copy` picks among its colours. */
SkitPlacedPiece skit_place_piece(const SkitBrush *brush, const SkitElement *element,
                                 const SkitPiece *piece, mat4s to_set, size_t copy);

bool skit_piece_is_seen(const SkitBrush *brush, const SkitPiece *piece);
