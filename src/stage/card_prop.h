/* What the files that draw props share: card_prop.c, card_mover.c and card_burst.c. */
#pragma once

#include "stage/card_parts.h"

/* card_prop.c */

/* Gives the pen the prop's own colour. */
void skit_pen_load_prop(SkitPen *pen, const SkitPropSample *prop);
/* Turned anticlockwise about a point of its art. */
SkitMount skit_mount_turned_about(const SkitMount *mount, SkitVec2 pivot, float turn_deg);
void skit_stage_art(const SkitPen *pen, const SkitMount *mount, SkitArt art);
/* Its picture, its art, and its state's art. */
void skit_stage_prop_body(const SkitPen *pen, const SkitMount *mount, const SkitPropSample *prop);

/* card_mover.c */

/* Any prop that nobody holds. */
void skit_stage_loose_prop(const SkitPen *from, const SkitPosedFrame *frame,
                           const SkitPosedProp *posed);

/* card_burst.c. `mount` is the prop's own. */

/* Its flash, impact, blast or call, if one is under way. */
void skit_stage_burst(const SkitPen *from, const SkitMount *mount, const SkitPropSample *prop);
void skit_stage_smoke(const SkitPen *pen, const SkitMount *mount, const SkitPropSample *prop);
/* What a thing on the ground kicks up behind it. */
void skit_stage_dust(const SkitPen *pen, const SkitMount *mount, const SkitPropSample *prop);
