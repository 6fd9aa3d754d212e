/* The sky and the ground are backdrop, which has no depth. So they can be any size that keeps
 * their shape, and the scenery always stands before them. */
#include "stage/set_pattern.h"
#include "stage/set_shell.h"

enum { sectors = 24 };

/* The ground's pattern runs on this far beyond where people can go. */
static const float verge_m = 5;

/* A level circle, and the colour that lies along it. */
typedef struct {
    SkitVec3 centre;
    float radius_m;
    SkitColor color;
} Hoop;

static SkitVertex on_hoop(const Hoop *hoop, size_t sector)
{
    SkitVec3 way = skit_facing_vector(360.0f * (float)(sector % sectors) / sectors);
    return (SkitVertex){.position = skit_along(hoop->centre, way, hoop->radius_m),
                        .color = hoop->color};
}

static void paint_between(const SkitBrush *brush, const Hoop *hoops, size_t count)
{
    for (const Hoop *hoop = hoops; hoop + 1 < hoops + count; hoop++)
        for (size_t i = 0; i < sectors; i++)
            skit_paint_polygon(brush,
                               (SkitVertex[]){on_hoop(hoop, i), on_hoop(hoop, i + 1),
                                              on_hoop(hoop + 1, i + 1), on_hoop(hoop + 1, i)},
                               4);
}

static void paint_sky(const SkitBrush *brush, float lowest_deg)
{
    static const float radius_m = 100;
    const struct {
        float rise_deg, blueness;
    } bands[] = {{lowest_deg, 0}, {0, 0}, {7, 0.5f}, {20, 1}, {90, 1}};
    Hoop hoops[SKIT_COUNT(bands)];
    for (size_t i = 0; i < SKIT_COUNT(bands); i++) {
        float rise = glm_rad(bands[i].rise_deg);
        hoops[i] =
            (Hoop){skit_along(brush->view.eye, skit_v3(0, 1, 0), radius_m * sinf(rise)),
                   radius_m * cosf(rise),
                   skit_color_mix(brush->decor.horizon, brush->decor.sky, bands[i].blueness)};
    }
    paint_between(brush, hoops, SKIT_COUNT(hoops));
}

/* Upstage and to the right, which is where the shade on people says that it is. */
static void paint_low_sun(const SkitBrush *brush)
{
    const float away_m = 95, facing_deg = 163, rise_deg = 9.5f, radius_m = 3.6f, halo = 7;
    SkitVec3 across = skit_facing_vector(facing_deg + 90), up = skit_v3(0, 1, 0);
    SkitVec3 centre = skit_along(brush->view.eye, skit_facing_vector(facing_deg), away_m);
    centre.y += away_m * tanf(glm_rad(rise_deg));
    skit_paint_glow(brush, centre, glms_vec3_scale(across, radius_m * halo * 1.5f),
                    glms_vec3_scale(up, radius_m * halo),
                    skit_color_faded(brush->light->sun, 0.6f));
    SkitVertex rim[2 * sectors];
    for (size_t i = 0; i < SKIT_COUNT(rim); i++) {
        float angle = GLM_PIf * (float)i / sectors;
        SkitVec3 point = skit_along(centre, across, radius_m * cosf(angle));
        rim[i] = (SkitVertex){skit_along(point, up, radius_m * sinf(angle)), brush->light->sun};
    }
    skit_paint_polygon(brush, rim, SKIT_COUNT(rim));
}

void skit_paint_landscape(const SkitBrush *brush)
{
    static const float radii_m[] = {0, 11, 20, 40, 90, 400};
    SkitBrush backdrop = *brush;
    backdrop.layer = SKIT_LAYER_BACKDROP;
    /* The sky dips below the ground's rim, however high the camera is. */
    float rim_m = radii_m[SKIT_COUNT(radii_m) - 1];
    paint_sky(&backdrop, -1 - glm_deg(atan2f(fabsf(brush->view.eye.y), rim_m / 4)));
    if (brush->light->sun.a)
        paint_low_sun(&backdrop);

    Hoop hoops[SKIT_COUNT(radii_m)];
    for (size_t i = 0; i < SKIT_COUNT(radii_m); i++)
        hoops[i] = (Hoop){glms_vec3_zero(), radii_m[i],
                          skit_lit_color(brush, brush->decor.floor, skit_v3(radii_m[i], 0, 0))};
    paint_between(&backdrop, hoops, SKIT_COUNT(hoops));

    SkitVec2 size_m = glms_vec2_adds(brush->set->size_m, 2 * verge_m);
    SkitSheet ground = {skit_v3(-size_m.x / 2, 0, -size_m.y / 2), skit_v3(1, 0, 0),
                        skit_v3(0, 0, 1), size_m};
    skit_paint_pattern(&backdrop, &ground, brush->decor.floor_pattern);
}
