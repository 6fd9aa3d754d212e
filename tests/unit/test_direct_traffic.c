/* Vehicles, animals, missiles and pockets, as the director reads them. */
#include "base/names.h"
#include "support/directing.h"

/* Ada (she) and Bo (he) are known from a scene before, and are here only if the action says so. */
static const SkitEpisode *in_place(const char *heading, const char *action)
{
    return directed(skit_format(arena,
                                "INT. HALL - DAY\n\nADA\nHi.\n\nBO\nHo.\n\nAda folds her arms. "
                                "Bo scratches his head.\n\n%s\n\n%s\n",
                                heading, action),
                    NULL);
}

static const SkitScene *outside(const char *action)
{
    return SKIT_LAST(in_place("EXT. PARK - DAY", action)->scenes);
}

static void check(const char *heading, const Reading *readings, size_t count)
{
    size_t wrong = 0;
    for (const Reading *reading = readings; reading < readings + count; reading++) {
        const char *acts = acts_of(SKIT_LAST(in_place(heading, reading->action)->scenes));
        if (strcmp(acts, reading->acts) != 0 && ++wrong)
            print_error("%s\n  plays: %s\n  not:   %s\n", reading->action, acts, reading->acts);
    }
    assert_int_equal(wrong, 0);
}

#define assert_outside(readings) check("EXT. PARK - DAY", readings, SKIT_COUNT(readings))

static void things_come_out_of_pockets_and_go_back(void **state)
{
    static const Reading readings[] = {
        {"Ada pulls out a gun. She holsters it. She draws the gun.",
         "ada produce gun; ada pocket gun; ada produce gun"},
        {"Ada takes a letter from her pocket and slips it into her coat.",
         "ada produce letter; ada pocket letter"},
        {"Bo produces a coin. He puts it away.", "bo produce coin; bo pocket coin"},
        {"Ada picks up a key and pockets it.", "ada take key; ada pocket key"},
        {"Ada picks up a suitcase and drops it.", "ada take suitcase; ada drop suitcase"},
    };
    assert_outside(readings);
}

static void vehicles_come_go_and_come_to_grief(void **state)
{
    static const Reading readings[] = {
        {"A bus roars past.", "pass bus fast"},
        {"A taxi screeches to a halt. It pulls away.", "arrive taxi; leave taxi"},
        {"A motorbike speeds down the road and slams into the bench.",
         "crash motorbike bench fast"},
        {"A van slams into the back of a Volvo. The van explodes.",
         "crash van volvo fast; explode van"},
        {"A helicopter drops into view, hovering overhead. It flies away.",
         "hover helicopter; leave helicopter"},
        {"A jeep is parked. The jeep rolls over the edge of the cliff.", "fall jeep"},
        {"A truck hits a car, and the pair of cars go over the edge.",
         "crash truck car fast; fall car; fall truck"},
        {"Ada points to a van parked on the hill.", "ada point van"},
        {"A car hits Ada.", "crash car ada fast; (ada lie)"},
        {"Ada watches a Buick pull up.", "arrive buick; ada look buick"},
    };
    assert_outside(readings);
}

static void people_ride(void **state)
{
    static const Reading readings[] = {
        {"A car pulls up. Ada gets out.", "arrive car with ada; ada stand"},
        {"Ada and Bo get into the truck, Bo at the wheel. They speed off.",
         "bo sit truck; ada sit truck; leave truck fast"},
        {"Ada arrives in a taxi.", "arrive taxi with ada"},
        {"A van pulls up, Bo behind the wheel.", "arrive van with bo"},
        {"Ada waves. She drives off.", "ada wave; (ada sit car); leave car"},
        {"Ada sits in her car. She starts the engine and drives away.", "sound vroom; leave car"},
        {"Ada mounts her horse and gallops away.", "ada sit horse; leave horse fast"},
        {"Ada walks to the car.", "ada walk car"},
    };
    assert_outside(readings);
}

static void animals_and_missiles_move(void **state)
{
    static const Reading readings[] = {
        {"A dog bounds up to Ada. It barks. The dog runs off.",
         "arrive dog ada fast; call dog; leave dog fast"},
        {"A crow lands on the bench. It caws and flies off.",
         "arrive crow bench; call crow; leave crow"},
        {"A ball rolls up to Ada. She picks it up.", "arrive ball ada; ada take ball"},
        {"A boulder flies over Bo's head.", "pass boulder bo flying"},
        {"The grenade explodes.", "explode grenade"},
    };
    assert_outside(readings);
}

static void what_is_only_spoken_of_is_not_there(void **state)
{
    static const char *const actions[] = {
        "Ada thinks about her car.",    "Bo runs like a horse.", "No car pulls up.",
        "A dog barks in the distance.", "Ada hears a truck.",    "A toy car rolls past.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++)
        SKIT_EACH (const SkitPropPlacement, prop, outside(actions[i])->props)
            require(!skit_is_mover(SKIT_FIND(skit_stock()->props, prop->kind)), "%s", actions[i]);
}

static void indoors_there_is_room_only_for_animals_unless_it_is_a_garage(void **state)
{
    const SkitScene *scene =
        SKIT_LAST(in_place("INT. KITCHEN - DAY", "A truck pulls up outside the window.")->scenes);
    assert_int_equal(scene->props.count, 0);
    assert_non_null(first_cue(scene, SKIT_CUE_CAPTION));
    check("INT. KITCHEN - DAY", &(Reading){"A cat strolls in.", "arrive cat"}, 1);
    check("INT. GARAGE - DAY", &(Reading){"Bo climbs into the Porsche.", "bo sit porsche"}, 1);
}

static void a_vehicle_has_the_colour_it_is_given_and_answers_to_its_names(void **state)
{
    const SkitScene *scene =
        outside("A battered blue Mazda pickup pulls up. The Mazda honks. The truck leaves.");
    assert_int_equal(scene->props.count, 1);
    assert_string_equal(scene->props.items[0].kind, "truck");
    assert_true(scene->props.items[0].color.b > 2 * scene->props.items[0].color.r);
}

static void a_parked_car_and_its_driver_are_still_there_a_moment_later(void **state)
{
    const SkitScene *scene =
        outside("Ada gets into a car.\n\nEXT. PARK - CONTINUOUS\n\nAda drives off.");
    assert_true(scene->props.items[0].stays);
    assert_string_equal(acts_of(scene), "leave car");
}

static void somebody_with_a_gun_may_still_turn_out_to_be_in_the_car(void **state)
{
    const SkitScene *scene =
        directed("EXT. STREET\n\nA car is parked. NED has a gun.\n\nNed gets out of the car.", NULL)
            ->scenes.items;
    assert_string_equal(scene->cast.items[0].at, "car");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(things_come_out_of_pockets_and_go_back),
        TEST(vehicles_come_go_and_come_to_grief),
        TEST(people_ride),
        TEST(animals_and_missiles_move),
        TEST(what_is_only_spoken_of_is_not_there),
        TEST(indoors_there_is_room_only_for_animals_unless_it_is_a_garage),
        TEST(a_vehicle_has_the_colour_it_is_given_and_answers_to_its_names),
        TEST(a_parked_car_and_its_driver_are_still_there_a_moment_later),
        TEST(somebody_with_a_gun_may_still_turn_out_to_be_in_the_car),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
