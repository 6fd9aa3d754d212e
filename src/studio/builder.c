/* A change to a source is compiled into a cut. The cut is then filmed in the order that the page
 * needs it: the scene at the playhead, the one after, and at last the whole, which the cache makes
 * from much the same segments. One that is slow to speak is shown as far as the playhead, and grows
 * between those films. A cut that does not compile that far leaves the last good one in place. */
#include "studio/builder.h"

#include <glib/gstdio.h>
#include <string.h>

#include "studio/edits.h"
#include "studio/jobs.h"
#include "studio/sources.h"

static const gint64 report_every_usec = G_TIME_SPAN_SECOND / 5;

static void free_cut(StudioCut *cut)
{
    if (!cut)
        return;
    skit_project_close(cut->project);
    skit_diags_free(cut->diags);
    json_decref(cut->outline);
    json_decref(cut->script);
    json_decref(cut->show);
    json_decref(cut->about);
    g_free(cut);
}

/* With the lock held. */
static void tell_work(StudioBuilder *b, const char *stage, size_t done, size_t total)
{
    static const char *const jobs[] = {NULL, "compile", "compile", "portrait", "film", "check"};
    json_decref(b->s->work);
    b->s->work = b->job.kind == STUDIO_REST
                     ? NULL
                     : json_pack("{ss si ss* sf}", "job", jobs[b->job.kind], "scene", b->job.scene,
                                 "stage", stage, "share", total ? (double)done / (double)total : 0);
    b->reported_usec = g_get_monotonic_time();
    studio_announce(b->s);
}

static bool may_go_on(StudioBuilder *b)
{
    STUDIO_HOLD(b->s, lock);
    b->cancelled |= studio_is_overtaken(b);
    b->paused |= studio_has_enough_to_show(b);
    return !b->cancelled && !b->paused;
}

static bool on_progress(void *builder, const char *stage, size_t done, size_t total)
{
    StudioBuilder *b = builder;
    if (g_get_monotonic_time() - b->reported_usec > report_every_usec) {
        STUDIO_HOLD(b->s, lock);
        tell_work(b, stage, done, total);
    }
    return may_go_on(b);
}

/* With the lock held. */
static void publish_report(StudioBuilder *b, const StudioCut *cut)
{
    json_t *report = json_copy(cut->about);
    json_object_set_new(report, "diagnostics", studio_diagnostics(cut->diags));
    studio_publish(b->s, &b->s->report, report);
}

static void remove_media(const StudioBuilder *b, const json_t *name)
{
    g_autofree char *path =
        g_build_filename(skit_temporary_path(b->s->folder), json_string_value(name), NULL);
    g_unlink(path);
}

/* With the lock held. It keeps its number as it grows. */
static void publish_scenes(StudioBuilder *b, const StudioCut *cut)
{
    StudioSession *s = b->s;
    s->scenes_left = cut->scene_count - cut->compiled_count;
    studio_republish(s, &s->cut,
                     json_pack("{sO si sO? sO? sO* ss}", "outline", cut->outline, "scenesLeft",
                               s->scenes_left, "text", json_object_get(cut->about, "text"),
                               "elements", json_object_get(cut->script, "elements"), "wardrobe",
                               json_object_get(cut->show, "wardrobe"), "revision",
                               cut->revision.digest));
}

/* With the lock held. Returns the cut that this one replaces. */
static StudioCut *publish_cut(StudioBuilder *b, StudioCut *cut)
{
    StudioSession *s = b->s;
    const char *key;
    const json_t *name;
    json_object_foreach (s->reels, key, name)
        remove_media(b, name);
    json_object_clear(s->reels);
    cut->number = ++s->cut.number;
    publish_scenes(b, cut);
    StudioCut *old = b->cut;
    b->cut = cut;
    return old;
}

/* Where directing has just written the Episode, this cut is already made from what it wrote. */
static void own_edits(StudioBuilder *b)
{
    STUDIO_HOLD(b->s, lock);
    studio_read_source(b->s, STUDIO_EDITS);
    b->compiled[STUDIO_EDITS] = b->s->sources[STUDIO_EDITS].revision;
}

/* Swaps the cut's project, on the script, for one on the script and its edits together. */
static void take_in_edits(StudioBuilder *b, StudioCut *cut, SkitProjectDesc desc)
{
    json_t *dropped = json_object_get(cut->about, "dropped");
    g_autofree char *path =
        studio_direct_edited(b->s, cut->project, b->rewritten, dropped, cut->diags);
    g_clear_pointer(&cut->project, skit_project_close);
    if (!path)
        return;
    bool is_copy = !g_str_equal(path, b->s->sources[STUDIO_EDITS].path);
    if (!is_copy)
        own_edits(b);
    desc.input = path;
    cut->project = skit_project_open(&desc, cut->diags);
    if (is_copy)
        g_unlink(path);
}

/* A script that is still to be written is no error. */
static bool is_unwritten(const StudioBuilder *b, const json_t *about)
{
    const char *text = json_string_value(json_object_get(about, "text"));
    bool blank = text ? !text[strspn(text, " \t\r\n")] : !*b->compiled[STUDIO_INPUT].digest;
    return b->s->kind == STUDIO_FOUNTAIN && !b->cut && blank;
}

/* Until it is whole, or has enough for the page. False after an error, or if it is cancelled. */
static bool compile_scenes(StudioBuilder *b, StudioCut *cut)
{
    b->growing = cut;
    int32_t left;
    do {
        left = skit_project_compile_scene(cut->project);
        if (left >= 0)
            cut->scene_count = ++cut->compiled_count + left;
    } while (left > 0 && may_go_on(b));
    b->growing = NULL;
    return !b->cancelled && (left >= 0 || (b->paused && !skit_diags_count(cut->diags, SKIT_ERROR)));
}

static void take_outline(StudioCut *cut)
{
    bool whole = cut->compiled_count == cut->scene_count;
    json_decref(cut->outline);
    cut->outline = studio_take_json(skit_project_outline_so_far_json(cut->project));
    /* A stored Timeline came with all of its scenes at once. */
    if (whole)
        cut->scene_count = cut->compiled_count =
            (int)json_array_size(json_object_get(cut->outline, "scenes"));
}

static void compile(StudioBuilder *b, json_t *about)
{
    StudioSession *s = b->s;
    SkitProjectDesc desc = s->desc.project;
    desc.progress = on_progress;
    desc.user = b;
    StudioCut *cut = g_new(StudioCut, 1);
    *cut = (StudioCut){skit_diags_new(), .about = about, .revision = b->compiled[STUDIO_INPUT]};

    g_mutex_lock(&s->editing);
    cut->project = is_unwritten(b, about) ? NULL : skit_project_open(&desc, cut->diags);
    cut->script = cut->project && s->kind == STUDIO_FDX
                      ? studio_take_json(skit_project_script_json(cut->project))
                      : NULL;
    if (cut->project && s->kind != STUDIO_EPISODE && studio_has_edits(s))
        take_in_edits(b, cut, desc);
    json_object_set_new(about, "edits", studio_list_edits(s));
    g_mutex_unlock(&s->editing);
    if (cut->project && compile_scenes(b, cut))
        take_outline(cut);
    cut->show = cut->outline && s->kind != STUDIO_TIMELINE
                    ? studio_take_json(skit_project_show_json(cut->project))
                    : NULL;

    g_mutex_lock(&s->lock);
    if (!b->cancelled) {
        b->latest = cut->outline != NULL;
        publish_report(b, cut);
    }
    if (cut->outline && !b->cancelled)
        cut = publish_cut(b, cut);
    /* The change that cancelled it may since have been taken back. */
    s->wants_rebuild |= b->cancelled;
    g_mutex_unlock(&s->lock);
    free_cut(cut);
}

static bool film(const StudioBuilder *b, const char *path)
{
    SkitRenderDesc desc = {sizeof desc, path, b->job.scene, .draft = b->s->desc.draft,
                           .subtitles = b->s->desc.subtitles};
    return skit_project_render(b->cut->project, &desc);
}

static size_t diagnostic_count(const StudioCut *cut)
{
    return skit_diags_count(cut->diags, SKIT_ERROR) + skit_diags_count(cut->diags, SKIT_WARNING) +
           skit_diags_count(cut->diags, SKIT_NOTE);
}

/* The scenes before one that has an error are still shown. */
static void grow(StudioBuilder *b)
{
    StudioCut *cut = b->cut;
    size_t said = diagnostic_count(cut);
    bool grown = compile_scenes(b, cut);
    if (!b->cancelled)
        take_outline(cut);

    STUDIO_HOLD(b->s, lock);
    cut->stunted = !grown && !b->cancelled;
    if (!b->cancelled)
        publish_scenes(b, cut);
    if (b->latest && diagnostic_count(cut) != said)
        publish_report(b, cut);
}

/* A portrait, a film or the check. */
static void work_on_cut(StudioBuilder *b)
{
    StudioCut *cut = b->cut;
    const StudioJob *job = &b->job;
    size_t said = diagnostic_count(cut);
    g_autofree char *scene = g_strdup_printf("%d", job->scene);
    g_autofree char *name = job->kind == STUDIO_PORTRAIT
                                ? studio_portrait_name(b, job->person)
                                : g_strdup_printf("cut-%d-scene-%s.mp4", cut->number, scene);
    g_autofree char *path = g_build_filename(skit_temporary_path(b->s->folder), name, NULL);
    bool made = job->kind == STUDIO_FILM ? film(b, path)
                : job->kind == STUDIO_CHECK
                    ? skit_project_check(cut->project)
                    : g_file_test(path, G_FILE_TEST_EXISTS) ||
                          skit_project_write_sheet(cut->project, studio_id_of(job->person), path);

    STUDIO_HOLD(b->s, lock);
    cut->checked |= job->kind == STUDIO_CHECK;
    cut->unfilmable = !made && !b->cancelled;
    if (made && job->kind == STUDIO_FILM)
        json_object_set_new(b->s->reels, scene, json_string(name));
    if (made && job->kind == STUDIO_PORTRAIT)
        json_object_set_new(b->s->portraits, studio_id_of(job->person), json_string(name));
    if (b->latest && diagnostic_count(cut) != said)
        publish_report(b, cut);
}

/* With the lock held: notes what is about to be compiled, and begins its report. */
static json_t *begin_compiling(StudioBuilder *b)
{
    const char *before = b->compiled[STUDIO_INPUT].digest;
    b->rewritten = *before && !g_str_equal(before, b->s->sources[STUDIO_INPUT].revision.digest);
    for (size_t i = 0; i < STUDIO_SOURCE_COUNT; i++)
        b->compiled[i] = b->s->sources[i].revision;
    b->s->wants_rebuild = false;
    return json_pack("{ss? s[]}", "text", b->s->text, "dropped");
}

void *studio_build(void *session)
{
    StudioSession *s = session;
    StudioBuilder b = {s};
    g_mutex_lock(&s->lock);
    while (!s->closing) {
        b.job = studio_next_job(&b);
        if (b.job.kind == STUDIO_REST && !s->work) {
            g_cond_wait(&s->changed, &s->lock);
            continue;
        }
        b.cancelled = b.paused = false;
        b.began_usec = g_get_monotonic_time();
        tell_work(&b, NULL, 0, 0);
        json_t *about = b.job.kind == STUDIO_COMPILE ? begin_compiling(&b) : NULL;
        g_mutex_unlock(&s->lock);
        if (b.job.kind == STUDIO_COMPILE)
            compile(&b, about);
        else if (b.job.kind == STUDIO_GROW)
            grow(&b);
        else if (b.job.kind != STUDIO_REST)
            work_on_cut(&b);
        g_mutex_lock(&s->lock);
    }
    g_mutex_unlock(&s->lock);
    free_cut(b.cut);
    return NULL;
}
