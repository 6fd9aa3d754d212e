/* Written against the first release's headers. It must build and run against every later one. */
#include <skit/baked.h>
#include <skit/edit.h>
#include <skit/export.h>
#include <skit/figure.h>
#include <stdio.h>

/* The options as they first were, which is what a program that is not rebuilt goes on passing. */
typedef struct {
    size_t size;
    const char *input, *show;
} FirstProjectDesc;

int main(int argc, char **argv)
{
    const char *episode = argv[argc - 1], *op = "{\"op\": \"set_float\", \"durationSec\": 2}";
    SkitDiags *diags = skit_diags_new();
    if (!skit_edit_episode(episode, &op, 1, diags))
        return 1;

    FirstProjectDesc first = {sizeof first, episode, NULL};
    SkitProject *project = skit_project_open((const SkitProjectDesc *)&first, diags);
    SkitRenderDesc render = {.size = sizeof render, .path = "film.mp4", .end_frame = 2};
    SkitExportDesc subtitles = {.size = sizeof subtitles, .path = "film.srt"};
    if (!project || !skit_project_render(project, &render) ||
        !skit_project_export(project, &subtitles))
        return 2;
    skit_project_close(project);

    SkitClips *clips = skit_clips_open(&(SkitClipsDesc){.size = sizeof(SkitClipsDesc)}, diags);
    SkitFigureDesc desc = {.size = sizeof desc, .name = "npc_mo_seated"};
    SkitFigure *figure = skit_figure_new(clips, &desc, diags);
    skit_figure_die(figure, 0, true);
    skit_figure_update(figure, 2.5);
    printf("%.1f %zu\n", skit_figure_pallor(figure), skit_diags_count(diags, SKIT_ERROR));
    skit_figure_free(figure);
    skit_clips_close(clips);
    skit_diags_free(diags);
    return 0;
}
