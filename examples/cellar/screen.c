/* Everything that is written over the picture: prompts, speech, pockets and keys. */
#include "screen.h"

enum { GOLD = 0xF7B731, FADED = 0xCDC3CF };
static const float text_px = 12, row_px = 30, pad_px = 14;

static void draw_centred(Canvas *canvas, const char *text, float x, float y, float height_px,
                         Color color)
{
    draw_letters(canvas, text, x - letters_width(text, height_px) / 2, y, height_px, color);
}

static void draw_label(Canvas *canvas, const char *text, float x, float y, Color fill)
{
    float width = letters_width(text, text_px) + 2 * pad_px;
    paint(canvas, panel(x, y, width, row_px, 10), inked(fill, 0));
    draw_centred(canvas, text, x, y, text_px, INK);
}

/* A key's cap, and then what it does. Returns where the next can go. */
static float draw_key(Canvas *canvas, const char *key, const char *does, float x, float y,
                      float height_px, Color color)
{
    float cap_px = letters_width(key, height_px) + height_px;
    paint(canvas, panel(x + cap_px / 2, y, cap_px, height_px * 1.8f, 4), (Brush){GOLD});
    draw_centred(canvas, key, x + cap_px / 2, y, height_px, INK);
    x += cap_px + height_px * 0.7f;
    draw_letters(canvas, does, x, y, height_px, color);
    return x + letters_width(does, height_px) + 2 * height_px;
}

/* A balloon whose tail ends at a point of the screen. Returns its middle. */
static Vec draw_balloon(Canvas *canvas, Vec tip, float width, float height)
{
    const float tail_px = 11;
    /* It hangs to the left, clear of whoever stands at his feet. */
    Vec middle = {fmaxf(tip.x - width / 2 + 4 * tail_px, width / 2 + pad_px),
                  tip.y - tail_px - height / 2};
    Shape shape = panel(middle.x, middle.y, width, height, 11);
    add_blob(&shape, (Blob){{tip.x, tip.y - tail_px - 5}, tip, 9, 0.5f, 1});
    paint(canvas, shape, inked(PAPER, 0));
    return middle;
}

static void draw_prompt(Canvas *canvas, const char *prompt, Vec tip)
{
    float width = letters_width(prompt, text_px) + 48;
    Vec middle = draw_balloon(canvas, tip, width, row_px + 4);
    draw_key(canvas, "E", prompt, middle.x - width / 2 + 9, middle.y, text_px, INK);
}

static void draw_search(Canvas *canvas, const SkitFigure *carl, Vec tip)
{
    const float width = 190;
    size_t count = skit_figure_item_count(carl);
    float rows = count ? (float)count : 1;
    Vec middle = draw_balloon(canvas, tip, width, rows * row_px + 8);
    float left = middle.x - width / 2 + pad_px, top = middle.y - (rows - 1) * row_px / 2;
    if (count)
        draw_key(canvas, "E", skit_figure_item(carl, 0), left, top, text_px, INK);
    else
        draw_centred(canvas, "Nothing left", middle.x, top, text_px, SHADOW);
    for (size_t i = 1; i < count; i++)
        draw_letters(canvas, skit_figure_item(carl, i), left + 26, top + (float)i * row_px, text_px,
                     mixed(SHADOW, PAPER, 0.35f));
}

static void draw_over_carl(Canvas *canvas, const Game *game)
{
    SkitMatrix joints[MOST_JOINTS];
    skit_figure_matrices(game->carl, joints);
    Vec anchor = on_joint(&joints[skit_clips_find_joint(game->clips, "head")], 0, 0, 0);
    anchor.y += 0.44f;
    const char *prompt = game_prompt(game, &anchor), *speech = game_speech(game);
    if (speech) {
        Vec middle = draw_balloon(canvas, on_screen(anchor),
                                  letters_width(speech, text_px) + 2 * pad_px, row_px + 8);
        draw_centred(canvas, speech, middle.x, middle.y, text_px, INK);
    } else if (game->searching) {
        float over[3];
        skit_figure_search_prompt(game->carl, over);
        draw_search(canvas, game->carl, on_screen(vec_of(over)));
    } else if (prompt) {
        draw_prompt(canvas, prompt, on_screen(anchor));
    }
}

static void draw_description(Canvas *canvas, const SkitFigure *carl)
{
    const float height_px = 10, y = HEIGHT - 48;
    char text[128];
    skit_figure_describe(carl, text, sizeof text);
    float width = letters_width(text, height_px) + 2 * pad_px;
    paint(canvas, panel(WIDTH / 2.0f, y, width, 26, 10), (Brush){INK, .clear = 0.15f});
    draw_centred(canvas, text, WIDTH / 2.0f, y, height_px, PAPER);
}

static void draw_pockets(Canvas *canvas, const Game *game)
{
    float y = row_px;
    for (int i = 0; i < THING_COUNT; i++) {
        if (!game_has(game, things[i]))
            continue;
        float x = WIDTH - 2 * pad_px - letters_width(things[i], text_px) / 2;
        draw_label(canvas, things[i], x, y, GOLD);
        y += row_px + 9;
    }
}

static void draw_keys(Canvas *canvas)
{
    static const char *const keys[][2] = {
        {"Arrows", "Walk"}, {"P", "Pause"}, {"F5", "Save"}, {"F9", "Load"}, {"Esc", "Quit"}};
    float x = 262;
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        x = draw_key(canvas, keys[i][0], keys[i][1], x, HEIGHT - 17, 9.5f, PAPER);
}

static void draw_pause(Canvas *canvas)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            canvas->pixels[y][x] = mixed(canvas->pixels[y][x], INK, 0.5f);
    draw_centred(canvas, "Paused", WIDTH / 2.0f, HEIGHT * 0.3f, 40, PAPER);
    draw_centred(canvas, "The game clock has stopped", WIDTH / 2.0f, HEIGHT * 0.3f + 48, text_px,
                 FADED);
}

void draw_words(Canvas *canvas, const Game *game)
{
    draw_over_carl(canvas, game);
    if (game_near_carl(game))
        draw_description(canvas, game->carl);
    draw_pockets(canvas, game);
    if (game->paused)
        draw_pause(canvas);
    if (game->notice_sec > 0)
        draw_label(canvas, game->notice, WIDTH / 2.0f, row_px, PAPER);
    draw_keys(canvas);
}
