/* A figure's life and death. His pose is a function of the game's clock and the moment he died, so
 * pausing, slow motion and long frames need no care. */
#include "motion/figure.h"

#include <assert.h>
#include <string.h>

#include "base/ease.h"
#include "base/rng.h"

static const float blend_sec = 0.35f;
static const float lids_shut_sec = 0.34f; /* Where along the blink the lids are held. */
static const float pallor_sec = 5;
/* The living blink too, more briskly. */
static const double blink_every_sec = 3.7, living_blink_pace = 2.5;

static const SkitVec3 pallid = {{0xD8 / 255.0f, 0xDE / 255.0f, 0xDC / 255.0f}};
static const float full_pallor = 0.68f;

bool skit_figure_sits(const char *name)
{
    static const char gaps[] = "_-. ", ending[] = "seated";
    if (!name)
        return false;
    size_t length = 0, wanted = sizeof ending - 1;
    for (int word = 0; word < 3; word++) {
        name += length;
        name += strspn(name, gaps);
        length = strcspn(name, gaps);
    }
    return length >= wanted && memcmp(name + length - wanted, ending, wanted) == 0;
}

static bool find_clips(SkitFigure *figure, SkitClips *clips, SkitDiags *diags)
{
    const SkitFigureFacts *facts = &figure->facts;
    if (figure->rig->stock[SKIT_HIPS] == SKIT_NO_JOINT ||
        figure->rig->stock[SKIT_HEAD] == SKIT_NO_JOINT) {
        skit_error(diags, (SkitWhere){0}, "figure.not_a_body",
                   "%s needs a rig whose hips and head are known", facts->name);
        skit_hint(diags, "say which joints they are in the clip table's \"joints\"");
        return false;
    }
    const char *idle = facts->seated ? "idle_wounded_seated" : "idle_standing";
    const char *death = facts->seated ? "die_wounded_seated" : "die_standing";
    figure->idle = skit_clips_find(clips, facts->idle ? facts->idle : idle, diags);
    figure->death = skit_clips_find(clips, facts->death ? facts->death : death, diags);
    figure->blink = skit_clips_find(clips, "blink", diags);
    return figure->idle && figure->death && figure->blink;
}

SkitFigure *skit_figure_make(SkitArena *arena, SkitClips *clips, const SkitFigureFacts *facts,
                             SkitDiags *diags)
{
    const SkitRig *rig = clips->rig;
    SkitRng rng = skit_rng_for(skit_seed_of(facts->name), "idle");
    SkitFigure *figure = SKIT_NEW(arena, SkitFigure);
    *figure = (SkitFigure){
        .arena = arena,
        .facts = *facts,
        .clips = clips,
        .rig = rig,
        .phase_sec = skit_rng_between(&rng, 0, 60),
        .died_sec = -INFINITY,
        .pose = skit_pose_rest(rig, SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count)),
        .spare = SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count),
        .models = SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count),
    };
    if (!find_clips(figure, clips, diags))
        return NULL;
    skit_figure_measure(figure);
    skit_figure_update(figure, 0);
    return figure;
}

void skit_figure_free(SkitFigure *figure)
{
    if (figure)
        skit_arena_free(figure->arena);
}

/* It holds at the end, as a rig's own death animation would otherwise loop. */
static SkitPose pose_at(const SkitFigure *figure, const SkitClip *clip, float time_sec,
                        SkitTransform *locals)
{
    return skit_clips_pose(figure->clips, clip, fminf(time_sec, clip->duration_sec), locals);
}

/* In doubles, since a float loses the frame once a game has run for some hours. */
static float phase_sec(const SkitFigure *figure, double now_sec, double period_sec)
{
    double cycles = period_sec > 0 ? (now_sec + figure->phase_sec) / period_sec : 0;
    return (float)((cycles - floor(cycles)) * period_sec);
}

static SkitPose idle_at(const SkitFigure *figure, double now_sec, SkitTransform *locals)
{
    return pose_at(figure, figure->idle, phase_sec(figure, now_sec, figure->idle->duration_sec),
                   locals);
}

static float lids_at(const SkitFigure *figure, float blink_sec)
{
    return pose_at(figure, figure->blink, blink_sec, figure->spare).face.eyes_shut;
}

static float living_lids(const SkitFigure *figure, double now_sec)
{
    return lids_at(figure,
                   (float)(phase_sec(figure, now_sec, blink_every_sec) * living_blink_pace));
}

/* Returns how far his lids are shut. */
static float pose_dying(SkitFigure *figure, double now_sec)
{
    float since_sec = figure->dead_for_sec;
    figure->pose = pose_at(figure, figure->death, since_sec, figure->pose.locals);
    float shut = lids_at(figure, fminf(since_sec, lids_shut_sec));
    if (since_sec >= blend_sec)
        return shut;

    SkitPose idle = idle_at(figure, now_sec, figure->spare);
    skit_pose_blend(&figure->pose, &idle, 1 - skit_ease(SKIT_EASE_IN_OUT, since_sec / blend_sec));
    /* Caught in a blink, his eyes do not open again first. */
    return fmaxf(shut, living_lids(figure, figure->died_sec));
}

void skit_figure_update(SkitFigure *figure, double now_sec)
{
    if (!isfinite(now_sec))
        return;
    float shut = 0;
    if (figure->facts.dead) {
        figure->dead_for_sec = (float)fmin(fmax(now_sec - figure->died_sec, 0), FLT_MAX);
        shut = pose_dying(figure, now_sec);
    } else {
        figure->pose = idle_at(figure, now_sec, figure->pose.locals);
        shut = living_lids(figure, now_sec);
    }
    figure->pose.face.eyes_shut = fmaxf(figure->pose.face.eyes_shut, shut);
    skit_pose_models(&figure->pose, figure->models);
}

void skit_figure_die(SkitFigure *figure, double now_sec, bool seen)
{
    bool timed = isfinite(now_sec);
    if (!seen || !timed)
        figure->died_sec = -INFINITY;
    else if (!figure->facts.dead)
        figure->died_sec = now_sec;
    figure->facts.dead = true;
    skit_figure_update(figure, timed ? now_sec : 0);
}

SkitFigureState skit_figure_state(const SkitFigure *figure)
{
    if (!figure->facts.dead)
        return SKIT_FIGURE_ALIVE;
    return figure->dead_for_sec < figure->death->duration_sec ? SKIT_FIGURE_DYING
                                                              : SKIT_FIGURE_DEAD;
}

void skit_figure_locals(const SkitFigure *figure, SkitJointPose *locals)
{
    static_assert(sizeof(SkitJointPose) == sizeof(SkitTransform), "they are laid out alike");
    memcpy(locals, figure->pose.locals, figure->rig->joint_count * sizeof *locals);
}

void skit_figure_matrices(const SkitFigure *figure, SkitMatrix *matrices)
{
    SkitTransform stance = skit_transform_at(figure->facts.position);
    stance.rotation = skit_turn_about(skit_v3(0, 1, 0), figure->facts.facing_deg);
    for (size_t i = 0; i < figure->rig->joint_count; i++) {
        SkitTransform world = skit_transform_under(&stance, &figure->models[i]);
        mat4 matrix;
        glm_quat_mat4(world.rotation.raw, matrix);
        for (size_t axis = 0; axis < 3; axis++)
            glm_vec3_scale(matrix[axis], world.scale.raw[axis], matrix[axis]);
        glm_vec3_copy(world.translation.raw, matrix[3]);
        memcpy(matrices[i].m, matrix, sizeof matrix);
    }
}

float skit_figure_eyes_open(const SkitFigure *figure)
{
    return 1 - figure->pose.face.eyes_shut;
}

float skit_figure_pallor(const SkitFigure *figure)
{
    return fminf(figure->dead_for_sec / pallor_sec, 1);
}

static float lightness(SkitVec3 color)
{
    return glms_vec3_dot(color, skit_v3(0.2126f, 0.7152f, 0.0722f));
}

void skit_figure_skin(const SkitFigure *figure, const float living[3], float skin[3])
{
    /* Skin that is lighter than the grey goes toward a grey as light as itself. */
    SkitVec3 from = skit_v3(living[0], living[1], living[2]);
    float lift = (lightness(from) - lightness(pallid)) / (1 - lightness(pallid));
    SkitVec3 grey = glms_vec3_lerp(pallid, glms_vec3_one(), glm_clamp_zo(lift));
    glm_vec3_lerp(from.raw, grey.raw, full_pallor * skit_figure_pallor(figure), skin);
}
