#include "export/subtitles.h"
#include "export/webm.h"
#include "media/yuv.h"
#include "pipeline/crew.h"
#include "pipeline/film_kinds.h"
#include "pipeline/glyphs.h"
#include "pipeline/segments.h"
#include "pipeline/soundtrack.h"
#include "sound/sources.h"

typedef struct {
    const SkitFilmDesc *film;
    SkitDiags *diags;
    SkitSegments segments;
    SkitReel *reels; /* One for each. */
    SkitMixer *mixer;
    int64_t first_sample, sample_count;
} Webm;

static bool add_frame(SkitHand *hand, int32_t frame, AVFrame *picture, AVCodecContext *encoder,
                      SkitReel *reel)
{
    SkitPixels pixels;
    if (!skit_hand_paint(hand, frame, &pixels))
        return false;
    if (pixels.changed_count || !picture->pts) {
        if (av_frame_make_writable(picture) < 0)
            g_abort();
        skit_yuv_convert(&(SkitYuvArea){pixels.rgba, pixels.stride, picture->data[0],
                                        picture->data[1], picture->data[2],
                                        (size_t)picture->linesize[0], (size_t)picture->linesize[1],
                                        (size_t)pixels.width, (size_t)pixels.height});
    }
    bool added = skit_reel_encode(reel, encoder, picture, hand->diags);
    picture->pts++;
    return added;
}

static bool encode_segment(void *user, SkitHand *hand, size_t index)
{
    Webm *webm = user;
    const SkitPictureDesc *desc = &webm->film->picture;
    AVCodecContext *encoder = skit_vp9_encoder(desc->width, desc->height, desc->timeline->fps,
                                               webm->film->draft, hand->diags);
    if (!encoder)
        return false;
    AVFrame *picture = skit_av_must(av_frame_alloc());
    picture->pts = 0;
    picture->format = encoder->pix_fmt;
    picture->color_range = encoder->color_range;
    picture->width = encoder->width;
    picture->height = encoder->height;
    bool well = skit_av_ok(av_frame_get_buffer(picture, 0), "encode the film", hand->diags);

    SkitReel *reel = &webm->reels[index];
    *reel = skit_reel_begin(hand->spool, encoder);
    SkitSpan span = webm->segments.items[index];
    for (int32_t frame = span.start_frame; well && frame < span.end_frame; frame++)
        well = add_frame(hand, frame, picture, encoder, reel);
    well = well && skit_reel_encode(reel, encoder, NULL, hand->diags);
    av_frame_free(&picture);
    avcodec_free_context(&encoder);
    return well;
}

static bool read_mix(void *user, int64_t first, size_t count, float *stereo)
{
    Webm *webm = user;
    return skit_progress(webm->film->picture.progress, "sound", (size_t)first + count,
                         (size_t)webm->sample_count) &&
           skit_mixer_read(webm->mixer, webm->first_sample + first, count, stereo, webm->diags);
}

static bool join(SkitArena *arena, Webm *webm, const SkitOutput *output)
{
    const SkitFilmDesc *film = webm->film;
    const SkitTimeline *timeline = film->picture.timeline;
    webm->first_sample = skit_sample_at(timeline, film->frames.start_frame);
    webm->sample_count = skit_sample_at(timeline, film->frames.end_frame) - webm->first_sample;
    SkitWebmDesc desc = {timeline->title,
                         timeline->fps,
                         webm->reels,
                         webm->segments.count,
                         {SKIT_SAMPLE_RATE, webm->sample_count, read_mix, webm}};
    if (!film->picture.subtitles)
        desc.subtitles = skit_subtitles_for(arena, timeline, film->frames);
    return skit_webm_write(&desc, output, webm->diags);
}

bool skit_write_webm(const SkitFilmDesc *film, SkitDiags *diags)
{
    const SkitPictureDesc *picture = &film->picture;
    SkitArena *arena = skit_arena_new();
    Webm webm = {film, diags, skit_plan_segments(arena, picture->timeline, film->frames)};
    webm.reels = SKIT_NEW_ARRAY(arena, SkitReel, webm.segments.count);
    skit_check_glyphs(picture, film->frames, diags);

    SkitOutput output;
    if (skit_output_begin(&output, picture->path, diags) && skit_soundtrack_record(film, diags))
        webm.mixer = skit_soundtrack_mixer(film, picture->progress, diags);
    SkitCrewDesc work = {picture,
                         film->jobs,
                         webm.segments.count,
                         (size_t)(film->frames.end_frame - film->frames.start_frame),
                         encode_segment,
                         &webm};
    SkitCrew *crew = webm.mixer ? skit_crew_run(&work, diags) : NULL;
    bool whole = crew && join(arena, &webm, &output);

    for (size_t i = 0; i < webm.segments.count; i++)
        skit_reel_clear(&webm.reels[i]);
    skit_crew_free(crew);
    skit_mixer_free(webm.mixer);
    skit_arena_free(arena);
    return skit_output_finish(&output, whole, diags);
}
