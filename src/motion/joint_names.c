/* "mixamorig:LeftForeArm", "DEF-forearm.L" and "lowerarm_l" are all a side and a part, among words
 * that say nothing. */
#include <glib.h>

#include "base/names.h"
#include "motion/joint_map.h"

enum { longest_part = 32 };

typedef struct {
    char part[longest_part]; /* The words that are left, run together in lower case. */
    bool sided;
    SkitSide side;
    bool helper; /* Rigify's original bones, beside the ones that deform. */
} Reading;

/* The likeliest name of each comes first. */
static const char *const *const parts[] = {
    [SKIT_HIPS] = (const char *const[]){"hips", "pelvis", "hip", NULL},
    [SKIT_CHEST] = (const char *const[]){"chest", NULL},
    [SKIT_NECK] = (const char *const[]){"neck", NULL},
    [SKIT_HEAD] = (const char *const[]){"head", NULL},
    [SKIT_SHOULDER_L] = (const char *const[]){"clavicle", "collar", "shoulder", NULL},
    [SKIT_UPPER_ARM_L] = (const char *const[]){"upperarm", "uparm", "arm", NULL},
    [SKIT_FOREARM_L] = (const char *const[]){"forearm", "lowerarm", "elbow", NULL},
    [SKIT_HAND_L] = (const char *const[]){"hand", "wrist", NULL},
    [SKIT_THIGH_L] = (const char *const[]){"thigh", "upperleg", "upleg", NULL},
    [SKIT_SHIN_L] = (const char *const[]){"shin", "calf", "lowerleg", "knee", "leg", NULL},
    [SKIT_FOOT_L] = (const char *const[]){"foot", "ankle", NULL},
    [SKIT_TOE_L] = (const char *const[]){"toe", "toes", "toebase", "ball", NULL},
};

static void take_word(Reading *reading, const char *word)
{
    static const char *const sides[] = {"l", "r", "left", "right", NULL};
    static const char *const filler[] = {"def", "org",   "mixamorig", "bip",  "b", "j",
                                         "c",   "joint", "jnt",       "bone", NULL};
    int32_t side = skit_name_index(sides, word);
    reading->helper |= skit_same(word, "org");
    if (side >= 0) {
        reading->sided = true;
        reading->side = side % 2 ? SKIT_RIGHT : SKIT_LEFT;
    } else if (skit_name_index(filler, word) < 0) {
        g_strlcat(reading->part, word, sizeof reading->part);
    }
}

/* A word ends at anything but a letter, and where a capital begins the next: LeftArm, LArm. */
static bool word_ends_before(const char *at)
{
    return !g_ascii_isalpha(*at) ||
           (g_ascii_isupper(*at) && (g_ascii_islower(at[-1]) || g_ascii_islower(at[1])));
}

static Reading read_name(const char *name)
{
    Reading reading = {0};
    const char *namespace_end = strrchr(name, ':');
    for (const char *at = namespace_end ? namespace_end : name; *at;) {
        if (!g_ascii_isalpha(*at)) {
            at++;
            continue;
        }
        char word[longest_part] = {0};
        size_t length = 0;
        do
            word[length++] = g_ascii_tolower(*at++);
        while (!word_ends_before(at) && length + 1 < sizeof word);
        take_word(&reading, word);
    }
    return reading;
}

bool skit_name_has_side(const char *name, SkitSide *side)
{
    Reading reading = read_name(name);
    if (reading.sided)
        *side = reading.side;
    return reading.sided;
}

/* Rigify numbers the bones that deform from the hips to the head, unless they have been renamed.
 * Its plain "head" and "hips" are controls, which move no mesh. */
static void map_rigify_trunk(SkitRig *rig)
{
    static const char *const names[] = {
        [SKIT_HIPS] = "DEF-spine",      [SKIT_SPINE] = "DEF-spine.001",
        [SKIT_CHEST] = "DEF-spine.003", [SKIT_NECK] = "DEF-spine.004",
        [SKIT_HEAD] = "DEF-spine.006",  NULL};
    int32_t head = rig->stock[SKIT_HEAD];
    if (head != SKIT_NO_JOINT && g_str_has_prefix(rig->joints[head].name, "DEF-"))
        return;
    for (size_t i = 0; i < rig->joint_count; i++) {
        int32_t stock = skit_name_index(names, rig->joints[i].name);
        if (stock >= 0)
            rig->stock[stock] = (int32_t)i;
    }
}

/* Of two with one name the parent wins, as the other is a twist bone or a tip. */
void skit_map_by_names(const SkitJointSearch *search)
{
    const int32_t helper_rank = 100;
    SkitRig *rig = search->rig;
    int32_t ranks[SKIT_JOINT_COUNT] = {0};
    for (size_t i = 0; i < rig->joint_count; i++) {
        Reading reading = read_name(rig->joints[i].name);
        for (SkitJoint part = 0; search->bones[i] && part < SKIT_COUNT(parts); part++) {
            int32_t rank = parts[part] ? skit_name_index(parts[part], reading.part) : -1;
            if (rank < 0 || reading.sided != (part >= SKIT_SHOULDER_L))
                continue;
            rank += reading.helper ? helper_rank : 0;
            SkitJoint stock = skit_sided(part, reading.side);
            if (rig->stock[stock] == SKIT_NO_JOINT || rank < ranks[stock]) {
                rig->stock[stock] = (int32_t)i;
                ranks[stock] = rank;
            }
        }
    }
    map_rigify_trunk(rig);
}
