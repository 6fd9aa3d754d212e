#include "render/tracker.h"

#include <xxhash.h>

/* Moving along the view matters only against the plate's solids, where a few centimetres do. */
static const float depth_px_a_metre = 20;

/* Where each part of one drawing was. */
typedef struct {
    GArray *tracks;     /* SkitTrack. */
    GArray *measures;   /* Floats, in pixels. */
    GHashTable *firsts; /* From an identity in `tracks` to one past the part's first measure. */
} Record;

struct SkitTracker {
    Record now, before;
};

static Record new_record(void)
{
    return (Record){g_array_new(false, false, sizeof(SkitTrack)),
                    g_array_new(false, false, sizeof(float)),
                    g_hash_table_new(g_int64_hash, g_int64_equal)};
}

static void clear_record(Record *record)
{
    g_array_unref(record->tracks);
    g_array_unref(record->measures);
    g_hash_table_unref(record->firsts);
}

SkitTracker *skit_tracker_new(void)
{
    SkitTracker *tracker = g_new(SkitTracker, 1);
    *tracker = (SkitTracker){new_record(), new_record()};
    return tracker;
}

void skit_tracker_free(SkitTracker *tracker)
{
    if (!tracker)
        return;
    clear_record(&tracker->now);
    clear_record(&tracker->before);
    g_free(tracker);
}

/* Adds the part's measures, and returns a hash of the rest, which also fixes how many they are. */
static uint64_t measure(const SkitListedPart *listed, GArray *measures)
{
    if (listed->cutout)
        return listed->hash;
    const SkitPart *part = &listed->part;
    const float own[] = {part->light_px.x, part->light_px.y, part->ink_px,
                         part->depth_m * depth_px_a_metre};
    g_array_append_vals(measures, own, SKIT_COUNT(own));
    const SkitColor colors[] = {part->fill, part->shade, part->ink};
    uint64_t hash = XXH3_64bits(colors, sizeof colors);

    const SkitShape shapes[] = {part->shape, part->within, part->without, part->ink_without};
    for (size_t role = 0; role < SKIT_COUNT(shapes); role++)
        for (size_t i = 0; i < shapes[role].count; i++) {
            const SkitForm *form = &shapes[role].forms[i];
            const int sort[] = {(int)role, (int)form->kind, form->count};
            hash = XXH3_64bits_withSeed(sort, sizeof sort, hash);
            /* Turning an ellipse moves its outline only as far as it is out of round. */
            const float sizes[] = {form->radii[0], form->radii[1], form->radii[2],
                                   glm_rad(form->angle_deg) * (form->radii[0] - form->radii[1])};
            g_array_append_vals(measures, sizes, SKIT_COUNT(sizes));
            g_array_append_vals(measures, form->points, 2 * (guint)form->count);
        }
    return hash;
}

static float moved_px(const SkitTracker *tracker, uint64_t identity, guint first)
{
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(tracker->before.firsts, &identity));
    if (!earlier--)
        return INFINITY;
    float most = 0;
    for (guint i = first; i < tracker->now.measures->len; i++, earlier++)
        most = MAX(most, fabsf(g_array_index(tracker->now.measures, float, i) -
                               g_array_index(tracker->before.measures, float, earlier)));
    return most;
}

const SkitTrack *skit_track(SkitTracker *tracker, const SkitDrawList *list)
{
    Record spare = tracker->before;
    tracker->before = tracker->now;
    tracker->now = spare;
    Record *now = &tracker->now;
    g_hash_table_remove_all(now->firsts);
    g_array_set_size(now->measures, 0);
    g_array_set_size(now->tracks, list->parts->len);
    for (guint i = 0; i < list->parts->len; i++) {
        SkitTrack *track = &g_array_index(now->tracks, SkitTrack, i);
        guint first = now->measures->len;
        track->identity = measure(&g_array_index(list->parts, SkitListedPart, i), now->measures);
        while (g_hash_table_contains(now->firsts, &track->identity))
            track->identity++;
        g_hash_table_insert(now->firsts, &track->identity, GUINT_TO_POINTER(first + 1));
        track->moved_px = moved_px(tracker, track->identity, first);
    }
    return (const void *)now->tracks->data;
}
