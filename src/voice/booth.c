#include "voice/booth.h"

#include <errno.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>

#include "base/scratch.h"
#include "voice/take_file.h"

struct SkitBooth {
    SkitArena *arena;
    SkitShelf *shelf;
    SkitScratch *temporary; /* The shelf's folder, where there is no cache. */
    const char *show_folder;
    int jobs;
};

SkitBooth *skit_booth_open(const char *cache_dir, int jobs, SkitDiags *diags)
{
    g_autofree char *kept = cache_dir ? g_build_filename(cache_dir, "takes", NULL) : NULL;
    SkitScratch *temporary = kept ? NULL : skit_scratch_folder(g_get_tmp_dir(), "skit-takes");
    if (kept ? g_mkdir_with_parents(kept, 0777) != 0 : !temporary) {
        skit_report_no_room_for_voices(cache_dir ? cache_dir : g_get_tmp_dir(), g_strerror(errno),
                                       diags);
        return NULL;
    }
    SkitArena *arena = skit_arena_new();
    SkitBooth *booth = SKIT_NEW(arena, SkitBooth);
    *booth =
        (SkitBooth){arena, skit_shelf_new(kept ? kept : temporary->path), temporary, ".", jobs};
    return booth;
}

void skit_booth_set_show_folder(SkitBooth *booth, const char *folder)
{
    booth->show_folder = skit_strdup(booth->arena, folder);
}

const char *skit_booth_show_folder(const SkitBooth *booth)
{
    return booth->show_folder;
}

void skit_booth_close(SkitBooth *booth)
{
    if (!booth)
        return;
    skit_scratch_free(booth->temporary);
    skit_shelf_free(booth->shelf);
    skit_arena_free(booth->arena);
}

static SkitSessionDesc session_desc(const SkitBooth *booth, const SkitRecipe *recipes, size_t count,
                                    SkitTake *takes)
{
    return (SkitSessionDesc){booth->shelf, booth->show_folder, booth->jobs, recipes, takes, count};
}

SkitSession *skit_booth_begin(SkitBooth *booth, const SkitRecipe *recipes, size_t count,
                              SkitTake *takes, SkitDiags *diags)
{
    SkitSessionDesc desc = session_desc(booth, recipes, count, takes);
    return skit_session_begin(&desc, diags);
}

static bool record(const SkitSessionDesc *desc, SkitProgress progress, SkitDiags *diags)
{
    SkitSession *session = skit_session_begin(desc, diags);
    bool whole = session && skit_session_await(session, desc->count, desc->count, progress);
    skit_session_end(session);
    return whole;
}

bool skit_booth_record(SkitBooth *booth, const SkitRecipe *recipes, size_t count, SkitTake *takes,
                       SkitProgress progress, SkitDiags *diags)
{
    SkitSessionDesc desc = session_desc(booth, recipes, count, takes);
    return record(&desc, progress, diags);
}

static float *resampled(const SkitSpeech *speech, size_t *count)
{
    AVChannelLayout mono = AV_CHANNEL_LAYOUT_MONO;
    SwrContext *resampler = NULL;
    /* In whole numbers, so that the result is the same on every processor. */
    if (swr_alloc_set_opts2(&resampler, &mono, AV_SAMPLE_FMT_S32P, SKIT_SAMPLE_RATE, &mono,
                            AV_SAMPLE_FMT_S32P, speech->rate_hz, 0, NULL) < 0 ||
        av_opt_set_sample_fmt(resampler, "internal_sample_fmt", AV_SAMPLE_FMT_S32P, 0) < 0 ||
        swr_init(resampler) < 0)
        g_error("cannot resample from %d Hz", speech->rate_hz);

    /* Scaled up for precision, with room left for the filter's overshoot. */
    const int32_t scale = 1 << 14;
    g_autofree int32_t *source = g_new(int32_t, speech->samples.count);
    for (size_t i = 0; i < speech->samples.count; i++)
        source[i] = speech->samples.items[i] * scale;

    *count = speech->samples.count * SKIT_SAMPLE_RATE / (size_t)speech->rate_hz;
    g_autofree int32_t *result = g_new0(int32_t, *count);
    int made = swr_convert(resampler, (uint8_t *[]){(uint8_t *)result}, (int)*count,
                           (const uint8_t *[]){(uint8_t *)source}, (int)speech->samples.count);
    g_assert(made >= 0);
    swr_convert(resampler, (uint8_t *[]){(uint8_t *)(result + made)}, (int)*count - made, NULL, 0);
    swr_free(&resampler);

    float *audio = g_new(float, *count);
    for (size_t i = 0; i < *count; i++)
        audio[i] = (float)result[i] * (speech->gain / (float)scale);
    return audio;
}

static float *load_audio(const SkitBooth *booth, uint64_t key, size_t *count)
{
    SkitArena *arena = skit_arena_new();
    SkitSpeech speech;
    float *audio =
        skit_shelf_speech(booth->shelf, key, arena, &speech) ? resampled(&speech, count) : NULL;
    skit_arena_free(arena);
    return audio;
}

/* On a shelf of its own in the same folder, since this may be on any thread. */
static bool record_again(const SkitBooth *booth, const SkitRecipe *recipe, SkitDiags *diags)
{
    SkitTake take;
    SkitSessionDesc desc = session_desc(booth, recipe, 1, &take);
    desc.shelf = skit_shelf_new(skit_shelf_folder(booth->shelf));
    desc.afresh = true;
    bool kept = record(&desc, (SkitProgress){0}, diags);
    skit_shelf_free(desc.shelf);
    return kept;
}

float *skit_booth_audio(const SkitBooth *booth, const SkitRecipe *recipe, size_t *count,
                        SkitDiags *diags)
{
    *count = 0;
    uint64_t key = skit_recipe_key(recipe);
    float *audio = load_audio(booth, key, count);
    if (audio)
        return audio;

    /* Damage to the samples shows only now that they are read. */
    if (!record_again(booth, recipe, diags))
        return NULL;
    audio = load_audio(booth, key, count);
    if (!audio)
        skit_report_lost_take(booth->shelf, diags);
    return audio;
}
