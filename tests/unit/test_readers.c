/* Each reader, on the inputs that once broke it, and on a seeded sweep of cut-off and altered
 * files. What is asked of it is in tests/fuzz, and scripts/fuzz asks it for longer. */
#include "fuzz/fuzz.h"
#include "support/check.h"

static const FuzzReader *const readers[] = {
    &fuzz_fountain, &fuzz_fdx,   &fuzz_action, &fuzz_show,   &fuzz_episode, &fuzz_timeline,
    &fuzz_edit,     &fuzz_clips, &fuzz_gltf,   &fuzz_figure, &fuzz_mcp,
};

/* Fewer for a reader whose inputs go on through the compiler. */
static size_t alterations_for(const FuzzReader *reader)
{
    bool slow = reader == &fuzz_show || reader == &fuzz_episode || reader == &fuzz_timeline ||
                reader == &fuzz_mcp;
    return slow ? 40 : reader->format == FUZZ_TEXT && reader != &fuzz_action ? 600 : 120;
}

static bool read_bytes(const FuzzReader *reader, GBytes *input)
{
    return fuzz_read(reader, g_bytes_get_data(input, NULL), g_bytes_get_size(input));
}

static void replay_kept_inputs(const FuzzReader *reader)
{
    const char *path = source_path(skit_format(arena, "tests/fuzz/kept/%s", reader->name));
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *bytes = NULL;
        size_t size = 0;
        assert_true(
            g_file_get_contents(skit_format(arena, "%s/%s", path, name), &bytes, &size, NULL));
        require(fuzz_read(reader, bytes, size) != g_str_has_prefix(name, "refused-"),
                "%s/%s is not treated as its name says", reader->name, name);
    }
}

static void cut_off(const FuzzReader *reader, GBytes *seed)
{
    enum { cuts = 40 };
    size_t size = g_bytes_get_size(seed);
    for (size_t i = 0; i < cuts; i++) {
        bool accepted = fuzz_read(reader, g_bytes_get_data(seed, NULL), size * i / cuts);
        assert_true(!accepted || reader == &fuzz_fountain || reader == &fuzz_action);
    }
}

static void survives_bad_input(void **state)
{
    const FuzzReader *reader = *state;
    check_begin(&(void *){NULL});
    FuzzStock stock = fuzz_stock(reader);
    for (guint i = 0; i < stock.seeds->len; i++)
        require(read_bytes(reader, stock.seeds->pdata[i]), "seed %u is refused", i);
    replay_kept_inputs(reader);
    cut_off(reader, stock.seeds->pdata[0]);

    SkitRng rng = skit_rng_for(1, reader->name);
    size_t tries = alterations_for(reader), accepted = 0;
    for (size_t i = 0; i < tries; i++) {
        g_autoptr(GBytes) input = fuzz_alter(
            reader, &stock, stock.seeds->pdata[skit_rng_below(&rng, stock.seeds->len)], &rng);
        accepted += read_bytes(reader, input);
    }
    require(accepted > tries / 10, "only %zu of %zu got past the reader", accepted, tries);
    fuzz_stock_free(&stock);
    check_end(&(void *){NULL});
}

int main(void)
{
    int failures = 0;
    for (size_t i = 0; i < SKIT_COUNT(readers); i++) {
        const struct CMUnitTest test[] = {
            {readers[i]->name, survives_bad_input, .initial_state = (void *)readers[i]}};
        failures += cmocka_run_group_tests(test, NULL, NULL);
    }
    return failures;
}
