/* The bench's report, and the limits that its checks set. */
#include "motion/bench.h"

#include <glib.h>

static const float least_drop_deg = 30;
static const float still_m = 0.002f, still_deg = 0.5f;
static const float most_stray_m = 0.02f;
static const float most_slide_m = 0.01f;
/* Flesh gives a little, and a mesh is not quite the rigid parts that it is measured as. */
static const float most_sunk_m = 0.02f;
static const float most_wall_gap_m = 0.02f;
static const float most_pop_m = 0.05f, most_pop_deg = 20;

enum { label_columns = 12, travels_to_a_line = 4 };

typedef struct {
    SkitArena *arena;
    const SkitClips *clips;
    const SkitClip *clip;
    SkitMeasures found;
    GString *text;
    SkitDiags *diags;
} Report;

static const char *tenths(const Report *r, float value, const char *unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.1f", round(value * 10.0) / 10 + 0.0);
    return skit_format(r->arena, "%s %s", digits, unit);
}

static const char *mm(const Report *r, float length_m)
{
    return tenths(r, length_m * 1000, "mm");
}

static const char *deg(const Report *r, float angle_deg)
{
    return tenths(r, angle_deg, "degrees");
}

/* A name from a file, made safe for a terminal. */
static const char *printable(const Report *r, const char *name)
{
    char *copy = skit_strdup(r->arena, name);
    for (char *at = copy; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            memset(at, '?', (size_t)(g_utf8_next_char(at) - at));
    return copy;
}

static const char *joint_name(const Report *r, int32_t joint)
{
    return printable(r, skit_clips_label(r->clips, (size_t)joint));
}

/* "14.0 mm (hand.L, step 31)". What rounds to nothing happened nowhere. */
static const char *placed(const Report *r, const char *amount, SkitPeak peak)
{
    return g_str_has_prefix(amount, "0.0 ") ? amount
                                            : skit_format(r->arena, "%s (%s, step %d)", amount,
                                                          joint_name(r, peak.joint), peak.step);
}

static const char *peak_mm(const Report *r, SkitPeak peak)
{
    return placed(r, mm(r, peak.value), peak);
}

static const char *both(const Report *r, SkitPeaks peaks)
{
    return skit_format(r->arena, "%s and %s", placed(r, deg(r, peaks.deg.value), peaks.deg),
                       peak_mm(r, peaks.m));
}

SKIT_PRINTF(3, 4) static void say(const Report *r, const char *label, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_string_append_printf(r->text, "  %-*s%s\n", label_columns, label,
                           skit_vformat(r->arena, format, args));
    va_end(args);
}

static void say_travel(const Report *r)
{
    g_autoptr(GString) line = g_string_new(NULL);
    size_t said = 0;
    for (size_t i = 0; i < r->clips->rig->joint_count; i++) {
        if (!skit_clips_is_bone(r->clips, i))
            continue;
        if (said && said % travels_to_a_line == 0)
            g_string_append_printf(line, ",\n  %*s", label_columns, "");
        else if (said)
            g_string_append(line, ", ");
        g_string_append_printf(line, "%s %s", joint_name(r, (int32_t)i),
                               mm(r, r->found.travel_m[i]));
        said++;
    }
    say(r, "travel", "%s", line->str);
}

static void say_measures(const Report *r)
{
    const SkitMeasures *found = &r->found;
    const int32_t *stock = r->clips->rig->stock;
    if (stock[SKIT_HEAD] != SKIT_NO_JOINT)
        say(r, "head drop", "%s; the most is %s, at step %d", deg(r, found->head_drop_deg),
            deg(r, found->head_drop_most.value), found->head_drop_most.step);
    say_travel(r);
    if (stock[SKIT_HAND_L] != SKIT_NO_JOINT && stock[SKIT_HAND_R] != SKIT_NO_JOINT)
        say(r, "slack", "hand.L %s, hand.R %s", mm(r, found->slack_m[SKIT_LEFT]),
            mm(r, found->slack_m[SKIT_RIGHT]));
    if (!r->clips->unlike) {
        say(r, "back", "%s to %s from the wall; %s to %s behind the origin",
            mm(r, SKIT_WALL_M - found->back_m[0]), mm(r, SKIT_WALL_M - found->back_m[1]),
            mm(r, found->back_m[0]), mm(r, found->back_m[1]));
        say(r, "slide", "%s", peak_mm(r, found->slide_m));
    }
    say(r, "under floor", "%s", peak_mm(r, found->sunk_m));
    say(r, "pop", "%s", both(r, found->pop));
    if (r->clip->loop)
        say(r, "loop seam", "%s", both(r, found->seam));
    else
        say(r, "last steps", "%s", both(r, found->settling));
}

SKIT_PRINTF(4, 5)
static void fail(const Report *r, const char *code, const char *hint, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *what = skit_vformat(r->arena, format, args);
    va_end(args);
    skit_error(r->diags, r->clip->row->where, code, "in \"%s\", %s", r->clip->name, what);
    skit_hint(r->diags, "%s", hint);
}

static bool is_moving(SkitPeaks peaks)
{
    return peaks.m.value > still_m || peaks.deg.value > still_deg;
}

/* A check that cannot be made must not pass. */
static bool can_measure(const Report *r, const char *lack)
{
    if (lack)
        fail(r, "bench.cannot_measure", "name the rig's joints in the table's \"joints\"",
             "a check cannot be made on this rig: %s", lack);
    return !lack;
}

static void check_seated_death(const Report *r)
{
    const SkitMeasures *found = &r->found;
    bool headless = r->clips->rig->stock[SKIT_HEAD] == SKIT_NO_JOINT;
    if (!can_measure(r, headless ? "it has no joint known as head" : NULL))
        return;
    if (found->head_drop_deg < least_drop_deg)
        fail(r, "bench.head_drop", "turn the head further about X, and hold it there with \"once\"",
             "the head drops %s, which is under %s", deg(r, found->head_drop_deg),
             deg(r, least_drop_deg));
    if (is_moving(found->settling))
        fail(r, "bench.still_moving", "end the keys sooner, and freeze the base with \"hold\"",
             "the last %d steps are still moving, by %s in one step", SKIT_SETTLING_STEPS,
             both(r, found->settling));
    if (found->stray_m.value > most_stray_m)
        fail(r, "bench.body_moves",
             "only the head, the neck and the arms may move in a seated death",
             "the body moves %s, which is over %s", peak_mm(r, found->stray_m),
             mm(r, most_stray_m));
}

static void check_loop_seam(const Report *r)
{
    if (is_moving(r->found.seam))
        fail(r, "bench.loop_seam", "let the keys wrap round, or end them on their first value",
             "the last pose is %s from the first", both(r, r->found.seam));
}

static void check_planted(const Report *r)
{
    if (can_measure(r, r->clips->unlike) && r->found.slide_m.value > most_slide_m)
        fail(r, "bench.sliding", "hold it in place with a later reach layer, or with \"plantFeet\"",
             "a planted limb slides %s along the floor, which is over %s",
             peak_mm(r, r->found.slide_m), mm(r, most_slide_m));
}

static void check_floor(const Report *r)
{
    if (r->found.sunk_m.value > most_sunk_m)
        fail(r, "bench.through_floor", "rest the body on the floor with a ground layer",
             "the figure goes %s through the floor", peak_mm(r, r->found.sunk_m));
}

static void check_wall(const Report *r)
{
    static const char hint[] = "end the pose with a ground layer on the wall";
    if (!can_measure(r, r->clips->unlike))
        return;
    if (r->found.wall_gap_m > most_wall_gap_m)
        fail(r, "bench.off_wall", hint, "the figure starts %s from the wall",
             mm(r, r->found.wall_gap_m));
    if (r->found.in_wall_m.value > most_sunk_m)
        fail(r, "bench.through_wall", hint, "the figure goes %s through the wall",
             peak_mm(r, r->found.in_wall_m));
}

static void check_pops(const Report *r)
{
    if (r->found.pop.m.value > most_pop_m || r->found.pop.deg.value > most_pop_deg)
        fail(r, "bench.pop", "set the keys further apart, or give the clip more frames",
             "one step jumps by %s more than a fast move would", both(r, r->found.pop));
}

#define CHECK(name) (1u << SKIT_CHECK_##name)

/* A stock row, or one with a role, that asks for no checks gets those that suit it. */
static unsigned checks_of(const SkitClips *clips, const SkitClip *clip)
{
    const SkitClipRow *row = clip->row;
    unsigned checks = 0;
    for (size_t i = 0; row && i < row->checks.count; i++)
        checks |= 1u << row->checks.items[i];
    if (checks || !row ||
        (row->role == SKIT_ROLE_NONE && SKIT_FIND(clips->stock.clips, row->name) != row))
        return checks;
    /* A gesture is faded in and out, and a support is played on top of something else. */
    bool repeats = clip->loop && row->role != SKIT_ROLE_GESTURE;
    bool grounded = row->role != SKIT_ROLE_SUPPORT;
    return CHECK(POPS) | (repeats ? CHECK(LOOP_SEAM) : 0) |
           (grounded ? CHECK(FLOOR) | CHECK(PLANTED) : 0);
}

static void run_checks(const Report *r)
{
    static void (*const run[SKIT_CHECK_COUNT])(const Report *) = {
        [SKIT_CHECK_SEATED_DEATH] = check_seated_death,
        [SKIT_CHECK_LOOP_SEAM] = check_loop_seam,
        [SKIT_CHECK_PLANTED] = check_planted,
        [SKIT_CHECK_FLOOR] = check_floor,
        [SKIT_CHECK_WALL] = check_wall,
        [SKIT_CHECK_POPS] = check_pops,
    };
    unsigned checks = checks_of(r->clips, r->clip);
    for (size_t i = 0; i < SKIT_CHECK_COUNT; i++) {
        if (!(checks & 1u << i))
            continue;
        size_t errors = skit_diags_count(r->diags, SKIT_ERROR);
        run[i](r);
        say(r, skit_diags_count(r->diags, SKIT_ERROR) == errors ? "pass" : "FAIL", "%s",
            skit_clip_check_names[i]);
    }
    if (!checks)
        say(r, "no checks", "were asked for");
}

char *skit_clips_bench(const SkitClips *clips, const SkitClip *clip, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    Report r = {arena, clips, clip, skit_measure_clip(arena, clips, clip), g_string_new(NULL),
                diags};
    g_string_append_printf(r.text, "%s: %d steps, %s\n", printable(&r, clip->name), r.found.steps,
                           clip->loop ? "looping" : "then held");
    if (r.found.finite) {
        say_measures(&r);
        run_checks(&r);
    } else {
        skit_clips_report_overflow(clips, clip, diags);
    }
    skit_arena_free(arena);
    return g_string_free(r.text, FALSE);
}
