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

static void draw_logo(SkitDrawList *list, const SkitPicture *logo, SkitVec2 centre,
                      SkitVec2 room_px)
{
    SkitVec2 size_px = skit_picture_fit(logo, room_px);
    skit_draw_cutout(list, &(SkitCutout){{logo->id, logo->base64},
                                         glms_vec2_sub(centre, glms_vec2_scale(size_px, 0.5f)),
                                         skit_v2(size_px.x, 0),
                                         skit_v2(0, size_px.y)});
}

/* What follows a blank line is a credit, and is set smaller. */
static void draw_title(SkitDrawList *list, const char *text, SkitVec2 centre, SkitVec2 room_px,
                       float unit_px)
{
    const char *gap = strstr(text, "\n\n");
    g_autofree char *title = g_strndup(text, gap ? (size_t)(gap - text) : strlen(text));
    float credit_px = gap ? 0.11f * unit_px : 0;
    if (gap)
        skit_draw_text(
            list, &(SkitText){.text = gap + 2,
                              .centre = skit_v2(centre.x, centre.y + (room_px.y - credit_px) / 2),
                              .room_px = skit_v2(room_px.x, credit_px),
                              .size_px = 0.045f * unit_px,
                              .color = GOLD});
    skit_draw_text(list, &(SkitText){.text = title,
                                     .centre = skit_v2(centre.x, centre.y - credit_px / 2),
                                     .room_px = skit_v2(room_px.x, room_px.y - credit_px),
                                     .size_px = 0.115f * unit_px,
                                     .color = CREAM});
}

static void draw_title_card(const char *text, const SkitPicture *logo, SkitDrawList *list)
{
    SkitVec2 frame_px = skit_draw_list_size(list), middle = glms_vec2_scale(frame_px, 0.5f);
    float unit_px = fminf(frame_px.x, frame_px.y);
    SkitVec2 size_px = skit_v2(0.78f * frame_px.x, (logo ? 0.8f : 0.62f) * unit_px);
    draw_sunburst(list, frame_px);
    draw_form(list, plaque(frame_px, size_px, 0.09f * unit_px), SKIT_RGB(0x35305C), PLUM,
              0.006f * unit_px);
    draw_form(list, plaque(frame_px, glms_vec2_subs(size_px, 0.056f * unit_px), 0.062f * unit_px),
              (SkitColor){0}, GOLD, 0.005f * unit_px);
    float flourish_px = size_px.y / 2 - 0.085f * unit_px;
    draw_flourish(list, skit_v2(middle.x, middle.y + flourish_px), unit_px);
    if (logo)
        draw_logo(list, logo, skit_v2(middle.x, middle.y - 0.195f * unit_px),
                  skit_v2(0.7f * size_px.x, 0.26f * unit_px));
    else
        draw_flourish(list, skit_v2(middle.x, middle.y - flourish_px), unit_px);
    draw_title(list, text, skit_v2(middle.x, middle.y + (logo ? 0.12f * unit_px : 0)),
               skit_v2(0.84f * size_px.x, (logo ? 0.33f : 0.38f) * unit_px), unit_px);
}

void skit_stage_caption(const SkitCaption *caption, const SkitPicture *logo, SkitDrawList *list)
{
    if (caption->card) {
        draw_title_card(caption->text, logo, list);
        return;
    }
    SkitVec2 frame_px = skit_draw_list_size(list);
    SkitText text = {.text = caption->text,
                     .centre = skit_v2(frame_px.x / 2, 0.835f * frame_px.y),
                     .room_px = skit_v2(0.8f * frame_px.x, 0.21f * frame_px.y),
                     .sink = 1,
                     .size_px = 0.052f * frame_px.y,
                     .color = CREAM,
                     .panel = skit_color_faded(PLUM, 0.82f)};
    /* Three lines or more, as they were written, are a note or a letter: a sheet of paper that
     * grows up from the foot of the frame. */
    if (strchr(caption->text, '\n') != strrchr(caption->text, '\n')) {
        text.centre.y = 0.5f * frame_px.y;
        text.room_px.y = 0.92f * frame_px.y;
        text.size_px = 0.048f * frame_px.y;
        text.color = PLUM;
        text.panel = CREAM;
    }
    skit_draw_text(list, &text);
}

void skit_stage_subtitle(const char *text, bool at_head, SkitDrawList *list)
{
    SkitVec2 frame_px = skit_draw_list_size(list);
    const float room = 0.24f, margin = 0.045f, from_edge = margin + room / 2;
    skit_draw_text(
        list, &(SkitText){.text = text,
                          .centre = skit_v2(frame_px.x / 2,
                                            (at_head ? from_edge : 1 - from_edge) * frame_px.y),
                          .room_px = skit_v2(0.9f * frame_px.x, room * frame_px.y),
                          .sink = at_head ? -1 : 1,
                          .size_px = 0.046f * fminf(frame_px.x, frame_px.y),
                          .color = SKIT_RGB(0xFFFFFF),
                          .panel = skit_color_faded(SKIT_RGB(0x14101A), 0.72f)});
}
