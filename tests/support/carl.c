#include "support/carl.h"

SkitClips *carl_clips;
static SKIT_LIST(SkitFigure *) made;

int carl_begin(void **state)
{
    check_begin(state);
    carl_clips = skit_clips_open(&(SkitClipsDesc){sizeof(SkitClipsDesc)}, diags);
    return !carl_clips;
}

int carl_end(void **state)
{
    for (size_t i = 0; i < made.count; i++)
        skit_figure_free(made.items[i]);
    made = (__typeof__(made)){0};
    skit_clips_close(carl_clips);
    return check_end(state);
}

void carl_use_rig(const char *file)
{
    SkitClipsDesc desc = {sizeof desc,
                          .rig = shared_path(skit_format(arena, "corpus/rigs/%s", file))};
    skit_clips_close(carl_clips);
    carl_clips = skit_clips_open(&desc, diags);
    assert_no_errors();
    assert_between(skit_clips_joint_count(carl_clips), 1, MOST_JOINTS);
}

SkitFigureDesc carl_desc(void)
{
    static const char *const items[] = {"key", "letter", "coin"};
    return (SkitFigureDesc){.size = sizeof(SkitFigureDesc),
                            .name = "npc_carl_seated",
                            .title = "Carl",
                            .doing = "pointing at the door",
                            .wounded = true,
                            .position = {3, 0.5f, -2},
                            .facing_deg = 60,
                            .items = items,
                            .item_count = SKIT_COUNT(items)};
}

static SkitFigure *kept(SkitFigure *figure)
{
    SKIT_PUSH(arena, made, figure);
    return figure;
}

SkitFigure *figure_of(SkitFigureDesc desc)
{
    return kept(skit_figure_new(carl_clips, &desc, diags));
}

SkitFigure *figure_loaded(const char *json)
{
    return kept(skit_figure_load(carl_clips, json, diags));
}

SkitFigure *carl_dying_at(double now_sec)
{
    SkitFigure *carl = figure_of(carl_desc());
    assert_no_errors();
    skit_figure_die(carl, now_sec, true);
    return carl;
}

static SkitVec3 column(const SkitMatrix *matrix, size_t i)
{
    return skit_v3(matrix->m[4 * i], matrix->m[4 * i + 1], matrix->m[4 * i + 2]);
}

SkitVec3 joint_of(const SkitFigure *figure, const char *name)
{
    SkitMatrix joints[MOST_JOINTS];
    skit_figure_matrices(figure, joints);
    int joint = skit_clips_find_joint(carl_clips, name);
    require(joint >= 0, "there is no %s", name);
    return column(&joints[joint], 3);
}

float figures_apart_mm(const SkitFigure *a, const SkitFigure *b)
{
    SkitMatrix these[MOST_JOINTS], those[MOST_JOINTS];
    skit_figure_matrices(a, these);
    skit_figure_matrices(b, those);
    float apart_m = 0;
    for (size_t joint = 0; joint < skit_clips_joint_count(carl_clips); joint++)
        for (size_t i = 0; i < 4; i++)
            apart_m =
                fmaxf(apart_m, (i < 3 ? 0.1f : 1) * glms_vec3_distance(column(&these[joint], i),
                                                                       column(&those[joint], i)));
    return apart_m * 1000;
}

const char *description_of(const SkitFigure *figure)
{
    size_t size = skit_figure_describe(figure, NULL, 0) + 1;
    char *text = skit_alloc(arena, size, 1);
    skit_figure_describe(figure, text, size);
    return text;
}

const char *save_of(const SkitFigure *figure)
{
    return skit_adopt(arena, skit_figure_save(figure));
}
