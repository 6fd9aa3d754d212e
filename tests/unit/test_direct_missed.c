/* What happens and is not played is reported and captioned; what only describes is not. */
#include "support/directing.h"

static bool is_captioned(const char *action)
{
    const SkitScene *scene = on_the_bridge(action);
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->type == SKIT_CUE_CAPTION)
            return true;
    return false;
}

static void check_captioned(const char *const *actions, size_t count, bool captioned)
{
    for (size_t i = 0; i < count; i++)
        require(is_captioned(actions[i]) == captioned, "%s", actions[i]);
}

static void a_clause_that_plays_does_not_hide_one_that_does_not(void **state)
{
    static const char *const actions[] = {
        "Otto nods and the shelf collapses.",
        "Otto kneels, weeding.",
        "Otto stands, shrugs, and absconds.",
        "Otto nods as the ceiling caves in.",
        "Otto stands, recalibrating the dial.",
        "Otto sings.",
        "Otto stands, overturning the console.",
        "Otto sits down to weld the hull.",
        "Otto leaves and takes the kettle.",
        "The lights flicker and Otto nods.",
        "The engine RUMBLES and the wall crumbles.",
        "Otto nods. Her assistant, COLIN, restocks a shelf.",
    };
    check_captioned(actions, SKIT_COUNT(actions), true);
}

static void an_act_is_missed_however_it_is_worded(void **state)
{
    static const char *const actions[] = {
        "Otto welds the hull.",
        "The lights go out.",
        "Otto yells at the console.",
        "Blood trickles from her nose.",
        "Somebody screams.",
        "One of the guards laughs.",
        "A hand grabs Otto.",
        "Otto's hair catches fire.",
        "Otto gets soaked.",
        "The console is smashed by a brick.",
        "Otto tries to open the door.",
        "Otto and the Chief arm-wrestle.",
        "Otto gets on the console.",
        "Otto makes the bed.",
        "Otto lets the goat out.",
        "Ten SOLDIERS march in.",
        "Kids run in.",
        "People scream.",
        "Something crashes through the wall.",
        "It explodes.",
        "Otto is drenched by the sprinklers.",
        "Otto does the splits.",
        "Otto pretends to faint.",
        "Otto winds up under the console.",
        "A small charge detonates.",
        "Otto tries to imitate the Chief.",
        "Otto starts a chainsaw.",
        "Children are playing in the corridor.",
        "The crowd hollers.",
        "Otto gets down a book.",
        "We see a forklift crashing into the wall.",
        "The piston is now pounding the hull.",
        "Thing leaps to the shelf and scampers down the hall.",
        "The hull is cold. Picks up a mug.",
    };
    check_captioned(actions, SKIT_COUNT(actions), true);
}

static void what_is_no_act_is_not_captioned(void **state)
{
    static const char *const actions[] = {
        "Otto rattles off the long list.",
        "Otto lets out the breath she's been holding.",
        "Otto stops what she is doing.",
        "Otto is left alone.",
        "Otto shrugs, easing the tension.",
        "On the shelf, a pile of art supplies.",
        "Both the same bright yellow.",
        "Otto tries to smile.",
        "Otto turns to leave.",
        "The room is lit by candles.",
        "Otto makes a decision.",
        "It looks easy.",
        "The light is pouring through the porthole.",
        "A lamp is hanging from a hook.",
        "Passengers fill the room.",
        "Otto goes out, leaving the door open.",
        "Otto looks at a sign which points north.",
        "Otto nods and the engine RUMBLES.",
    };
    check_captioned(actions, SKIT_COUNT(actions), false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_clause_that_plays_does_not_hide_one_that_does_not),
        TEST(an_act_is_missed_however_it_is_worded),
        TEST(what_is_no_act_is_not_captioned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
