/* The shape language that hair, hats, clothes, faces and props are drawn in. Art is a list of
 * pieces, painted in order. A piece is a union of forms in one colour, inked and shaded as one.
 *
 * Points have x to the wearer's left, y up and z forward. On a head they are in R, from the
 * cranium's centre. On a torso x is in half-widths, y runs from 0 at the hips to 1 at the neck, and
 * radii are in torso lengths. On a prop they are in its longer side, from the middle of its base.
 */
#pragma once

#include "base/fields.h"

typedef enum {
    SKIT_PAINT_MAIN,
    SKIT_PAINT_SECOND,
    SKIT_PAINT_ACCENT,
    SKIT_PAINT_SKIN,
    SKIT_PAINT_HAIR,
    SKIT_PAINT_EYES,
    SKIT_PAINT_HAT,
    SKIT_PAINT_SHOES,
    SKIT_PAINT_WHITE,
    SKIT_PAINT_INK,
    SKIT_PAINT_NONE,
    SKIT_PAINT_COUNT
} SkitPaintSlot;

typedef struct {
    SkitPaintSlot slot;
    SkitColor color; /* Where given, it stands in for the slot. */
    float tone;      /* Toward white at 1, and toward the ink at -1. */
} SkitPaint;

typedef struct {
    float x, y;
    float z; /* Optional: on the front of a surface, and otherwise zero. */
} SkitArtPoint;
typedef SKIT_LIST(SkitArtPoint) SkitArtPoints;

enum { SKIT_ART_MAX_POINTS = 8, SKIT_ART_MAX_FORMS = 16 };

/* It has exactly one of `balls`, `stroke`, `hull` and `band`. */
typedef struct {
    SkitArtPoints balls, stroke, hull;
    SKIT_LIST(float) band;
    SKIT_LIST(float) radii;
    float turn_deg;
    float rise;
    bool mirror;
} SkitArtForm;
typedef SKIT_LIST(SkitArtForm) SkitArtForms;

typedef enum {
    SKIT_ART_SURFACE, /* On the skin or the shirt, sliding out of sight round its edge. */
    SKIT_ART_HAIR,    /* Wraps the head, and leaves the face open below the hairline. */
    SKIT_ART_FRINGE,  /* Falls from the hairline over the face. */
    SKIT_ART_SOLID,   /* In front of the head or torso, or behind it, as it turns. */
    SKIT_ART_OVER,    /* Always in front. */
} SkitArtLayer;

typedef enum {
    SKIT_ANCHOR_CENTRE,
    SKIT_ANCHOR_EYE, /* Drawn at each, with x running outward. */
    SKIT_ANCHOR_CHEEK,
    SKIT_ANCHOR_NOSE,
    SKIT_ANCHOR_CHIN,
    SKIT_ANCHOR_EAR, /* At each that the hair leaves bare. */
} SkitArtAnchor;

typedef struct {
    SkitPaint paint;
    float ink;   /* As a share of the outline's width. */
    float shade; /* How far its shade reaches in. */
    SkitArtLayer layer;
    SkitArtAnchor anchor;
    bool inside; /* On the surface of the last piece that is not, and trimmed to it. */
    bool round;  /* Its outline is the same from every side. */
    bool trails; /* It changes sides, to stay away from the way that the head faces. */
    SkitArtForms forms, except;
} SkitArtPiece;
typedef SKIT_LIST(SkitArtPiece) SkitArt;

extern const SkitRecord skit_paint_record, skit_art_piece_record;

#define SKIT_ART_FIELD(T) "art", SKIT_ROWS(T, art, skit_art_piece_record), .max_count = 64

/* Its balls, stroke or hull. */
SkitArtPoints skit_form_points(const SkitArtForm *form);

/* The last radius stands for those that are left out. */
float skit_form_radius(const SkitArtForm *form, size_t index);

/* One of its points, raised as far as weightlessness lifts it. */
SkitArtPoint skit_form_point(const SkitArtForm *form, size_t index, float float_weight);

/* The highest y that the art reaches from the centre, upright; -INFINITY where it has nothing. */
float skit_art_top(SkitArt art, float float_weight);
