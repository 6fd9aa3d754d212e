/* Lettering with a round pen, so that the game needs no font. */
#include <ctype.h>
#include <limits.h>

#include "screen.h"

/* Strokes, split by spaces. Each is a run of points on a grid 6 high: a digit across, then one
 * down. */
static const char *const glyphs[UCHAR_MAX + 1] = {
    ['A'] = "062046 1434",
    ['B'] = "03334445360600203132 3223",
    ['C'] = "4130100105163645",
    ['D'] = "0006264544424120 2000",
    ['E'] = "30000636 0323",
    ['F'] = "300006 0323",
    ['G'] = "413010010516364543 4323",
    ['H'] = "0006 4046 0343",
    ['I'] = "0006",
    ['J'] = "3035261605",
    ['K'] = "0006 4004 1346",
    ['L'] = "000636",
    ['M'] = "0600346066",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041433404",
    ['Q'] = "103041453616050110 2547",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0016325660",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    ['5'] = "400003324345361605",
    ['9'] = "43341403011030414536 3616",
    ['.'] = "0606",
    [','] = "1607",
    [':'] = "0202 0505",
};
static const float grid_height = 6, gap = 2.2f, pen = 0.52f;

static const char *glyph_of(char letter)
{
    const char *glyph = glyphs[toupper((unsigned char)letter)];
    return glyph ? glyph : "";
}

/* On the grid. */
static float advance(const char *glyph)
{
    float widest = *glyph ? 0 : 1;
    for (; *glyph; glyph += 2 + (glyph[2] == ' '))
        widest = fmaxf(widest, (float)(*glyph - '0'));
    return widest + gap;
}

float letters_width(const char *text, float height_px)
{
    float width = -gap;
    for (; *text; text++)
        width += advance(glyph_of(*text));
    return width * height_px / grid_height;
}

static void draw_glyph(Canvas *canvas, const char *glyph, Vec corner, float step_px, Color color)
{
    Shape shape = {0};
    for (const char *at = glyph; at[0] && at[2]; at += 2 + (at[2] == ' ')) {
        if (at[2] == ' ')
            continue;
        Vec from = {(float)(at[0] - '0'), (float)(at[1] - '0')};
        Vec to = {(float)(at[2] - '0'), (float)(at[3] - '0')};
        add_blob(&shape, (Blob){moved(corner, from, step_px), moved(corner, to, step_px),
                                pen * step_px, pen * step_px, 1});
    }
    paint(canvas, shape, (Brush){color});
}

void draw_letters(Canvas *canvas, const char *text, float x, float y, float height_px, Color color)
{
    float step_px = height_px / grid_height;
    for (; *text; text++) {
        draw_glyph(canvas, glyph_of(*text), (Vec){x, y - height_px / 2}, step_px, color);
        x += advance(glyph_of(*text)) * step_px;
    }
}
