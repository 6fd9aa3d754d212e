/* Chairs for those who sit at a table, or by anything else that has no seat of its own. */
#include "compile/blocking.h"
#include "episode/casting.h"

static const float lowest_table_m = 0.6f, most_turned_deg = 115;
enum { most_diners = 8 };

/* Places round the far side and the ends of a table, from its middle. The near side is left open,
 * as it is on a stage, so that nobody has their back to the house. */
typedef struct {
    float width_m, depth_m; /* Of the table. */
    size_t count;
    SkitMark places[most_diners];
} Setting;

static size_t count_sitters_at(const SkitScene *scene, const char *table)
{
    const char *names[SKIT_MAX_ACTORS];
    SkitStrings sitters = {names};
    SKIT_EACH (const SkitOpening, opening, scene->cast)
        if (opening->posture == SKIT_SIT && skit_same(opening->at, table) &&
            sitters.count < SKIT_COUNT(names))
            names[sitters.count++] = opening->character;
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT &&
            skit_same(cue->target, table) && sitters.count < SKIT_COUNT(names) &&
            !SKIT_FIND(sitters, cue->character))
            names[sitters.count++] = cue->character;
    return sitters.count;
}

/* On whichever free side of it best shows a face; what has keys has only the one side. */
static bool draw_up_chair(SkitCompiler *c, const SkitElement *table)
{
    const float knees_m = 0.36f, room_m = 0.3f;
    const SkitFurniture *chair = SKIT_LOOKUP(c->show, furniture, "chair");
    int sides = skit_furniture_of(c->show, table)->handholds.count ? 1 : 4;
    SkitVec3 best = {0};
    float best_deg = INFINITY;
    for (int side = 0; side < sides; side++) {
        float out_deg = table->facing_deg + 90 * (float)side;
        float half_m = (side % 2 ? table->size_m.x : table->size_m.z) / 2;
        SkitVec3 spot =
            skit_flat(skit_along(table->position, skit_facing_vector(out_deg), half_m + knees_m));
        float facing_deg = skit_wrap_deg(out_deg + 180);
        if (fabsf(facing_deg) < fabsf(best_deg) && skit_furniture_clearance_m(c, spot) > room_m &&
            skit_wall_clearance_m(c->set, spot) > room_m) {
            best = spot;
            best_deg = facing_deg;
        }
    }
    if (fabsf(best_deg) > most_turned_deg)
        return false;
    /* One at the side is opened to the house. */
    best_deg -= fabsf(best_deg) > 60 ? copysignf(25, best_deg) : 0;
    skit_set_down(c, NULL, chair, skit_round_v3(best), skit_round(best_deg));
    return true;
}

/* For a party: round the table as close to the last as there is room, so as to leave room for the
 * next, and on the near side only when the far side is full. */
static bool squeeze_in_chair(SkitCompiler *c, const SkitElement *table)
{
    const float knees_m = 0.4f, elbows_m = 0.36f, step_m = 0.04f;
    static const float turns_deg[] = {90,  75,  60,  45,  30,   15,  0,    -15, -30, -45,
                                      -60, -75, -90, 105, -105, 120, -120, 135, -135};
    for (size_t i = 0; i < SKIT_COUNT(turns_deg); i++) {
        SkitVec3 spot = skit_spot_facing(table, turns_deg[i], knees_m, step_m);
        if (skit_furniture_clearance_m(c, spot) < elbows_m ||
            skit_wall_clearance_m(c->set, spot) < elbows_m)
            continue;
        skit_set_down(c, NULL, SKIT_LOOKUP(c->show, furniture, "chair"), skit_round_v3(spot),
                      glm_clamp(turns_deg[i], -65, 65));
        return true;
    }
    return false;
}

static bool has_top(const SkitFurniture *kind, const SkitElement *element)
{
    return kind->spots.count && element->size_m.y >= lowest_table_m;
}

/* One that can be sat all round and moved, as a desk, a counter or a bar cannot. */
static bool is_dinner_table(const SkitCompiler *c, const SkitElement *element)
{
    const float least_depth_m = 0.7f, highest_m = 0.76f;
    const SkitFurniture *kind = skit_furniture_of(c->show, element);
    return has_top(kind, element) && !kind->seats.count && !kind->handholds.count &&
           element->size_m.y < highest_m && kind->size_m.z >= least_depth_m;
}

bool skit_is_chair_of(const SkitCompiler *c, const SkitElement *table, const SkitElement *element)
{
    const float widest_m = 0.7f;
    const SkitFurniture *kind = skit_furniture_of(c->show, element);
    return kind->seats.count == 1 && !kind->spots.count && element->size_m.x < widest_m &&
           skit_element_clearance_m(table, element->position) < SKIT_AT_TABLE_M;
}

static Setting setting_for(const SkitCompiler *c, const SkitElement *table, size_t count)
{
    const float knees_m = 0.35f, end_deg = 58, inward_deg_a_m = 24;
    float elbows_m = skit_is_upright(c) ? 0.68f : 0.85f;
    float along = count > 2 ? (float)(count - 2) : 0;
    Setting s = {fmaxf(table->size_m.x, along * elbows_m - 0.1f), table->size_m.z, count};
    for (size_t i = 0; i < count; i++) {
        float side = i ? 1 : -1, x = ((float)i - 2 - (along - 1) / 2) * elbows_m;
        s.places[i] =
            i < 2 ? (SkitMark){NULL, skit_v3(side * (s.width_m / 2 + knees_m), 0, 0.05f),
                               -side * end_deg}
                  : (SkitMark){NULL, skit_v3(x, 0, -s.depth_m / 2 - knees_m), -x * inward_deg_a_m};
    }
    return s;
}

/* By how much the room's other furniture, its walls and its doorways are too near a point. */
static float squeeze_m(const SkitCompiler *c, SkitVec3 point, float room_m)
{
    const float doorway_m = 0.7f;
    float clear_m =
        fminf(skit_furniture_clearance_m(c, point), skit_wall_clearance_m(c->set, point));
    SKIT_EACH (const SkitElement, door, c->doors)
        clear_m = fminf(clear_m, skit_element_clearance_m(door, point) - doorway_m);
    return fmaxf(room_m - clear_m, 0);
}

/* INFINITY where it does not fit. It is better with room to walk behind the chairs. */
static float setting_cost(const SkitCompiler *c, const Setting *s, SkitVec3 middle)
{
    const float chair_m = 0.4f, way_round_m = 0.9f;
    for (int part = -2; part <= 2; part++)
        if (squeeze_m(c, skit_along(middle, skit_v3(s->width_m / 4, 0, 0), (float)part),
                      s->depth_m / 2) > 0)
            return INFINITY;
    float cost = 0;
    for (size_t i = 0; i < s->count; i++) {
        float short_m = squeeze_m(c, glms_vec3_add(middle, s->places[i].position), way_round_m);
        if (short_m > way_round_m - chair_m)
            return INFINITY;
        cost += 2 * short_m;
    }
    return cost;
}

/* Near where it stood, and near the acting area. */
static bool find_room(SkitCompiler *c, const SkitElement *table, const Setting *s, SkitVec3 *middle)
{
    const float step_m = 0.15f;
    enum { steps = 20 };
    skit_gather_obstacles(c, table);
    float least = INFINITY;
    for (int x = -steps; x <= steps; x++) {
        for (int z = -steps / 2; z <= steps / 2; z++) {
            SkitVec3 at = skit_along(table->position, skit_v3((float)x, 0, (float)z), step_m);
            float cost = skit_floor_distance(at, table->position) +
                         0.8f * skit_floor_distance(at, c->centre);
            if (cost < least)
                cost += setting_cost(c, s, at);
            if (cost < least) {
                least = cost;
                *middle = skit_round_v3(at);
            }
        }
    }
    skit_gather_obstacles(c, NULL);
    return least < INFINITY;
}

static bool is_over(const SkitCompiler *c, const SkitElement *table, const SkitElement *dressing)
{
    return dressing->position.y >= lowest_table_m && !dressing->repeat.count &&
           skit_element_clearance_m(table, dressing->position) < 0 &&
           skit_wall_clearance_m(c->set, dressing->position) > 0.15f;
}

/* A vase would be in front of the face of whoever sits on the far side. */
static void clear_table(SkitCompiler *c, const SkitElement *table)
{
    SkitElements kept = {0};
    SKIT_EACH (const SkitElement, each, c->set->dressing)
        if (!is_over(c, table, each) || each->position.y > table->size_m.y + 0.1f)
            SKIT_PUSH(c->arena, kept, *each);
    c->out->set.dressing = kept;
}

/* The lamp over it and the marks behind it go where it does. */
static void move_belongings(SkitCompiler *c, const SkitElement *table, SkitVec3 by)
{
    SkitSet *set = &c->out->set, was = *set;
    set->dressing = (SkitElements){0};
    SKIT_EACH (const SkitElement, each, was.dressing) {
        SkitElement moved = *each;
        if (is_over(c, table, each))
            moved.position = skit_round_v3(glms_vec3_add(moved.position, by));
        SKIT_PUSH(c->arena, set->dressing, moved);
    }
    memset(&set->marks, 0, sizeof set->marks);
    SKIT_EACH (const SkitMark, each, was.marks) {
        SkitMark moved = *each;
        if (skit_same(moved.behind, table->id))
            moved.position =
                skit_round_v3(skit_keep_inside(set, glms_vec3_add(moved.position, by), 0.3f));
        SKIT_PUSH(c->arena, set->marks, moved);
    }
}

/* Pulls a table out from its corner, as long as the party needs it, with its own chairs and more
 * set round it. False where the room has no floor for that. */
static bool lay_table(SkitCompiler *c, const SkitElement *table, size_t diners)
{
    size_t chairs = 0;
    SKIT_EACH (const SkitElement, each, c->set->elements)
        chairs += skit_is_chair_of(c, table, each);
    if (MAX(diners, chairs) > most_diners)
        return false;
    Setting s = setting_for(c, table, MAX(diners, chairs));
    SkitVec3 middle = table->position;
    if (!find_room(c, table, &s, &middle))
        return false;
    move_belongings(c, table, glms_vec3_sub(middle, table->position));
    for (size_t i = 0; i < s.count; i++) {
        s.places[i].position = skit_round_v3(glms_vec3_add(middle, s.places[i].position));
        s.places[i].facing_deg = skit_round(s.places[i].facing_deg);
    }

    SkitElements laid = {0};
    const SkitFurniture *chair = SKIT_LOOKUP(c->show, furniture, "chair");
    const SkitMark *place = s.places;
    SKIT_EACH (const SkitElement, each, c->set->elements) {
        SkitElement moved = *each;
        if (each == table) {
            moved.position = middle;
            moved.facing_deg = 0;
            moved.size_m.x = skit_round(s.width_m);
        } else if (skit_is_chair_of(c, table, each)) {
            chair = skit_furniture_of(c->show, each);
            moved.position = place->position;
            moved.facing_deg = place++->facing_deg;
        }
        SKIT_PUSH(c->arena, laid, moved);
    }
    c->out->set.elements = laid;
    skit_gather_obstacles(c, NULL);
    for (; place < s.places + s.count; place++)
        skit_set_down(c, NULL, chair, place->position, place->facing_deg);
    return true;
}

static const char *party_id(SkitArena *arena, const SkitSet *set, const SkitElement *table)
{
    return skit_format(arena, "%s/%s", set->id, table->id);
}

void skit_count_parties(SkitCompiler *c, const SkitEpisode *episode)
{
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        const SkitSet *set = SKIT_FIND(c->show->sets, skit_scene_set_id(scene));
        SKIT_EACH (const SkitElement, table, set->elements) {
            size_t diners = is_dinner_table(c, table) ? count_sitters_at(scene, table->id) : 0;
            if (diners == 0)
                continue;
            const char *id = party_id(c->arena, set, table);
            SkitParty *party = SKIT_FIND(c->parties, id);
            if (party)
                party->diners = MAX(party->diners, diners);
            else
                SKIT_PUSH_INDEXED(c->arena, c->parties, (SkitParty){id, diners});
        }
    }
}

static void seat_party(SkitCompiler *c, size_t index, size_t diners)
{
    SkitElement table = c->set->elements.items[index];
    const SkitFurniture *kind = skit_furniture_of(c->show, &table);
    if (is_dinner_table(c, &table) && diners > 2)
        clear_table(c, &table);
    /* Nothing moves under people who are still there from the scene before. */
    if (is_dinner_table(c, &table) && !c->earlier &&
        skit_count_seats_at(c, &table, true) < diners &&
        lay_table(c, &c->set->elements.items[index], diners))
        return;
    bool party = diners > 3 && !kind->handholds.count;
    for (size_t seats = skit_count_seats_at(c, &table, false); seats < diners; seats++)
        if (!(party ? squeeze_in_chair(c, &table) : draw_up_chair(c, &table)) &&
            !((diners > 1 || !has_top(kind, &table)) && squeeze_in_chair(c, &table)))
            break;
}

static const SkitParty *party_at(const SkitCompiler *c, const SkitElement *table)
{
    return is_dinner_table(c, table) ? SKIT_FIND(c->parties, party_id(c->arena, c->set, table))
                                     : NULL;
}

void skit_lay_tables(SkitCompiler *c)
{
    for (size_t i = 0, count = c->set->elements.count; i < count; i++) {
        const SkitParty *party = party_at(c, &c->set->elements.items[i]);
        if (party)
            seat_party(c, i, party->diners);
    }
}

void skit_draw_up_chairs(SkitCompiler *c)
{
    for (size_t i = 0, count = c->set->elements.count; i < count; i++) {
        const SkitElement *table = &c->set->elements.items[i];
        const SkitFurniture *kind = skit_furniture_of(c->show, table);
        /* Out of doors, people sit on the ground by a fire or a tree. */
        bool needs_chairs = !kind->seats.count && (has_top(kind, table) || !c->set->outdoor);
        size_t diners = needs_chairs ? count_sitters_at(c->scene, table->id) : 0;
        if (diners > 0 && !party_at(c, table))
            seat_party(c, i, diners);
    }
}
