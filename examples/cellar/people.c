/* People as inked capsules between their joints, with every part of both sorted by depth. */
#include <stdio.h>
#include <stdlib.h>

#include "screen.h"

typedef struct {
    const SkitClips *clips;
    const SkitFigure *figure; /* NULL for the player. */
    SkitMatrix joints[MOST_JOINTS];
    Face face;
    Color coat, shirt, trousers;
} Person;

typedef enum { LEFT_LEG, RIGHT_LEG, TORSO, LEFT_ARM, RIGHT_ARM, HEAD, PART_COUNT } PartKind;

typedef struct {
    const Person *person;
    PartKind kind;
    float nearness;
} Part;

/* `side` is ".L", ".R" or "". */
static const SkitMatrix *joint_of(const Person *person, const char *name, const char *side)
{
    char whole[32];
    snprintf(whole, sizeof whole, "%s%s", name, side);
    return &person->joints[skit_clips_find_joint(person->clips, whole)];
}

static Vec place_of(const Person *person, const char *name, const char *side)
{
    return on_joint(joint_of(person, name, side), 0, 0, 0);
}

static Color color_of(const float rgb[3])
{
    return (Color)(lroundf(rgb[0] * 255) << 16 | lroundf(rgb[1] * 255) << 8 |
                   lroundf(rgb[2] * 255));
}

static void draw_leg(Canvas *canvas, const Person *person, const char *side)
{
    const SkitMatrix *foot = joint_of(person, "foot", side);
    Vec hip = place_of(person, "thigh", side), knee = place_of(person, "shin", side);
    Vec ankle = on_joint(foot, 0, 0.03f, 0);
    Shape leg = capsule(hip, 0.092f, knee, 0.074f);
    add_capsule(&leg, knee, 0.074f, ankle, 0.06f);
    Shape shoe = capsule(on_joint(foot, 0, -0.03f, -0.01f), 0.056f,
                         on_joint(foot, 0, -0.032f, 0.125f), 0.054f);
    bool shoe_nearer = on_screen(on_joint(foot, 0, 0, 0.1f)).z > on_screen(knee).z;
    if (!shoe_nearer)
        paint(canvas, shoe, inked(0x4A3440, 3));
    paint(canvas, leg, inked(person->trousers, 5));
    if (shoe_nearer)
        paint(canvas, shoe, inked(0x4A3440, 3));
}

static void draw_arm(Canvas *canvas, const Person *person, const char *side)
{
    const SkitMatrix *wrist = joint_of(person, "hand", side);
    Vec shoulder = place_of(person, "upper_arm", side), elbow = place_of(person, "forearm", side);
    Shape hand =
        capsule(on_joint(wrist, 0, -0.04f, 0), 0.045f, on_joint(wrist, 0, -0.1f, 0), 0.046f);
    add_capsule(&hand, on_joint(wrist, 0, -0.04f, 0.02f), 0.024f,
                on_joint(wrist, 0, -0.075f, 0.064f), 0.02f);
    paint(canvas, hand, inked(person->face.skin, 2.5f));

    Shape sleeve = capsule(shoulder, 0.06f, elbow, 0.053f);
    add_capsule(&sleeve, elbow, 0.053f, on_joint(wrist, 0, 0.025f, 0), 0.046f);
    Shape seam = oval(between(shoulder, place_of(person, "neck", ""), 0.55f), 0.07f, 1);
    Brush brush = inked(person->coat, 4);
    brush.joined = &seam;
    paint(canvas, sleeve, brush);
    paint(canvas, oval(on_joint(wrist, 0, -0.03f, 0), 0.065f, 1),
          (Brush){mixed(person->coat, PAPER, 0.4f), INK, 1.1f, .within = &sleeve});
}

static void draw_stain(Canvas *canvas, const SkitFigure *figure, const Shape *coat)
{
    SkitBlood stain;
    if (!figure || !skit_figure_blood(figure, SKIT_BLOOD_STAIN, &stain))
        return;
    Vec centre = vec_of(stain.centre), down = {0, -stain.radius_m, 0};
    Shape shape = oval(centre, stain.radius_m, 1);
    add_capsule(&shape, centre, stain.radius_m * 0.7f, moved(centre, down, 1.25f),
                stain.radius_m * 0.5f);
    paint(canvas, shape, (Brush){color_of(stain.color), .within = coat});
}

static void draw_torso(Canvas *canvas, const Person *person)
{
    const SkitMatrix *hips = joint_of(person, "hips", ""), *chest = joint_of(person, "chest", "");
    const SkitMatrix *spine = joint_of(person, "spine", "");
    paint(canvas, capsule(place_of(person, "neck", ""), 0.06f, place_of(person, "head", ""), 0.06f),
          inked(person->face.skin, 20));
    Shape coat = {0};
    for (int side = -1; side <= 1; side += 2)
        add_capsule(&coat, on_joint(hips, (float)side * 0.055f, 0.06f, 0), 0.138f,
                    on_joint(chest, (float)side * 0.065f, 0.085f, 0), 0.13f);
    paint(canvas, coat, inked(person->coat, 7));

    Vec breast = on_joint(chest, 0, 0.1f, 0.125f);
    if (dot(vec_of(chest->m + 8), toward_camera(breast)) > 0.1f) {
        paint(canvas,
              capsule(on_joint(chest, 0, 0.22f, 0.07f), 0.07f, on_joint(chest, 0, 0.05f, 0.13f),
                      0.006f),
              (Brush){person->shirt, INK, 1.2f, .within = &coat});
        for (int i = 0; i < 3; i++)
            paint(canvas,
                  oval(on_joint(spine, 0.01f, 0.16f - 0.085f * (float)i, 0.135f), 0.012f, 1),
                  (Brush){PAPER, INK, 1, .within = &coat});
    }
    draw_stain(canvas, person->figure, &coat);
}

static void draw_part(Canvas *canvas, const Part *part)
{
    const Person *person = part->person;
    if (part->kind == LEFT_LEG || part->kind == RIGHT_LEG)
        draw_leg(canvas, person, part->kind == LEFT_LEG ? ".L" : ".R");
    else if (part->kind == LEFT_ARM || part->kind == RIGHT_ARM)
        draw_arm(canvas, person, part->kind == LEFT_ARM ? ".L" : ".R");
    else if (part->kind == TORSO)
        draw_torso(canvas, person);
    else
        draw_head(canvas, joint_of(person, "head", ""), &person->face);
}

/* Legs come out from under the coat, and the head is over it. The arms go by their own depth. */
static float nearness_of(const Person *person, PartKind kind)
{
    const float step_m = 0.002f;
    Vec trunk = place_of(person, "hips", ""), way = toward_camera(trunk);
    way.y = 0;
    float left_m =
        dot(minus(place_of(person, "upper_arm", ".L"), place_of(person, "neck", "")), way);
    const float offsets_m[PART_COUNT] = {
        [LEFT_LEG] = -3 * step_m + copysignf(step_m, left_m),
        [RIGHT_LEG] = -3 * step_m - copysignf(step_m, left_m),
        [LEFT_ARM] = left_m > -0.07f ? step_m : -5 * step_m,
        [RIGHT_ARM] = left_m < 0.07f ? step_m : -5 * step_m,
        [HEAD] = 2 * step_m,
    };
    return trunk.z + offsets_m[kind];
}

static int by_nearness(const void *a, const void *b)
{
    float first = ((const Part *)a)->nearness, second = ((const Part *)b)->nearness;
    return (first > second) - (first < second);
}

static Person carl_of(const Game *game)
{
    static const float living_skin[] = {0.878f, 0.635f, 0.486f};
    float skin[3];
    skit_figure_skin(game->carl, living_skin, skin);
    Person carl = {
        .clips = game->clips,
        .figure = game->carl,
        .face = {.skin = color_of(skin),
                 .hair = 0x6B4430,
                 .eyes_open = skit_figure_eyes_open(game->carl),
                 .mouth_open = game_speech(game) ? (float)fabs(sin(game->clock_sec * 9)) * 0.8f : 0,
                 .blush = 1 - skit_figure_pallor(game->carl),
                 .hurt = true},
        .coat = 0xB99A62,
        .shirt = 0xCFE0DC,
        .trousers = 0x4E5B7E,
    };
    skit_figure_matrices(game->carl, carl.joints);
    return carl;
}

static Person player_of(const Game *game)
{
    Person player = {
        .clips = game->clips,
        .face = {.skin = 0xC88D62,
                 .hair = 0xB8432B,
                 .eyes_open = fmod(game->clock_sec, 3.3) < 3.18 ? 1 : 0,
                 .blush = 1,
                 .ponytail = true},
        .coat = 0x25B0A8,
        .shirt = PAPER,
        .trousers = 0x3A3F5E,
    };
    /* Baked poses are in her own space, which stands where she does. */
    Vec at = game->player.position;
    float turn = game->player.facing_deg * (float)M_PI / 180, sine = sinf(turn),
          cosine = cosf(turn);
    for (size_t i = 0; i < skit_clips_joint_count(game->clips); i++) {
        player.joints[i] = game->player.joints[i];
        for (float *v = player.joints[i].m; v < player.joints[i].m + 16; v += 4) {
            float x = v[0], z = v[2];
            v[0] = x * cosine + z * sine + at.x * v[3];
            v[2] = z * cosine - x * sine + at.z * v[3];
        }
    }
    return player;
}

static void draw_floor_marks(Canvas *canvas, const Game *game)
{
    SkitFigureBox box = skit_figure_box(game->carl);
    Brush shadow = {SHADOW, .clear = 0.7f, .blur_px = 3};
    paint(canvas, floor_disc((Vec){box.centre[0], 0, box.centre[2]}, box.half_size[2]), shadow);
    SkitBlood pool;
    if (skit_figure_blood(game->carl, SKIT_BLOOD_POOL, &pool)) {
        Vec centre = vec_of(pool.centre), run = {0.2f, 0, 1};
        Brush blood = {color_of(pool.color)};
        paint(canvas, floor_disc(centre, pool.radius_m), blood);
        paint(canvas, floor_disc(moved(centre, run, pool.radius_m), pool.radius_m / 2), blood);
    }
    paint(canvas, floor_disc(game->player.position, 0.3f), shadow);
}

void draw_people(Canvas *canvas, const Game *game)
{
    draw_floor_marks(canvas, game);
    const Person people[] = {carl_of(game), player_of(game)};
    Part parts[2 * PART_COUNT];
    for (PartKind kind = 0; kind < PART_COUNT; kind++)
        for (size_t who = 0; who < 2; who++)
            parts[who * PART_COUNT + kind] =
                (Part){&people[who], kind, nearness_of(&people[who], kind)};
    qsort(parts, sizeof parts / sizeof parts[0], sizeof parts[0], by_nearness);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        draw_part(canvas, &parts[i]);
}
