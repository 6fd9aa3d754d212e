/* A limb is tapered capsules that share their joints, inked as one, so no line crosses an elbow or
 * a knee. */
#include "stage/card_parts.h"

/* In the limb's radius there. */
static const float cuff_length = 1.05f, cuff_width = 1.1f, cuff_corner = 0.3f;

SkitLimb skit_limb_of(const SkitCard *card, SkitJoint root, SkitVec3 radii_m)
{
    SkitLimb limb = {.depth_m = INFINITY};
    for (size_t i = 0; i < SKIT_COUNT(limb.at); i++) {
        const SkitSpot *joint = &card->joints[root + i];
        limb.at[i] = joint->at;
        limb.radii[i] = radii_m.raw[i] * joint->px_per_m;
        limb.depth_m = fminf(limb.depth_m, joint->depth_m - radii_m.raw[i]);
    }
    return limb;
}

SkitVec2 skit_limb_at(const SkitLimb *limb, float t)
{
    size_t bone = t > 0.5f;
    return glms_vec2_lerp(limb->at[bone], limb->at[bone + 1], 2 * t - (float)bone);
}

float skit_limb_radius(const SkitLimb *limb, float t)
{
    size_t bone = t > 0.5f;
    return glm_lerp(limb->radii[bone], limb->radii[bone + 1], 2 * t - (float)bone);
}

static SkitForm stretch(const SkitLimb *limb, float from, float to)
{
    return skit_capsule(skit_limb_at(limb, from), skit_limb_radius(limb, from),
                        skit_limb_at(limb, to), skit_limb_radius(limb, to));
}

void skit_limb_add(const SkitLimb *limb, float from, float to, SkitForms *forms)
{
    if (from < 0.5f)
        skit_forms_add(forms, stretch(limb, from, fminf(to, 0.5f)));
    if (to > 0.5f)
        skit_forms_add(forms, stretch(limb, fmaxf(from, 0.5f), to));
}

SkitForms skit_limb_beyond(const SkitLimb *limb, float from, float ink_px)
{
    SkitLimb grown = *limb;
    for (size_t i = 0; i < SKIT_COUNT(grown.radii); i++)
        grown.radii[i] = limb->radii[i] * (i == 2 ? 2.0f : 1.0f) + ink_px + 1;
    SkitForms forms = {.count = 0};
    skit_limb_add(&grown, from, 1, &forms);
    return forms;
}

/* A square-cut slice that ends at `t`, `width` times as wide as the limb. */
static SkitForm slice(const SkitLimb *limb, float t, float width)
{
    size_t bone = t > 0.5f;
    SkitVec2 along = glms_vec2_sub(limb->at[bone + 1], limb->at[bone]);
    float radius = skit_limb_radius(limb, t);
    /* Seen end on, it is as round as the limb. */
    float end_on = 1 - glm_smoothstep(1, 2.2f, glms_vec2_norm(along) / radius);
    float corner = radius * glm_lerp(cuff_corner, width, end_on);
    along = skit_direction_or(along, skit_v2(0, 1));
    /* A foreshortened one is moved out, or the round of the joint above would show past it. */
    float short_by =
        bone ? fmaxf(limb->radii[1] - glms_vec2_distance(limb->at[1], skit_limb_at(limb, t)), 0)
             : 0;
    SkitVec2 end = skit_step(skit_limb_at(limb, t), along, (short_by - corner) * (1 - end_on));
    SkitVec2 start = skit_step(end, along, -fmaxf(radius * cuff_length - 2 * corner, 0));
    SkitVec2 across = glms_vec2_scale(skit_across(along), radius * width - corner);
    SkitVec2 corners[] = {glms_vec2_add(start, across), glms_vec2_sub(start, across),
                          glms_vec2_add(end, across), glms_vec2_sub(end, across)};
    return skit_polygon(corners, SKIT_COUNT(corners), corner);
}

SkitForm skit_limb_add_hemmed(const SkitLimb *limb, float from, float to, SkitForms *forms)
{
    size_t bone = to > 0.5f;
    float bone_px = fmaxf(glms_vec2_distance(limb->at[bone], limb->at[bone + 1]), 1e-3f);
    /* The capsule stops short, so that its round end stays inside the hem. */
    float stop =
        fmaxf(to - skit_limb_radius(limb, to) / bone_px / 2, fmaxf(from, bone ? 0.501f : 0));
    skit_limb_add(limb, from, stop, forms);
    skit_forms_add(forms, slice(limb, to, 1));
    return slice(limb, to, cuff_width);
}
