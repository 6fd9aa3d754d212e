#include "studio/jobs.h"

/* A cut that is whole this soon is not worth showing in part. */
static const gint64 patience_usec = G_TIME_SPAN_SECOND;

static bool is_stale(const StudioBuilder *b)
{
    for (size_t i = 0; i < STUDIO_SOURCE_COUNT; i++)
        if (!g_str_equal(b->compiled[i].digest, b->s->sources[i].revision.digest))
            return true;
    return b->s->wants_rebuild;
}

static bool has_reel(const StudioBuilder *b, int scene)
{
    g_autofree char *key = g_strdup_printf("%d", scene);
    return json_object_get(b->s->reels, key) != NULL;
}

const char *studio_id_of(const json_t *row)
{
    return json_string_value(json_object_get(row, "id"));
}

/* Named for all that reaches the picture, so a change of voice leaves it alone. */
char *studio_portrait_name(const StudioBuilder *b, const json_t *person)
{
    json_auto_t *seen =
        json_pack("[s O? O? s]", studio_id_of(person), json_object_get(person, "name"),
                  json_object_get(person, "look"), b->compiled[STUDIO_SHOW].digest);
    char *text = json_dumps(seen, JSON_COMPACT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    free(text);
    return g_strconcat(digest, ".png", NULL);
}

static const json_t *person_to_draw(const StudioBuilder *b)
{
    size_t i, k;
    const json_t *id, *person;
    json_array_foreach (b->s->wanted_people, i, id) {
        json_array_foreach (json_object_get(b->cut->outline, "characters"), k, person) {
            if (!json_equal(id, json_object_get(person, "id")))
                continue;
            g_autofree char *name = studio_portrait_name(b, person);
            const json_t *drawn = json_object_get(b->s->portraits, studio_id_of(person));
            if (g_strcmp0(name, json_string_value(drawn)) != 0)
                return person;
        }
    }
    return NULL;
}

/* The scene that is being watched; where there is only one, that is the whole film. */
static int watched(const StudioBuilder *b)
{
    return b->cut->scene_count == 1 ? STUDIO_WHOLE_FILM
                                    : MIN(b->s->wanted_scene, b->cut->scene_count);
}

static bool lacks(const StudioBuilder *b, int scene)
{
    return scene <= b->cut->scene_count && !has_reel(b, scene) && !has_reel(b, STUDIO_WHOLE_FILM);
}

/* A scene, or the whole, cannot be filmed until the cut has grown to take it in. */
static StudioJob job_to_film(const StudioBuilder *b, int scene)
{
    size_t shown = json_array_size(json_object_get(b->cut->outline, "scenes"));
    if ((size_t)(scene == STUDIO_WHOLE_FILM ? b->cut->scene_count : scene) > shown)
        return (StudioJob){b->cut->stunted ? STUDIO_REST : STUDIO_GROW, scene};
    return (StudioJob){STUDIO_FILM, scene};
}

StudioJob studio_next_job(const StudioBuilder *b)
{
    if (is_stale(b))
        return (StudioJob){STUDIO_COMPILE};
    if (!b->cut || b->cut->unfilmable)
        return (StudioJob){STUDIO_REST};
    const json_t *person = person_to_draw(b);
    if (person)
        return (StudioJob){STUDIO_PORTRAIT, .person = person};
    if (lacks(b, watched(b)))
        return job_to_film(b, watched(b));
    if (lacks(b, watched(b) + 1))
        return job_to_film(b, watched(b) + 1);
    StudioJob whole = job_to_film(b, STUDIO_WHOLE_FILM);
    if (whole.kind != STUDIO_FILM)
        return whole;
    if (!b->cut->checked)
        return (StudioJob){STUDIO_CHECK};
    return lacks(b, STUDIO_WHOLE_FILM) ? whole : (StudioJob){STUDIO_REST};
}

/* A scene at the playhead, or just after it, is finished whatever else is wanted. */
bool studio_is_overtaken(const StudioBuilder *b)
{
    if (b->s->closing || is_stale(b))
        return true;
    if (b->job.kind != STUDIO_FILM || b->job.scene == watched(b))
        return false;
    StudioJob next = studio_next_job(b);
    return next.kind == STUDIO_FILM || next.kind == STUDIO_GROW ? next.scene != b->job.scene
                                                                : b->job.scene == STUDIO_WHOLE_FILM;
}

bool studio_has_enough_to_show(const StudioBuilder *b)
{
    if (!b->growing)
        return false;
    if (b->job.kind == STUDIO_COMPILE)
        return b->growing->compiled_count >= b->s->wanted_scene &&
               g_get_monotonic_time() - b->began_usec > patience_usec;
    StudioJob next = studio_next_job(b);
    return next.kind != STUDIO_GROW ||
           (next.scene != STUDIO_WHOLE_FILM && b->growing->compiled_count >= next.scene);
}
