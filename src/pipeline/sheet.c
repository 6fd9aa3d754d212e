#include "pipeline/sheet.h"

#include <pango/pangocairo.h>

#include "draw/lettering.h"
#include "media/png.h"

enum { margin_px = 20, gap_px = 12, title_px = 64, label_px = 46, least_cell_px = 200 };

typedef struct {
    const char *font;
    double grey;
    int baseline_px; /* Under the top of the title, or the bottom of a picture. */
} Lettering;

static const double paper_grey = 0.11;
static const Lettering title = {"Quicksand, sans-serif Bold 24px", 0.96, 24};
static const Lettering remark = {"Quicksand, sans-serif Medium 15px", 0.68, 48};
static const Lettering first_line = {"Quicksand, sans-serif Bold 15px", 0.96, 20};
static const Lettering second_line = {"Quicksand, sans-serif Medium 15px", 0.74, 40};

struct SkitSheet {
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoLayout *layout;
    int columns, column_px, row_px, filled;
};

static PangoLayout *new_layout(void)
{
    PangoContext *context = skit_text_context_new();
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return layout;
}

static void letter(SkitSheet *sheet, const Lettering *style, const char *text, int x, int y,
                   int width)
{
    const glong most_letters = 300; /* More than fit, and few enough to lay out at once. */
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), most_letters));
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(style->font);
    pango_layout_set_font_description(sheet->layout, font);
    pango_layout_set_width(sheet->layout, width * PANGO_SCALE);
    pango_layout_set_text(sheet->layout, g_strdelimit(start, "\n\r\t", ' '), -1);
    cairo_set_source_rgb(sheet->cairo, style->grey, style->grey, style->grey);
    cairo_move_to(sheet->cairo, x, y + style->baseline_px);
    pango_cairo_show_layout_line(sheet->cairo, pango_layout_get_line_readonly(sheet->layout, 0));
}

SkitSheet *skit_sheet_new(const SkitSheetDesc *desc)
{
    SkitSheet *sheet = g_new0(SkitSheet, 1);
    sheet->columns = MIN(desc->columns, desc->count);
    sheet->column_px = MAX(desc->cell_width, least_cell_px) + gap_px;
    sheet->row_px = desc->cell_height + label_px + gap_px;
    int rows = (desc->count + sheet->columns - 1) / sheet->columns;
    int width = sheet->columns * sheet->column_px - gap_px;
    int height = title_px + rows * sheet->row_px - gap_px;
    sheet->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width + 2 * margin_px,
                                                height + 2 * margin_px);
    g_assert(cairo_surface_status(sheet->surface) == CAIRO_STATUS_SUCCESS);
    sheet->cairo = cairo_create(sheet->surface);
    sheet->layout = new_layout();

    cairo_set_source_rgb(sheet->cairo, paper_grey, paper_grey, paper_grey);
    cairo_paint(sheet->cairo);
    letter(sheet, &title, desc->title, margin_px, margin_px, width);
    letter(sheet, &remark, desc->remark, margin_px, margin_px, width);
    return sheet;
}

void skit_sheet_free(SkitSheet *sheet)
{
    g_object_unref(sheet->layout);
    cairo_destroy(sheet->cairo);
    cairo_surface_destroy(sheet->surface);
    g_free(sheet);
}

static void paste(cairo_surface_t *surface, const SkitPixels *pixels, int left, int top)
{
    cairo_surface_flush(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    uint8_t *first_row = cairo_image_surface_get_data(surface) + (size_t)top * stride;
    for (size_t y = 0; y < (size_t)pixels->height; y++) {
        const uint8_t *from = pixels->rgba + y * pixels->stride;
        uint32_t *to = (uint32_t *)(first_row + y * stride) + left;
        for (int x = 0; x < pixels->width; x++, from += 4)
            to[x] = (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]);
    }
    cairo_surface_mark_dirty(surface);
}

void skit_sheet_add(SkitSheet *sheet, const SkitPixels *pixels, const char *label,
                    const char *words)
{
    int x = margin_px + sheet->filled % sheet->columns * sheet->column_px;
    int y = margin_px + title_px + sheet->filled / sheet->columns * sheet->row_px;
    paste(sheet->surface, pixels, x, y);
    letter(sheet, &first_line, label, x, y + pixels->height, sheet->column_px - gap_px);
    letter(sheet, &second_line, words, x, y + pixels->height, sheet->column_px - gap_px);
    sheet->filled++;
}

bool skit_sheet_write(SkitSheet *sheet, const char *path, SkitDiags *diags)
{
    cairo_surface_flush(sheet->surface);
    SkitPngDesc image = {
        .bytes = cairo_image_surface_get_data(sheet->surface),
        .stride = (size_t)cairo_image_surface_get_stride(sheet->surface),
        .width = cairo_image_surface_get_width(sheet->surface),
        .height = cairo_image_surface_get_height(sheet->surface),
        .blue_first = true,
    };
    return skit_png_write(&image, path, diags);
}
