/* skit render. */
#include "cli/cli.h"

static bool run_render(Cli *cli)
{
    const CliOptions *o = &cli->options;
    SkitRenderDesc desc = {sizeof desc,  o->output, o->scene,    o->first_frame,
                           o->end_frame, o->draft,  o->subtitles};
    return cli_may_draw(cli) && skit_project_render(cli->project, &desc);
}

const CliCommand cli_render_command = {"render",
                                       "INPUT -o OUT.mp4",
                                       "Make the film.",
                                       "skit render kettle.fountain -o kettle.mp4",
                                       COMPILES | NEEDS_OUTPUT | TAKES_DRAFT | TAKES_SCENE |
                                           TAKES_FRAMES,
                                       1,
                                       1,
                                       true,
                                       run_render};
