/* Dynamic time warping: the cheapest way to stretch the guide's spectrum over the one that is heard
 * carries the guide's phones with it. Pauses are set aside first, since an actor takes them
 * anywhere, and are put back as a mouth at rest. */
#include "voice/align.h"

#include <glib.h>

#include "voice/spectrum.h"

/* Soft beginnings lie under the threshold, and so does the puff that ends "soup". */
static const float lead_sec = 0.04f, tail_sec = 0.16f;
static const float stretch_cost = 0.6f; /* For each slice that does not keep step. */
/* How far the two may drift apart, which bounds the work for a long speech. */
enum { reach_slices = 6 * SKIT_SLICES_A_SEC };

enum { snap_slices = SKIT_SLICES_A_SEC / 8 };

typedef enum { in_step, heard_waits, guide_waits } Move;

SkitSampleSpan skit_spoken_span(const SkitSpeech *speech)
{
    SkitArena *arena = skit_arena_new();
    SkitSlices slices = skit_slices_of(arena, speech);
    SkitSampleSpan span = {0};
    if (slices.count) {
        size_t rate_hz = (size_t)speech->rate_hz;
        size_t lead = (size_t)(lead_sec * (float)rate_hz),
               tail = (size_t)(tail_sec * (float)rate_hz);
        size_t first = (size_t)slices.items[0].index * rate_hz / SKIT_SLICES_A_SEC;
        size_t end = (size_t)(SKIT_LAST(slices)->index + 1) * rate_hz / SKIT_SLICES_A_SEC;
        span = (SkitSampleSpan){first - MIN(first, lead), MIN(end + tail, speech->samples.count)};
    }
    skit_arena_free(arena);
    return span;
}

typedef struct {
    SkitSlices heard, guide;
    size_t reach;
    uint8_t *moves; /* A row for each slice of the guide, over the heard slices within its reach. */
} Warp;

static size_t first_in_reach(const Warp *warp, size_t row)
{
    size_t middle = row * warp->heard.count / warp->guide.count;
    return middle - MIN(middle, warp->reach);
}

static uint8_t *move_at(const Warp *warp, size_t row, size_t column)
{
    return &warp->moves[row * 2 * warp->reach + column - first_in_reach(warp, row)];
}

static void find_moves(const Warp *warp)
{
    /* Costs are one column along, so that the first has something to its left. */
    size_t width = warp->heard.count + 1;
    g_autofree float *both = g_new(float, 2 * width);
    for (size_t i = 0; i < 2 * width; i++)
        both[i] = i == width ? 0 : INFINITY;
    for (size_t row = 0; row < warp->guide.count; row++) {
        float *costs = both + row % 2 * width, *above = both + (row + 1) % 2 * width;
        size_t first = first_in_reach(warp, row);
        costs[first] = INFINITY;
        for (size_t at = first; at < MIN(first + 2 * warp->reach, warp->heard.count); at++) {
            float ways[] = {[in_step] = above[at],
                            [heard_waits] = above[at + 1] + stretch_cost,
                            [guide_waits] = costs[at] + stretch_cost};
            Move best = ways[heard_waits] < ways[in_step] ? heard_waits : in_step;
            best = ways[guide_waits] < ways[best] ? guide_waits : best;
            *move_at(warp, row, at) = (uint8_t)best;
            costs[at + 1] =
                ways[best] + skit_slice_distance(&warp->guide.items[row], &warp->heard.items[at]);
        }
    }
}

/* For each slice of the guide, the first that is heard with it. */
static size_t *warped(SkitArena *arena, SkitSlices heard, SkitSlices guide)
{
    Warp warp = {heard, guide, MIN(reach_slices + heard.count / guide.count, heard.count)};
    warp.moves = SKIT_NEW_ARRAY(arena, uint8_t, guide.count * 2 * warp.reach);
    find_moves(&warp);
    size_t *firsts = SKIT_NEW_ARRAY(arena, size_t, guide.count);
    for (size_t row = guide.count - 1, at = heard.count - 1; row > 0 && at > 0;) {
        firsts[row] = at;
        Move move = *move_at(&warp, row, at);
        row -= move != guide_waits;
        at -= move != heard_waits;
    }
    return firsts;
}

/* A phone of the guide, and the heard slice that it starts on. */
typedef struct {
    const SkitPhone *phone;
    size_t first;
} Placed;
typedef SKIT_LIST(Placed) Placings;

/* Each gets at least one slice, so that no P, B or M is lost. */
static Placings place_phones(SkitArena *arena, SkitSlices heard, const SkitSpeech *guide)
{
    Placings placings = {0};
    SkitSlices slices = skit_slices_of(arena, guide);
    if (!slices.count || !heard.count)
        return placings;
    const size_t *firsts = warped(arena, heard, slices);
    size_t row = 0;
    SKIT_EACH (const SkitPhone, phone, guide->phones) {
        size_t first = row < slices.count ? firsts[row] : heard.count;
        if (placings.count)
            first = MAX(first, SKIT_LAST(placings)->first + 1);
        if (phone->mouth != SKIT_MOUTH_X)
            SKIT_PUSH(arena, placings, (Placed){phone, first});
        while (row < slices.count &&
               slices.items[row].index < lroundf(phone->end_sec * SKIT_SLICES_A_SEC))
            row++;
    }
    for (size_t i = placings.count, next = heard.count; i-- > 0; next = placings.items[i].first)
        placings.items[i].first = MIN(placings.items[i].first, next ? next - 1 : 0);
    return placings;
}

/* Nobody pauses in the middle of a sound, so the change of phone nearest each pause moves to it. */
static void snap_to_pauses(Placings placings, SkitSlices heard)
{
    size_t next = 1;
    for (size_t i = 1; i < heard.count; i++) {
        if (heard.items[i].index == heard.items[i - 1].index + 1)
            continue;
        while (next < placings.count && placings.items[next].first < i)
            next++;
        if (next >= placings.count)
            return;
        Placed *after = &placings.items[next], *before = after - 1;
        Placed *nearest = next > 1 && i - before->first < after->first - i ? before : after;
        if (MAX(nearest->first, i) - MIN(nearest->first, i) <= snap_slices)
            nearest->first = i;
    }
}

static float start_sec(int32_t index)
{
    return (float)index / SKIT_SLICES_A_SEC;
}

SkitPhones skit_align(SkitArena *arena, const SkitSpeech *heard, const SkitSpeech *guide)
{
    /* For a sound with no words to go by, such as a scream that is written "!". */
    static const SkitPhone wordless = {.mouth = SKIT_MOUTH_C};
    SkitSlices slices = skit_slices_of(arena, heard);
    Placings placings = place_phones(arena, slices, guide);
    snap_to_pauses(placings, slices);
    SkitPhones phones = {0};
    const SkitPhone *last = NULL;
    int32_t reached = 0;
    for (size_t i = 0, placed = 0; i < slices.count; i++) {
        while (placed + 1 < placings.count && placings.items[placed + 1].first <= i)
            placed++;
        const SkitPhone *phone = placings.count ? placings.items[placed].phone : &wordless;
        bool paused = slices.items[i].index > reached;
        if (paused)
            SKIT_PUSH(arena, phones, (SkitPhone){start_sec(slices.items[i].index), SKIT_MOUTH_X});
        if (paused || !phones.count || phone != last)
            SKIT_PUSH(arena, phones,
                      (SkitPhone){0, phone->mouth, phone->stressed && phone != last});
        reached = slices.items[i].index + 1;
        SKIT_LAST(phones)->end_sec = start_sec(reached);
        last = phone;
    }
    float length_sec = (float)heard->samples.count / (float)heard->rate_hz;
    if (length_sec > start_sec(reached))
        SKIT_PUSH(arena, phones, (SkitPhone){length_sec, SKIT_MOUTH_X});
    return phones;
}
