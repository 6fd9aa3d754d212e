/* Lengths here are in frame heights. */
#include "stage/caption.h"

#include <glib.h>

#define CREAM SKIT_RGB(0xFFF3DC)
#define GOLD SKIT_RGB(0xE9BC62)
#define PLUM SKIT_RGB(0x2B1B33)

static void draw_form(SkitDrawList *list, SkitForm form, SkitColor fill, SkitColor ink,
                      float ink_px)
{
    skit_draw_part(list,
                   &(SkitPart){.shape = {&form, 1}, .fill = fill, .ink = ink, .ink_px = ink_px});
}

/* A rounded rectangle in the middle of the frame. */
static SkitForm plaque(SkitVec2 frame_px, SkitVec2 size_px, float round_px)
{
    SkitVec2 corners[4];
    for (size_t i = 0; i < 4; i++)
        corners[i] = skit_v2(frame_px.x / 2 + (i % 2 ? 1.0f : -1.0f) * (size_px.x / 2 - round_px),
                             frame_px.y / 2 + (i < 2 ? 1.0f : -1.0f) * (size_px.y / 2 - round_px));
    return skit_polygon(corners, 4, round_px);
}

static void draw_sunburst(SkitDrawList *list, SkitVec2 frame_px)
{
    enum { rays = 18 };
    SkitVec2 middle = glms_vec2_scale(frame_px, 0.5f), reach = skit_v2(glms_vec2_norm(frame_px), 0);
    draw_form(list, plaque(frame_px, glms_vec2_adds(frame_px, 8), 0), SKIT_RGB(0x3F7480),
              (SkitColor){0}, 0);
    for (int i = 0; i < rays; i++) {
        float angle = 2 * GLM_PIf * ((float)i + 0.25f) / rays;
        SkitVec2 ray[3] = {middle, glms_vec2_add(middle, glms_vec2_rotate(reach, angle)),
                           glms_vec2_add(middle, glms_vec2_rotate(reach, angle + GLM_PIf / rays))};
        draw_form(list, skit_polygon(ray, 3, 0), SKIT_RGB(0x4A8389), (SkitColor){0}, 0);
    }
}

/* A diamond between two tapering rules. */
static void draw_flourish(SkitDrawList *list, SkitVec2 at, float unit_px)
{
    float size_px = 0.014f * unit_px;
    SkitVec2 diamond[4] = {skit_v2(at.x - size_px, at.y), skit_v2(at.x, at.y - size_px),
                           skit_v2(at.x + size_px, at.y), skit_v2(at.x, at.y + size_px)};
    draw_form(list, skit_polygon(diamond, 4, 0.002f * unit_px), GOLD, (SkitColor){0}, 0);
    for (int side = -1; side <= 1; side += 2)
        draw_form(
            list,
            skit_capsule(skit_v2(at.x + (float)side * 0.04f * unit_px, at.y), 0.004f * unit_px,
                         skit_v2(at.x + (float)side * 0.24f * unit_px, at.y), 0.001f * unit_px),
            GOLD, (SkitColor){0}, 0);
}

static void draw_title_card(const char *text, SkitDrawList *list)
{
    SkitVec2 frame_px = skit_draw_list_size(list), middle = glms_vec2_scale(frame_px, 0.5f);
    float unit_px = fminf(frame_px.x, frame_px.y);
    SkitVec2 size_px = skit_v2(0.78f * frame_px.x, 0.62f * unit_px);
    draw_sunburst(list, frame_px);
    draw_form(list, plaque(frame_px, size_px, 0.09f * unit_px), SKIT_RGB(0x35305C), PLUM,
              0.006f * unit_px);
    draw_form(list, plaque(frame_px, glms_vec2_subs(size_px, 0.056f * unit_px), 0.062f * unit_px),
              (SkitColor){0}, GOLD, 0.005f * unit_px);
    for (int side = -1; side <= 1; side += 2)
        draw_flourish(list, skit_v2(middle.x, middle.y + (float)side * 0.225f * unit_px), unit_px);
    /* What follows a blank line is a credit, and is set smaller. */
    const char *gap = strstr(text, "\n\n");
    g_autofree char *title = g_strndup(text, gap ? (size_t)(gap - text) : strlen(text));
    if (gap)
        skit_draw_text(list, &(SkitText){.text = gap + 2,
                                         .centre = skit_v2(middle.x, middle.y + 0.135f * unit_px),
                                         .room_px = skit_v2(0.84f * size_px.x, 0.11f * unit_px),
                                         .size_px = 0.045f * unit_px,
                                         .color = GOLD});
    skit_draw_text(
        list, &(SkitText){.text = title,
                          .centre = skit_v2(middle.x, middle.y - (gap ? 0.055f * unit_px : 0)),
                          .room_px = skit_v2(0.84f * size_px.x, (gap ? 0.26f : 0.38f) * unit_px),
                          .size_px = 0.115f * unit_px,
                          .color = CREAM});
}

void skit_stage_caption(const SkitCaption *caption, SkitDrawList *list)
{
    if (caption->card) {
        draw_title_card(caption->text, list);
        return;
    }
    SkitVec2 frame_px = skit_draw_list_size(list);
    skit_draw_text(list, &(SkitText){.text = caption->text,
                                     .centre = skit_v2(frame_px.x / 2, 0.86f * frame_px.y),
                                     .room_px = skit_v2(0.8f * frame_px.x, 0.17f * frame_px.y),
                                     .size_px = 0.052f * frame_px.y,
                                     .color = CREAM,
                                     .panel = skit_color_faded(PLUM, 0.82f)});
}
