#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "show/layout.h"
#include "support/rehearsal.h"

static const SkitShow *show_from(const char *quoted)
{
    const SkitShow *show = skit_show_read(arena, json_from(quoted), "show.json", diags);
    assert_no_errors();
    return show;
}

static SkitSet resolved(const SkitShow *show, const SkitSet *row)
{
    SkitSet set;
    skit_set_resolve(arena, show, row, &set, diags);
    assert_no_errors();
    return set;
}

/* The last set of a show. */
static SkitSet set_from(const char *quoted)
{
    const SkitShow *show = show_from(quoted);
    return resolved(show, SKIT_LAST(show->sets));
}

static SkitSet place(const char *id, const char *base)
{
    return set_from(skit_format(arena, "{'sets': [{'id': '%s', 'base': '%s'}]}", id, base));
}

static const char *text_of(const SkitRecord *record, const void *value)
{
    return skit_adopt(arena, skit_json_text(skit_json_write(record, value)));
}

static void for_each_stock_set(void (*check)(const SkitShow *show, const SkitSet *set))
{
    const SkitShow *show = skit_show_new(arena);
    assert_true(skit_stock()->sets.count > 25);
    SKIT_EACH (const SkitSet, row, skit_stock()->sets) {
        SkitSet set = resolved(show, row);
        check(show, &set);
    }
}

/* A grid of points over an element's footprint. */
enum { probe_side = 7, probes = probe_side * probe_side };

static SkitVec3 probe(const SkitElement *element, int number)
{
    int column = number % probe_side, row = number / probe_side;
    SkitVec3 share =
        skit_v3((float)column / (probe_side - 1) - 0.5f, 0, (float)row / (probe_side - 1) - 0.5f);
    return glms_vec3_add(element->position,
                         skit_turn_y(glms_vec3_mul(share, element->size_m), element->facing_deg));
}

static void require_clear(const SkitShow *show, const SkitSet *set, SkitVec3 point, float margin_m,
                          const char *what)
{
    SKIT_EACH (const SkitElement, element, set->elements)
        require(!skit_furniture_of(show, element)->solid ||
                    skit_element_clearance_m(element, point) >= margin_m,
                "in %s, %s is in the way of %s", set->id, element->id, what);
}

static void check_settled(const SkitShow *show, const SkitSet *set)
{
    SkitSet again = resolved(show, set);
    assert_string_equal(text_of(&skit_set_record, set), text_of(&skit_set_record, &again));
}

static void resolving_twice_changes_nothing(void **state)
{
    for_each_stock_set(check_settled);
    const char *const shows[] = {
        "{'sets': [{'id': 'kitchen', 'base': 'patio'}]}",
        "{'sets': [{'id': 'kitchen', 'sizeM': [4, 4], 'ceilingM': 2.1}]}",
        "{'sets': [{'id': 'den', 'elements': [{'id': 'door', 'position': [3, 0, 1]}]}]}",
        ("{'sets': [{'id': 'cell', 'sizeM': [2, 2], 'ceilingM': 1.5, 'cornerM': 0.5,"
         "           'elements': [{'id': 'bed', 'position': [0, 0, 0]}]}]}")};
    for (size_t i = 0; i < SKIT_COUNT(shows); i++) {
        SkitSet set = set_from(shows[i]);
        check_settled(skit_show_new(arena), &set);
    }
}

static void check_stored(const SkitShow *show, const SkitSet *set)
{
    SkitShow library, stored_library;
    SkitSet stored;
    skit_record_init(&skit_library_record, &library);
    skit_set_embed_furniture(arena, show, set, &library);
    skit_json_read_text(arena, &skit_library_record, text_of(&skit_library_record, &library),
                        "library", &stored_library, diags);
    skit_json_read_text(arena, &skit_set_record, text_of(&skit_set_record, set), "set", &stored,
                        diags);
    assert_true(skit_set_check(&stored_library, &stored, diags));
    assert_no_errors();
}

static void a_stored_set_needs_no_stock_library(void **state)
{
    for_each_stock_set(check_stored);
}

static void check_spacing(const SkitShow *show, const SkitSet *set)
{
    SKIT_EACH (const SkitElement, element, set->elements) {
        if (!skit_furniture_of(show, element)->solid)
            continue;
        for (int i = 0; i < probes; i++) {
            require(set->outdoor || skit_wall_clearance_m(set, probe(element, i)) > -0.005f,
                    "in %s, %s is in the wall", set->id, element->id);
            SKIT_EACH (const SkitElement, other, set->elements)
                require(other == element || !skit_furniture_of(show, other)->solid ||
                            other->position.y != element->position.y ||
                            skit_element_clearance_m(other, probe(element, i)) > -0.005f,
                        "in %s, %s runs into %s", set->id, element->id, other->id);
        }
    }
}

static void stock_furniture_is_inside_the_walls_and_apart(void **state)
{
    for_each_stock_set(check_spacing);
}

static bool is_under_a_table(const SkitShow *show, const SkitSet *set, SkitVec3 point)
{
    SKIT_EACH (const SkitElement, element, set->elements)
        if (skit_furniture_of(show, element)->spots.count &&
            skit_element_clearance_m(element, point) < 0.1f)
            return true;
    return false;
}

static void check_floor(const SkitShow *show, const SkitSet *set)
{
    if (set->seated)
        return; /* Nobody walks about in a car. */
    SkitElement acting_area = {.position = skit_set_centre(set), .size_m = skit_v3(3.5f, 0, 1.6f)};
    SkitElement house = {.position = skit_v3(0, 0, set->size_m.y / 4),
                         .size_m = skit_v3(set->size_m.x, 0, set->size_m.y / 2)};
    for (int i = 0; i < probes; i++) {
        require_clear(show, set, probe(&acting_area, i), 0, "the acting area");
        require_clear(show, set, probe(&house, i), 0, "the cameras");
    }
    SKIT_EACH (const SkitElement, element, set->elements) {
        const SkitFurniture *kind = skit_furniture_of(show, element);
        SkitVec3 inside =
            skit_along(element->position, skit_facing_vector(element->facing_deg), 0.6f);
        if (kind->door)
            require_clear(show, set, inside, 0.35f, "the door");
        SKIT_EACH (const SkitSeat, seat, kind->seats) {
            SkitVec3 feet = skit_element_point(element, kind, seat->position);
            feet =
                skit_along(feet, skit_facing_vector(element->facing_deg + seat->facing_deg), 0.6f);
            if (!is_under_a_table(show, set, feet))
                require_clear(show, set, feet, 0.1f, element->id);
        }
    }
}

static void the_acting_area_doors_and_seats_are_clear(void **state)
{
    for_each_stock_set(check_floor);
}

static void check_comforts(const SkitShow *show, const SkitSet *set)
{
    size_t seats = 0, spots = 0, doors = 0;
    SKIT_EACH (const SkitElement, element, set->elements) {
        const SkitFurniture *kind = skit_furniture_of(show, element);
        seats += kind->seats.count;
        spots += kind->spots.count;
        doors += kind->door;
        SKIT_EACH (const SkitSeat, seat, kind->seats)
            assert_between(skit_element_point(element, kind, seat->position).y, 0.38,
                           set->seated || skit_same(element->kind, "high-chair") ? 0.65 : 0.46);
    }
    require(set->outdoor || doors, "%s has no door", set->id);
    require(skit_same(set->id, "bare-room") || skit_same(set->id, "elevator") ||
                (seats >= 2 && spots),
            "%s has %zu seats and %zu spots", set->id, seats, spots);
}

static void there_is_somewhere_to_sit_and_to_put_things(void **state)
{
    for_each_stock_set(check_comforts);
}

static void the_bridge_has_what_the_marigold_s_scripts_name(void **state)
{
    const char *path = source_path("examples/marigold/show.json");
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    const SkitShow *show = skit_show_read(arena, text, path, diags);
    assert_non_null(show);
    SkitSet bridge = resolved(show, SKIT_FIND(show->sets, "bridge"));
    const char *const names[] = {"door", "chair", "console", "shelf", "counter", "window"};
    for (size_t i = 0; i < SKIT_COUNT(names); i++)
        require(SKIT_FIND(bridge.elements, names[i]), "there is no %s", names[i]);
    assert_string_equal(SKIT_FIND(bridge.props, "kettle")->on, "shelf");
    check_spacing(show, &bridge);
    check_comforts(show, &bridge);
}

static void a_bare_room_gets_a_door_and_dressing_and_nothing_solid(void **state)
{
    SkitSet set = set_from("{'sets': [{'id': 'room', 'sizeM': [6, 5], 'ceilingM': 2.6, 'elements':"
                           "[{'id': 'shelf', 'kind': 'shelf', 'position': [0, 0, -2]}]}]}");
    assert_int_equal(set.elements.count, 2);
    assert_near(SKIT_FIND(set.elements, "door")->position.z, -2.5, 1e-3);
    assert_null(skit_decor_missing(&set.decor));
    assert_true(set.dressing.count >= 8);
    SKIT_EACH (const SkitElement, item, set.dressing) {
        assert_false(skit_furniture_of(skit_stock(), item)->solid);
        assert_true(skit_wall_clearance_m(&set, item->position) >= 0);
    }
}

static void an_added_door_goes_round_the_furniture(void **state)
{
    SkitSet set =
        set_from("{'sets': [{'id': 'store', 'sizeM': [6, 5], 'elements': ["
                 "{'id': 'wardrobe', 'position': [-2, 0, -2.2], 'sizeM': [2, 2, 0.6]}]}]}");
    check_floor(skit_stock(),
                &(SkitSet){.id = set.id, .size_m = set.size_m, .elements = set.elements});
    assert_near(skit_wall_clearance_m(&set, SKIT_FIND(set.elements, "door")->position), 0, 1e-3);
}

static void a_door_stands_in_the_nearest_wall_and_faces_in(void **state)
{
    SkitSet set = set_from("{'sets': [{'id': 'den', 'sizeM': [6, 5], 'elements': ["
                           "{'id': 'door', 'position': [2.8, 0, -1]}]}]}");
    assert_int_equal(set.elements.count, 1);
    assert_near(set.elements.items[0].position.x, 3, 1e-3);
    assert_near(set.elements.items[0].position.z, -1, 1e-3);
    assert_near(set.elements.items[0].facing_deg, -90, 1e-3);
}

static void furniture_keeps_to_the_walls_of_a_resized_base(void **state)
{
    SkitSet usual = place("kitchen", "kitchen");
    SkitSet large = set_from("{'sets': [{'id': 'kitchen', 'sizeM': [10, 12], 'ceilingM': 4}]}");
    assert_near(skit_wall_clearance_m(&large, SKIT_FIND(large.elements, "fridge")->position),
                skit_wall_clearance_m(&usual, SKIT_FIND(usual.elements, "fridge")->position), 1e-3);
    SKIT_EACH (const SkitElement, item, large.dressing)
        if (skit_same(item->kind, "pendant"))
            assert_near(item->position.y + item->size_m.y, 4, 1e-3);
        else if (skit_same(item->kind, "jars"))
            assert_true(
                skit_element_clearance_m(SKIT_FIND(large.elements, "counter"), item->position) < 0);
}

static void a_smaller_room_leaves_out_what_does_not_fit(void **state)
{
    SkitSet set = set_from("{'sets': [{'id': 'kitchen', 'sizeM': [4.5, 6], 'ceilingM': 2.4}]}");
    check_spacing(skit_stock(), &set);
    assert_between(set.elements.count, 4, place("kitchen", "kitchen").elements.count - 1);
}

static void a_set_s_own_elements_replace_its_base_s(void **state)
{
    SkitSet set = set_from("{'sets': [{'id': 'hq', 'base': 'office', 'decor': {'wall': '#102030'},"
                           "           'props': [{'id': 'mug', 'on': 'desk'}]},"
                           "          {'id': 'annex', 'base': 'hq', 'elements': [{'id': 'sofa', "
                           "'position': [0, 0, -3]}]}]}");
    assert_int_equal(set.elements.count, 2); /* With the door. */
    assert_int_equal(set.props.count, 0);
    assert_int_equal(set.decor.wall.b, 0x30);
    assert_int_equal(set.decor.floor_pattern, SKIT_PATTERN_TILES);
}

static void two_bedrooms_differ(void **state)
{
    const char *const ids[] = {"wills-bedroom", "sandras-bedroom", "guest-bedroom",
                               "master-bedroom"};
    SkitStrings decors = {0};
    for (size_t i = 0; i < SKIT_COUNT(ids); i++) {
        SkitSet set = place(ids[i], "bedroom"), again = place(ids[i], "bedroom");
        const char *decor = text_of(&skit_decor_record, &set.decor);
        assert_string_equal(decor, text_of(&skit_decor_record, &again.decor));
        assert_null(SKIT_FIND(decors, decor));
        SKIT_PUSH(arena, decors, decor);
    }
}

static void flats_in_one_show_differ_in_walls_and_layout(void **state)
{
    const SkitShow *show = show_from("{'sets': [{'id': 'adas', 'base': 'living-room'},"
                                     " {'id': 'shed', 'base': 'garage'},"
                                     " {'id': 'bos', 'base': 'living-room'},"
                                     " {'id': 'cys', 'base': 'living-room'}]}");
    const SkitSet flats[] = {resolved(show, &show->sets.items[0]),
                             resolved(show, &show->sets.items[2]),
                             resolved(show, &show->sets.items[3])};
    SkitSet alone = place("adas", "living-room");
    assert_string_equal(text_of(&skit_set_record, &flats[0]), text_of(&skit_set_record, &alone));
    for (size_t i = 0; i < SKIT_COUNT(flats); i++) {
        const SkitDecor *one = &flats[i].decor, *next = &flats[(i + 1) % SKIT_COUNT(flats)].decor;
        assert_memory_not_equal(&one->wall, &next->wall, sizeof one->wall);
        assert_memory_not_equal(&one->accent, &next->accent, sizeof one->accent);
        assert_int_not_equal(one->wall_pattern, next->wall_pattern);
        assert_string_not_equal(SKIT_LAST(flats[i].dressing)->kind,
                                SKIT_LAST(flats[(i + 1) % SKIT_COUNT(flats)].dressing)->kind);
    }
    SKIT_EACH (const SkitElement, element, flats[0].elements) {
        const SkitElement *twin = SKIT_FIND(flats[1].elements, element->id);
        assert_near(twin->position.x, -element->position.x, 0);
        assert_near(twin->facing_deg, -element->facing_deg, 0);
    }
}

static void places_find_the_set_that_suits_them(void **state)
{
    static const struct {
        const char *place;
        SkitSetting setting;
        const char *set;
    } cases[] = {
        {"bricks-patio", SKIT_OUTDOORS, "patio"},
        {"bloom-house-kitchen", SKIT_INDOORS, "kitchen"},
        {"hospital-room", SKIT_INDOORS, "hospital"},
        {"hospital-hallway", SKIT_INDOORS, "hallway"},
        {"hallway-of-the-apartment-building", SKIT_INDOORS, "hallway"},
        {"jennys-house", SKIT_INDOORS, "living-room"},
        {"jennys-house", SKIT_OUTDOORS, "house"},
        {"the-car-park", SKIT_OUTDOORS, "car-park"},
        {"dark-woods", SKIT_INDOORS_OR_OUT, "forest"},
        {"jennys-car", SKIT_INDOORS, "car"},
        {"jennys-car", SKIT_OUTDOORS, "road"},
        {"airplane-cockpit", SKIT_INDOORS, "cockpit"},
        {"hotel-restaurant", SKIT_INDOORS, "restaurant"},
        {"police-station-interrogation-room", SKIT_INDOORS, "interrogation-room"},
        {"county-jail-cell", SKIT_INDOORS, "cell"},
        {"superior-court", SKIT_INDOORS, "courtroom"},
        {"basketball-court", SKIT_INDOORS, "gym"},
        {"hospital-roof", SKIT_OUTDOORS, "rooftop"},
        {"forest-campsite", SKIT_OUTDOORS, "campsite"},
        {"mountain-peak", SKIT_OUTDOORS, "summit"},
        {"old-rope-bridge", SKIT_OUTDOORS, "rope-bridge"},
        {"brooklyn-bridge", SKIT_OUTDOORS, "road-bridge"},
        {"stables", SKIT_INDOORS, "cabin"},
        {"adas-tent", SKIT_INDOORS, "tent"},
        {"all-night-launderette", SKIT_INDOORS, "laundromat"},
        {"therapists-office", SKIT_INDOORS, "consulting-room"},
        {"hospital-waiting-area", SKIT_INDOORS, "waiting-room"},
        {"subway-car", SKIT_INDOORS, "carriage"},
        {"train-station", SKIT_INDOORS, "waiting-room"},
        {"train-station", SKIT_OUTDOORS, "train-platform"},
        {"high-school", SKIT_OUTDOORS, "schoolyard"},
        {"high-school-football-field", SKIT_OUTDOORS, "playing-field"},
        {"school-playground", SKIT_OUTDOORS, "playground"},
        {"concert-hall", SKIT_INDOORS, "theatre"},
        {"black-mercedes", SKIT_INDOORS, "car"},
        {"mercedes-apartment", SKIT_INDOORS, "living-room"},
    };
    bool named = false;
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        assert_string_equal(skit_stock_set_for(cases[i].place, cases[i].setting, &named)->id,
                            cases[i].set);
        assert_true(named);
    }
    assert_string_equal(skit_stock_set_for("barbican", SKIT_INDOORS, &named)->id, "room");
    assert_false(named);
    assert_string_equal(skit_stock_set_for("", SKIT_OUTDOORS, &named)->id, "outdoors");
}

static void whoever_lies_on_a_bed_or_a_sofa_lies_along_it(void **state)
{
    const char *const places[][2] = {{"bedroom", "bed"}, {"living-room", "sofa"}};
    for (size_t i = 0; i < SKIT_COUNT(places); i++) {
        Rehearsal r = rehearse("'set': '%s', " ADA "'cues': [{'type': 'posture', 'id': 'p',"
                               " 'character': 'ada', 'posture': 'lie', 'on': '%s'},"
                               " {'type': 'pause', 'id': 'w', 'durationSec': 1}]",
                               places[i][0], places[i][1]);
        const SkitElement *berth = SKIT_FIND(r.scene->set.elements, places[i][1]);
        const SkitPosedActor *ada = actor_at(&r, "ada", last_frame(&r));
        assert_true(skit_element_clearance_m(berth, ada->cranium) < 0.05f);
        assert_true(skit_element_clearance_m(berth, ada->joints[SKIT_FOOT_L]) < 0.05f);
    }
}

static void a_car_is_filled_from_the_driver_s_seat_back(void **state)
{
    Rehearsal r = rehearse("'set': 'car', 'cast': [{'character': 'ada'}, {'character': 'bo'}],"
                           " 'cues': [{'type': 'pause', 'id': 'w', 'durationSec': 1}]");
    const SkitPostureKey *ada = actor_at(&r, "ada", 0)->state->posture.now;
    assert_int_equal(ada->posture, SKIT_SIT);
    assert_string_equal(ada->on, "seat");
    assert_string_equal(actor_at(&r, "bo", 0)->state->posture.now->on, "passenger-seat");
}

static void require_refused(const char *quoted, const char *code)
{
    SkitDiags *found = skit_diags_new();
    const SkitShow *show = skit_show_read(arena, json_from(quoted), "show.json", found);
    SkitSet set;
    bool taken = show && skit_set_resolve(arena, show, &show->sets.items[0], &set, found);
    const SkitDiag *diag = skit_diags_find(found, code);
    bool helpful = diag && diag->hint && diag->where.pointer;
    const char *said = skit_adopt(arena, skit_diags_text(found, SKIT_NOTE));
    skit_diags_free(found);
    require(!taken && helpful, "no %s with a place and a hint in:\n%s", code, said);
}

static void bad_sets_are_refused_with_a_hint(void **state)
{
    static const char *const cases[][2] = {
        {"'base': 'kitchn'", "set.unknown_base"},
        {"'base': 'a'", "set.base_cycle"},
        {"'base': 'b'}, {'id': 'b', 'base': 'a'", "set.base_cycle"},
        {"'base': 'kitchen', 'outdoor': true", "set.indoor_base"},
        {"'sizeM': [4, 4], 'cornerM': 3", "set.corner_too_big"},
        {"'elements': [{'id': 'sofer', 'position': [0, 0, 0]}]", "set.unknown_kind"},
        {"'dressing': [{'kind': 'rugg', 'position': [0, 0, 0]}]", "set.unknown_kind"},
        {"'elements': [{'id': 'sofa', 'position': [9, 0, 0]}]", "set.outside"},
        {"'elements': [{'id': 'sofa', 'position': [0, 7, 0]}]", "set.outside"},
        {"'marks': [{'id': 'centre', 'position': [0, 0, 30]}]", "set.outside"},
        {"'elements': [{'id': 'sofa', 'position': [0, 0, 0], 'color': 'red'}]",
         "set.unknown_color"},
        {"'props': [{'id': 'mug', 'on': 'piano'}]", "set.unknown_place"},
        {"'cameras': [{'id': 'up', 'position': [0, 1, 0], 'target': [0, 2, 0]}]",
         "set.camera_aimless"},
        {"'dressing': [{'kind': 'tree', 'position': [0, 0, 0],"
         " 'repeat': [{'count': 200}, {'count': 200}]}]",
         "set.too_many_pieces"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++)
        require_refused(skit_format(arena, "{'sets': [{'id': 'a', %s}]}", cases[i][0]),
                        cases[i][1]);
}

static void bad_furniture_is_refused_with_a_hint(void **state)
{
    static const char *const cases[][2] = {
        {"'pieces': [{'shape': 'polygon', 'points': [[0, 0], [1, 1]]}]",
         "furniture.too_few_points"},
        {"'pieces': [{'shape': 'disc', 'sizeM': [1, 1], 'colors': ['acent']}]",
         "set.unknown_color"},
        {"'leaf': [{'shape': 'box', 'sizeM': [1, 1, 1]}]", "furniture.bad_leaf"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++)
        require_refused(skit_format(arena,
                                    "{'sets': [{'id': 'a'}],"
                                    " 'furniture': [{'id': 'f', 'sizeM': [1, 1, 1], %s}]}",
                                    cases[i][0]),
                        cases[i][1]);
}

static void a_stored_set_must_be_whole(void **state)
{
    assert_false(skit_set_check(skit_stock(), SKIT_FIND(skit_stock()->sets, "kitchen"), diags));
    assert_reported("set.unresolved");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(resolving_twice_changes_nothing),
        TEST(a_stored_set_needs_no_stock_library),
        TEST(stock_furniture_is_inside_the_walls_and_apart),
        TEST(the_acting_area_doors_and_seats_are_clear),
        TEST(there_is_somewhere_to_sit_and_to_put_things),
        TEST(the_bridge_has_what_the_marigold_s_scripts_name),
        TEST(a_bare_room_gets_a_door_and_dressing_and_nothing_solid),
        TEST(an_added_door_goes_round_the_furniture),
        TEST(a_door_stands_in_the_nearest_wall_and_faces_in),
        TEST(furniture_keeps_to_the_walls_of_a_resized_base),
        TEST(a_smaller_room_leaves_out_what_does_not_fit),
        TEST(a_set_s_own_elements_replace_its_base_s),
        TEST(two_bedrooms_differ),
        TEST(flats_in_one_show_differ_in_walls_and_layout),
        TEST(places_find_the_set_that_suits_them),
        TEST(whoever_lies_on_a_bed_or_a_sofa_lies_along_it),
        TEST(a_car_is_filled_from_the_driver_s_seat_back),
        TEST(bad_sets_are_refused_with_a_hint),
        TEST(bad_furniture_is_refused_with_a_hint),
        TEST(a_stored_set_must_be_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
