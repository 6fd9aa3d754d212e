/* Each export, as a program that links the library meets it, and the palette's own promises. */
#include <glib.h>

#include "base/file.h"
#include "export/palette.h"
#include "skit/export.h"
#include "support/check.h"

static const char *stage_to_stop;

static bool watch(void *user, const char *stage, size_t done, size_t total)
{
    assert_true(done <= total);
    return g_strcmp0(stage, stage_to_stop) != 0;
}

static SkitProject *open_project(void)
{
    const char script[] = "INT. HALL - DAY\n\nADA\nIn.\n";
    const char *input = scratch_path("in.fountain");
    assert_true(skit_write_file(input, script, strlen(script), diags));
    SkitProjectDesc desc = {sizeof desc,      input,     .width = 64,
                            .height = 18,     .jobs = 2, .no_cache = true,
                            .progress = watch};
    SkitProject *project = skit_project_open(&desc, diags);
    assert_non_null(project);
    return project;
}

static bool write_to(SkitProject *project, const char *path)
{
    if (skit_export_format_of(path) != SKIT_EXPORT_BY_NAME)
        return skit_project_export(project, &(SkitExportDesc){sizeof(SkitExportDesc), path});
    return skit_project_render(project, &(SkitRenderDesc){sizeof(SkitRenderDesc), path,
                                                          .first_frame = 14, .end_frame = 20});
}

static size_t files_in(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    size_t count = 0;
    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

static void work_stopped_at_its_last_stage_leaves_nothing_and_can_be_done_again(void **state)
{
    static const struct {
        const char *name, *stage;
        size_t files;
    } outputs[] = {{"", "stems", 3},       {"a.pdf", "pages", 1},   {"a.webm", "sound", 1},
                   {"a.gif", "frames", 1}, {"%d.png", "frames", 6}, {"a.otio", NULL, 1},
                   {"a.srt", NULL, 1}};
    SkitProject *project = open_project();
    for (size_t i = 0; i < SKIT_COUNT(outputs); i++) {
        const char *folder = scratch_path(skit_format(arena, "out%zu", i));
        const char *path = skit_format(arena, "%s/%s", folder, outputs[i].name);
        stage_to_stop = outputs[i].stage;
        if (stage_to_stop)
            assert_false(write_to(project, path));
        assert_int_equal(files_in(folder), 0);
        stage_to_stop = NULL;
        assert_true(write_to(project, path));
        assert_int_equal(files_in(folder), outputs[i].files);
    }
    skit_project_close(project);
    assert_no_errors();
}

static uint32_t color_of(const uint8_t *rgba)
{
    return (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

static void a_small_flat_fill_keeps_its_colour_beside_a_wide_gradient(void **state)
{
    enum { side = 128, fill = 40, count = side * side + fill };
    uint8_t *rgba = skit_alloc(arena, count, 4), *places = skit_alloc(arena, count, 1);
    for (size_t i = 0; i < count; i++)
        memcpy(rgba + 4 * i,
               i < fill ? (uint8_t[]){231, 17, 43} : (uint8_t[]){40, i % side, i / side}, 3);
    SkitPalette *palette = skit_palette_new();
    skit_palette_count(palette, rgba, count);
    const uint32_t *colors = skit_palette_choose(palette);
    skit_palette_map(palette, rgba, count, places);
    assert_int_equal(colors[places[0]], color_of(rgba));
    for (size_t i = fill; i < count; i++) {
        assert_near(colors[places[i]] >> 8 & 255, rgba[4 * i + 1], 8);
        assert_near(colors[places[i]] & 255, rgba[4 * i + 2], 8);
    }

    /* A frame that has faded out has one colour, and owes nothing to the frame before. */
    skit_palette_count(palette, (uint8_t[4]){0}, 1);
    colors = skit_palette_choose(palette);
    skit_palette_map(palette, rgba, 1, places);
    assert_int_equal(colors[places[0]], 0);
    skit_palette_free(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(work_stopped_at_its_last_stage_leaves_nothing_and_can_be_done_again),
        TEST(a_small_flat_fill_keeps_its_colour_beside_a_wide_gradient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
