/* A sheet is one draw list. Each figure is posed at the origin and drawn through a long lens of its
 * own, which is moved aside to put it in its place on the page. */
#include "pipeline/model_sheet.h"

#include <glib.h>

#include "base/names.h"
#include "media/png.h"
#include "render/render.h"
#include "stage/card.h"
#include "stage/pen.h"

static const float lens_m = 40;
static const float margin_px = 16, title_px = 64, label_px = 40, corner_px = 14;
static const float ruled_every_m = 0.5f;

typedef struct {
    SkitArena *arena;
    SkitDrawList *list;
    SkitTimeline timeline;
    const SkitPoser *poser;
    SkitSample sample;
    SkitPosedFrame posed;
} Page;

typedef struct {
    SkitVec2 low, high;
} Box;

typedef struct {
    const SkitCharacter *character;
    float facing_deg;
    const char *expression;
    SkitMouth mouth;
} Model;

/* The show's own row stands in for the stock one of its id. */
static void gather_expressions(SkitArena *arena, const SkitShow *cast, SkitShow *library)
{
    memset(&library->expressions, 0, sizeof library->expressions);
    for (const SkitShow *show = cast; show; show = show->stock)
        SKIT_EACH (const SkitExpression, row, show->expressions)
            if (!SKIT_FIND(library->expressions, row->id))
                SKIT_PUSH(arena, library->expressions, *row);
}

static Page *open_page(const SkitShow *cast, int width, int height, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    Page *page = SKIT_NEW(arena, Page);
    page->arena = arena;
    page->timeline = (SkitTimeline){.fps = cast->style.fps,
                                    .aspect = (float)width / (float)height,
                                    .style = cast->style,
                                    .library = *cast};
    gather_expressions(arena, cast, &page->timeline.library);
    page->poser = skit_poser_new(arena, &page->timeline.library, diags);
    if (!page->poser) {
        skit_arena_free(arena);
        return NULL;
    }
    page->list = skit_draw_list_new(width, height);
    skit_draw_begin_still(page->list, &(SkitCamera){skit_v3(0, 0, lens_m), {{0}}, 1});
    skit_draw_begin_moving(page->list);
    return page;
}

static bool close_page(Page *page, const char *path, SkitDiags *diags)
{
    SkitVec2 size = skit_draw_list_size(page->list);
    SkitRenderer *renderer = skit_renderer_new((int)size.x, (int)size.y, diags);
    SkitPixels pixels;
    bool whole =
        renderer && skit_render_plate(renderer, page->list, diags) &&
        skit_render_frame(renderer, page->list, &pixels, diags) &&
        skit_png_write(&(SkitPngDesc){pixels.rgba, pixels.stride, pixels.width, pixels.height},
                       path, diags);
    skit_renderer_free(renderer);
    skit_draw_list_free(page->list);
    skit_arena_free(page->arena);
    return whole;
}

/* Behind every figure. */
static void paint_box(Page *page, Box box, float radius_px, SkitColor color)
{
    SkitVec2 low = glms_vec2_adds(box.low, radius_px), high = glms_vec2_subs(box.high, radius_px);
    SkitVec2 corners[] = {low, skit_v2(high.x, low.y), high, skit_v2(low.x, high.y)};
    skit_draw_part(page->list, &(SkitPart){.shape = SKIT_SHAPE(skit_polygon(corners, 4, radius_px)),
                                           .fill = color,
                                           .depth_m = lens_m,
                                           .order_m = 2 * lens_m});
}

static void letter(Page *page, const char *text, SkitVec2 centre, float width_px, float size_px)
{
    skit_draw_text(page->list, &(SkitText){text, centre, skit_v2(width_px, label_px),
                                           .size_px = size_px, .color = SKIT_INK});
}

/* The paper and its title. Returns the room that is left. */
static Box paint_paper(Page *page, const char *title)
{
    SkitVec2 size = skit_draw_list_size(page->list);
    paint_box(page, (Box){{{0}}, size}, 0, SKIT_RGB(0xF8F0E2));
    letter(page, title, skit_v2(size.x / 2, title_px / 2), size.x - 2 * margin_px, 30);
    return (Box){skit_v2(margin_px, title_px), glms_vec2_subs(size, margin_px)};
}

static void paint_panel(Page *page, Box box)
{
    paint_box(page, box, corner_px, SKIT_RGB(0xDFE5D5));
}

/* A panel for people to stand in, with their heights ruled. */
static void paint_ruled_panel(Page *page, Box box, float px_per_m)
{
    paint_panel(page, box);
    float floor_px = box.high.y - label_px, step_px = ruled_every_m * px_per_m;
    for (int i = 0; (float)i * step_px < floor_px - box.low.y - margin_px; i++) {
        float y = roundf(floor_px - (float)i * step_px);
        paint_box(page, (Box){skit_v2(box.low.x, y), skit_v2(box.high.x, y + 1)}, 0,
                  SKIT_RGB(0xBFC6B8));
    }
}

/* One cell of a grid over a box, with its label at its foot. Returns what is left above that. */
static Box label_cell(Page *page, Box box, size_t columns, size_t rows, size_t index,
                      const char *label)
{
    size_t column = index % columns, row = index / columns;
    SkitVec2 size =
        glms_vec2_div(glms_vec2_sub(box.high, box.low), skit_v2((float)columns, (float)rows));
    SkitVec2 low = glms_vec2_add(box.low, glms_vec2_mul(size, skit_v2((float)column, (float)row)));
    letter(page, label, skit_v2(low.x + size.x / 2, low.y + size.y - label_px * 0.45f),
           size.x - margin_px, 17);
    return (Box){low, skit_v2(low.x + size.x, low.y + size.y - label_px)};
}

static const SkitPosedActor *pose(Page *page, Model model)
{
    SkitArena *arena = page->arena;
    SkitActor actor = {.id = model.character->id};
    SKIT_PUSH(arena, actor.on_stage, (SkitSpan){0, 1});
    SKIT_PUSH(arena, actor.position, (SkitVec3Key){0});
    SKIT_PUSH(arena, actor.facing, (SkitNumberKey){0, model.facing_deg});
    SKIT_PUSH(arena, actor.postures, (SkitPostureKey){0, SKIT_STAND});
    SKIT_PUSH(arena, actor.expressions, (SkitNameKey){0, model.expression});
    SkitTimedScene *scene = SKIT_NEW(arena, SkitTimedScene);
    scene->end_frame = 1;
    SKIT_PUSH(arena, scene->actors, actor);

    skit_sample_scene(&page->timeline, scene, 0, &page->sample);
    /* A head is cheated toward the camera, so for a true angle the poser's is dead ahead. */
    SkitVec3 eye_level = skit_v3(0, 1.5f, 0);
    page->sample.camera = (SkitCamera){
        skit_along(eye_level, skit_facing_vector(model.facing_deg), lens_m), eye_level, 1};
    skit_pose_frame(page->poser, &page->sample, &page->posed);
    page->posed.actors[0].eyes_open = 1;
    page->posed.actors[0].mouth = model.mouth;
    return &page->posed.actors[0];
}

/* The view that puts a point of the set at a pixel. */
static SkitView view_putting(const Page *page, SkitVec3 point, SkitVec2 at_px, float px_per_m)
{
    SkitVec2 size = skit_draw_list_size(page->list);
    SkitVec3 target =
        skit_along(point, skit_v3(size.x / 2 - at_px.x, at_px.y - size.y / 2, 0), 1 / px_per_m);
    SkitCamera camera = {skit_along(target, skit_v3(0, 0, 1), lens_m), target,
                         glm_deg(2 * atanf(size.y / 2 / px_per_m / lens_m))};
    return skit_view_of(&camera, size.x / size.y);
}

static void draw_figure(Page *page, Model model, Box cell, float px_per_m)
{
    pose(page, model);
    SkitVec2 feet = skit_v2((cell.low.x + cell.high.x) / 2, cell.high.y);
    SkitView view = view_putting(page, glms_vec3_zero(), feet, px_per_m);
    skit_stage_cards(&page->posed, &view, page->list);
}

static void draw_head(Page *page, Model model, Box cell)
{
    const float widest = 3.5f, beard = 0.22f; /* In R: across a head of hair, and under a chin. */
    const SkitPosedActor *actor = pose(page, model);
    const SkitBody *body = &model.character->look.body;
    float below_m = (body->chin + beard) * body->head_m;
    float height_m = below_m + actor->crown.y - actor->cranium.y;
    float px_per_m = fminf((cell.high.y - cell.low.y - margin_px) / height_m,
                           (cell.high.x - cell.low.x) / (widest * body->head_m));
    SkitVec2 centre = skit_v2((cell.low.x + cell.high.x) / 2, cell.high.y - below_m * px_per_m);
    SkitView view = view_putting(page, actor->cranium, centre, px_per_m);
    skit_stage_head(&page->posed, actor, &view, page->list);
}

/* The scale at which the tallest of some people fits a panel. */
static float scale_for(Page *page, const SkitCharacter *people, size_t count, float panel_px)
{
    float tallest_m = 1.7f;
    for (size_t i = 0; i < count; i++)
        tallest_m = fmaxf(tallest_m, pose(page, (Model){&people[i], 0, "neutral"})->crown.y);
    return (panel_px - label_px - margin_px) / tallest_m;
}

static void draw_turnaround(Page *page, const SkitCharacter *character, Box box)
{
    static const struct {
        const char *label;
        float facing_deg;
    } views[] = {{"front", 0}, {"three-quarter", 35}, {"profile", 90}, {"back", 180}};
    float px_per_m = scale_for(page, character, 1, box.high.y - box.low.y);
    paint_ruled_panel(page, box, px_per_m);
    for (size_t i = 0; i < SKIT_COUNT(views); i++)
        draw_figure(page, (Model){character, views[i].facing_deg, "neutral"},
                    label_cell(page, box, SKIT_COUNT(views), 1, i, views[i].label), px_per_m);
}

static void draw_mouths(Page *page, const SkitCharacter *character, Box box)
{
    static const char *const labels[] = {"X rest",  "A pressed", "B teeth",  "C open",  "D wide",
                                         "E round", "F pucker",  "G on lip", "H tongue"};
    paint_panel(page, box);
    for (SkitMouth mouth = 0; mouth < SKIT_COUNT(labels); mouth++)
        draw_head(page, (Model){character, 0, "neutral", mouth},
                  label_cell(page, box, 3, 3, mouth, labels[mouth]));
}

static void draw_expressions(Page *page, const SkitCharacter *character, Box box)
{
    const size_t count = page->timeline.library.expressions.count;
    const size_t rows = (size_t)ceilf(sqrtf((float)count / 5)), columns = (count + rows - 1) / rows;
    paint_panel(page, box);
    for (size_t i = 0; i < count; i++) {
        const char *id = page->timeline.library.expressions.items[i].id;
        draw_head(page, (Model){character, 0, id}, label_cell(page, box, columns, rows, i, id));
    }
}

/* A creature has no turnaround: its sheet is its pictures, and the states that each is for. */
static void draw_pictures(Page *page, const SkitCreature *creature, Box box)
{
    const size_t count = creature->pictures.count;
    const size_t rows = (size_t)ceilf(sqrtf((float)count / 2)), columns = (count + rows - 1) / rows;
    paint_panel(page, box);
    for (size_t i = 0; i < count; i++) {
        const SkitCreaturePicture *row = &creature->pictures.items[i];
        const char *label = row->when.count ? row->when.items[0] : "at rest";
        for (size_t k = 1; k < row->when.count; k++)
            label = skit_format(page->arena, "%s, %s", label, row->when.items[k]);
        Box cell = label_cell(page, box, columns, rows, i, label);
        const SkitPicture *picture = SKIT_FIND(page->timeline.library.pictures, row->picture);
        SkitVec2 room = glms_vec2_subs(glms_vec2_sub(cell.high, cell.low), 2 * margin_px);
        SkitVec2 size = skit_picture_fit(picture, room);
        SkitVec2 corner = skit_v2((cell.low.x + cell.high.x - size.x) / 2, cell.high.y - size.y);
        skit_draw_cutout(page->list, &(SkitCutout){{picture->id, picture->base64},
                                                   corner,
                                                   skit_v2(size.x, 0),
                                                   skit_v2(0, size.y),
                                                   .depth_m = lens_m,
                                                   .order_m = lens_m});
    }
}

static const char *name_of(const SkitCharacter *character)
{
    return character->name ? character->name : character->id;
}

bool skit_write_model_sheet(const SkitShow *cast, const SkitCharacter *character, const char *path,
                            SkitDiags *diags)
{
    const SkitVec2 split = {{1320, 720}};
    Page *page = open_page(cast, 1920, 1200, diags);
    if (!page)
        return false;
    Box room = paint_paper(page, name_of(character));
    if (skit_is_creature(character)) {
        draw_pictures(page, &character->creature, room);
        return close_page(page, path, diags);
    }
    draw_turnaround(page, character, (Box){room.low, split});
    draw_mouths(page, character,
                (Box){skit_v2(split.x + margin_px, room.low.y), skit_v2(room.high.x, split.y)});
    draw_expressions(page, character, (Box){skit_v2(room.low.x, split.y + margin_px), room.high});
    return close_page(page, path, diags);
}

bool skit_write_line_up(const SkitShow *cast, const char *path, SkitDiags *diags)
{
    enum { most_columns = 10, most_rows = 9, column_px = 192, row_px = 432 };
    size_t count = MIN(cast->characters.count, (size_t)most_columns * most_rows);
    if (count < cast->characters.count) {
        skit_warn(diags, skit_where_file(path), "sheet.thinned",
                  "one picture holds only the first %zu of %zu people", count,
                  cast->characters.count);
        skit_hint(diags, "draw the others one at a time, with --character");
    }
    size_t rows = (count + most_columns - 1) / most_columns, columns = (count + rows - 1) / rows;
    size_t zoom = rows == 1 && columns <= most_columns / 2 ? 2 : 1;
    Page *page = open_page(cast, (int)(columns * column_px * zoom) + 2 * (int)margin_px,
                           (int)(rows * row_px * zoom) + (int)title_px, diags);
    if (!page)
        return false;
    Box room = paint_paper(page, cast->title ? cast->title : "The cast");
    float pitch_px = (float)(row_px * zoom), panel_px = pitch_px - margin_px;
    float px_per_m = scale_for(page, cast->characters.items, count, panel_px);
    for (size_t row = 0; row < rows; row++) {
        float top_px = room.low.y + (float)row * pitch_px;
        Box panel = {skit_v2(room.low.x, top_px), skit_v2(room.high.x, top_px + panel_px)};
        paint_ruled_panel(page, panel, px_per_m);
        for (size_t i = 0; i < columns && row * columns + i < count; i++) {
            const SkitCharacter *who = &cast->characters.items[row * columns + i];
            draw_figure(page, (Model){who, 2 * i < columns ? 20 : -20, "neutral"},
                        label_cell(page, panel, columns, 1, i, name_of(who)), px_per_m);
        }
    }
    return close_page(page, path, diags);
}
