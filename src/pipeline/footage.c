#include "pipeline/footage.h"

#include "base/json.h"
#include "pipeline/backlog.h"
#include "pipeline/provenance.h"
#include "pipeline/segment_encoder.h"
#include "pipeline/segment_key.h"
#include "pipeline/tasks.h"
#include "render/driver.h"

typedef struct {
    const SkitTimeline *timeline; /* As far as it went when this was added. */
    SkitSpan frames;
    SkitSpan output_frames; /* The same, counted from the first frame of the output. */
    size_t scene_number;    /* As --scene counts them, though the Timeline may be of one alone. */
    SkitSegmentName name;   /* Empty where there is no cache. */
    SkitReel reel;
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
    SkitFilmDesc film; /* As it was at the start. */
    SkitFootageUse use;
    bool beside_speech;
    atomic_bool *stop;
    SKIT_LIST(Tools) tools;
    SkitBacklog *backlog;
    atomic_size_t frames_done;

    /* These are the caller's thread's. */
    SkitArena *arena;
    SkitTasks *tasks;
    SKIT_LIST(Segment *) segments;
    size_t frame_count;

    GMutex lock; /* Over the rest. */
    bool knows_machine;
    uint64_t machine_hash, fonts_hash;
    GHashTable *lacked; /* The names that the cache did not have. */
};

static size_t length_of(const Segment *segment)
{
    return (size_t)(segment->frames.end_frame - segment->frames.start_frame);
}

static bool ask_machine(SkitFootage *footage, SkitDiags *diags)
{
    const SkitPictureDesc *picture = &footage->film.picture;
    g_autofree char *driver = skit_driver_identity(picture->width, picture->height, diags);
    if (!driver)
        return false;
    footage->machine_hash = XXH3_64bits_withSeed(driver, strlen(driver), skit_libraries_hash());
    footage->fonts_hash = skit_fonts_hash();
    return true;
}

/* The first thread to come asks, and the others wait for it. */
static bool know_machine(SkitFootage *footage, SkitDiags *diags)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) holding = g_mutex_locker_new(&footage->lock);
    if (footage->knows_machine)
        return true;
    /* A join takes this machine's own segments first, but need not be able to draw at all. */
    bool joins = footage->use == SKIT_FROM_SHARDS;
    SkitDiags *unheeded = skit_diags_new();
    footage->knows_machine = ask_machine(footage, joins ? unheeded : diags) || joins;
    skit_diags_free(unheeded);
    return footage->knows_machine;
}

static bool has_spool(const SkitFootage *footage, Tools *tools, SkitDiags *diags)
{
    return tools->spool || (tools->spool = skit_spool_new(footage->film.picture.path, diags));
}

static bool has_encoder(SkitFootage *footage, Tools *tools, SkitDiags *diags)
{
    if (!tools->encoder)
        tools->encoder =
            skit_segment_encoder_new(&footage->film, &footage->frames_done, footage->stop, diags);
    return tools->encoder != NULL;
}

static void give_name(const SkitFootage *footage, Tools *tools, Segment *segment)
{
    if (!tools->keyer)
        tools->keyer = skit_keyer_new(&footage->film);
    SkitDigested key = skit_segment_key(tools->keyer, segment->timeline, segment->frames);
    SkitSegmentName *name = &segment->name;
    g_snprintf(name->picture, sizeof name->picture, "%016" PRIx64 "%016" PRIx64, key.hash.high64,
               key.hash.low64);
    g_snprintf(name->machine, sizeof name->machine, "%016" PRIx64,
               footage->machine_hash ^ (key.has_lettering ? footage->fonts_hash : 0));
}

/* A segment may have a twin in the same film. Whether it is reused must not depend on which of the
 * two is quicker, so what the cache has lacked once it lacks to the end. */
static GBytes *read_kept(SkitFootage *footage, Segment *segment)
{
    SkitCache *cache = footage->film.cache;
    g_autoptr(GBytes) saved = footage->use == SKIT_FROM_SHARDS
                                  ? skit_cache_read_any(cache, &segment->name, &segment->damaged)
                                  : skit_cache_read(cache, &segment->name, &segment->damaged);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) holding = g_mutex_locker_new(&footage->lock);
    if (!saved)
        g_hash_table_add(footage->lacked, segment->name.picture);
    return g_hash_table_contains(footage->lacked, segment->name.picture) ? NULL
                                                                         : g_steal_pointer(&saved);
}

static bool look_up(SkitFootage *footage, Tools *tools, Segment *segment, SkitDiags *diags)
{
    give_name(footage, tools, segment);
    g_autoptr(GBytes) saved = read_kept(footage, segment);
    if (!saved)
        return true;
    segment->reused = true;
    footage->frames_done += length_of(segment);
    if (footage->use == SKIT_FOR_A_JOIN) {
        skit_cache_hold(footage->film.cache, &segment->name);
        return true;
    }
    return has_spool(footage, tools, diags) &&
           skit_reel_load(tools->spool, saved, &segment->reel, diags);
}

static bool keep(const SkitFootage *footage, Segment *segment, SkitDiags *diags)
{
    SkitCache *cache = footage->film.cache;
    g_autoptr(GBytes) saved = skit_reel_save(&segment->reel, diags);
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

static bool make(SkitFootage *footage, Tools *tools, Segment *segment, SkitDiags *diags)
{
    SkitCache *cache = footage->film.cache;
    if (cache && !look_up(footage, tools, segment, diags))
        return false;
    if (segment->reused || footage->use == SKIT_FROM_SHARDS)
        return true;
    return has_encoder(footage, tools, diags) && has_spool(footage, tools, diags) &&
           skit_encode_segment(tools->encoder, segment->timeline, segment->frames, tools->spool,
                               &segment->reel, diags) &&
           (!cache || !skit_cache_is_writable(cache) || keep(footage, segment, diags));
}

/* Each task is one job's whole share of the work. */
static bool work(void *user, size_t hand G_GNUC_UNUSED, size_t job, SkitDiags *diags)
{
    SkitFootage *footage = user;
    Tools *tools = &footage->tools.items[job];
    bool early = footage->beside_speech && footage->use != SKIT_FROM_SHARDS;
    bool going = (!early || job > 0 || has_encoder(footage, tools, diags)) &&
                 (!footage->film.cache || know_machine(footage, diags));
    if (going && footage->beside_speech && 2 * job >= footage->tools.count)
        skit_backlog_await_close(footage->backlog);
    for (Segment *segment;
         going && !*footage->stop && (segment = skit_backlog_take(footage->backlog));)
        going = make(footage, tools, segment, diags);
    g_clear_pointer(&tools->keyer, skit_keyer_free);
    g_clear_pointer(&tools->encoder, skit_segment_encoder_free);
    return going;
}

static void report_progress(void *user)
{
    SkitFootage *footage = user;
    const char *stage = footage->use == SKIT_FROM_SHARDS ? "cache" : "frames";
    if (!skit_progress(footage->film.picture.progress, stage, footage->frames_done,
                       footage->frame_count))
        *footage->stop = true;
}

SkitFootage *skit_footage_begin(const SkitFootageDesc *desc)
{
    SkitArena *arena = skit_arena_new();
    SkitFootage *footage = SKIT_NEW(arena, SkitFootage);
    *footage = (SkitFootage){*desc->film,
                             desc->use,
                             desc->beside_speech,
                             desc->stop,
                             .backlog = skit_backlog_new(),
                             .arena = arena,
                             .lacked = g_hash_table_new(g_str_hash, g_str_equal)};
    g_mutex_init(&footage->lock);
    size_t jobs = (size_t)MAX(desc->film->jobs, 1);
    for (size_t i = 0; i < jobs; i++)
        SKIT_PUSH(arena, footage->tools, (Tools){0});
    footage->tasks =
        skit_tasks_start(&(SkitTasksDesc){jobs, jobs, work, footage, desc->stop, report_progress});
    return footage;
}

void skit_footage_add(SkitFootage *footage, const SkitFilmDesc *film, SkitSegments segments)
{
    const SkitTimeline *timeline = film->picture.timeline;
    int32_t first = film->frames.start_frame;
    SKIT_EACH (const SkitSpan, frames, segments) {
        size_t scene =
            (size_t)(skit_scene_at(timeline, frames->start_frame) - timeline->scenes.items);
        Segment *segment = SKIT_NEW(footage->arena, Segment);
        *segment = (Segment){timeline,
                             *frames,
                             {frames->start_frame - first, frames->end_frame - first},
                             film->scenes_before + scene + 1};
        SKIT_PUSH(footage->arena, footage->segments, segment);
        footage->frame_count += length_of(segment);
        skit_backlog_add(footage->backlog, segment, length_of(segment));
    }
}

void skit_footage_close(SkitFootage *footage)
{
    skit_backlog_close(footage->backlog);
}

static void warn_of_cache(const SkitFootage *footage, SkitDiags *diags)
{
    SkitWhere folder = skit_where_file(skit_cache_folder(footage->film.cache));
    size_t damaged = 0;
    const GError *not_kept = NULL;
    SKIT_EACH (Segment *, each, footage->segments) {
        const Segment *segment = *each;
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

static bool report_missing(const SkitFootage *footage, SkitDiags *diags)
{
    const size_t most_named = 20;
    SkitWhere folder = skit_where_file(skit_cache_folder(footage->film.cache));
    size_t missing = 0;
    SKIT_EACH (Segment *, each, footage->segments) {
        const Segment *segment = *each;
        SkitSpan frames = segment->output_frames;
        if (!segment->reused && ++missing <= most_named)
            skit_error(diags, folder, "join.missing_segment",
                       "segment %s (scene %zu, frames %d:%d) is %s", segment->name.picture,
                       segment->scene_number, frames.start_frame, frames.end_frame,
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

bool skit_footage_finish(SkitFootage *footage, SkitDiags *diags)
{
    if (!skit_tasks_finish(footage->tasks, diags))
        return false;
    if (footage->use == SKIT_FROM_SHARDS)
        return !report_missing(footage, diags);
    if (footage->film.cache)
        warn_of_cache(footage, diags);
    return true;
}

void skit_footage_free(SkitFootage *footage)
{
    SKIT_EACH (Segment *, segment, footage->segments) {
        skit_reel_clear(&(*segment)->reel);
        g_clear_error(&(*segment)->not_kept);
    }
    SKIT_EACH (Tools, tools, footage->tools)
        skit_spool_free(tools->spool);
    skit_backlog_free(footage->backlog);
    g_hash_table_unref(footage->lacked);
    g_mutex_clear(&footage->lock);
    skit_arena_free(footage->arena);
}

void skit_footage_release(const SkitFootage *footage)
{
    SKIT_EACH (Segment *, segment, footage->segments)
        skit_cache_release(footage->film.cache, &(*segment)->name);
}

const SkitReel *skit_footage_reels(SkitFootage *footage, size_t *count)
{
    *count = footage->segments.count;
    SkitReel *reels = SKIT_NEW_ARRAY(footage->arena, SkitReel, *count);
    for (size_t i = 0; i < *count; i++)
        reels[i] = footage->segments.items[i]->reel;
    return reels;
}

char *skit_footage_json(const SkitFootage *footage)
{
    json_t *encoded = json_array();
    SKIT_EACH (Segment *, each, footage->segments) {
        const Segment *segment = *each;
        SkitSpan frames = segment->output_frames;
        const char *name = *segment->name.picture ? segment->name.picture : NULL;
        if (!segment->reused)
            json_array_append_new(encoded,
                                  json_pack("{ss* si si si}", "name", name, "scene",
                                            (int)segment->scene_number, "startFrame",
                                            frames.start_frame, "endFrame", frames.end_frame));
    }
    int count = (int)footage->segments.count;
    return skit_json_text(json_pack("{si si so}", "segments", count, "reused",
                                    count - (int)json_array_size(encoded), "encoded", encoded));
}
