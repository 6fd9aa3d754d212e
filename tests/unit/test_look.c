#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "show/show.h"
#include "support/check.h"

static SkitCharacter *person(const char *id, SkitPronouns pronouns, SkitAge age)
{
    SkitCharacter *character = SKIT_NEW(arena, SkitCharacter);
    skit_record_init(&skit_character_record, character);
    character->id = id;
    character->pronouns = pronouns;
    character->age = age;
    return character;
}

static SkitCharacter *cast_alone(const SkitShow *show, SkitCharacter *character)
{
    skit_look_cast(arena, show, character, NULL, 0, diags);
    assert_no_errors();
    return character;
}

static SkitShow *show_of(const char *quoted)
{
    return skit_show_read(arena, json_from(quoted), "show.json", diags);
}

static const char *text_of(const SkitLook *look)
{
    return skit_adopt(arena, skit_json_line(skit_json_write(&skit_look_record, look)));
}

static float height_m(const SkitShow *show, const SkitLook *look)
{
    const SkitBody *body = &look->body;
    return body->hip_height_m + body->torso_m + body->neck_m + body->chin * body->head_m +
           skit_look_crown_m(show, look, 0);
}

static void anybody_is_cast_whole_and_clears_a_doorway(void **state)
{
    static const char *const roles[] = {"extra",   "extra", "extra", "chef",
                                        "captain", "queen", "cop"};
    const SkitShow *show = skit_show_new(arena);
    for (unsigned i = 0; i < 560; i++) {
        SkitAge age = i % 5;
        const char *id = skit_format(arena, "%s-%u", roles[i % SKIT_COUNT(roles)], i);
        SkitCharacter *who = cast_alone(show, person(id, i % 4, age));
        SkitShow library = {0};
        skit_look_embed(arena, show, &who->look, &library);
        assert_true(skit_look_check(&library, who, diags));
        if (age == SKIT_CHILD)
            assert_between(height_m(&library, &who->look), 1.05, 1.55);
        else
            assert_between(height_m(&library, &who->look), 1.35, 2.05);
    }
}

static void casting_is_the_same_each_time_and_leaves_a_whole_look_alone(void **state)
{
    const SkitShow *show = skit_show_new(arena);
    SkitCharacter *ada = cast_alone(show, person("ada", SKIT_SHE, SKIT_ADULT));
    const char *first = text_of(&ada->look);
    assert_string_equal(text_of(&cast_alone(show, person("ada", SKIT_SHE, SKIT_ADULT))->look),
                        first);
    ada->seed = 99;
    assert_string_equal(text_of(&cast_alone(show, ada)->look), first);
}

static bool colors_differ(SkitColor a, SkitColor b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) >= 60;
}

static void a_company_of_eight_is_told_apart(void **state)
{
    const SkitShow *show = skit_show_new(arena);
    for (int company = 0; company < 20; company++) {
        const SkitCharacter *cast[8];
        for (size_t i = 0; i < SKIT_COUNT(cast); i++) {
            SkitCharacter *who =
                person(skit_format(arena, "c%d-%zu", company, i), SKIT_HE, SKIT_ADULT);
            assert_true(skit_look_cast(arena, show, who, cast, i, diags));
            cast[i] = who;
            /* Green would be lost against grass and hedges. */
            SkitColor worn = who->look.colors.main;
            assert_false(worn.g > worn.r + 15 && worn.g > worn.b + 15);
            for (size_t k = 0; k < i; k++) {
                assert_true(colors_differ(who->look.colors.main, cast[k]->look.colors.main));
                size_t differences = 0;
                for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++)
                    differences += !skit_same(who->look.wears[kind], cast[k]->look.wears[kind]);
                assert_between(differences, 2, SKIT_WEAR_COUNT);
            }
        }
    }
}

/* In a long shot, somebody is their clothes, their head of hair and their outline. */
static void of_thirty_people_no_two_dress_alike_or_share_a_head(void **state)
{
    const SkitShow *show = skit_show_new(arena);
    for (int company = 0; company < 5; company++) {
        const SkitCharacter *cast[30];
        for (size_t i = 0; i < SKIT_COUNT(cast); i++) {
            SkitCharacter *who = person(skit_format(arena, "t%d-%zu", company, i),
                                        i % 2 ? SKIT_HE : SKIT_SHE, SKIT_ADULT);
            assert_true(skit_look_cast(arena, show, who, cast, i, diags));
            cast[i] = who;
            for (size_t k = 0; k < i; k++) {
                const SkitLook *a = &who->look, *b = &cast[k]->look;
                bool clothes = !skit_same(a->wears[SKIT_WEAR_OUTFIT], b->wears[SKIT_WEAR_OUTFIT]) ||
                               colors_differ(a->colors.main, b->colors.main);
                bool head = colors_differ(a->colors.hair, b->colors.hair) ||
                            colors_differ(a->colors.skin, b->colors.skin);
                for (SkitWearKind kind = SKIT_WEAR_HAT; kind < SKIT_WEAR_COUNT; kind++)
                    head |= !skit_same(a->wears[kind], b->wears[kind]);
                require(clothes && head, "%s has the %s of %s", who->id,
                        clothes ? "head" : "clothes", cast[k]->id);
            }
        }
    }
}

static void women_have_lashes_and_lips_and_men_neither(void **state)
{
    const SkitShow *show = skit_show_new(arena);
    for (unsigned i = 0; i < 100; i++) {
        bool she = i % 2;
        SkitCharacter *who = person(skit_format(arena, "p%u", i), she ? SKIT_SHE : SKIT_HE,
                                    i % 4 < 2 ? SKIT_ADULT : SKIT_OLD);
        const SkitLook *look = &cast_alone(show, who)->look;
        assert_int_equal(skit_look_row(show, look, SKIT_WEAR_EYES)->eyes.lashes, she);
        assert_int_equal(skit_look_row(show, look, SKIT_WEAR_HEAD)->head.lips > 0, she);
    }
}

static void what_the_script_says_of_somebody_shows(void **state)
{
    SkitShow *show = show_of(
        "{'characters': [{'id': 'a', 'pronouns': 'he', 'traits': ['burly', 'bald', 'soldier']},"
        " {'id': 'b', 'pronouns': 'she', 'traits': ['blonde', 'nurse', 'bespectacled']},"
        " {'id': 'c', 'traits': ['bearded']}, {'id': 'd', 'age': 'child', 'traits': ['tall']}]}");
    assert_non_null(show);
    const SkitLook *looks[4];
    for (size_t i = 0; i < SKIT_COUNT(looks); i++)
        looks[i] = &cast_alone(show, &show->characters.items[i])->look;
    assert_between(looks[0]->body.shoulder_m, 0.22, 0.4);
    assert_string_equal(looks[0]->wears[SKIT_WEAR_HAIR], "bald");
    assert_string_equal(looks[0]->wears[SKIT_WEAR_OUTFIT], "fatigues");
    assert_false(colors_differ(looks[1]->colors.hair, SKIT_RGB(0xF0C860)));
    assert_string_equal(looks[1]->wears[SKIT_WEAR_OUTFIT], "scrubs");
    assert_non_null(skit_look_row(show, looks[1], SKIT_WEAR_GLASSES));
    assert_non_null(strstr(looks[2]->wears[SKIT_WEAR_FACIAL_HAIR], "beard"));
    assert_between(height_m(show, looks[3]), 1.05, 1.55);
}

static void somebody_of_unknown_pronouns_has_no_beard_and_no_dress(void **state)
{
    const SkitShow *show = skit_show_new(arena);
    for (int i = 0; i < 100; i++) {
        SkitCharacter *who =
            person(skit_format(arena, "voice-%d", i), SKIT_PRONOUNS_UNKNOWN, SKIT_AGE_UNKNOWN);
        const SkitLook *look = &cast_alone(show, who)->look;
        assert_null(skit_look_row(show, look, SKIT_WEAR_FACIAL_HAIR));
        assert_true(skit_look_row(show, look, SKIT_WEAR_OUTFIT)->outfit.legs > 0);
    }
}

static void a_look_keeps_what_it_gives_and_a_show_restyles_a_row(void **state)
{
    SkitShow *show =
        show_of("{'wardrobe': [{'kind': 'build', 'id': 'lanky', 'body': {'torsoM': 0.8}}],"
                " 'characters': [{'id': 'bo', 'look': {'build': 'lanky', 'hat': 'none',"
                "  'colors': {'main': '#102030'}, 'body': {'hipHeightM': 1.1}}}]}");
    assert_non_null(show);
    const SkitLook *look = &cast_alone(show, &show->characters.items[0])->look;
    assert_near(look->body.torso_m, 0.8, 1e-6);
    assert_near(look->body.hip_height_m, 1.1, 1e-6);
    assert_int_equal(look->colors.main.g, 0x20);
    assert_null(skit_look_row(show, look, SKIT_WEAR_HAT));
}

static void a_role_in_a_name_brings_its_costume(void **state)
{
    SkitShow *show =
        show_of("{'wardrobe': [{'kind': 'outfit', 'id': 'robe', 'traits': ['monk']}]}");
    assert_non_null(show);
    SkitCharacter *monk = cast_alone(show, person("old-monk-2", SKIT_HE, SKIT_OLD));
    SkitCharacter *monkey = cast_alone(show, person("monkey", SKIT_HE, SKIT_OLD));
    assert_string_equal(monk->look.wears[SKIT_WEAR_OUTFIT], "robe");
    assert_string_not_equal(monkey->look.wears[SKIT_WEAR_OUTFIT], "robe");
}

static void a_name_that_the_wardrobe_lacks_is_an_error_at_its_field(void **state)
{
    static const char *const looks[] = {"'hair': 'cropp'", "'hair': 'lanky'", "'outfit': 'none'"};
    for (size_t i = 0; i < SKIT_COUNT(looks); i++) {
        SkitShow *show =
            show_of(skit_format(arena, "{'characters': [{'id': 'bo', 'look': {%s}}]}", looks[i]));
        assert_non_null(show);
        assert_false(skit_look_cast(arena, show, &show->characters.items[0], NULL, 0, diags));
    }
    const SkitDiag *first = skit_diags_find(diags, "look.unknown_row");
    assert_non_null(first);
    assert_string_equal(first->where.pointer, "/characters/0/look/hair");
    assert_non_null(strstr(first->hint, "crop"));
}

static void a_mistyped_none_is_hinted_at(void **state)
{
    SkitShow *show = show_of("{'characters': [{'id': 'bo', 'look': {'glasses': 'None'}}]}");
    assert_false(skit_look_cast(arena, show, show->characters.items, NULL, 0, diags));
    assert_string_equal(skit_diags_find(diags, "look.unknown_row")->hint, "did you mean \"none\"?");
}

static void a_stored_look_must_be_whole_and_have_its_rows(void **state)
{
    const SkitShow *show = skit_show_new(arena);
    SkitCharacter *bo = cast_alone(show, person("bo", SKIT_HE, SKIT_ADULT));
    assert_false(skit_look_check(&(SkitShow){0}, bo, diags));
    assert_reported("look.unknown_row");
    assert_not_reported("look.incomplete");
    bo->look.body.arm_m = SKIT_UNSET;
    assert_false(skit_look_check(show, bo, diags));
    assert_reported("look.incomplete");
}

static void every_stock_row_is_stored_and_read_back_unchanged(void **state)
{
    SKIT_EACH (const SkitWardrobeItem, row, skit_stock()->wardrobe) {
        const SkitRecord *record = &skit_wardrobe_item_record;
        const char *text = skit_adopt(arena, skit_json_line(skit_json_write(record, row)));
        SkitWardrobeItem read;
        skit_json_read_text(arena, record, text, row->id, &read, diags);
        assert_no_errors();
        assert_string_equal(skit_adopt(arena, skit_json_line(skit_json_write(record, &read))),
                            text);
        require(SKIT_FIND(skit_stock()->wardrobe, row->id) == row, "two rows are called %s",
                row->id);
    }
}

static void art_that_cannot_be_drawn_is_refused(void **state)
{
    static const char *const forms[][2] = {
        {"{'radii': [1]}", "art.bad_form"},
        {"{'balls': [[0, 0]], 'band': [0], 'radii': [1]}", "art.bad_form"},
        {"{'stroke': [[0, 0]], 'radii': [1]}", "art.bad_form"},
        {"{'balls': [[0, 0]]}", "art.bad_form"},
        {"{'stroke': [[0, 0], [0, 1], [1, 1], [1, 0]], 'radii': [1]}", "json.too_many"},
        {"{'balls': [[1, 1], [1, 2], [1, 3], [2, 1], [2, 2], [2, 3], [3, 1], [3, 2], [3, 3]],"
         " 'radii': [1], 'mirror': true}",
         "art.too_many_forms"},
    };
    for (size_t i = 0; i < SKIT_COUNT(forms); i++) {
        assert_null(show_of(skit_format(
            arena, "{'wardrobe': [{'kind': 'hat', 'id': 'x', 'art': [{'forms': [%s]}]}]}",
            forms[i][0])));
        assert_string_equal(SKIT_LAST(diags->list)->code, forms[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(anybody_is_cast_whole_and_clears_a_doorway),
        TEST(casting_is_the_same_each_time_and_leaves_a_whole_look_alone),
        TEST(a_company_of_eight_is_told_apart),
        TEST(of_thirty_people_no_two_dress_alike_or_share_a_head),
        TEST(women_have_lashes_and_lips_and_men_neither),
        TEST(what_the_script_says_of_somebody_shows),
        TEST(somebody_of_unknown_pronouns_has_no_beard_and_no_dress),
        TEST(a_look_keeps_what_it_gives_and_a_show_restyles_a_row),
        TEST(a_role_in_a_name_brings_its_costume),
        TEST(a_name_that_the_wardrobe_lacks_is_an_error_at_its_field),
        TEST(a_mistyped_none_is_hinted_at),
        TEST(a_stored_look_must_be_whole_and_have_its_rows),
        TEST(every_stock_row_is_stored_and_read_back_unchanged),
        TEST(art_that_cannot_be_drawn_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
