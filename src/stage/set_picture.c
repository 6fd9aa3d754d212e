#include "stage/set_picture.h"

#include "base/names.h"

/* Lower than this, a picture is a rug, which shadows fall on. */
static const float on_the_floor_m = 0.011f;

static SkitColor lit(const SkitBrush *brush, const SkitPlacedPiece *placed, SkitColor color)
{
    color = skit_toned_color(color, placed->piece->tone);
    return placed->piece->lit ? skit_shining_color(brush, color)
                              : skit_lit_color(brush, color, glms_vec3(placed->to_set.col[3]));
}

void skit_paint_picture(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    const SkitPiece *piece = placed->piece;
    const SkitPicture *picture = SKIT_FIND(brush->library->pictures, piece->picture);
    if (!picture)
        return;
    SkitVec2 size_m = skit_picture_fit(picture, piece->face_m);
    SkitVec3 centre = glms_vec3(placed->to_set.col[3]);
    SkitVec3 across = glms_vec3_scale(glms_vec3(placed->to_set.col[0]), size_m.x);
    SkitVec3 up = glms_vec3(placed->to_set.col[1]), down = glms_vec3_scale(up, -size_m.y);
    if (piece->stands) {
        /* Square to the view, as people are, and with its foot on that of its size. */
        across = glms_vec3_scale(brush->view.right, glms_vec3_norm(across));
        centre = skit_along(centre, up, (size_m.y - piece->face_m.y) / 2);
    } else if (glms_vec3_dot(glms_vec3_cross(down, across),
                             glms_vec3_sub(brush->view.eye, centre)) <= 0) {
        return;
    }

    SkitPanel panel = {{picture->id, picture->base64},
                       skit_along(skit_along(centre, across, -0.5f), down, -0.5f),
                       across,
                       down,
                       lit(brush, placed, SKIT_RGB(0x000000))};
    SkitVec3 corners[4];
    float top_m = 0;
    for (size_t i = 0; i < 4; i++) {
        corners[i] = skit_along(skit_along(panel.corner, across, i == 1 || i == 2 ? 1 : 0), down,
                                i > 1 ? 1 : 0);
        top_m = fmaxf(top_m, corners[i].y);
    }
    SkitBrush own = *brush;
    own.layer = piece->stands            ? SKIT_LAYER_SOLID
                : top_m < on_the_floor_m ? SKIT_LAYER_BACKDROP
                                         : SKIT_LAYER_DECAL;
    skit_draw_begin_panel(own.list, own.layer, &panel);
    skit_paint_quad(&own, corners, lit(brush, placed, SKIT_RGB(0xFFFFFF)));
    skit_draw_end_panel(own.list);
}
