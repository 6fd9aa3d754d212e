/* The pictures wait on disk as JPEGs, so memory does not grow with the number of shots. */
#include "pipeline/storyboard.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "export/board.h"
#include "pipeline/crew.h"
#include "pipeline/strip_frames.h"

/* A picture's longer side: about 220 dots to the inch, or 130 in a board that would be heavy. */
enum { fine_px = 768, coarse_px = 448, most_fine_shots = 300 };

typedef struct {
    SkitFrames frames;
    SkitReel *reels; /* One for each, with its JPEG as the only packet. */
} Pictures;

static bool draw_shot(void *user, SkitHand *hand, size_t index)
{
    Pictures *pictures = user;
    SkitPixels p;
    if (!skit_hand_paint(hand, pictures->frames.items[index], &p))
        return false;
    g_autoptr(GdkPixbuf) image = gdk_pixbuf_new_from_data(
        p.rgba, GDK_COLORSPACE_RGB, true, 8, p.width, p.height, (int)p.stride, NULL, NULL);
    g_autofree char *jpeg = NULL;
    size_t size = 0;
    g_autoptr(GError) error = NULL;
    if (!gdk_pixbuf_save_to_buffer(image, &jpeg, &size, "jpeg", &error, "quality", "82", NULL)) {
        skit_error(hand->diags, (SkitWhere){0}, "media.failed", "%s", error->message);
        return false;
    }
    pictures->reels[index] = skit_reel_begin_as(hand->spool, &(AVCodecParameters){0});
    AVPacket packet = {.data = (uint8_t *)jpeg, .size = (int)size};
    return skit_reel_add(&pictures->reels[index], &packet, hand->diags);
}

static GBytes *read_picture(void *user, size_t shot, SkitDiags *diags)
{
    SkitReel rest = ((Pictures *)user)->reels[shot];
    AVPacket *packet = skit_av_must(av_packet_alloc());
    GBytes *jpeg = skit_reel_read(&rest, packet, diags)
                       ? g_bytes_new(packet->data, (size_t)packet->size)
                       : NULL;
    av_packet_free(&packet);
    return jpeg;
}

bool skit_write_storyboard(const SkitFilmDesc *film, const SkitStory *story, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    const SkitTimedScene *only = story->scenes.count == 1 ? story->scenes.items[0].timed : NULL;
    Pictures pictures = {skit_frames_of_shots(arena, story->timeline, only)};
    size_t count = pictures.frames.count;
    pictures.reels = SKIT_NEW_ARRAY(arena, SkitReel, count);

    SkitPictureDesc picture = film->picture;
    int longer = MAX(picture.width, picture.height);
    int side_px = count <= most_fine_shots ? fine_px : coarse_px;
    picture.width = MAX(picture.width * side_px / longer / 2 * 2, 16);
    picture.height = MAX(picture.height * side_px / longer / 2 * 2, 16);

    SkitOutput output;
    SkitCrewDesc work = {&picture, film->jobs, count, count, draw_shot, &pictures};
    SkitCrew *crew =
        skit_output_begin(&output, picture.path, diags) ? skit_crew_run(&work, diags) : NULL;
    SkitBoardDesc board = {story,        picture.width, picture.height,
                           read_picture, &pictures,     picture.progress};
    bool whole = crew && skit_board_write(&board, &output, diags);
    for (size_t i = 0; i < count; i++)
        skit_reel_clear(&pictures.reels[i]);
    skit_crew_free(crew);
    skit_arena_free(arena);
    return skit_output_finish(&output, whole, diags);
}
