#include "draw/lettering.h"

#include <pango/pangocairo.h>
#include <string.h>
#include <xxhash.h>

static const char font_name[] = "Quicksand Bold";
static const float smallest_px = 4;
static const float shrink_step = 0.93f;
/* The panel, in sizes of its text. */
static const float margin_x = 0.6f, margin_y = 0.25f, corner_radius = 0.4f;

struct SkitLetterer {
    PangoContext *context;
    SkitSprite sheet;
};

/* A text with its lines broken and its size settled. */
typedef struct {
    const SkitText *text;
    PangoLayout *layout;
    float size_px;
    SkitVec2 origin;
    SkitBounds panel;
} Block;

SkitLetterer *skit_letterer_new(void)
{
    return g_new0(SkitLetterer, 1);
}

void skit_letterer_free(SkitLetterer *letterer)
{
    if (!letterer)
        return;
    g_clear_object(&letterer->context);
    g_free(letterer->sheet.argb);
    g_free(letterer);
}

PangoContext *skit_text_context_new(void)
{
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    g_object_unref(fonts);

    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

gunichar skit_first_missing_letter(const char *text)
{
    PangoContext *context = skit_text_context_new();
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    g_object_unref(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(font_name);
    pango_font_description_set_absolute_size(font, smallest_px * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, text, -1);
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++)
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    return 0;
}

/* Breaks the lines at the block's size, and says whether they fit the room with no word split. */
static bool lay_out(Block *block, SkitVec2 room_px)
{
    PangoFontDescription *font = pango_font_description_from_string(font_name);
    pango_font_description_set_absolute_size(font, block->size_px * PANGO_SCALE);
    pango_layout_set_font_description(block->layout, font);
    pango_font_description_free(font);

    SkitVec2 margin =
        glms_vec2_scale(skit_v2(margin_x, margin_y), block->text->panel.a ? block->size_px : 0);
    pango_layout_set_width(block->layout, (int)fmaxf(room_px.x - 2 * margin.x, 1) * PANGO_SCALE);
    PangoRectangle lines;
    pango_layout_get_pixel_extents(block->layout, NULL, &lines);

    SkitVec2 half = skit_v2((float)lines.width / 2, (float)lines.height / 2);
    SkitVec2 centre = block->text->centre;
    centre.y += block->text->sink * (room_px.y / 2 - half.y - margin.y);
    SkitVec2 corner = glms_vec2_sub(centre, half);
    block->origin = skit_v2(roundf(corner.x) - (float)lines.x, roundf(corner.y) - (float)lines.y);
    half = glms_vec2_add(half, margin);
    block->panel = (SkitBounds){glms_vec2_sub(centre, half), glms_vec2_add(centre, half)};
    return 2 * half.x <= room_px.x && 2 * half.y <= room_px.y;
}

/* Narrows the lines until one more would be needed, so that the last is no lone word. */
static void even_out(Block *block, SkitVec2 room_px)
{
    const float step = 0.94f;
    int lines = pango_layout_get_line_count(block->layout);
    if (!pango_layout_is_wrapped(block->layout))
        return;
    while (lay_out(block, skit_v2(room_px.x * step, room_px.y)) &&
           pango_layout_get_line_count(block->layout) == lines)
        room_px.x *= step;
    lay_out(block, room_px);
}

static Block set_text(PangoContext *context, const SkitText *text, SkitVec2 frame_px)
{
    SkitVec2 room_px = {{text->room_px.x > 0 ? fminf(text->room_px.x, frame_px.x) : frame_px.x,
                         text->room_px.y > 0 ? fminf(text->room_px.y, frame_px.y) : frame_px.y}};
    Block block = {text, pango_layout_new(context), fminf(text->size_px, room_px.y)};
    pango_layout_set_text(block.layout, text->text, -1);
    pango_layout_set_alignment(block.layout, PANGO_ALIGN_CENTER);
    while (!lay_out(&block, room_px) && block.size_px > smallest_px)
        block.size_px *= shrink_step;
    even_out(&block, room_px);
    return block;
}

static void use_color(cairo_t *cairo, SkitColor color)
{
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          color.a / 255.0);
}

static void paint_block(cairo_t *cairo, const Block *block)
{
    double radius = corner_radius * block->size_px;
    SkitVec2 low = block->panel.low, high = block->panel.high;
    cairo_new_path(cairo);
    cairo_arc(cairo, high.x - radius, high.y - radius, radius, 0, G_PI / 2);
    cairo_arc(cairo, low.x + radius, high.y - radius, radius, G_PI / 2, G_PI);
    cairo_arc(cairo, low.x + radius, low.y + radius, radius, G_PI, 3 * G_PI / 2);
    cairo_arc(cairo, high.x - radius, low.y + radius, radius, 3 * G_PI / 2, 2 * G_PI);
    use_color(cairo, block->text->panel);
    cairo_fill(cairo);

    use_color(cairo, block->text->color);
    cairo_move_to(cairo, block->origin.x, block->origin.y);
    pango_cairo_show_layout(cairo, block->layout);
}

/* Accents and swashes overhang their lines, so the sheet is cut wider than the panels. */
static void cut_sheet(SkitSprite *sheet, const Block *blocks, size_t count, SkitVec2 frame_px)
{
    SkitVec2 low = frame_px, high = {0};
    for (size_t i = 0; i < count; i++) {
        float overhang_px = blocks[i].size_px / 2;
        low = glms_vec2_minv(low, glms_vec2_subs(blocks[i].panel.low, overhang_px));
        high = glms_vec2_maxv(high, glms_vec2_adds(blocks[i].panel.high, overhang_px));
    }
    sheet->rect.x = (int)fminf(fmaxf(low.x, 0), frame_px.x);
    sheet->rect.y = (int)fminf(fmaxf(low.y, 0), frame_px.y);
    sheet->rect.width = MAX((int)fminf(fmaxf(high.x, 0), frame_px.x) - sheet->rect.x, 0);
    sheet->rect.height = MAX((int)fminf(fmaxf(high.y, 0), frame_px.y) - sheet->rect.y, 0);
}

static void paint_sheet(SkitLetterer *letterer, const SkitDrawList *list)
{
    if (!letterer->context)
        letterer->context = skit_text_context_new();
    Block *blocks = g_new(Block, list->texts.count);
    for (size_t i = 0; i < list->texts.count; i++)
        blocks[i] = set_text(letterer->context, &list->texts.items[i], skit_draw_list_size(list));

    SkitSprite *sheet = &letterer->sheet;
    cut_sheet(sheet, blocks, list->texts.count, skit_draw_list_size(list));
    sheet->argb = g_new0(uint32_t, (size_t)sheet->rect.width * (size_t)sheet->rect.height);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)letterer->sheet.argb, CAIRO_FORMAT_ARGB32, sheet->rect.width,
        sheet->rect.height, 4 * sheet->rect.width);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, -sheet->rect.x, -sheet->rect.y);
    for (size_t i = 0; i < list->texts.count; i++) {
        paint_block(cairo, &blocks[i]);
        g_object_unref(blocks[i].layout);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_free(blocks);
}

static uint64_t hash_texts(const SkitDrawList *list)
{
    uint64_t hash = 0;
    SKIT_EACH (const SkitText, text, list->texts) {
        const float measures[] = {text->centre.x,  text->centre.y, text->room_px.x,
                                  text->room_px.y, text->sink,     text->size_px};
        const SkitColor colors[] = {text->color, text->panel};
        hash = XXH3_64bits_withSeed(text->text, strlen(text->text), hash);
        hash = XXH3_64bits_withSeed(measures, sizeof measures, hash);
        hash = XXH3_64bits_withSeed(colors, sizeof colors, hash);
    }
    return hash;
}

const SkitSprite *skit_letter(SkitLetterer *letterer, const SkitDrawList *list)
{
    uint64_t hash = hash_texts(list);
    if (hash != letterer->sheet.hash) {
        g_free(letterer->sheet.argb);
        letterer->sheet = (SkitSprite){.hash = hash};
        if (list->texts.count)
            paint_sheet(letterer, list);
    }
    return &letterer->sheet;
}
