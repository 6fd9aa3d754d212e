/* Each shot is a cell, and each scene starts a row of them. A row is as tall as its wordiest cell,
 * and words that a whole page could not hold go on in the next cell. Lengths are in points. */
#include "export/board.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include "draw/lettering.h"
#include "export/batch.h"
#include "export/board_notes.h"

static const double page_width = 595.276, page_height = 841.89; /* A4. */
static const double margin = 38, body_top = 40, body_bottom = 796, footer_baseline = 816;
static const double title_height = 50, heading_height = 25, label_height = 21;
static const double column_gap = 14, row_gap = 13, tallest_picture = 276, corner = 3;

enum { ink = 0x22252B, grey = 0x666C77, rule = 0xD5D8DE, accent = 0xB5451B, paper = 0xFFFFFF };

typedef struct {
    const char *font;
    double size;
    uint32_t color;
    double space_before;
} Style;

static const Style title_style = {"Quicksand Bold", 24, ink};
static const Style heading_style = {"Quicksand Bold", 11, ink};
static const Style badge_style = {"Quicksand Bold", 9, paper};
static const Style label_style = {"Quicksand Bold", 9.5, ink};
static const Style aside_style = {"Noto Sans", 8, grey};
static const Style note_styles[] = {
    [SKIT_BOARD_ACTION] = {"Noto Sans Italic", 8.5, grey, 4},
    [SKIT_BOARD_SPEAKER] = {"Quicksand Bold", 7.5, accent, 4},
    [SKIT_BOARD_SPEECH] = {"Noto Sans", 9, ink},
};

/* One line of a cell's words, placed from the cell's top left. */
typedef struct {
    PangoLayoutLine *line;
    double x, baseline;
    uint32_t color;
} Words;

typedef struct {
    const SkitShot *shot;
    bool continued; /* It has no picture, and holds what the cell before could not. */
    SKIT_LIST(Words) words;
    double height;
} Cell;
typedef SKIT_LIST(Cell) Cells;

typedef struct {
    const SkitBoardDesc *desc;
    const SkitStory *story;
    SkitDiags *diags;
    cairo_surface_t *pdf;
    cairo_t *cairo;
    PangoContext *fonts;
    SkitArena *arena; /* This and the layouts last for a scene. */
    GPtrArray *layouts;
    size_t columns, shots_drawn, shot_count;
    double column_width, picture_width, picture_height;
    int page;
    double y;
    gunichar missing_letter;
} Board;

static void use_color(Board *b, uint32_t rgb)
{
    cairo_set_source_rgb(b->cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0,
                         (rgb & 255) / 255.0);
}

static PangoLayout *set_text(Board *b, const Style *style, const char *text, double width)
{
    PangoLayout *layout = pango_layout_new(b->fonts);
    g_ptr_array_add(b->layouts, layout);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(style->font);
    pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_width(layout, pango_units_from_double(fmax(width, 1)));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    /* With ligatures, a search for "float" might not find it. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text, -1);
    if (!b->missing_letter && pango_layout_get_unknown_glyphs_count(layout))
        b->missing_letter = skit_first_missing_letter(text);
    return layout;
}

/* One line, which ends in an ellipsis if it has to. */
static PangoLayoutLine *set_line(Board *b, const Style *style, const char *text, double room,
                                 double *width)
{
    PangoLayout *layout =
        set_text(b, style, g_strdelimit(skit_strdup(b->arena, text), "\n\r\t", ' '), room);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    PangoRectangle box;
    pango_layout_line_get_extents(line, NULL, &box);
    *width = pango_units_to_double(box.width);
    return line;
}

static void show(Board *b, Words words)
{
    use_color(b, words.color);
    cairo_move_to(b->cairo, words.x, words.baseline);
    pango_cairo_show_layout_line(b->cairo, words.line);
}

/* From `x` towards `limit`, which may be to either side. It returns where the text ends. */
static double letter(Board *b, const Style *style, const char *text, double x, double limit,
                     double baseline)
{
    double width;
    PangoLayoutLine *line = set_line(b, style, text, fabs(limit - x), &width);
    show(b, (Words){line, limit < x ? x - width : x, baseline, style->color});
    return limit < x ? x - width : x + width;
}

/* The style, made smaller by up to half where that lets the text fit. */
static Style fitted(Board *b, Style style, const char *text, double room)
{
    const double least_share = 0.5, slack = 0.99;
    double width;
    set_line(b, &style, text, room / least_share, &width);
    style.size *= CLAMP(slack * room / width, least_share, 1);
    return style;
}

static void round_box(Board *b, double x, double y, double width, double height)
{
    cairo_new_path(b->cairo);
    cairo_arc(b->cairo, x + corner, y + corner, corner, G_PI, 1.5 * G_PI);
    cairo_arc(b->cairo, x + width - corner, y + corner, corner, 1.5 * G_PI, 0);
    cairo_arc(b->cairo, x + width - corner, y + height - corner, corner, 0, G_PI_2);
    cairo_arc(b->cairo, x + corner, y + height - corner, corner, G_PI_2, G_PI);
    cairo_close_path(b->cairo);
}

static void draw_rule(Board *b, double from, double to, double y)
{
    use_color(b, rule);
    cairo_rectangle(b->cairo, from, y, fmax(to - from, 0), 0.6);
    cairo_fill(b->cairo);
}

static const char *clock_of(Board *b, int32_t frames)
{
    int sec = frames / b->story->timeline->fps;
    return sec < 3600 ? skit_format(b->arena, "%d:%02d", sec / 60, sec % 60)
                      : skit_format(b->arena, "%d:%02d:%02d", sec / 3600, sec / 60 % 60, sec % 60);
}

static const char *counted(Board *b, size_t count, const char *thing)
{
    return skit_format(b->arena, "%zu %s%s", count, thing, count == 1 ? "" : "s");
}

static void draw_title(Board *b)
{
    const SkitStory *story = b->story;
    const char *facts =
        skit_format(b->arena, "Storyboard  ·  %s  ·  %s  ·  %s",
                    counted(b, story->scenes.count, "scene"), counted(b, b->shot_count, "shot"),
                    clock_of(b, story->frames.end_frame - story->frames.start_frame));
    Style style = fitted(b, title_style, skit_story_title(story), page_width - 2 * margin);
    letter(b, &style, skit_story_title(story), margin, page_width - margin, b->y + 18);
    letter(b, &aside_style, facts, margin, page_width - margin, b->y + 35);
    b->y += title_height;
}

static void end_page(Board *b)
{
    letter(b, &aside_style, skit_story_title(b->story), margin, page_width * 0.8, footer_baseline);
    letter(b, &aside_style, skit_format(b->arena, "%d", b->page), page_width - margin, margin,
           footer_baseline);
    cairo_show_page(b->cairo);
    b->page++;
    b->y = body_top;
}

static void draw_heading(Board *b, const SkitStoryScene *scene, bool continued)
{
    const double badge_height = 15, padding = 5, baseline = b->y + 11.3,
                 right = page_width - margin;
    double width;
    PangoLayoutLine *number =
        set_line(b, &badge_style, skit_format(b->arena, "%d", scene->number), page_width, &width);
    use_color(b, continued ? grey : accent);
    round_box(b, margin, b->y, width + 2 * padding, badge_height);
    cairo_fill(b->cairo);
    show(b, (Words){number, margin + padding, baseline - 0.6, badge_style.color});

    const char *aside = continued ? "continued" : counted(b, scene->timed->shots.count, "shot");
    double limit = letter(b, &aside_style, aside, right, margin, baseline - 1) - 8;
    double start = margin + width + 17;
    Style style = fitted(b, heading_style, scene->heading, limit - start);
    double end = letter(b, &style, scene->heading, start, limit, baseline);
    draw_rule(b, end + 8, limit, b->y + badge_height / 2);
    b->y += heading_height;
}

static void add_note(Board *b, const SkitBoardNote *note, Cells *cells)
{
    const double tallest_cell = body_bottom - body_top - title_height - heading_height;
    const Style *style = &note_styles[note->kind];
    g_autoptr(PangoLayoutIter) each =
        pango_layout_get_iter(set_text(b, style, note->text, b->column_width));
    if (SKIT_LAST(*cells)->words.count)
        SKIT_LAST(*cells)->height += style->space_before;
    do {
        PangoRectangle box;
        pango_layout_iter_get_line_extents(each, NULL, &box);
        PangoLayoutLine *line = pango_layout_iter_get_line_readonly(each);
        double height = pango_units_to_double(box.height) * (line->length ? 1 : 0.1);
        /* A name is not parted from the start of its speech. */
        double needed = height * (note->kind == SKIT_BOARD_SPEAKER ? 3 : 1);
        Cell *cell = SKIT_LAST(*cells);
        if (cell->height + needed > tallest_cell) {
            SKIT_PUSH(b->arena, *cells,
                      (Cell){SKIT_LAST(*cells)->shot, true, .height = label_height});
            cell = SKIT_LAST(*cells);
        }
        double ascent = pango_units_to_double(pango_layout_iter_get_baseline(each) - box.y);
        SKIT_PUSH(b->arena, cell->words,
                  (Words){line, pango_units_to_double(box.x), cell->height + ascent, style->color});
        cell->height += height;
    } while (pango_layout_iter_next_line(each));
}

static Cells cells_of(Board *b, const SkitStoryScene *scene)
{
    Cells cells = {0};
    SKIT_EACH (const SkitShot, shot, scene->timed->shots) {
        SKIT_PUSH(b->arena, cells, (Cell){shot, .height = b->picture_height + label_height});
        SkitBoardNotes notes = skit_board_notes(b->arena, b->story, scene, shot);
        SKIT_EACH (const SkitBoardNote, note, notes)
            add_note(b, note, &cells);
    }
    return cells;
}

/* Cairo puts the JPEG into the file as it is, and never looks at the blank image that carries it.
 */
static bool draw_picture(Board *b, double x)
{
    const SkitBoardDesc *desc = b->desc;
    GBytes *jpeg = desc->picture(desc->user, b->shots_drawn++, b->diags);
    if (!jpeg)
        return false;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, desc->picture_width, desc->picture_height);
    cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data(jpeg, NULL),
                                g_bytes_get_size(jpeg), (cairo_destroy_func_t)g_bytes_unref, jpeg);
    cairo_save(b->cairo);
    round_box(b, x, b->y, b->picture_width, b->picture_height);
    cairo_clip(b->cairo);
    cairo_translate(b->cairo, x, b->y);
    cairo_scale(b->cairo, b->picture_width / desc->picture_width,
                b->picture_height / desc->picture_height);
    cairo_set_source_surface(b->cairo, image, 0, 0);
    cairo_paint(b->cairo);
    cairo_restore(b->cairo);
    cairo_surface_destroy(image);

    round_box(b, x, b->y, b->picture_width, b->picture_height);
    use_color(b, ink);
    cairo_set_line_width(b->cairo, 0.6);
    cairo_stroke(b->cairo);
    return skit_progress(desc->progress, "pages", b->shots_drawn, b->shot_count);
}

static void draw_label(Board *b, const SkitStoryScene *scene, const Cell *cell, double x)
{
    const SkitShot *shot = cell->shot;
    const double top = b->y + (cell->continued ? 0 : b->picture_height), baseline = top + 13;
    double right = x + b->column_width;
    int32_t start = scene->timed->start_frame + shot->start_frame - b->story->frames.start_frame;
    int32_t fps = b->story->timeline->fps;
    int32_t tenths = ((shot->end_frame - shot->start_frame) * 10 + fps / 2) / fps;
    const char *name = skit_format(b->arena, "%s  %s", skit_shot_number(b->arena, scene, shot),
                                   skit_shot_size_names[shot->size]);
    const char *when = cell->continued ? "continued"
                                       : skit_format(b->arena, "%s · %d.%d s", clock_of(b, start),
                                                     tenths / 10, tenths % 10);
    double from = letter(b, &label_style, name, x, right, baseline) + 6;
    double to = letter(b, &aside_style, when, right, x, baseline) - 6;
    if (to - from > 16)
        letter(b, &aside_style, skit_shot_subjects(b->arena, b->story, shot), from, to, baseline);
    draw_rule(b, x, right, top + label_height - 3.6);
}

static bool draw_row(Board *b, const SkitStoryScene *scene, const Cell *cells, size_t count,
                     bool first)
{
    double height = 0;
    for (size_t i = 0; i < count; i++)
        height = fmax(height, cells[i].height);
    bool turned = b->y + (first ? heading_height : 0) + height > body_bottom + 0.01;
    if (turned)
        end_page(b);
    if (first)
        cairo_pdf_surface_add_outline(
            b->pdf, CAIRO_PDF_OUTLINE_ROOT,
            skit_format(b->arena, "%d  %s", scene->number, scene->heading),
            skit_format(b->arena, "page=%d", b->page), 0);
    if (first || turned)
        draw_heading(b, scene, !first);

    for (size_t i = 0; i < count; i++) {
        double x = margin + (double)i * (b->column_width + column_gap);
        if (!cells[i].continued && !draw_picture(b, x))
            return false;
        draw_label(b, scene, &cells[i], x);
        SKIT_EACH (const Words, w, cells[i].words)
            show(b, (Words){w->line, x + w->x, b->y + w->baseline, w->color});
    }
    b->y += height + row_gap;
    return true;
}

static bool draw_scene(Board *b, const SkitStoryScene *scene)
{
    b->arena = skit_arena_new();
    if (scene == b->story->scenes.items)
        draw_title(b);
    Cells cells = cells_of(b, scene);
    bool drawn = true;
    for (size_t i = 0; drawn && i < cells.count; i += b->columns)
        drawn = draw_row(b, scene, &cells.items[i], MIN(b->columns, cells.count - i), i == 0);
    if (scene == SKIT_LAST(b->story->scenes))
        end_page(b);
    g_ptr_array_set_size(b->layouts, 0);
    skit_arena_free(b->arena);
    return drawn;
}

static void choose_grid(Board *b)
{
    double aspect = (double)b->desc->picture_width / b->desc->picture_height;
    b->columns = aspect > 1.2 ? 2 : aspect > 0.7 ? 3 : 4;
    b->column_width = (page_width - 2 * margin + column_gap) / (double)b->columns - column_gap;
    b->picture_width = fmin(b->column_width, tallest_picture * aspect);
    b->picture_height = b->picture_width / aspect;
}

bool skit_board_write(const SkitBoardDesc *desc, const SkitOutput *output, SkitDiags *diags)
{
    cairo_surface_t *pdf = cairo_pdf_surface_create(output->draft, page_width, page_height);
    Board b = {desc,
               desc->story,
               diags,
               pdf,
               cairo_create(pdf),
               skit_text_context_new(),
               .layouts = g_ptr_array_new_with_free_func(g_object_unref),
               .page = 1,
               .y = body_top};
    SKIT_EACH (const SkitStoryScene, scene, b.story->scenes)
        b.shot_count += scene->timed->shots.count;
    choose_grid(&b);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, skit_story_title(b.story));
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "Skit");
    /* Else it is today's, and no two runs give the same bytes. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");

    bool whole = true;
    SKIT_EACH (const SkitStoryScene, scene, b.story->scenes)
        whole = whole && draw_scene(&b, scene);
    cairo_status_t status = cairo_status(b.cairo);
    cairo_destroy(b.cairo);
    cairo_surface_finish(pdf);
    status = status ? status : cairo_surface_status(pdf);
    cairo_surface_destroy(pdf);
    g_ptr_array_unref(b.layouts);
    g_object_unref(b.fonts);

    if (b.missing_letter)
        skit_warn(diags, skit_where_file(output->path), "text.no_font",
                  "no installed font has the letter U+%04X, so it is printed as a box",
                  b.missing_letter);
    return whole &&
           (!status || skit_report_unwritable(output->path, cairo_status_to_string(status), diags));
}
