/* The parts of a card's head, which card_head.c layers. Lengths are in R, with y up. */
#pragma once

#include "stage/card_parts.h"

/* card_skull.c */

/* How far the front of the face has slid up, as the head tips back. */
float skit_skull_nod(const SkitCard *card);
/* The cranium and the jaw. */
SkitForms skit_skull_forms(const SkitCard *card);
SkitForm skit_skull_nose(const SkitCard *card);
/* The back of the neck, where no beard grows; empty until the head has turned past profile. */
SkitForms skit_skull_nape(const SkitCard *card);
/* Where a piece of art is drawn: nowhere, once, or once on each side of the face. */
size_t skit_skull_anchors(const SkitCard *card, const SkitMount *head, SkitArtAnchor anchor,
                          SkitMount mounts[2]);
/* An ear is near, and shows in front of the head, from when it reaches the outline. */
void skit_skull_draw_ears(const SkitCard *card, const SkitPen *pen, bool near);
void skit_skull_draw_blush(const SkitCard *card, const SkitPen *pen, SkitShape face);
void skit_skull_draw_nose(const SkitCard *card, const SkitPen *pen);
/* The mouth keeps inside the jaw, and stays in view until the face has turned well away. */
void skit_skull_draw_mouth(const SkitCard *card, const SkitPen *pen);

/* card_hair.c */

/* The first piece of the hair's art in this layer; empty where it has none. */
SkitForms skit_hair_forms(const SkitCard *card, const SkitMount *mount, SkitArtLayer layer);
/* What the hair leaves bare, `inset` from its edge and `drop` lower. */
SkitForms skit_hair_opening(const SkitCard *card, float inset, float drop);
/* On the forehead. */
void skit_hair_draw_shadow(const SkitCard *card, const SkitPen *pen, SkitShape face,
                           SkitShape hair);
/* Ink round the opening. It lies under the hair too, which is drawn next. */
void skit_hair_draw_line(const SkitCard *card, const SkitPen *pen, SkitShape face, SkitShape hair);

/* card_face.c */

/* A flat mount on the face, `round_deg` from the nose, with x running outward. It narrows toward
 * the outline, and once it is gone this returns false. */
bool skit_face_mount(const SkitCard *card, float round_deg, float y, SkitMount *mount);
bool skit_eye_mount(const SkitCard *card, SkitSide side, SkitMount *mount);
void skit_card_draw_eye(const SkitCard *card, const SkitPen *pen, SkitSide side);
/* Light above the brows of a far, dark face, on which their ink alone would be lost. */
void skit_card_draw_brow_ridge(const SkitCard *card, const SkitPen *pen, SkitShape face);
void skit_card_draw_brow(const SkitCard *card, const SkitPen *pen, SkitSide side);

/* card_mouth.c */

void skit_card_draw_mouth(const SkitCard *card, const SkitPen *pen, const SkitMount *mount);
