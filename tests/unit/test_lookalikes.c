/* Lines that were meant as headings or cues. */
#include <string.h>

#include "script/script.h"
#include "support/check.h"

/* What is said of the script, without its hints. */
static void check(const char *text, const char *wanted)
{
    SkitDiags *said = skit_diags_new();
    skit_fountain_read(arena, text, "f", said);
    char *all = skit_diags_text(said, SKIT_NOTE);
    const char *found = skit_strndup(arena, all, strcspn(all, "]"));
    skit_free(all);
    skit_diags_free(said);
    require(!strcmp(found, wanted), "%s\n  gives \"%s\", not \"%s\"", text, found, wanted);
}

static void a_near_heading_gets_a_hint_at_its_line(void **state)
{
    static const char *const lines[] = {"INT: HALL",    "INT-HALL",      "INTERIOR HALL - DAY",
                                        "EXT/INT. CAR", "12. INT. HALL", "4A EXT. PARK - DAY"};
    for (size_t i = 0; i < SKIT_COUNT(lines); i++)
        check(skit_format(arena, "Dark.\n\n%s\n\nLight.\n", lines[i]),
              "f:3: warning[script.not_a_heading");
    check("She leaves.\nINT. HALL - DAY\n\nDark.", "f:2: warning[script.not_a_heading");
    check("ADA\nBye.\nINT. HALL - DAY\n\nDark.", "f:3: warning[script.not_a_heading");
}

/* Whether or not anybody in the script has spoken. */
static void check_speeches(const char *const *speeches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        check(skit_format(arena, "Dark.\n\n%s\n", speeches[i]), "f:3: warning[script.not_a_cue");
        check(skit_format(arena, "ADA\nHi.\n\n%s\n", speeches[i]), "f:4: warning[script.not_a_cue");
    }
}

static void a_near_cue_gets_a_hint_at_its_line(void **state)
{
    static const char *const speeches[] = {"ADA: Hello.", "ADA (quietly): Hello.", "Ada\nHello.",
                                           "ADA\n\nHello."};
    check_speeches(speeches, SKIT_COUNT(speeches));
    check("ADA\nHi.\n\nBO\nHi.\nADA\nBye.", "f:6: warning[script.not_a_cue");
    check("BO\nHi.\n\nAda\nHello.", "f:4: warning[script.not_a_cue");
    check("BO:\nHi.\n\nBO: Hello.", "f:4: warning[script.not_a_cue");
}

static void a_stage_plays_speech_gets_a_hint_whoever_says_it(void **state)
{
    static const char *const speeches[] = {
        "BO: Hello.",
        "BO:Hello.",
        "BO: NO!",
        "OLD MAN (hoarse): Go away.",
        "MRS. HALL: Tea?",
        "BO: But I only--",
        "BO: Ada, wait.",
        "БОРИС: Привет.",
        "Bo: Hello.\n\nBo: Anybody?",
    };
    check_speeches(speeches, SKIT_COUNT(speeches));
    check("ADA: Hello.\nBO: Hello.\n", "f:1: warning[script.not_a_cue");
    check("Ada: Hello\nBo: Hello\nAda: Tea\n", "f:1: warning[script.not_a_cue");
    check("ACT ONE\nADA: Hello.\nBO: Hello.\n", "f:2: warning[script.not_a_cue");
    check("ACT ONE\nAda: Hello.\nBo: Hello.\nAda: Tea?\n", "f:4: warning[script.not_a_cue");
    check("BO\nHi.\n\nADA\nHi.\nBO: Bye.", "f:6: warning[script.not_a_cue");
}

static void a_direction_with_a_colon_gets_none(void **state)
{
    static const char *const lines[] = {
        "SUPER: Ten years on.",     "TITLE: The end.",          "CLOSE ON: The kettle.",
        "NOTE: It is dark.",        "SFX: A bell rings!",       "ADA'S POV: The door.",
        "ON THE TV: A man waves.",  "VARIOUS SHOTS: It rains.", "Note: It is dark.",
        "She reads: Back at five.", "The clock says 12:30.",
    };
    for (size_t i = 0; i < SKIT_COUNT(lines); i++) {
        check(skit_format(arena, "Dark.\n\n%s\n\n%s\n", lines[i], lines[i]), "");
        check(skit_format(arena, "ADA\nHi.\n\n%s\n\n%s\n", lines[i], lines[i]), "");
    }
    check("INT. HALL/KITCHEN - DAY\n\nADA\nHi.\n\nKITCHEN: A pot boils.\n\nUPSTAIRS: Ada sleeps.",
          "");
    check("ADA\nIt says this.\nDANGER: Keep out.\n\nADA\nAda: that is my name.", "");
}

static void ordinary_prose_gets_none(void **state)
{
    check("ADA\nHi.\n\nAda\nsits down.\n\nADA\n\nstands.\n\nInterior walls drip. 12 men wait.\n\n"
          "SUPER: Ten years on.\n\nINTERCUT\n\nSILENCE\n\nThen rain.",
          "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_near_heading_gets_a_hint_at_its_line),
        TEST(a_near_cue_gets_a_hint_at_its_line),
        TEST(a_stage_plays_speech_gets_a_hint_whoever_says_it),
        TEST(a_direction_with_a_colon_gets_none),
        TEST(ordinary_prose_gets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
