/* Baking: choosing how closely to space a clip's poses, and laying them out in blocks. */
#include "motion/baked.h"

#include "motion/clips.h"

/* Poses a second. Between them they fall on every key of a clip made at 24, 30 or 60. */
static const float rates[] = {24, 30, 48, 60, 120, 240};
/* A joint's turn is judged by how far it swings a point this far out. */
static const float lever_m = 0.1f;
static const size_t most_bytes = (size_t)256 << 20;

/* The clip, and room for the poses that are compared. */
typedef struct {
    const SkitClips *clips;
    const SkitClip *clip;
    SkitTransform *locals[2], *models[2];
} Oven;

static SkitPose pose_at(const Oven *oven, float step, size_t step_count, SkitTransform *locals)
{
    float time_sec = oven->clip->duration_sec * (step / (float)step_count);
    return skit_clips_pose(oven->clips, oven->clip, time_sec, locals);
}

static float apart_m(const SkitTransform *a, const SkitTransform *b)
{
    SkitQuat turn = glms_quat_mul(a->rotation, glms_quat_conjugate(b->rotation));
    float swing_m = 2 * lever_m * glms_vec3_norm(skit_v3(turn.x, turn.y, turn.z));
    return glms_vec3_distance(a->translation, b->translation) + swing_m;
}

/* Whether a straight blend across one step stays with the clip, at a share of the way. */
static bool keeps_up(const Oven *oven, size_t step, size_t step_count, float share)
{
    SkitPose blended = pose_at(oven, (float)step, step_count, oven->locals[0]);
    SkitPose other = pose_at(oven, (float)step + 1, step_count, oven->locals[1]);
    skit_pose_blend(&blended, &other, share);
    skit_pose_models(&blended, oven->models[0]);
    other = pose_at(oven, (float)step + share, step_count, oven->locals[1]);
    skit_pose_models(&other, oven->models[1]);

    /* Half is kept in hand for the moments that are not tried. */
    for (size_t i = 0; i < oven->clips->rig->joint_count; i++)
        if (apart_m(&oven->models[0][i], &oven->models[1][i]) > SKIT_BAKED_SLACK_M / 2)
            return false;
    return true;
}

/* Zero where even the widest spacing takes too much memory. */
static size_t fewest_steps(const Oven *oven, size_t pose_bytes)
{
    size_t fewest = 0;
    for (size_t i = 0; i < SKIT_COUNT(rates); i++) {
        float wanted = fmaxf(roundf(oven->clip->duration_sec * rates[i]), 1);
        if (wanted * (float)pose_bytes > (float)most_bytes)
            break;
        fewest = (size_t)wanted;
        size_t step = 0;
        while (step < fewest && keeps_up(oven, step, fewest, 1 / 3.0f) &&
               keeps_up(oven, step, fewest, 2 / 3.0f))
            step++;
        if (step == fewest)
            break;
    }
    return fewest;
}

static void store(SkitJointBlock *block, size_t lane, const SkitTransform *local)
{
    for (size_t axis = 0; axis < 3; axis++) {
        block->tracks[SKIT_TRACK_MOVE + axis][lane] = local->translation.raw[axis];
        block->tracks[SKIT_TRACK_SCALE + axis][lane] = local->scale.raw[axis];
    }
    for (size_t part = 0; part < 4; part++)
        block->tracks[SKIT_TRACK_TURN + part][lane] = local->rotation.raw[part];
}

static const SkitJointBlock *lay_out(const Oven *oven, const SkitBaked *baked)
{
    SkitJointBlock *blocks =
        SKIT_NEW_ARRAY(baked->arena, SkitJointBlock, (baked->step_count + 1) * baked->block_count);
    const SkitTransform spare = skit_transform_at(glms_vec3_zero());
    for (size_t step = 0; step <= baked->step_count; step++) {
        SkitTransform *now = oven->locals[step % 2];
        const SkitTransform *before = oven->locals[(step + 1) % 2];
        pose_at(oven, (float)step, baked->step_count, now);
        /* Choosing signs here spares each sample the test for the short way round. */
        for (size_t i = 0; step && i < baked->joint_count; i++)
            if (glms_quat_dot(now[i].rotation, before[i].rotation) < 0)
                glm_vec4_negate(now[i].rotation.raw);
        for (size_t i = 0; i < baked->block_count * SKIT_LANES; i++)
            store(&blocks[step * baked->block_count + i / SKIT_LANES], i % SKIT_LANES,
                  i < baked->joint_count ? &now[i] : &spare);
    }
    return blocks;
}

SkitBaked *skit_baked_new(SkitClips *clips, const char *name, SkitDiags *diags)
{
    const SkitRig *rig = clips->rig;
    const SkitClip *clip = skit_clips_find(clips, name, diags);
    if (!clip)
        return NULL;
    SkitArena *arena = skit_arena_new(), *scratch = skit_arena_new();
    Oven oven = {clips, clip};
    for (size_t i = 0; i < 2; i++) {
        oven.locals[i] = SKIT_NEW_ARRAY(scratch, SkitTransform, rig->joint_count);
        oven.models[i] = SKIT_NEW_ARRAY(scratch, SkitTransform, rig->joint_count);
    }
    int32_t *parents = SKIT_NEW_ARRAY(arena, int32_t, rig->joint_count);
    for (size_t i = 0; i < rig->joint_count; i++)
        parents[i] = rig->joints[i].parent;

    size_t block_count = (rig->joint_count + SKIT_LANES - 1) / SKIT_LANES;
    SkitBaked *baked = SKIT_NEW(arena, SkitBaked);
    *baked = (SkitBaked){
        .arena = arena,
        .parents = parents,
        .joint_count = rig->joint_count,
        .block_count = block_count,
        .step_count = fewest_steps(&oven, block_count * sizeof(SkitJointBlock)),
        .duration_sec = clip->duration_sec,
        .loop = clip->loop,
    };
    if (baked->step_count) {
        baked->blocks = lay_out(&oven, baked);
    } else {
        skit_error(diags, clip->row ? clip->row->where : (SkitWhere){0}, "clip.too_long_to_bake",
                   "\"%s\" would take over %zu MiB once baked", clip->name, most_bytes >> 20);
        skit_hint(diags, "cut it into shorter clips");
        skit_arena_free(arena);
        baked = NULL;
    }
    skit_arena_free(scratch);
    return baked;
}

void skit_baked_free(SkitBaked *baked)
{
    if (baked)
        skit_arena_free(baked->arena);
}

float skit_baked_duration_sec(const SkitBaked *baked)
{
    return baked->duration_sec;
}
