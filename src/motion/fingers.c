/* A row gives a hand a shape by name. On a rig with fingers, that is how far each one curls. */
#include <glib.h>

#include "motion/joint_map.h"
#include "motion/retarget.h"

typedef enum { THUMB, INDEX, OTHER_FINGER, NO_FINGER } Finger;

/* At each joint of a finger. */
static const float curls_deg[SKIT_HAND_SHAPE_COUNT][NO_FINGER] = {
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
static Finger finger_called(const char *name)
{
    static const struct {
        const char *word;
        Finger finger;
    } words[] = {
        {"metacarpal", NO_FINGER}, {"thumb", THUMB},         {"index", INDEX},
        {"middle", OTHER_FINGER},  {"ring", OTHER_FINGER},   {"pinky", OTHER_FINGER},
        {"little", OTHER_FINGER},  {"finger", OTHER_FINGER},
    };
    for (size_t i = 0; i < SKIT_COUNT(words); i++)
        if (mentions(name, words[i].word))
            return words[i].finger;
    return NO_FINGER;
}

void skit_shape_fingers(SkitPose *pose, SkitSide side, SkitGrip grip)
{
    float weight = 0, sums_deg[NO_FINGER] = {0};
    for (size_t shape = 0; shape < SKIT_HAND_SHAPE_COUNT; shape++) {
        weight += grip.shares[shape];
        for (Finger finger = THUMB; finger < NO_FINGER; finger++)
            sums_deg[finger] += grip.shares[shape] * curls_deg[shape][finger];
    }

    const SkitRig *rig = pose->rig;
    SkitJoint hand = skit_sided(SKIT_HAND_L, side);
    int32_t wrist = rig->stock[hand];
    /* In a hand's standard axes the fingers hang down, and curl toward the body. */
    SkitQuat axes = glms_quat_mul(skit_rig_rest(rig, wrist).rotation, rig->parts[hand].axes);
    SkitVec3 knuckles = skit_rotate(axes, skit_v3(0, 0, side == SKIT_LEFT ? -1 : 1));
    for (int32_t i = wrist + 1; (size_t)i < rig->joint_count && weight > 0; i++) {
        const SkitRigJoint *joint = &rig->joints[i];
        Finger finger = skit_hangs_from(rig, i, wrist) ? finger_called(joint->name) : NO_FINGER;
        if (finger == NO_FINGER)
            continue;
        SkitVec3 hinge = skit_unrotate(skit_rig_rest(rig, joint->parent).rotation, knuckles);
        SkitQuat curled =
            glms_quat_mul(skit_turn_about(hinge, sums_deg[finger] / weight), joint->rest.rotation);
        pose->locals[i].rotation = glms_quat_nlerp(pose->locals[i].rotation, curled, weight);
    }
}
