/* A keyboard or a wheel lies between two hands, so unlike other props it turns with its user. */
#include "stage/card_parts.h"

static const float clearance_m = 0.1f;
/* It is seen from a little above even at eye level, or a keyboard would be a line. */
static const float least_pitch = 0.3f;

void skit_card_draw_workpiece(const SkitCard *card, bool before)
{
    const SkitWorkpiece *work = &card->actor->workpiece;
    if (!work->kind)
        return;
    SkitPen pen = card->pen;
    float depth_m = skit_pen_spot(&pen, work->position).depth_m;
    if ((depth_m < card->joints[SKIT_SPINE].depth_m + clearance_m) != before)
        return;
    pen.depth_m = depth_m - work->width_m / 2 - clearance_m;
    if (work->kind->color.a)
        pen.colors[SKIT_PAINT_MAIN] = work->kind->color;

    SkitVec2 size_m = work->kind->size_m;
    float unit_m = fmaxf(size_m.x, size_m.y);
    SkitMount mount =
        skit_mount_of(&pen, work->position, work->rotation, work->width_m * unit_m / size_m.x);
    mount.pitch = fmaxf(mount.pitch, least_pitch);
    mount.flat = true;
    mount.origin = skit_mount_at(&mount, 0, -work->kind->grip_m / unit_m);
    SKIT_EACH (const SkitArtPiece, piece, work->kind->art)
        if (!piece->inside)
            skit_mount_draw(&pen, &mount, work->kind->art, piece, (SkitPart){0});
}
