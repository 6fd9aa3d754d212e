#include "stage/mount.h"

/* How fast a surface leaves the outline once it is past the edge, in radii a radian. */
static const float slide_off = 1.6f;
static const float swing_at_deg = 14, swing_within_deg = 4.5f;
/* A piece whose every form is thinner than this cannot be seen. */
static const float least_radius_px = 0.3f;

SkitMount skit_mount_of(const SkitPen *pen, SkitVec3 point, SkitQuat rotation, float unit_m)
{
    SkitSpot spot = skit_pen_spot(pen, point);
    SkitVec3 top = skit_pen_facing(pen, point, glms_quat_rotatev(rotation, skit_v3(0, 1, 0)));
    SkitVec3 ahead = skit_pen_facing(pen, point, glms_quat_rotatev(rotation, skit_v3(0, 0, 1)));
    SkitVec2 up = skit_direction_or(skit_v2(top.x, -top.y), skit_v2(0, -1));
    SkitVec3 side = skit_v3(-up.y, -up.x, 0);
    float yaw =
        atan2f(glms_vec3_dot(ahead, side), glms_vec3_dot(ahead, glms_vec3_cross(side, top)));
    up = glms_vec2_scale(up, unit_m * spot.px_per_m);
    return (SkitMount){.origin = spot.at,
                       .right = skit_across(up),
                       .up = up,
                       .yaw = yaw,
                       .surface_yaw = yaw,
                       .pitch = asinf(glm_clamp(top.z, -1, 1))};
}

SkitMount skit_mount_on(const SkitMount *mount, float x, float y, float width)
{
    return (SkitMount){.origin = skit_mount_at(mount, x, y),
                       .right = glms_vec2_scale(mount->right, width),
                       .up = mount->up,
                       .flat = true};
}

SkitMount skit_mount_turned(SkitMount mount, float turn_deg)
{
    float cosine = cosf(glm_rad(turn_deg)), sine = sinf(glm_rad(turn_deg));
    SkitVec2 right = skit_step(glms_vec2_scale(mount.right, cosine), mount.up, sine);
    mount.up = skit_step(glms_vec2_scale(mount.up, cosine), mount.right, -sine);
    mount.right = right;
    return mount;
}

float skit_mount_px(const SkitMount *mount, float length)
{
    return glms_vec2_norm(mount->up) * length;
}

SkitVec2 skit_mount_at(const SkitMount *mount, float x, float y)
{
    return skit_step(skit_step(mount->origin, mount->right, x), mount->up, y);
}

SkitForm skit_mount_oval(const SkitMount *mount, float x, float y, float radius_x, float radius_y)
{
    SkitVec2 axes[] = {glms_vec2_scale(mount->right, radius_x),
                       glms_vec2_scale(mount->up, radius_y)};
    return skit_ellipse_of_axes(skit_mount_at(mount, x, y), axes, SKIT_COUNT(axes));
}

SkitForm skit_mount_box(const SkitMount *mount, SkitVec2 low, SkitVec2 high, float radius)
{
    low = glms_vec2_adds(low, radius);
    high = glms_vec2_subs(high, radius);
    SkitVec2 corners[] = {skit_mount_at(mount, low.x, low.y), skit_mount_at(mount, high.x, low.y),
                          skit_mount_at(mount, high.x, high.y),
                          skit_mount_at(mount, low.x, high.y)};
    return skit_polygon(corners, SKIT_COUNT(corners), skit_mount_px(mount, radius));
}

SkitForm skit_mount_curve(const SkitMount *mount, const SkitVec2 points[3], SkitVec3 radii_px)
{
    return skit_curve(skit_mount_at(mount, points[0].x, points[0].y),
                      skit_mount_at(mount, points[1].x, points[1].y),
                      skit_mount_at(mount, points[2].x, points[2].y), radii_px.x, radii_px.y,
                      radii_px.z);
}

SkitRing skit_ring_at(const SkitMount *mount, float y)
{
    const SkitRing *low = mount->rings;
    while (low + 2 < mount->rings + SKIT_RING_COUNT && y > low[1].y)
        low++;
    float t = (y - low->y) / (low[1].y - low->y);
    return (SkitRing){y, skit_step(low->centre, glms_vec2_sub(low[1].centre, low->centre), t),
                      glms_vec2_lerp(low->right, low[1].right, glm_clamp_zo(t)),
                      glm_lerp(low->depth, low[1].depth, glm_clamp_zo(t)),
                      low->yaw + remainderf(low[1].yaw - low->yaw, 2 * GLM_PIf) * glm_clamp_zo(t)};
}

float skit_wrap_x(float angle)
{
    float past = fabsf(angle) - GLM_PI_2f;
    return past > 0 ? copysignf(1 + past * slide_off, angle) : sinf(angle);
}

/* A point that has been turned by the yaw, so that z is toward the camera. */
static SkitVec2 to_screen(const SkitMount *mount, SkitVec3 point)
{
    float dip = point.z * sinf(mount->pitch);
    if (!mount->rings)
        return skit_mount_at(mount, point.x, point.y * cosf(mount->pitch) - dip);
    SkitRing ring = skit_ring_at(mount, point.y);
    return skit_step(skit_step(ring.centre, ring.right, point.x), skit_across(ring.right),
                     dip * ring.depth);
}

static SkitVec3 turned(const SkitMount *mount, bool round, SkitVec3 point)
{
    if (round)
        return skit_v3(point.x + point.z * sinf(mount->yaw), point.y, point.z * cosf(mount->yaw));
    return skit_turn_y(point, glm_deg(mount->yaw));
}

/* From 1 where a piece is as it was drawn, to -1 where it has swung to the other side. The swing is
 * off centre, so that a head that faces the camera shows it. */
static float swing(const SkitMount *mount, const SkitArtPiece *piece)
{
    return piece->trails
               ? tanhf(sinf(mount->yaw + glm_rad(swing_at_deg)) / glm_rad(swing_within_deg))
               : 1;
}

/* One form of a piece, or its twin, on its way to the screen. */
typedef struct {
    const SkitMount *mount;
    const SkitArtForm *form;
    bool wraps, round;
    float side; /* -1 for the twin. */
    const SkitPen *pen;
} Placing;

static SkitVec3 art_point(const Placing *p, size_t index)
{
    SkitArtPoint point = skit_form_point(p->form, index, p->pen->float_weight);
    float looseness = skit_form_point(p->form, index, 1).y - skit_form_point(p->form, index, 0).y;
    float bulge = 1 - point.x * point.x - (p->mount->rings ? 0 : point.y * point.y);
    float z = skit_or(point.z, p->wraps ? sqrtf(fmaxf(bulge, 0)) : 0);
    return skit_along(skit_v3(point.x * p->side, point.y, z), p->pen->lag, looseness);
}

/* How far round the surface a point is from the camera. */
static float bearing(const Placing *p, SkitVec3 point)
{
    float yaw = p->mount->rings ? skit_ring_at(p->mount, point.y).yaw : p->mount->surface_yaw;
    return atan2f(point.x, point.z) + yaw;
}

/* `middle` is the bearing of its form, which all of the form's points must go round with. */
static SkitVec2 place(const Placing *p, SkitVec3 point, float middle, float radius)
{
    if (!p->wraps)
        return to_screen(p->mount, turned(p->mount, p->round, point));
    float angle = middle + remainderf(bearing(p, point) - middle, 2 * GLM_PIf);
    float reach = hypotf(point.x, point.z), x = skit_wrap_x(angle);
    x = fabsf(x) > 1 ? x + copysignf(reach - 1, x) : x * reach;
    /* Seen edge on, a thick stroke covers less of the surface. */
    x +=
        sinf(glm_clamp(angle, -GLM_PI_2f, GLM_PI_2f)) * radius * 0.5f * (1 - fmaxf(cosf(angle), 0));
    return to_screen(p->mount, skit_v3(x, point.y, reach * fmaxf(cosf(angle), 0)));
}

static bool is_out_of_sight(const Placing *p, float middle)
{
    return p->wraps && fabsf(middle) > GLM_PIf * 0.86f;
}

static void add_ball(const Placing *p, size_t index, SkitForms *forms)
{
    SkitVec3 centre = art_point(p, index);
    float angle = remainderf(bearing(p, centre), 2 * GLM_PIf);
    if (is_out_of_sight(p, angle))
        return;
    float turn = glm_rad(p->form->turn_deg) * p->side;
    SkitVec3 own[] = {skit_v3(cosf(turn), sinf(turn), 0), skit_v3(-sinf(turn), cosf(turn), 0),
                      skit_v3(0, 0, 1)};
    SkitMount upright = {.right = p->mount->right, .up = p->mount->up, .pitch = p->mount->pitch};
    SkitVec2 axes[SKIT_COUNT(own)];
    for (size_t i = 0; i < SKIT_COUNT(own); i++) {
        SkitVec3 axis = glms_vec3_scale(own[i], skit_form_radius(p->form, i));
        if (p->wraps)
            axis = skit_v3(axis.x * fmaxf(cosf(angle), 0.3f), axis.y, 0);
        else if (!p->round)
            axis = turned(p->mount, false, axis);
        axes[i] = to_screen(&upright, axis);
    }
    skit_forms_add(forms, skit_ellipse_of_axes(place(p, centre, angle, 0), axes, SKIT_COUNT(axes)));
}

static void add_stroke_or_hull(const Placing *p, SkitForms *forms)
{
    size_t count = skit_form_points(p->form).count;
    SkitVec3 mean = {0};
    for (size_t i = 0; i < count; i++)
        mean = skit_along(mean, art_point(p, i), 1 / (float)count);
    float middle = remainderf(bearing(p, mean), 2 * GLM_PIf);
    if (is_out_of_sight(p, middle))
        return;

    SkitVec2 at[SKIT_ART_MAX_POINTS] = {0};
    float radii[SKIT_ART_MAX_POINTS] = {0};
    for (size_t i = 0; i < count; i++) {
        float radius = skit_form_radius(p->form, p->form->hull.count ? 0 : i);
        at[i] = place(p, art_point(p, i), middle, radius);
        radii[i] = skit_mount_px(p->mount, radius);
    }
    if (p->form->hull.count)
        skit_forms_add(forms, skit_polygon(at, (int)count, radii[0]));
    else if (count == 2)
        skit_forms_add(forms, skit_capsule(at[0], radii[0], at[1], radii[1]));
    else
        skit_forms_add(forms, skit_curve(at[0], at[1], at[2], radii[0], radii[1], radii[2]));
}

/* The half of it that faces the camera. */
static void add_band(const SkitMount *mount, const SkitArtForm *form, SkitForms *forms)
{
    float front_y = form->band.items[0], back_y = *SKIT_LAST(form->band);
    float sphere = skit_form_radius(form, 1);
    SkitVec2 at[5];
    for (size_t i = 0; i < SKIT_COUNT(at); i++) {
        float angle = ((float)i - 2) * GLM_PI_4f;
        float y = glm_lerp(back_y, front_y, (1 + cosf(angle - mount->yaw)) / 2);
        float reach = mount->rings ? 1.1f : sqrtf(fmaxf(sphere * sphere - y * y, 0));
        at[i] = to_screen(mount, skit_v3(reach * sinf(angle), y, reach * cosf(angle)));
    }
    float radius_px = skit_mount_px(mount, skit_form_radius(form, 0));
    skit_forms_add(forms, skit_curve_through(at[0], at[1], at[2], radius_px));
    skit_forms_add(forms, skit_curve_through(at[2], at[3], at[4], radius_px));
}

void skit_mount_forms(const SkitPen *pen, const SkitMount *mount, const SkitArtPiece *piece,
                      SkitArtForms art, SkitForms *forms)
{
    bool on_surface =
        piece->inside || piece->layer == SKIT_ART_SURFACE || piece->layer == SKIT_ART_FRINGE;
    SKIT_EACH (const SkitArtForm, form, art) {
        if (form->band.count) {
            add_band(mount, form, forms);
            continue;
        }
        for (int twin = 0; twin <= form->mirror; twin++) {
            Placing p = {mount,
                         form,
                         on_surface && !mount->flat && !piece->round,
                         piece->round,
                         (twin ? -1.0f : 1.0f) * swing(mount, piece),
                         pen};
            for (size_t i = 0; i < form->balls.count; i++)
                add_ball(&p, i, forms);
            if (!form->balls.count)
                add_stroke_or_hull(&p, forms);
        }
    }
}

bool skit_mount_is_behind(const SkitMount *mount, const SkitArtPiece *piece)
{
    if (piece->layer != SKIT_ART_SOLID)
        return false;
    float sum = 0, count = 0;
    SKIT_EACH (const SkitArtForm, form, piece->forms) {
        SKIT_EACH (const SkitArtPoint, point, skit_form_points(form)) {
            SkitVec3 at = skit_v3(form->mirror ? 0 : point->x * swing(mount, piece), point->y,
                                  skit_or(point->z, 0));
            sum += turned(mount, piece->round, at).z;
            count++;
        }
    }
    return sum + mount->nearness * count < 0;
}

static bool is_too_fine(const SkitMount *mount, const SkitArtPiece *piece)
{
    SKIT_EACH (const SkitArtForm, form, piece->forms) {
        float radius = fmaxf(skit_form_radius(form, 0), skit_form_radius(form, 1));
        if (form->hull.count || skit_mount_px(mount, radius) >= least_radius_px)
            return false;
    }
    return true;
}

/* Leaves the piece's shape in `forms`. */
static void draw_piece(const SkitPen *pen, const SkitMount *mount, const SkitArtPiece *piece,
                       SkitPart trim, SkitForms *forms)
{
    if (is_too_fine(mount, piece))
        return;
    SkitForms except = {.count = 0};
    skit_mount_forms(pen, mount, piece, piece->forms, forms);
    skit_mount_forms(pen, mount, piece, piece->except, &except);
    SkitPart part = skit_pen_part(pen, skit_shape(forms), skit_pen_color(pen, piece->paint),
                                  piece->ink, skit_mount_px(mount, piece->shade));
    part.within = trim.within;
    part.without = except.count ? skit_shape(&except) : trim.without;
    skit_pen_draw(pen, part);
}

void skit_mount_draw(const SkitPen *pen, const SkitMount *mount, SkitArt art,
                     const SkitArtPiece *piece, SkitPart trim)
{
    SkitForms outer = {.count = 0};
    draw_piece(pen, mount, piece, trim, &outer);
    trim.within = skit_shape(&outer);
    for (piece++; outer.count && piece < art.items + art.count && piece->inside; piece++)
        draw_piece(pen, mount, piece, trim, &(SkitForms){.count = 0});
}
