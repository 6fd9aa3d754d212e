#include "studio/session.h"

#include <errno.h>

#include "studio/sources.h"

static const char *const kind_names[] = {"fountain", "fdx", "episode", "timeline"};
static const gint64 longest_wait_usec = 20 * G_TIME_SPAN_SECOND;

StudioSession *studio_session_new(const StudioDesc *desc, GError **error)
{
    SkitTemporary *folder = skit_temporary_new("skit-studio");
    if (!folder) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot make a folder in %s: %s",
                    g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    StudioSession *s = g_new(StudioSession, 1);
    *s = (StudioSession){.desc = *desc,
                         .folder = folder,
                         .wanted_scene = 1,
                         .wanted_people = json_array(),
                         .wants_rebuild = true,
                         .reels = json_object(),
                         .portraits = json_object()};
    g_mutex_init(&s->editing);
    g_mutex_init(&s->lock);
    g_cond_init(&s->changed);
    studio_find_sources(s);
    return s;
}

void studio_session_free(StudioSession *s)
{
    skit_temporary_free(s->folder);
    for (size_t i = 0; i < STUDIO_SOURCE_COUNT; i++)
        g_free(s->sources[i].path);
    json_decref(s->wanted_people);
    json_decref(s->reels);
    json_decref(s->portraits);
    json_decref(s->work);
    free(s->cut.json);
    free(s->report.json);
    g_free(s->text);
    g_cond_clear(&s->changed);
    g_mutex_clear(&s->lock);
    g_mutex_clear(&s->editing);
    g_free(s);
}

void studio_session_end(StudioSession *s)
{
    STUDIO_HOLD(s, lock);
    s->closing = true;
    studio_announce(s);
}

static json_t *name_of(const StudioSource *source)
{
    g_autofree char *name = source->path ? g_filename_display_basename(source->path) : NULL;
    return name ? json_string(name) : json_null();
}

json_t *studio_session_await(StudioSession *s, int known)
{
    STUDIO_HOLD(s, lock);
    gint64 deadline_usec = g_get_monotonic_time() + longest_wait_usec;
    while (s->version == known && !s->closing &&
           g_cond_wait_until(&s->changed, &s->lock, deadline_usec))
        continue;
    return json_pack("{si ss so so ss si si si so so so?}", "version", s->version, "kind",
                     kind_names[s->kind], "name", name_of(&s->sources[STUDIO_INPUT]), "editsName",
                     name_of(&s->sources[STUDIO_EDITS]), "revision",
                     s->sources[STUDIO_INPUT].revision.digest, "cut", s->cut.number, "scenesLeft",
                     s->scenes_left, "report", s->report.number, "reels", json_deep_copy(s->reels),
                     "portraits", json_deep_copy(s->portraits), "work", json_deep_copy(s->work));
}

void studio_announce(StudioSession *s)
{
    s->version++;
    g_cond_broadcast(&s->changed);
}

void studio_publish(StudioSession *s, StudioDocument *document, json_t *json)
{
    document->number++;
    studio_republish(s, document, json);
}

void studio_republish(StudioSession *s, StudioDocument *document, json_t *json)
{
    json_object_set_new(json, "number", json_integer(document->number));
    free(document->json);
    /* The library's numbers are floats, and further digits would only be noise. */
    document->json = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(7));
    json_decref(json);
    studio_announce(s);
}

json_t *studio_take_json(char *text)
{
    json_t *json = text ? json_loads(text, 0, NULL) : NULL;
    skit_free(text);
    return json;
}

json_t *studio_diagnostics(const SkitDiags *diags)
{
    json_auto_t *all = studio_take_json(skit_diags_json(diags));
    return json_incref(json_object_get(all, "diagnostics"));
}
