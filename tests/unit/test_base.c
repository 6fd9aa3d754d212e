/* Field tables, names and streams. */
#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "base/rng.h"
#include "support/check.h"

typedef struct {
    const char *id;
    enum { ROUND, SQUARE } shape;
    float size_m, weight;
    int32_t count;
    SkitColor color;
    SKIT_LIST(SkitVec3) points;
} Thing;

static const SkitField thing_fields[] = {
    {"shape", SKIT_MEMBER(Thing, shape), .choices = (const char *const[]){"round", "square", NULL}},
    {"id", SKIT_MEMBER(Thing, id), .required = true},
    {"sizeM", SKIT_MEMBER(Thing, size_m), .fallback = 0.3, .min = 0.1, .max = 2},
    {"weight", SKIT_MEMBER(Thing, weight), .optional = true},
    {"count", SKIT_MEMBER(Thing, count), .only = SKIT_TAG(SQUARE)},
    {"color", SKIT_MEMBER(Thing, color)},
    {"points", SKIT_MEMBERS(Thing, points), .max_count = 2},
};
static const SkitRecord thing_record = {"thing", SKIT_RECORD(Thing, thing_fields), .tagged = true};

static Thing thing_from(const char *json)
{
    Thing thing;
    skit_json_read_text(arena, &thing_record, json_from(json), "t.json", &thing, diags);
    return thing;
}

static const char *text_of(const Thing *thing)
{
    return g_strchomp(skit_adopt(arena, skit_json_line(skit_json_write(&thing_record, thing))));
}

static void a_default_is_not_written_and_zero_is_not_a_default(void **state)
{
    Thing thing = thing_from("{'id': 'a', 'sizeM': 0.3, 'shape': 'round', 'weight': 0}");
    assert_string_equal(text_of(&thing), json_from("{'id':'a','weight':0}"));
    assert_false(skit_given(thing_from("{'id': 'a'}").weight));
}

static void a_document_is_written_as_it_was_read(void **state)
{
    const char *json = "{'shape':'square','id':'\u00e9','sizeM':0.7,'count':-3,'color':'#0A0B0C80',"
                       "'points':[[0.1,-2,1e-5]]}";
    Thing thing = thing_from(json);
    assert_string_equal(text_of(&thing), json_from(json));
}

static void any_float_reads_back_the_same(void **state)
{
    SkitRng rng = skit_rng_for(1, "floats");
    for (int i = 0; i < 2000; i++) {
        Thing thing = thing_from("{'id': 'a'}");
        thing.weight = skit_rng_between(&rng, -1, 1) * powf(10, skit_rng_between(&rng, -6, 5));
        assert_true(thing_from(text_of(&thing)).weight == thing.weight);
    }
}

static void each_fault_has_its_code_and_its_pointer(void **state)
{
    const char *const cases[][3] = {
        {"{}", "json.missing_field", ""},
        {"{'id': 'a', 'count': 1}", "json.unknown_field", "/count"},
        {"{'id': 'a', 'a/b~': 1}", "json.unknown_field", "/a~1b~0"},
        {"{'id': 'a', 'sizeM': 2.01}", "json.out_of_range", "/sizeM"},
        {"{'id': 'a', 'shape': 'square', 'count': 1.5}", "json.wrong_type", "/count"},
        {"{'id': 'a', 'color': 'red'}", "json.wrong_type", "/color"},
        {"{'id': 'a', 'points': [[0, 0, 0], [0, '1', 0]]}", "json.wrong_type", "/points/1/1"},
        {"{'id': 'a', 'points': [[], [], []]}", "json.too_many", "/points"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        thing_from(cases[i][0]);
        assert_int_equal(diags->list.count, i + 1);
        assert_string_equal(SKIT_LAST(diags->list)->code, cases[i][1]);
        assert_string_equal(SKIT_LAST(diags->list)->where.pointer, cases[i][2]);
    }
}

static void a_mistyped_field_is_hinted_at(void **state)
{
    thing_from("{'id': 'a', 'sizem': 1}");
    assert_non_null(strstr(SKIT_LAST(diags->list)->hint, "\"sizeM\""));
}

static void a_name_that_has_the_word_in_it_is_nearer_than_one_that_is_only_short(void **state)
{
    SkitSuggestion suggestion = {.wanted = "cap"};
    skit_suggest(&suggestion, "fez");
    skit_suggest(&suggestion, "escapade");
    skit_suggest(&suggestion, "baseball-cap");
    assert_string_equal(suggestion.nearest, "baseball-cap");
    assert_false(skit_is_near_miss(&suggestion));
}

static void filling_in_keeps_what_was_given(void **state)
{
    Thing thing = thing_from("{'id': 'a', 'weight': 0}"),
          base = thing_from("{'id': 'b', 'weight': 5, 'sizeM': 1}");
    skit_record_fill(&thing_record, &thing, &base);
    assert_string_equal(text_of(&thing), json_from("{'id':'a','sizeM':1,'weight':0}"));
}

static void a_name_in_any_alphabet_has_one_id(void **state)
{
    assert_string_equal(skit_slug(arena, " DR. BENNETT "), "dr-bennett");
    assert_string_equal(skit_slug(arena, "Will\u2019s Date"), "wills-date");
    assert_string_equal(skit_slug(arena, "E\u0301LODIE"), "\u00e9lodie");
    assert_string_equal(skit_slug(arena, "\u041c\u0410\u0428\u0410"), "\u043c\u0430\u0448\u0430");
}

static void a_scripts_text_cannot_drive_the_terminal(void **state)
{
    skit_warn(diags, (SkitWhere){"a.fountain", 4}, "x.y", "%s", "\033[2Jhi");
    assert_string_equal(skit_adopt(arena, skit_diags_text(diags, SKIT_WARNING)),
                        "a.fountain:4: warning[x.y]: \\x1b[2Jhi\n");
}

static void an_indexed_list_finds_the_first_with_an_id_however_it_changes(void **state)
{
    SkitStrings list = {0};
    for (int i = 0; i < 100; i++)
        SKIT_PUSH_INDEXED(arena, list, skit_format(arena, "n%d", i % 90));
    assert_non_null(list.by_id);
    assert_ptr_equal(SKIT_FIND(list, "n5"), list.items + 5);
    assert_null(SKIT_FIND(list, "n90"));

    SkitStrings shorter = list, moved = list;
    shorter.count = 50;
    assert_null(SKIT_FIND(shorter, "n50"));
    moved.capacity = 0;
    SKIT_PUSH_INDEXED(arena, moved, "only in the copy");
    assert_ptr_equal(SKIT_FIND(moved, "n5"), moved.items + 5);
    assert_null(SKIT_FIND(list, "only in the copy"));

    SKIT_PUSH(arena, list, "pushed");
    assert_ptr_equal(SKIT_FIND(list, "pushed"), list.items + 100);
    SKIT_INSERT(arena, list, 0, "inserted");
    assert_ptr_equal(SKIT_FIND(list, "n5"), list.items + 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_default_is_not_written_and_zero_is_not_a_default),
        TEST(a_document_is_written_as_it_was_read),
        TEST(any_float_reads_back_the_same),
        TEST(each_fault_has_its_code_and_its_pointer),
        TEST(a_mistyped_field_is_hinted_at),
        TEST(a_name_that_has_the_word_in_it_is_nearer_than_one_that_is_only_short),
        TEST(filling_in_keeps_what_was_given),
        TEST(a_name_in_any_alphabet_has_one_id),
        TEST(an_indexed_list_finds_the_first_with_an_id_however_it_changes),
        TEST(a_scripts_text_cannot_drive_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
