/* The commands that write an Episode: skit direct and skit edit. */
#include "skit/edit.h"
#include "cli/cli.h"

static bool run_direct(Cli *cli)
{
    return cli_emit(cli, skit_project_episode_json(cli->project));
}

static bool run_edit(Cli *cli)
{
    const CliOptions *o = &cli->options;
    return skit_edit_episode(o->words[0], (const char *const *)o->words + 1, o->word_count - 1,
                             cli->diags);
}

const CliCommand cli_direct_command = {"direct",
                                       "SCRIPT",
                                       "Write the Episode: what happens, as cues.",
                                       "skit direct kettle.fountain -o kettle.episode.json",
                                       TAKES_OUTPUT | TAKES_SHOW | TAKES_DIRECTOR,
                                       1,
                                       1,
                                       true,
                                       run_direct};

const CliCommand cli_edit_command = {
    "edit",
    "EPISODE OP...",
    "Change an Episode in place, by all of the ops or none.",
    "skit edit kettle.episode.json '{\"op\": \"set_float\", \"heightM\": 1}'",
    0,
    2,
    SIZE_MAX,
    false,
    run_edit};
