/* A mount carries art (show/art.h) on screen: a head, an eye, a torso or a prop. Art has depth and
 * is projected, so a head turns through every angle with no change of drawing. */
#pragma once

#include "stage/pen.h"

/* A slice through a torso. */
typedef struct {
    float y;
    SkitVec2 centre;
    SkitVec2 right; /* To its edge. */
    float depth;    /* For its width on screen. */
    float yaw;      /* How far round its outline the middle of its front has gone. */
} SkitRing;

enum { SKIT_RING_COUNT = 4 };

typedef struct {
    SkitVec2 origin;
    SkitVec2 right, up;    /* One unit of the art, in pixels. */
    float yaw;             /* In radians: 0 faces the camera, and a quarter turn faces the right. */
    float surface_yaw;     /* What lies on the surface lags, so that it stays in view for longer. */
    float pitch;           /* In radians: its top leans toward the camera. */
    float nearness;        /* How far its origin stands in front of what it is on. */
    bool flat;             /* Nothing on it wraps round. */
    const SkitRing *rings; /* A torso's, from the hips up, which its art bends with. */
} SkitMount;

/* For something with this rotation at this point, whose art has `unit_m` to the unit. */
SkitMount skit_mount_of(const SkitPen *pen, SkitVec3 point, SkitQuat rotation, float unit_m);

/* A flat mount at a point of another, narrowed by `width`; below zero that mirrors it. */
SkitMount skit_mount_on(const SkitMount *mount, float x, float y, float width);
/* Turned anticlockwise. */
SkitMount skit_mount_turned(SkitMount mount, float turn_deg);

/* Flat drawing, in the mount's units. */
float skit_mount_px(const SkitMount *mount, float length);
SkitVec2 skit_mount_at(const SkitMount *mount, float x, float y);
SkitForm skit_mount_oval(const SkitMount *mount, float x, float y, float radius_x, float radius_y);
SkitForm skit_mount_box(const SkitMount *mount, SkitVec2 low, SkitVec2 high, float radius);
/* From one point to another by way of a control, with the radii of skit_curve in pixels. */
SkitForm skit_mount_curve(const SkitMount *mount, const SkitVec2 points[3], SkitVec3 radii_px);

/* The slice at any y, beyond the ends too. */
SkitRing skit_ring_at(const SkitMount *mount, float y);

/* The x of something this far round a unit cylinder, in radians. Past the edge it keeps going
 * outward, so that it slides out of a clip and does not come back across it. */
float skit_wrap_x(float angle);

/* Adds the forms as they lie on screen. Those on a surface are left out once they are behind it. */
void skit_mount_forms(const SkitPen *pen, const SkitMount *mount, const SkitArtPiece *piece,
                      SkitArtForms art, SkitForms *forms);

/* Whether a piece of the solid layer is on the far side. */
bool skit_mount_is_behind(const SkitMount *mount, const SkitArtPiece *piece);

/* Draws one piece and those inside it, trimmed as `trim` is. */
void skit_mount_draw(const SkitPen *pen, const SkitMount *mount, SkitArt art,
                     const SkitArtPiece *piece, SkitPart trim);
