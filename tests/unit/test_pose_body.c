#include "support/troupe.h"

#define EACH_SIDE(side) for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
#define EACH_ACTOR(i) for (size_t i = 0; i < TROUPE_SIZE; i++)

static void feet_stay_planted_through_the_idle(void **state)
{
    const SkitPosture postures[] = {SKIT_STAND, SKIT_SIT_FLOOR, SKIT_CROUCH, SKIT_KNEEL, SKIT_LEAN};
    for (size_t p = 0; p < SKIT_COUNT(postures); p++) {
        Troupe *troupe = troupe_new();
        troupe_posture(troupe, 0, postures[p]);
        const SkitPosedFrame *first = troupe_pose(troupe, 0);
        for (int32_t frame = 0; frame < 260; frame += 20) {
            const SkitPosedFrame *posed = troupe_pose(troupe, frame);
            EACH_ACTOR(i) EACH_SIDE(side)
            {
                SkitJoint toe = skit_sided(SKIT_TOE_L, side);
                float sole_mm = 1000 * sole_m(&posed->actors[i], side);
                float slid_mm = 1000 * glms_vec3_distance(posed->actors[i].joints[toe],
                                                          first->actors[i].joints[toe]);
                bool knelt_on = postures[p] == SKIT_KNEEL || postures[p] == SKIT_SIT_FLOOR;
                require(sole_mm > -0.5 && sole_mm < (knelt_on ? 60 : 3) && slid_mm < 3,
                        "%s, actor %zu: sole %.1f mm up, slid %.1f mm",
                        skit_posture_names[postures[p]], i, sole_mm, slid_mm);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(feet_stay_planted_through_the_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
