#include "stage/intruder.h"
#include "support/troupe.h"

/* A close shot of the small one, with the lanky one's middle just beyond its left edge. */
static Troupe *close_on_small(void)
{
    Troupe *troupe = troupe_new();
    SkitShot *shot = troupe->scene->shots.items;
    shot->end_frame = 100;
    shot->size = SKIT_MS;
    shot->camera = (SkitCamera){skit_v3(-0.65f, 1.2f, 3), skit_v3(-0.65f, 1.2f, 0), 25};
    SKIT_PUSH(arena, shot->subjects, "small");
    return troupe;
}

static bool is_left_out(const Troupe *troupe, size_t who)
{
    const SkitPosedFrame *posed = troupe_pose(troupe, 0);
    return skit_is_intruder(posed->sample, posed->actors[who].state);
}

static void a_bystander_beyond_the_edge_of_a_close_shot_is_left_out(void **state)
{
    Troupe *troupe = close_on_small();
    assert_true(is_left_out(troupe, LANKY));
    assert_false(is_left_out(troupe, SMALL));
    troupe->actors[LANKY].position.items[0].value.x += 0.3f;
    assert_false(is_left_out(troupe, LANKY));

    troupe = close_on_small();
    troupe->scene->shots.items[0].size = SKIT_LS;
    assert_false(is_left_out(troupe, LANKY));
}

static void whoever_comes_into_the_shot_later_is_drawn_from_its_start(void **state)
{
    Troupe *troupe = close_on_small();
    troupe_walk(troupe, "walk", 60, 80, skit_v3(0.5f, 0, 0));
    assert_false(is_left_out(troupe, LANKY));

    troupe = close_on_small();
    SKIT_PUSH(arena, troupe->scene->shots.items[0].moves,
              (SkitCameraMove){40, 80, skit_v3(-1.3f, 1.2f, 0), 25});
    assert_false(is_left_out(troupe, LANKY));

    troupe = close_on_small();
    SKIT_PUSH(arena, troupe->actors[LANKY].gestures,
              (SkitGestureSpan){60, 90, "pat", .target = {.actor = "small"}});
    assert_false(is_left_out(troupe, LANKY));
    assert_true(is_left_out(troupe, BARREL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_bystander_beyond_the_edge_of_a_close_shot_is_left_out),
        TEST(whoever_comes_into_the_shot_later_is_drawn_from_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
