/* The cellar itself: calm, thin-lined and lit by one lamp. */
#include "screen.h"

enum {
    STONE = 0x7C9CA0,
    MORTAR = 0x5F7F88,
    FLAGS = 0xA88D7C,
    WOOD = 0xB58E6A,
    IRON = 0x5B6377,
    DUSK = 0x2B2450
};
static const float wall_m = 3.2f;

/* A point of a wall: metres along it from its left end, up it, and out from it. */
static Vec on_wall(int wall, float along_m, float up_m, float out_m)
{
    Vec way = unit(minus(corners[wall + 1], corners[wall]));
    return moved(moved(corners[wall], way, along_m), (Vec){-way.z * out_m, up_m, way.x * out_m}, 1);
}

static Shape wall_patch(int wall, float from_m, float low_m, float to_m, float high_m, float out_m)
{
    return quad(on_wall(wall, from_m, low_m, out_m), on_wall(wall, to_m, low_m, out_m),
                on_wall(wall, to_m, high_m, out_m), on_wall(wall, from_m, high_m, out_m));
}

static Shape rounded(Shape shape, float round_px)
{
    shape.round_px = round_px;
    return shape;
}

/* From 0 to 1, so that no two stones are quite alike. */
static float mottle(int a, int b)
{
    return (float)((unsigned)(a * 37 + b * 101 + a * b * 17 + 1000) % 11) / 10;
}

static void draw_floor(Canvas *canvas)
{
    const float flag_m = 0.8f, joint_m = 0.035f;
    paint(canvas, panel(WIDTH / 2.0f, HEIGHT / 2.0f, WIDTH, HEIGHT, 0),
          (Brush){mixed(FLAGS, DUSK, 0.2f)});
    for (int row = 0; row < 5; row++) {
        for (int column = -6; column < 6; column++) {
            float left = ((float)column + (float)(row % 2) / 2) * flag_m + joint_m;
            float back = corners[1].z + (float)row * flag_m + joint_m;
            float right = left + flag_m - 2 * joint_m, front = back + flag_m - 3 * joint_m;
            Shape flag = quad((Vec){left, 0, back}, (Vec){right, 0, back}, (Vec){right, 0, front},
                              (Vec){left, 0, front});
            paint(canvas, rounded(flag, 2),
                  (Brush){mixed(FLAGS, 0x94776F, mottle(row, column) * 0.6f)});
        }
    }
}

static void draw_wall(Canvas *canvas, int wall)
{
    const float long_m = 0.58f, high_m = 0.3f, joint_m = 0.04f, length_m = 3.5f;
    float dim = wall == 1 ? 0 : 0.1f;
    Shape whole = wall_patch(wall, 0, 0, length_m, wall_m, 0);
    paint(canvas, whole, lined(mixed(MORTAR, DUSK, dim)));
    for (int row = 0; row < 11; row++) {
        for (int column = -1; column < 7; column++) {
            float from_m = ((float)column + (float)(row % 2) / 2) * long_m + joint_m;
            float low_m = (float)row * high_m + joint_m;
            Shape stone = wall_patch(wall, from_m, low_m, from_m + long_m - 2 * joint_m - 0.02f,
                                     low_m + high_m - 2 * joint_m, 0);
            Color color = mixed(STONE, MORTAR, 0.15f + 0.55f * mottle(row + wall * 5, column));
            paint(canvas, rounded(stone, 4), (Brush){mixed(color, DUSK, dim), .within = &whole});
        }
    }
}

static void draw_barrel(Canvas *canvas, Vec foot, float height_m)
{
    const float end_m = 0.26f, belly_m = 0.32f;
    Vec up = {0, height_m, 0}, across = {1, 0, 0};
    paint(canvas, floor_disc(foot, 0.42f), (Brush){SHADOW, .clear = 0.7f, .blur_px = 4});
    Shape body = oval(moved(foot, up, 0.5f), belly_m, 0.9f * height_m / belly_m);
    Shape sides = quad(moved(foot, across, -1), moved(foot, across, 1),
                       moved(moved(foot, up, 1), across, 1), moved(moved(foot, up, 1), across, -1));
    add_blob(&sides, floor_disc(foot, end_m).blobs[0]);
    Brush staves = lined(WOOD);
    staves.shade_px = 12;
    staves.within = &sides;
    paint(canvas, body, staves);
    for (int i = -1; i <= 1; i++) {
        Vec stave = moved(foot, across, 0.15f * (float)i);
        paint(canvas, capsule(moved(stave, up, -0.05f), 0.004f, moved(stave, up, 1), 0.004f),
              (Brush){staves.ink, .clear = 0.5f});
    }
    for (int i = 0; i < 2; i++) {
        Vec hoop = moved(foot, up, i ? 0.72f : 0.2f);
        paint(canvas,
              capsule(moved(hoop, across, -0.4f), 0.025f, moved(hoop, across, 0.4f), 0.025f),
              (Brush){IRON, .within = &body});
    }
    paint(canvas, floor_disc(moved(foot, up, 1), end_m + 0.005f), lined(mixed(WOOD, PAPER, 0.22f)));
}

static void draw_shelf(Canvas *canvas, float from_m, float high_m, int seed)
{
    static const Color glass[] = {0x6F9A7A, 0xA8666A, 0xCDAE72, 0x6D7FA0};
    for (int i = 0; i < 6; i++) {
        Vec foot = on_wall(1, from_m + 0.12f + 0.2f * (float)i, high_m + 0.05f, 0.1f),
            up = {0, 1, 0};
        float tall_m = 0.08f + 0.09f * mottle(seed, i);
        Shape bottle = capsule(foot, 0.055f, moved(foot, up, tall_m), 0.055f);
        add_capsule(&bottle, foot, 0.02f, moved(foot, up, tall_m + 0.13f), 0.02f);
        paint(canvas, bottle, lined(glass[(i * 3 + seed) % 4]));
        paint(canvas, oval(moved(foot, up, tall_m / 2 + 0.02f), 0.07f, 0.45f),
              (Brush){PAPER, .clear = 0.35f, .within = &bottle});
    }
    paint(canvas,
          rounded(wall_patch(1, from_m, high_m - 0.02f, from_m + 1.25f, high_m + 0.02f, 0.2f), 2),
          lined(WOOD));
}

static void draw_door(Canvas *canvas)
{
    const float from_m = 0.55f, wide_m = 1, high_m = 2;
    paint(canvas,
          rounded(wall_patch(2, from_m - 0.08f, 0.03f, from_m + wide_m + 0.08f, high_m + 0.06f, 0),
                  4),
          lined(0x7E6255));
    for (int i = 0; i < 4; i++) {
        float left_m = from_m + wide_m / 4 * (float)i;
        paint(canvas, wall_patch(2, left_m, 0.02f, left_m + wide_m / 4, high_m, 0),
              lined(mixed(WOOD, 0x94776F, 0.3f + 0.5f * mottle(i, 3))));
    }
    for (int i = 0; i < 2; i++) {
        float at_m = i ? 1.6f : 0.4f;
        paint(canvas,
              rounded(wall_patch(2, from_m + 0.3f, at_m, from_m + wide_m, at_m + 0.04f, 0), 2),
              lined(IRON));
    }
    paint(canvas, oval(on_wall(2, from_m + 0.16f, 1, 0.03f), 0.045f, 1.2f), lined(0xCDAE72));
}

static void draw_posts(Canvas *canvas)
{
    Brush timber = lined(0x86695A);
    timber.shade_px = 7;
    for (int i = 1; i < WALL_COUNT; i++)
        paint(canvas,
              capsule(moved(corners[i], (Vec){0, 0.08f, 0.05f}, 1), 0.1f,
                      moved(corners[i], (Vec){0, wall_m, 0.05f}, 1), 0.1f),
              timber);
}

static void draw_lamp(Canvas *canvas)
{
    Vec flame = {-0.9f, 2.02f, -0.3f}, up = {0, 1, 0};
    paint(canvas, oval(moved(flame, up, -0.5f), 1.15f, 1),
          (Brush){LAMPLIGHT, .clear = 0.7f, .blur_px = 170});
    paint(canvas, floor_disc((Vec){flame.x, 0, 0}, 1.5f),
          (Brush){LAMPLIGHT, .clear = 0.68f, .blur_px = 60});
    paint(canvas, oval(flame, 0.2f, 1), (Brush){LAMPLIGHT, .clear = 0.3f, .blur_px = 34});
    paint(canvas, capsule(moved(flame, up, 0.1f), 0.008f, moved(flame, up, 2), 0.008f),
          lined(IRON));
    paint(canvas, oval(flame, 0.075f, 1.3f), (Brush){0xFFF3CF, 0xCDAE72, 1.5f});
    paint(canvas, oval(moved(flame, up, 0.1f), 0.13f, 0.35f), lined(IRON));
    paint(canvas, oval(moved(flame, up, -0.1f), 0.07f, 0.3f), lined(IRON));
}

static void darken_corners(Canvas *canvas)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float across = (float)x / WIDTH * 2 - 0.9f, down = (float)y / HEIGHT * 2 - 1.05f;
            canvas->pixels[y][x] =
                mixed(canvas->pixels[y][x], DUSK, 0.3f * (across * across + down * down));
        }
    }
}

void draw_room(Canvas *canvas)
{
    draw_floor(canvas);
    for (int wall = 0; wall < WALL_COUNT; wall++)
        draw_wall(canvas, wall);
    draw_door(canvas);
    draw_posts(canvas);
    draw_shelf(canvas, 1.85f, 1.3f, 1);
    draw_shelf(canvas, 1.85f, 1.85f, 2);
    draw_barrel(canvas, on_wall(1, 1.25f, 0, 0.38f), 0.85f);
    draw_barrel(canvas, on_wall(1, 1.95f, 0, 0.42f), 0.7f);
    draw_lamp(canvas);
    darken_corners(canvas);
}
