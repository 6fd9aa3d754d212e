#include "game.h"

#include <SDL.h>
#include <stdio.h>

const char *const things[THING_COUNT] = {"brass key", "letter", "three coins"};
const Vec corners[WALL_COUNT + 1] = {
    {-3.3f, 0, 1.4f}, {-1.5f, 0, -1.6f}, {2, 0, -1.6f}, {3.3f, 0, 1.4f}};

static const float walk_mps = 1.16f; /* The stock walk's own pace, at which the feet hold. */
static const float turn_dps = 600, settle_sec = 0.18f;
static const float player_radius_m = 0.24f, reach_m = 0.6f;
/* How far the player keeps from each wall; barrels stand along the back one. */
static const float wall_gaps_m[WALL_COUNT] = {0.3f, 1, 0.45f};
static const float front_m = 0.6f;

static const char *const last_words[] = {"Took you long enough.", "Check my pockets."};
static const double line_sec = 1.8;
static const float notice_for_sec = 2;
static const char save_header[] = "cellar 1";

/* Passes on whether all went well. */
static bool finish(SkitDiags *diags, bool well)
{
    char *text = skit_diags_text(diags, SKIT_WARNING);
    fputs(text, stderr);
    skit_free(text);
    skit_diags_free(diags);
    return well;
}

static Vec inward_from(int wall)
{
    Vec along = unit(minus(corners[wall + 1], corners[wall]));
    return (Vec){-along.z, 0, along.x};
}

static SkitFigure *make_carl(SkitClips *clips, SkitDiags *diags)
{
    Vec inward = inward_from(0);
    Vec seat = moved(between(corners[0], corners[1], 0.6f), inward, SKIT_WALL_M);
    SkitFigureDesc desc = {
        .size = sizeof desc,
        .name = "npc_carl_seated",
        .title = "Carl",
        .doing = "watching the door",
        .wounded = true,
        .position = {seat.x, 0, seat.z},
        .facing_deg = facing_of(inward),
        .items = things,
        .item_count = THING_COUNT,
    };
    return skit_figure_new(clips, &desc, diags);
}

bool game_open(Game *game, const char *save_path)
{
    *game = (Game){.save_path = save_path,
                   .player = {.position = {1.5f, 0, -0.3f}, .facing_deg = -40},
                   .spoke_sec = INFINITY};
    SkitDiags *diags = skit_diags_new();
    game->clips = skit_clips_open(&(SkitClipsDesc){.size = sizeof(SkitClipsDesc)}, diags);
    if (game->clips && skit_clips_joint_count(game->clips) <= MOST_JOINTS) {
        game->stand = skit_baked_new(game->clips, "idle_standing", diags);
        game->walk = skit_baked_new(game->clips, "walk", diags);
        game->carl = make_carl(game->clips, diags);
    }
    return finish(diags, game->stand && game->walk && game->carl);
}

void game_close(Game *game)
{
    skit_figure_free(game->carl);
    skit_baked_free(game->walk);
    skit_baked_free(game->stand);
    skit_clips_close(game->clips);
}

static float toward(float from, float to, float most)
{
    return from + fminf(fmaxf(to - from, -most), most);
}

static Vec kept_in_room(Vec place)
{
    for (int wall = 0; wall < WALL_COUNT; wall++) {
        float gap_m = dot(minus(place, corners[wall]), inward_from(wall));
        place = moved(place, inward_from(wall), fmaxf(wall_gaps_m[wall] - gap_m, 0));
    }
    place.z = fminf(place.z, front_m);
    return place;
}

static void move_player(Game *game, Vec way, float elapsed_sec)
{
    Player *player = &game->player;
    bool going = dot(way, way) > 0;
    if (going) {
        float turn_deg = remainderf(facing_of(way) - player->facing_deg, 360);
        player->facing_deg += toward(0, turn_deg, turn_dps * elapsed_sec);
        player->position = moved(player->position, unit(way), walk_mps * elapsed_sec);
    }
    player->walking = toward(player->walking, going ? 1 : 0, elapsed_sec / settle_sec);
    player->stride_sec = player->walking > 0 ? player->stride_sec + elapsed_sec : 0;

    Vec wanted = kept_in_room(player->position);
    float place[] = {wanted.x, 0, wanted.z};
    game->bumping = skit_figure_push_out(game->carl, place, player_radius_m) && going;
    player->position = vec_of(place);
}

void game_step(Game *game, Vec way, float elapsed_sec)
{
    game->notice_sec -= elapsed_sec;
    if (!game->paused) {
        game->clock_sec += elapsed_sec;
        if (game->clock_sec >= game->spoke_sec + line_sec * SDL_arraysize(last_words)) {
            skit_figure_die(game->carl, game->clock_sec, true);
            game->spoke_sec = INFINITY;
        }
        move_player(game, way, elapsed_sec);
        game->searching &= game_near_carl(game);
    }
    Player *player = &game->player;
    skit_figure_update(game->carl, game->clock_sec);
    skit_baked_blend(game->stand, (float)game->clock_sec, game->walk, (float)player->stride_sec,
                     player->walking, player->joints);
}

bool game_near_carl(const Game *game)
{
    float place[] = {game->player.position.x, 0, game->player.position.z};
    return skit_figure_push_out(game->carl, place, player_radius_m + reach_m);
}

const char *game_speech(const Game *game)
{
    double line = floor((game->clock_sec - game->spoke_sec) / line_sec);
    return line >= 0 && (size_t)line < SDL_arraysize(last_words) ? last_words[(size_t)line] : NULL;
}

const char *game_prompt(const Game *game, Vec *anchor)
{
    if (game->paused || game_speech(game) || !game_near_carl(game))
        return NULL;
    float over[3];
    if (skit_figure_search_prompt(game->carl, over)) {
        *anchor = vec_of(over);
        return !game->searching ? "Search" : skit_figure_item_count(game->carl) ? "Take" : NULL;
    }
    return skit_figure_state(game->carl) == SKIT_FIGURE_ALIVE ? "Talk" : NULL;
}

void game_act(Game *game)
{
    if (!game_prompt(game, &(Vec){0}))
        return;
    if (skit_figure_state(game->carl) == SKIT_FIGURE_ALIVE)
        game->spoke_sec = game->clock_sec;
    else if (game->searching)
        skit_figure_take(game->carl, 0);
    else
        game->searching = skit_figure_search(game->carl);
}

/* Whatever Carl no longer has, the player does, so her pockets need no saving. */
bool game_has(const Game *game, const char *thing)
{
    for (size_t i = 0; i < skit_figure_item_count(game->carl); i++)
        if (strcmp(skit_figure_item(game->carl, i), thing) == 0)
            return false;
    return true;
}

static void give_notice(Game *game, const char *notice)
{
    game->notice = notice;
    game->notice_sec = notice_for_sec;
}

/* A save is a line of the game's own, and then Carl as the library writes him. It takes the old
 * save's place only once it is whole. */
void game_save(Game *game)
{
    char *carl = skit_figure_save(game->carl), *draft = NULL;
    const Player *player = &game->player;
    FILE *file = SDL_asprintf(&draft, "%s.new", game->save_path) > 0 ? fopen(draft, "w") : NULL;
    bool saved =
        file && fprintf(file, "%s %.4f %.4f %.4f %.1f\n%s", save_header, game->clock_sec,
                        player->position.x, player->position.z, player->facing_deg, carl) > 0;
    saved = file && fclose(file) == 0 && saved && rename(draft, game->save_path) == 0;
    if (!saved)
        perror(game->save_path);
    give_notice(game, saved ? "Saved" : "Could not save");
    SDL_free(draft);
    skit_free(carl);
}

static bool load_from(Game *game, char *text)
{
    enum { CLOCK, X, Z, FACING, NUMBER_COUNT };
    const double largest = 1e9;
    if (strncmp(text, save_header, strlen(save_header)) != 0)
        return false;
    text += strlen(save_header);
    double numbers[NUMBER_COUNT];
    for (int i = 0; i < NUMBER_COUNT; i++) {
        const char *start = text;
        numbers[i] = strtod(start, &text);
        if (text == start || !(fabs(numbers[i]) < largest))
            return false;
    }
    SkitDiags *diags = skit_diags_new();
    SkitFigure *carl = skit_figure_load(game->clips, text, diags);
    if (!finish(diags, carl != NULL))
        return false;

    skit_figure_free(game->carl);
    game->carl = carl;
    game->clock_sec = numbers[CLOCK];
    game->player =
        (Player){.position = kept_in_room((Vec){(float)numbers[X], 0, (float)numbers[Z]}),
                 .facing_deg = (float)numbers[FACING]};
    game->spoke_sec = INFINITY;
    game->searching = false;
    return true;
}

void game_load(Game *game)
{
    char *text = SDL_LoadFile(game->save_path, NULL);
    give_notice(game, !text ? "No save yet" : load_from(game, text) ? "Loaded" : "Could not load");
    SDL_free(text);
}
