/* Directs a script, edits the Episode, checks it, films it and exports it.
 *
 *   cc retake.c $(pkg-config --cflags --libs skit) -o retake
 *   ./retake kettle.fountain out/kettle '{"op": "set_float", "id": "a05u1", "heightM": 1}'
 */
#include <stdio.h>

#include <skit/edit.h>
#include <skit/export.h>

static const char *const endings[] = {".srt", ".otio", "-stems/", ".pdf"};

static bool show_progress(void *user, const char *stage, size_t done, size_t total)
{
    fprintf(user, "\r%-8s %3zu%%", stage, total ? 100 * done / total : 0);
    return true; /* False would stop the work. */
}

/* Each report is JSON, and NULL after an error. */
static bool print(char *report)
{
    bool made = report != NULL;
    if (made)
        fputs(report, stdout);
    skit_free(report);
    return made;
}

static bool film(const char *episode, const char *show, const char *name, SkitDiags *diags)
{
    SkitProjectDesc desc = {.size = sizeof desc,
                            .input = episode,
                            .show = show,
                            .width = 320,
                            .height = 180,
                            .progress = show_progress,
                            .user = stderr};
    SkitProject *project = skit_project_open(&desc, diags);
    char path[4096];
    snprintf(path, sizeof path, "%s.mp4", name);
    SkitRenderDesc render = {.size = sizeof render, .path = path};
    bool done = project && skit_project_check(project) && skit_project_render(project, &render);
    for (size_t i = 0; done && i < sizeof endings / sizeof *endings; i++) {
        snprintf(path, sizeof path, "%s%s", name, endings[i]);
        SkitExportDesc wanted = {.size = sizeof wanted, .path = path};
        done = skit_project_export(project, &wanted);
    }
    skit_project_close(project);
    return done;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: retake SCRIPT NAME OP...\n", stderr);
        return 2;
    }
    char episode[4096];
    snprintf(episode, sizeof episode, "%s.episode.json", argv[2]);

    SkitDiags *diags = skit_diags_new();
    SkitProjectDesc desc = {.size = sizeof desc, .input = argv[1]};
    SkitProject *script = skit_project_open(&desc, diags);
    const char *show = script ? skit_project_show_path(script) : NULL;
    SkitDirectDesc direct = {.size = sizeof direct, .path = episode};
    SkitEditDesc edit = {.size = sizeof edit,
                         .path = episode,
                         .show = show,
                         .ops = (const char *const *)argv + 3,
                         .op_count = (size_t)argc - 3};
    bool done = script && print(skit_project_direct_onto(script, &direct)) &&
                print(skit_edit_apply(&edit, diags)) && film(episode, show, argv[2], diags);

    char *said = skit_diags_text(diags, SKIT_WARNING);
    fprintf(stderr, "\n%s", said);
    skit_free(said);
    skit_project_close(script);
    skit_diags_free(diags);
    return done ? 0 : 1;
}
