/* Tests where a finished Timeline puts its people: in nobody else, in no furniture, and through no
 * wall. Each fault is reported once for each person in a scene. */
#include "compile/compiler.h"

static const float look_every_sec = 0.25f;
static const float in_person_m = 0.33f;
static const float in_furniture_m = 0.08f;
static const float doorway_m = 0.9f;

typedef struct {
    const SkitTimeline *timeline;
    const SkitTimedScene *scene;
    const SkitActor *actor;
    int32_t frame;
    SkitVec3 position;
} Look;

/* On a seat, or on the way down to it or up from it. */
static bool is_seated(const Look *look)
{
    const SkitPostureKey *key = skit_posture_at(look->actor, look->frame);
    bool rising =
        key != look->actor->postures.items && look->frame <= key->frame + key->blend_frames;
    return key->on || (rising && key[-1].on);
}

static bool is_in_mover(const Look *look, const SkitProp *prop)
{
    const float thickness_m = 0.15f;
    const SkitPropKind *kind = SKIT_FIND(look->timeline->library.props, prop->kind);
    const SkitPropKey *key = skit_prop_place_at(prop, look->frame);
    if (!skit_is_mover(kind) || key->hidden)
        return false;
    SkitVec3 at = key->position;
    if (key != prop->places.items && look->frame < key->frame + key->frames)
        at = glms_vec3_lerp(
            key[-1].position, at,
            skit_ease(key->ease, (float)(look->frame - key->frame) / (float)key->frames));
    SkitVec3 off = glms_vec3_abs(glms_vec3_sub(look->position, at));
    return off.x < kind->size_m.x / 2 - in_furniture_m && off.y < 1 && off.z < thickness_m;
}

static const char *furniture_round(const Look *look)
{
    if (is_seated(look) || skit_float_at(&look->actor->floats, look->frame))
        return NULL;
    SKIT_EACH (const SkitElement, element, look->scene->set.elements)
        if (skit_is_obstacle(&look->timeline->library, element) &&
            skit_element_clearance_m(element, look->position) < -in_furniture_m)
            return element->id;
    SKIT_EACH (const SkitProp, prop, look->scene->props)
        if (is_in_mover(look, prop))
            return prop->id;
    return NULL;
}

static const char *person_round(const Look *look)
{
    if (skit_wall_clearance_m(&look->scene->set, look->position) < 0 ||
        skit_float_at(&look->actor->floats, look->frame))
        return NULL;
    for (const SkitActor *other = look->scene->actors.items; other < look->actor; other++)
        if (skit_on_stage_at(other, look->frame) &&
            skit_floor_distance(look->position, skit_vec3_at(&other->position, look->frame)) <
                in_person_m)
            return other->id;
    return NULL;
}

static const char *wall_round(const Look *look)
{
    if (skit_wall_clearance_m(&look->scene->set, look->position) >= 0 || is_seated(look))
        return NULL;
    SKIT_EACH (const SkitElement, element, look->scene->set.elements)
        if (skit_furniture_of(&look->timeline->library, element)->door &&
            skit_floor_distance(element->position, look->position) < doorway_m)
            return NULL;
    return "a wall";
}

static void check_actor(Look look, const char *code, const char *(*inside)(const Look *),
                        SkitDiags *diags)
{
    bool traffic = false;
    SKIT_EACH (const SkitProp, prop, look.scene->props)
        traffic |= skit_is_mover(SKIT_FIND(look.timeline->library.props, prop->kind));
    int32_t every = (int32_t)(look_every_sec * (float)look.timeline->fps);
    for (; look.frame < look.scene->end_frame - look.scene->start_frame; look.frame += every) {
        SkitVec3 position = skit_vec3_at(&look.actor->position, look.frame);
        bool moved = look.frame == 0 || !glms_vec3_eqv(position, look.position);
        look.position = position;
        /* Somebody else may walk into one who stands still, or a mover run into them. */
        const char *what =
            (moved || inside == person_round || (traffic && inside == furniture_round)) &&
                    skit_on_stage_at(look.actor, look.frame)
                ? inside(&look)
                : NULL;
        if (what) {
            skit_note(diags, skit_where_at(look.scene, look.frame), code,
                      "%s is inside %s at frame %d", look.actor->id, what,
                      look.scene->start_frame + look.frame);
            return;
        }
    }
}

void skit_check_staging(const SkitTimeline *timeline, SkitDiags *diags)
{
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        SKIT_EACH (const SkitActor, actor, scene->actors) {
            Look look = {timeline, scene, actor};
            check_actor(look, "staging.in_furniture", furniture_round, diags);
            check_actor(look, "staging.in_person", person_round, diags);
            check_actor(look, "staging.through_wall", wall_round, diags);
        }
    }
}
