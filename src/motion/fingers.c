/* A row gives a hand a shape by name. On a rig with fingers, that is how far each one curls. */
#include <glib.h>

#include "motion/joint_map.h"
#include "motion/retarget.h"

/* At each joint of a finger. */
static const struct {
    float thumb_deg, index_deg, others_deg;
} curls[] = {
    [SKIT_HAND_RELAXED] = {5, 12, 18}, [SKIT_HAND_OPEN] = {0, 0, 0},
    [SKIT_HAND_FIST] = {30, 78, 78},   [SKIT_HAND_POINT] = {30, 0, 78},
    [SKIT_HAND_HOLD] = {15, 42, 46},   [SKIT_HAND_THUMB] = {0, 78, 78},
};

static bool mentions(const char *name, const char *word)
{
    for (; *name; name++)
        if (g_ascii_strncasecmp(name, word, strlen(word)) == 0)
            return true;
    return false;
}

/* What else hangs from a hand, such as a palm's bones or the slot for a sword, stays as it is. */
static float curl_deg(const char *name, SkitHandShape shape)
{
    if (mentions(name, "metacarpal"))
        return 0;
    if (mentions(name, "thumb"))
        return curls[shape].thumb_deg;
    if (mentions(name, "index"))
        return curls[shape].index_deg;
    static const char *const others[] = {"middle", "ring", "pinky", "little", "finger"};
    for (size_t i = 0; i < SKIT_COUNT(others); i++)
        if (mentions(name, others[i]))
            return curls[shape].others_deg;
    return 0;
}

void skit_shape_fingers(SkitPose *pose, SkitSide side, SkitGrip grip)
{
    const SkitRig *rig = pose->rig;
    SkitJoint hand = skit_sided(SKIT_HAND_L, side);
    int32_t wrist = rig->stock[hand];
    /* In a hand's standard axes the fingers hang down, and curl toward the body. */
    SkitVec3 knuckles =
        skit_rotate(glms_quat_mul(skit_rig_rest(rig, wrist).rotation, rig->parts[hand].axes),
                    skit_v3(0, 0, side == SKIT_LEFT ? -1 : 1));
    for (int32_t i = wrist + 1; (size_t)i < rig->joint_count && grip.weight > 0; i++) {
        if (!skit_hangs_from(rig, i, wrist) || curl_deg(rig->joints[i].name, SKIT_HAND_FIST) == 0)
            continue;
        SkitQuat above = skit_rig_rest(rig, rig->joints[i].parent).rotation;
        SkitQuat curl = skit_turn_about(skit_unrotate(above, knuckles),
                                        curl_deg(rig->joints[i].name, grip.shape));
        SkitQuat *local = &pose->locals[i].rotation;
        *local =
            glms_quat_nlerp(*local, glms_quat_mul(curl, rig->joints[i].rest.rotation), grip.weight);
    }
}
