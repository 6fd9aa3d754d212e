/* A change to a source is compiled into a cut. The cut is then filmed in the order that the page
 * needs it: the scene at the playhead, the one after, and at last the whole, which the cache makes
 * from much the same segments. A cut that does not compile leaves the last good one in place. */
#include "studio/builder.h"

#include <glib/gstdio.h>
#include <string.h>

#include "studio/edits.h"
#include "studio/sources.h"

enum { whole_film = 0 };

static const gint64 report_every_usec = G_TIME_SPAN_SECOND / 5;

typedef struct {
    SkitDiags *diags;
    SkitProject *project;
    json_t *outline;
    json_t *about;   /* What its report says, apart from the diagnostics. */
    int number;      /* As published. */
    bool checked;    /* Its grammar has been tested. */
    bool unfilmable; /* A render failed, and the same sources would fail again. */
} Cut;

typedef struct {
    enum { REST, COMPILE, PORTRAIT, FILM, CHECK } kind;
    int scene;            /* For FILM. */
    const json_t *person; /* For PORTRAIT: a row of the outline. */
} Job;

typedef struct {
    StudioSession *s;
    Cut *cut;    /* The last good one, or NULL. */
    bool latest; /* No attempt has failed since, so the report is that cut's. */
    StudioRevision compiled[STUDIO_SOURCE_COUNT];
    bool rewritten; /* The script is other than it was at the attempt before. */
    Job job;
    bool cancelled;
    gint64 reported_usec;
} Builder;

static void free_cut(Cut *cut)
{
    if (!cut)
        return;
    skit_project_close(cut->project);
    skit_diags_free(cut->diags);
    json_decref(cut->outline);
    json_decref(cut->about);
    g_free(cut);
}

/* Choosing a job, with the lock held. */

static bool is_stale(const Builder *b)
{
    for (size_t i = 0; i < STUDIO_SOURCE_COUNT; i++)
        if (!g_str_equal(b->compiled[i].digest, b->s->sources[i].revision.digest))
            return true;
    return b->s->wants_rebuild;
}

static bool has_reel(const Builder *b, int scene)
{
    g_autofree char *key = g_strdup_printf("%d", scene);
    return json_object_get(b->s->reels, key) != NULL;
}

static const char *id_of(const json_t *row)
{
    return json_string_value(json_object_get(row, "id"));
}

/* Named for all that reaches the picture, so a change of voice leaves it alone. */
static char *portrait_name(const Builder *b, const json_t *person)
{
    json_auto_t *seen = json_pack("[s O? O? s]", id_of(person), json_object_get(person, "name"),
                                  json_object_get(person, "look"), b->compiled[STUDIO_SHOW].digest);
    char *text = json_dumps(seen, JSON_COMPACT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    free(text);
    return g_strconcat(digest, ".png", NULL);
}

static const json_t *person_to_draw(const Builder *b)
{
    size_t i, k;
    const json_t *id, *person;
    json_array_foreach (b->s->wanted_people, i, id) {
        json_array_foreach (json_object_get(b->cut->outline, "characters"), k, person) {
            if (!json_equal(id, json_object_get(person, "id")))
                continue;
            g_autofree char *name = portrait_name(b, person);
            const json_t *drawn = json_object_get(b->s->portraits, id_of(person));
            if (g_strcmp0(name, json_string_value(drawn)) != 0)
                return person;
        }
    }
    return NULL;
}

static int scene_count(const Builder *b)
{
    return (int)json_array_size(json_object_get(b->cut->outline, "scenes"));
}

/* The scene that is being watched; where there is only one, that is the whole film. */
static int watched(const Builder *b)
{
    return scene_count(b) == 1 ? whole_film : MIN(b->s->wanted_scene, scene_count(b));
}

static bool lacks(const Builder *b, int scene)
{
    return scene <= scene_count(b) && !has_reel(b, scene) && !has_reel(b, whole_film);
}

static Job next_job(const Builder *b)
{
    if (is_stale(b))
        return (Job){COMPILE};
    if (!b->cut || b->cut->unfilmable)
        return (Job){REST};
    const json_t *person = person_to_draw(b);
    if (person)
        return (Job){PORTRAIT, .person = person};
    if (lacks(b, watched(b)))
        return (Job){FILM, watched(b)};
    if (lacks(b, watched(b) + 1))
        return (Job){FILM, watched(b) + 1};
    if (!b->cut->checked)
        return (Job){CHECK};
    return lacks(b, whole_film) ? (Job){FILM, whole_film} : (Job){REST};
}

/* A scene at the playhead, or just after it, is finished whatever else is wanted. */
static bool is_overtaken(const Builder *b)
{
    if (b->s->closing || is_stale(b))
        return true;
    if (b->job.kind != FILM || b->job.scene == watched(b))
        return false;
    Job next = next_job(b);
    return next.kind == FILM ? next.scene != b->job.scene : b->job.scene == whole_film;
}

static void tell_work(Builder *b, const char *stage, size_t done, size_t total)
{
    static const char *const jobs[] = {NULL, "compile", "portrait", "film", "check"};
    json_decref(b->s->work);
    b->s->work = b->job.kind == REST
                     ? NULL
                     : json_pack("{ss si ss* sf}", "job", jobs[b->job.kind], "scene", b->job.scene,
                                 "stage", stage, "share", total ? (double)done / (double)total : 0);
    b->reported_usec = g_get_monotonic_time();
    studio_announce(b->s);
}

/* Doing it, with the lock free. */

static bool on_progress(void *builder, const char *stage, size_t done, size_t total)
{
    Builder *b = builder;
    STUDIO_HOLD(b->s, lock);
    if (g_get_monotonic_time() - b->reported_usec > report_every_usec)
        tell_work(b, stage, done, total);
    b->cancelled |= is_overtaken(b);
    return !b->cancelled;
}

/* With the lock held. */
static void publish_report(Builder *b, const Cut *cut)
{
    json_t *report = json_copy(cut->about);
    json_object_set_new(report, "diagnostics", studio_diagnostics(cut->diags));
    studio_publish(b->s, &b->s->report, report);
}

static void remove_media(const Builder *b, const json_t *name)
{
    g_autofree char *path = g_build_filename(b->s->folder, json_string_value(name), NULL);
    g_unlink(path);
}

/* With the lock held. Returns the cut that this one replaces. */
static Cut *publish_cut(Builder *b, Cut *cut, const json_t *script, const json_t *show)
{
    StudioSession *s = b->s;
    const char *key;
    const json_t *name;
    json_object_foreach (s->reels, key, name)
        remove_media(b, name);
    json_object_clear(s->reels);
    studio_publish(s, &s->cut,
                   json_pack("{sO sO? sO? sO* ss}", "outline", cut->outline, "text",
                             json_object_get(cut->about, "text"), "elements",
                             json_object_get(script, "elements"), "wardrobe",
                             json_object_get(show, "wardrobe"), "revision",
                             b->compiled[STUDIO_INPUT].digest));
    cut->number = s->cut.number;
    Cut *old = b->cut;
    b->cut = cut;
    return old;
}

/* Where directing has just written the Episode, this cut is already made from what it wrote. */
static void own_edits(Builder *b)
{
    STUDIO_HOLD(b->s, lock);
    studio_read_source(b->s, STUDIO_EDITS);
    b->compiled[STUDIO_EDITS] = b->s->sources[STUDIO_EDITS].revision;
}

/* Swaps the cut's project, on the script, for one on the script and its edits together. */
static void take_in_edits(Builder *b, Cut *cut, SkitProjectDesc desc)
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
static bool is_unwritten(const Builder *b, const json_t *about)
{
    const char *text = json_string_value(json_object_get(about, "text"));
    bool blank = text ? !text[strspn(text, " \t\r\n")] : !*b->compiled[STUDIO_INPUT].digest;
    return b->s->kind == STUDIO_FOUNTAIN && !b->cut && blank;
}

static void compile(Builder *b, json_t *about)
{
    StudioSession *s = b->s;
    SkitProjectDesc desc = s->desc.project;
    desc.progress = on_progress;
    desc.user = b;
    Cut *cut = g_new(Cut, 1);
    *cut = (Cut){skit_diags_new(), .about = about};

    g_mutex_lock(&s->editing);
    cut->project = is_unwritten(b, about) ? NULL : skit_project_open(&desc, cut->diags);
    json_auto_t *script = cut->project && s->kind == STUDIO_FDX
                              ? studio_take_json(skit_project_script_json(cut->project))
                              : NULL;
    if (cut->project && s->kind != STUDIO_EPISODE && studio_has_edits(s))
        take_in_edits(b, cut, desc);
    json_object_set_new(about, "edits", studio_list_edits(s));
    g_mutex_unlock(&s->editing);
    if (cut->project)
        cut->outline = studio_take_json(skit_project_outline_json(cut->project));
    json_auto_t *show = cut->outline && s->kind != STUDIO_TIMELINE
                            ? studio_take_json(skit_project_show_json(cut->project))
                            : NULL;

    g_mutex_lock(&s->lock);
    if (!b->cancelled) {
        b->latest = cut->outline != NULL;
        publish_report(b, cut);
    }
    if (cut->outline && !b->cancelled)
        cut = publish_cut(b, cut, script, show);
    /* The change that cancelled it may since have been taken back. */
    s->wants_rebuild |= b->cancelled;
    g_mutex_unlock(&s->lock);
    free_cut(cut);
}

static bool film(const Builder *b, const char *path)
{
    SkitRenderDesc desc = {sizeof desc, path, b->job.scene, .draft = b->s->desc.draft,
                           .subtitles = b->s->desc.subtitles};
    return skit_project_render(b->cut->project, &desc);
}

static size_t diagnostic_count(const Cut *cut)
{
    return skit_diags_count(cut->diags, SKIT_ERROR) + skit_diags_count(cut->diags, SKIT_WARNING) +
           skit_diags_count(cut->diags, SKIT_NOTE);
}

/* Any job but COMPILE. */
static void work_on_cut(Builder *b)
{
    Cut *cut = b->cut;
    const Job *job = &b->job;
    size_t said = diagnostic_count(cut);
    g_autofree char *scene = g_strdup_printf("%d", job->scene);
    g_autofree char *name = job->kind == PORTRAIT
                                ? portrait_name(b, job->person)
                                : g_strdup_printf("cut-%d-scene-%s.mp4", cut->number, scene);
    g_autofree char *path = g_build_filename(b->s->folder, name, NULL);
    bool made = job->kind == FILM ? film(b, path)
                : job->kind == CHECK
                    ? skit_project_check(cut->project)
                    : g_file_test(path, G_FILE_TEST_EXISTS) ||
                          skit_project_write_sheet(cut->project, id_of(job->person), path);

    STUDIO_HOLD(b->s, lock);
    cut->checked |= job->kind == CHECK;
    cut->unfilmable = !made && !b->cancelled;
    if (made && job->kind == FILM)
        json_object_set_new(b->s->reels, scene, json_string(name));
    if (made && job->kind == PORTRAIT)
        json_object_set_new(b->s->portraits, id_of(job->person), json_string(name));
    if (b->latest && diagnostic_count(cut) != said)
        publish_report(b, cut);
}

/* With the lock held: notes what is about to be compiled, and begins its report. */
static json_t *begin_compiling(Builder *b)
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
    Builder b = {s};
    g_mutex_lock(&s->lock);
    while (!s->closing) {
        b.job = next_job(&b);
        if (b.job.kind == REST && !s->work) {
            g_cond_wait(&s->changed, &s->lock);
            continue;
        }
        b.cancelled = false;
        tell_work(&b, NULL, 0, 0);
        json_t *about = b.job.kind == COMPILE ? begin_compiling(&b) : NULL;
        g_mutex_unlock(&s->lock);
        if (b.job.kind == COMPILE)
            compile(&b, about);
        else if (b.job.kind != REST)
            work_on_cut(&b);
        g_mutex_lock(&s->lock);
    }
    g_mutex_unlock(&s->lock);
    free_cut(b.cut);
    return NULL;
}
