/* The cellar: a small game on SDL2 and libskit-motion. This file is its window, keys and clock. */
#include <SDL.h>
#include <stdio.h>

#include "screen.h"

static const char usage[] = "usage: cellar [--save FILE] [--report]\n"
                            "  --save FILE  where to keep the save, instead of your data folder\n"
                            "  --report     print the game's state each frame, as a line of JSON\n";
enum { frame_ms = 16, longest_frame_ms = 100 };

/* False once the player quits. */
static bool read_keys(Game *game)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type != SDL_KEYDOWN || event.key.repeat)
            continue;
        switch (event.key.keysym.sym) {
        case SDLK_ESCAPE: return false;
        case SDLK_e: game_act(game); break;
        case SDLK_p: game->paused = !game->paused; break;
        case SDLK_F5: game_save(game); break;
        case SDLK_F9: game_load(game); break;
        default: break;
        }
    }
    return true;
}

static Vec way_pressed(void)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    int left = down[SDL_SCANCODE_LEFT] | down[SDL_SCANCODE_A];
    int right = down[SDL_SCANCODE_RIGHT] | down[SDL_SCANCODE_D];
    int away = down[SDL_SCANCODE_UP] | down[SDL_SCANCODE_W];
    int near = down[SDL_SCANCODE_DOWN] | down[SDL_SCANCODE_S];
    return (Vec){(float)(right - left), 0, (float)(near - away)};
}

static void report(const Game *game, long frame)
{
    static const char *const states[] = {"alive", "dying", "dead"};
    SkitMatrix joints[MOST_JOINTS];
    skit_figure_matrices(game->carl, joints);
    printf("{\"frame\": %ld, \"clock\": %.4f, \"paused\": %d, \"bumping\": %d, ", frame,
           game->clock_sec, game->paused, game->bumping);
    printf("\"player\": [%.4f, %.4f], \"joints\": {", game->player.position.x,
           game->player.position.z);
    for (size_t i = 0; i < skit_clips_joint_count(game->clips); i++)
        printf("%s\"%s\": [%.4f, %.4f, %.4f]", i ? ", " : "", skit_clips_joint_name(game->clips, i),
               joints[i].m[12], joints[i].m[13], joints[i].m[14]);
    const char *prompt = game_prompt(game, &(Vec){0});
    printf("}, \"carl\": \"%s\", \"eyesOpen\": %.3f, \"pallor\": %.4f, \"items\": %zu, ",
           states[skit_figure_state(game->carl)], skit_figure_eyes_open(game->carl),
           skit_figure_pallor(game->carl), skit_figure_item_count(game->carl));
    printf("\"prompt\": \"%s\", \"notice\": \"%s\"}\n", prompt ? prompt : "",
           game->notice_sec > 0 ? game->notice : "");
    fflush(stdout);
}

static void play(Game *game, SDL_Renderer *renderer, SDL_Texture *texture, bool reporting)
{
    static Canvas room, canvas;
    draw_room(&room);
    Uint64 then_ms = SDL_GetTicks64();
    for (long frame = 0; read_keys(game); frame++) {
        /* After a stall the game carries on from where it was, so that no death goes unseen. */
        Uint64 now_ms = SDL_GetTicks64();
        game_step(game, way_pressed(), (float)SDL_min(now_ms - then_ms, longest_frame_ms) / 1000);
        then_ms = now_ms;

        canvas = room;
        draw_people(&canvas, game);
        draw_words(&canvas, game);
        SDL_UpdateTexture(texture, NULL, canvas.pixels, sizeof canvas.pixels[0]);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        if (reporting)
            report(game, frame);
        Uint64 spent_ms = SDL_GetTicks64() - now_ms;
        SDL_Delay(spent_ms < frame_ms ? (Uint32)(frame_ms - spent_ms) : 0);
    }
}

static bool play_in_window(Game *game, bool reporting)
{
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *texture = NULL;
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) == 0)
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING,
                                    WIDTH, HEIGHT);
    if (texture) {
        SDL_SetWindowTitle(window, "The Cellar");
        SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
        play(game, renderer, texture, reporting);
    } else {
        fprintf(stderr, "cellar: cannot open a window: %s\n", SDL_GetError());
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return texture != NULL;
}

int main(int argc, char **argv)
{
    const char *save_path = NULL;
    bool reporting = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--report") == 0) {
            reporting = true;
        } else if (strcmp(argv[i], "--save") == 0 && i + 1 < argc) {
            save_path = argv[++i];
        } else {
            fputs(usage, stderr);
            return 2;
        }
    }
    char *folder = save_path ? NULL : SDL_GetPrefPath("skit", "cellar"), usual_path[FILENAME_MAX];
    SDL_snprintf(usual_path, sizeof usual_path, "%scellar.save", folder ? folder : "");
    SDL_free(folder);

    Game game;
    bool played =
        game_open(&game, save_path ? save_path : usual_path) && play_in_window(&game, reporting);
    game_close(&game);
    return played ? 0 : 1;
}
