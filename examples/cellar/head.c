/* A head is balls and strokes fixed to the head joint, so it nods and turns with the clip. */
#include "screen.h"

static const float cranium_m = 0.2f;
static const float centre_m = 0.13f; /* How far the middle of the cranium is above the joint. */

typedef struct {
    Canvas *canvas;
    const Face *face;
    Vec centre, left, up, ahead;
    Shape skin;
} Head;

/* In radii of the cranium, from its centre: to his left, up, and ahead. */
static Vec at(const Head *head, float x, float y, float z)
{
    Vec point = moved(head->centre, head->left, x * cranium_m);
    return moved(moved(point, head->up, y * cranium_m), head->ahead, z * cranium_m);
}

/* How squarely the side of the head that lies that way faces us, from -1 to 1. */
static float facing_us(const Head *head, float x, float y, float z)
{
    return dot(unit(minus(at(head, x, y, z), head->centre)), toward_camera(head->centre));
}

static void add_lock(const Head *head, Shape *hair, Vec from, float from_r, Vec to, float to_r)
{
    add_capsule(hair, at(head, from.x, from.y, from.z), from_r * cranium_m,
                at(head, to.x, to.y, to.z), to_r * cranium_m);
}

/* A curve through three points. */
static void draw_stroke(const Head *head, Vec a, Vec b, Vec c, float radius_r, Color color)
{
    const int pieces = 6;
    Shape stroke = {0};
    Vec pull = between(between(a, c, 0.5f), b, 2), from = a;
    for (int i = 1; i <= pieces; i++) {
        float along = (float)i / (float)pieces;
        Vec to = between(between(a, pull, along), between(pull, c, along), along);
        add_lock(head, &stroke, from, radius_r, to, radius_r);
        from = to;
    }
    paint(head->canvas, stroke, (Brush){color, .within = &head->skin});
}

static void draw_eye(const Head *head, float side)
{
    const Face *face = head->face;
    const float x = side * 0.36f, y = -0.12f, z = 0.68f, radius_m = 0.21f * cranium_m, tall = 1.2f;
    float worry = face->hurt ? 0.12f * face->eyes_open : 0;
    draw_stroke(head, (Vec){x - side * 0.17f, 0.22f + worry, z}, (Vec){x, 0.25f + worry / 3, z},
                (Vec){x + side * 0.19f, 0.19f, z - 0.08f}, 0.045f, mixed(face->hair, INK, 0.4f));
    paint(head->canvas, oval(at(head, side * 0.55f, -0.42f, 0.56f), 0.17f * cranium_m, 0.7f),
          (Brush){0xF0505A, .clear = 1 - 0.3f * face->blush, .within = &head->skin});
    float open = face->eyes_open * (face->hurt ? 0.68f : 1);
    if (open < 0.15f) {
        draw_stroke(head, (Vec){x - 0.19f, y + 0.04f, z}, (Vec){x, y - 0.1f, z},
                    (Vec){x + 0.19f, y + 0.04f, z}, 0.04f, INK);
        return;
    }
    Shape white = oval(at(head, x, y, z), radius_m, tall);
    paint(head->canvas, white, (Brush){PAPER, INK, 1.3f, .within = &head->skin});
    paint(head->canvas, oval(at(head, x * 0.92f, y, z + 0.07f), radius_m * 0.64f, tall),
          (Brush){INK, .within = &white});
    paint(head->canvas, oval(at(head, x * 0.92f + 0.04f, y + 0.07f, z + 0.08f), radius_m * 0.2f, 1),
          (Brush){PAPER});
    Vec lid = at(head, x, y + 0.25f + 0.5f * open, z);
    paint(head->canvas, oval(lid, 0.5f * cranium_m, 1),
          (Brush){face->skin, INK, 1.3f, .within = &white});
}

static void draw_mouth(const Head *head)
{
    const Face *face = head->face;
    float bow = face->hurt ? 0.05f : -0.07f;
    if (face->mouth_open > 0.2f)
        paint(head->canvas, oval(at(head, 0, -0.72f, 0.62f), 0.17f * cranium_m, face->mouth_open),
              (Brush){0x5E1F35, INK, 1.2f, .within = &head->skin});
    else
        draw_stroke(head, (Vec){-0.2f, -0.76f, 0.6f}, (Vec){0, -0.76f + bow, 0.64f},
                    (Vec){0.2f, -0.76f, 0.6f}, 0.034f, INK);
}

static void draw_features(const Head *head)
{
    for (int side = -1; side <= 1; side += 2)
        if (facing_us(head, (float)side * 0.6f, 0.3f, 0.8f) > 0)
            draw_eye(head, (float)side);
    draw_mouth(head);
    paint(head->canvas, oval(at(head, 0, -0.33f, 0.8f), 0.1f * cranium_m, 0.9f),
          (Brush){mixed(head->face->skin, 0xE05048, 0.22f * head->face->blush), INK, 1.1f});
}

static void draw_ponytail(const Head *head)
{
    Shape tail = {0};
    add_lock(head, &tail, (Vec){0, 0.7f, -0.9f}, 0.2f, (Vec){0.1f, 0.6f, -1.4f}, 0.34f);
    add_lock(head, &tail, (Vec){0.1f, 0.6f, -1.4f}, 0.34f, (Vec){0.25f, -0.4f, -1.55f}, 0.08f);
    paint(head->canvas, tail, inked(head->face->hair, 3));
}

/* Locks run from the crown all the way round, short over the brow and long at the nape. It leaves
 * out those that face us less squarely than `least`. */
static Shape hair_of(const Head *head, float least)
{
    const int lock_count = 14;
    const Vec crown = {0, 0.74f, -0.04f};
    Shape hair = {0};
    for (int i = 0; i < lock_count; i++) {
        float angle = 2 * (float)M_PI * ((float)i + 0.3f) / (float)lock_count;
        float x = sinf(angle), z = cosf(angle), back = (1 - z) / 2;
        Vec root = {x * 0.5f, 0.68f - 0.16f * back, z * (0.46f + 0.14f * back)};
        Vec tip = {x * 0.9f + 0.1f * z, 0.44f - 0.85f * back, z * 0.82f};
        if (facing_us(head, root.x, root.y, root.z) > least)
            add_lock(head, &hair, crown, 0.36f, root, 0.36f);
        if (facing_us(head, tip.x, tip.y, tip.z) > least)
            add_lock(head, &hair, root, 0.36f, tip, 0.06f + 0.24f * back);
    }
    return hair;
}

static Vec cross(Vec a, Vec b)
{
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The cranium is where the clip puts it, but the face is cheated toward the camera, as a cartoon's
 * is. Seen from above, a dropped head would otherwise be all hair. */
static Head cheated(Canvas *canvas, const SkitMatrix *joint, const Face *face)
{
    const float cheat = 0.7f;
    Head head = {canvas, face, .centre = on_joint(joint, 0, centre_m, 0)};
    Vec ahead = vec_of(joint->m + 8), camera = toward_camera(head.centre);
    head.ahead = unit(moved(ahead, camera, cheat * fminf(fmaxf(dot(ahead, camera) + 0.7f, 0), 1)));
    head.left = unit(cross(vec_of(joint->m + 4), head.ahead));
    head.up = cross(head.ahead, head.left);
    return head;
}

void draw_head(Canvas *canvas, const SkitMatrix *joint, const Face *face)
{
    Head head = cheated(canvas, joint, face);
    float front = facing_us(&head, 0, 0, 1);
    if (face->ponytail && front > 0)
        draw_ponytail(&head);
    Shape all_hair = hair_of(&head, -1);
    add_lock(&head, &all_hair, (Vec){0, 0.14f, -0.04f}, 1.02f, (Vec){0, 0.1f, -0.1f}, 1);
    paint(canvas, all_hair, inked(face->hair, 4));

    add_lock(&head, &head.skin, (Vec){0}, 0.95f, (Vec){0, -0.34f, 0.14f}, 0.8f);
    paint(canvas, head.skin, inked(face->skin, 4));
    if (front > -0.1f)
        draw_features(&head);

    /* The hair on our side goes over the skin, and has ink only where it meets it. */
    Shape near_hair = hair_of(&head, 0);
    paint(canvas, near_hair, (Brush){face->hair, INK, 1.4f, .within = &head.skin});
    paint(canvas, all_hair, (Brush){face->hair, .shade_px = 4, .within = &near_hair});
    for (int side = -1; side <= 1; side += 2)
        if (facing_us(&head, (float)side, 0, 0) > 0.25f)
            paint(canvas, oval(at(&head, (float)side * 0.94f, -0.28f, 0), 0.15f * cranium_m, 1.25f),
                  (Brush){face->skin, INK, 1.4f, 2});
    if (face->ponytail && front <= 0)
        draw_ponytail(&head);
}
