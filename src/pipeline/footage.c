#include "pipeline/footage.h"

#include "base/json.h"
#include "pipeline/provenance.h"
#include "pipeline/segment_encoder.h"
#include "pipeline/segment_key.h"
#include "pipeline/tasks.h"
#include "render/driver.h"

typedef struct {
    SkitSpan frames;
    SkitSegmentName name; /* Empty where there is no cache. */
    bool reused, damaged;
    GError *not_kept;
} Segment;

/* What one thread works with. Each is made when it is first needed. */
typedef struct {
    SkitSpool *spool;
    SkitKeyer *keyer;
    SkitSegmentEncoder *encoder;
} Tools;

struct SkitFootage {
    const SkitFilmDesc *desc;
    atomic_bool *stop;
    SkitArena *arena;
    SKIT_LIST(Segment) segments;
    SkitReel *reels;
    SKIT_LIST(Tools) tools;
    SkitFootageUse use;
    bool from_any_machine;
    uint64_t machine_hash, fonts_hash;

    /* The stage under way. */
    const char *stage;
    SKIT_LIST(Segment *) queue;
    size_t frames_queued;
    atomic_size_t frames_done;
};

SkitFootage *skit_footage_new(const SkitFilmDesc *desc, SkitSegments segments, atomic_bool *stop)
{
    SkitArena *arena = skit_arena_new();
    SkitFootage *footage = SKIT_NEW(arena, SkitFootage);
    *footage = (SkitFootage){desc, stop, arena};
    SKIT_EACH (const SkitSpan, frames, segments)
        SKIT_PUSH(arena, footage->segments, (Segment){*frames});
    footage->reels = SKIT_NEW_ARRAY(arena, SkitReel, segments.count);
    for (int i = 0; i < MAX(desc->jobs, 1); i++)
        SKIT_PUSH(arena, footage->tools, (Tools){0});
    return footage;
}

void skit_footage_free(SkitFootage *footage)
{
    for (size_t i = 0; i < footage->segments.count; i++) {
        skit_reel_clear(&footage->reels[i]);
        g_clear_error(&footage->segments.items[i].not_kept);
    }
    SKIT_EACH (Tools, tools, footage->tools)
        skit_spool_free(tools->spool);
    skit_arena_free(footage->arena);
}

static size_t length_of(const Segment *segment)
{
    return (size_t)(segment->frames.end_frame - segment->frames.start_frame);
}

static SkitReel *reel_of(const SkitFootage *footage, const Segment *segment)
{
    return &footage->reels[segment - footage->segments.items];
}

static bool has_spool(const SkitFootage *footage, Tools *tools, SkitDiags *diags)
{
    return tools->spool || (tools->spool = skit_spool_new(footage->desc->picture.path, diags));
}

static void give_name(const SkitFootage *footage, Tools *tools, Segment *segment)
{
    if (!tools->keyer)
        tools->keyer = skit_keyer_new(footage->desc);
    SkitDigested key = skit_segment_key(tools->keyer, segment->frames);
    SkitSegmentName *name = &segment->name;
    g_snprintf(name->picture, sizeof name->picture, "%016" PRIx64 "%016" PRIx64, key.hash.high64,
               key.hash.low64);
    g_snprintf(name->machine, sizeof name->machine, "%016" PRIx64,
               footage->machine_hash ^ (key.has_lettering ? footage->fonts_hash : 0));
}

static bool look_up(void *user, size_t hand, size_t task, SkitDiags *diags)
{
    SkitFootage *footage = user;
    SkitCache *cache = footage->desc->cache;
    Tools *tools = &footage->tools.items[hand];
    Segment *segment = footage->queue.items[task];
    give_name(footage, tools, segment);
    g_autoptr(GBytes) saved = footage->from_any_machine
                                  ? skit_cache_read_any(cache, &segment->name, &segment->damaged)
                                  : skit_cache_read(cache, &segment->name, &segment->damaged);
    segment->reused = saved != NULL;
    footage->frames_done += length_of(segment);
    if (saved && footage->use == SKIT_FOR_A_JOIN) {
        skit_cache_hold(cache, &segment->name);
        return true;
    }
    return !saved || (has_spool(footage, tools, diags) &&
                      skit_reel_load(tools->spool, saved, reel_of(footage, segment), diags));
}

static bool keep(const SkitFootage *footage, Segment *segment, SkitDiags *diags)
{
    SkitCache *cache = footage->desc->cache;
    g_autoptr(GBytes) saved = skit_reel_save(reel_of(footage, segment), diags);
    if (!saved)
        return false;
    bool kept = skit_cache_write(cache, &segment->name, saved, &segment->not_kept);
    if (footage->use == SKIT_FOR_THIS_FILM)
        return true;
    if (kept)
        skit_cache_hold(cache, &segment->name);
    else
        skit_error(diags, skit_where_file(skit_cache_folder(cache)), "cache.unwritable",
                   "cannot keep a segment here for the join: %s", segment->not_kept->message);
    return kept;
}

static bool draw(void *user, size_t hand, size_t task, SkitDiags *diags)
{
    SkitFootage *footage = user;
    const SkitFilmDesc *desc = footage->desc;
    Tools *tools = &footage->tools.items[hand];
    Segment *segment = footage->queue.items[task];
    if (!tools->encoder)
        tools->encoder =
            skit_segment_encoder_new(desc, &footage->frames_done, footage->stop, diags);
    return tools->encoder && has_spool(footage, tools, diags) &&
           skit_encode_segment(tools->encoder, segment->frames, tools->spool,
                               reel_of(footage, segment), diags) &&
           (!desc->cache || !skit_cache_is_writable(desc->cache) || keep(footage, segment, diags));
}

static void report_progress(void *user)
{
    SkitFootage *footage = user;
    if (!skit_progress(footage->desc->picture.progress, footage->stage, footage->frames_done,
                       footage->frames_queued))
        *footage->stop = true;
}

static int longest_first(const void *a, const void *b)
{
    const Segment *first = *(Segment *const *)a, *second = *(Segment *const *)b;
    return length_of(first) != length_of(second)
               ? (int)length_of(second) - (int)length_of(first)
               : first->frames.start_frame - second->frames.start_frame;
}

/* On each segment that is still wanted. With the short ones left to the last, the threads finish
 * together. */
static bool run_stage(SkitFootage *footage, const char *stage,
                      bool (*run)(void *, size_t, size_t, SkitDiags *), SkitDiags *diags)
{
    footage->stage = stage;
    footage->queue.count = footage->frames_queued = 0;
    footage->frames_done = 0;
    SKIT_EACH (Segment, segment, footage->segments) {
        if (segment->reused)
            continue;
        SKIT_PUSH(footage->arena, footage->queue, segment);
        footage->frames_queued += length_of(segment);
    }
    if (footage->queue.count)
        qsort(footage->queue.items, footage->queue.count, sizeof(Segment *), longest_first);
    SkitTasksDesc tasks = {footage->queue.count, footage->tools.count, run, footage,
                           footage->stop,        report_progress};
    bool whole = skit_tasks_finish(skit_tasks_start(&tasks), diags);
    SKIT_EACH (Tools, tools, footage->tools) {
        g_clear_pointer(&tools->keyer, skit_keyer_free);
        g_clear_pointer(&tools->encoder, skit_segment_encoder_free);
    }
    return whole;
}

static bool know_machine(SkitFootage *footage, SkitDiags *diags)
{
    const SkitPictureDesc *picture = &footage->desc->picture;
    g_autofree char *driver = skit_driver_identity(picture->width, picture->height, diags);
    if (!driver)
        return false;
    footage->machine_hash = XXH3_64bits_withSeed(driver, strlen(driver), skit_libraries_hash());
    footage->fonts_hash = skit_fonts_hash();
    return true;
}

static void warn_of_cache(const SkitFootage *footage, SkitDiags *diags)
{
    SkitWhere folder = skit_where_file(skit_cache_folder(footage->desc->cache));
    size_t damaged = 0;
    const GError *not_kept = NULL;
    SKIT_EACH (const Segment, segment, footage->segments) {
        damaged += segment->damaged;
        not_kept = not_kept ? not_kept : segment->not_kept;
    }
    if (damaged)
        skit_warn(diags, folder, "cache.damaged",
                  "%zu of the segments kept here had been damaged, and had to be drawn again",
                  damaged);
    if (not_kept) {
        skit_warn(diags, folder, "cache.unwritable", "not every segment is kept for next time: %s",
                  not_kept->message);
        skit_hint(diags, "make room on that disk, or name another folder with --cache");
    }
}

bool skit_footage_make(SkitFootage *footage, SkitFootageUse use, SkitDiags *diags)
{
    footage->use = use;
    if (!footage->desc->cache)
        return run_stage(footage, "frames", draw, diags);
    if (!know_machine(footage, diags) || !run_stage(footage, "cache", look_up, diags) ||
        !run_stage(footage, "frames", draw, diags))
        return false;
    warn_of_cache(footage, diags);
    return true;
}

/* As --scene counts them, though the Timeline may be of that scene alone. */
static size_t scene_number(const SkitFootage *footage, const Segment *segment)
{
    const SkitTimeline *timeline = footage->desc->picture.timeline;
    const SkitTimedScene *scene = skit_scene_at(timeline, segment->frames.start_frame);
    return footage->desc->scenes_before + (size_t)(scene - timeline->scenes.items) + 1;
}

/* Counted from the first frame of the output. */
static SkitSpan in_film(const SkitFootage *footage, const Segment *segment)
{
    int32_t first = footage->desc->frames.start_frame;
    return (SkitSpan){segment->frames.start_frame - first, segment->frames.end_frame - first};
}

static bool report_missing(const SkitFootage *footage, SkitDiags *diags)
{
    const size_t most_named = 20;
    SkitWhere folder = skit_where_file(skit_cache_folder(footage->desc->cache));
    size_t missing = 0;
    SKIT_EACH (const Segment, segment, footage->segments) {
        SkitSpan frames = in_film(footage, segment);
        if (!segment->reused && ++missing <= most_named)
            skit_error(diags, folder, "join.missing_segment",
                       "segment %s (scene %zu, frames %d:%d) is %s", segment->name.picture,
                       scene_number(footage, segment), frames.start_frame, frames.end_frame,
                       segment->damaged ? "damaged" : "missing");
    }
    if (missing > most_named)
        skit_error(diags, folder, "join.missing_segment", "so are %zu more of the film's %zu",
                   missing - most_named, footage->segments.count);
    if (missing)
        skit_hint(diags, "run the shards again, which draws only what is missing; they need the "
                         "join's input, options, cache and build of Skit");
    return missing > 0;
}

bool skit_footage_gather(SkitFootage *footage, SkitDiags *diags)
{
    /* This machine's own segments come first, but it need not be able to draw at all. */
    SkitDiags *unheeded = skit_diags_new();
    know_machine(footage, unheeded);
    skit_diags_free(unheeded);
    footage->from_any_machine = true;
    return run_stage(footage, "cache", look_up, diags) && !report_missing(footage, diags);
}

void skit_footage_release(const SkitFootage *footage)
{
    SKIT_EACH (const Segment, segment, footage->segments)
        skit_cache_release(footage->desc->cache, &segment->name);
}

const SkitReel *skit_footage_reels(const SkitFootage *footage)
{
    return footage->reels;
}

char *skit_footage_json(const SkitFootage *footage)
{
    json_t *encoded = json_array();
    SKIT_EACH (const Segment, segment, footage->segments) {
        SkitSpan frames = in_film(footage, segment);
        const char *name = *segment->name.picture ? segment->name.picture : NULL;
        if (!segment->reused)
            json_array_append_new(encoded,
                                  json_pack("{ss* si si si}", "name", name, "scene",
                                            (int)scene_number(footage, segment), "startFrame",
                                            frames.start_frame, "endFrame", frames.end_frame));
    }
    int count = (int)footage->segments.count;
    return skit_json_text(json_pack("{si si so}", "segments", count, "reused",
                                    count - (int)json_array_size(encoded), "encoded", encoded));
}
