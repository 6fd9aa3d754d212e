/* skit export. */
#include "skit/export.h"
#include "cli/cli.h"

static char *format, *film, *stems;
static gboolean with_media;

static const GOptionEntry options[] = {
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
     "srt, vtt, otio, stems (a folder) or board (a PDF); else by the output's name", "F"},
    {"film", 0, 0, G_OPTION_ARG_FILENAME, &film, "The film that NAME.otio plays (NAME.mp4)",
     "FILE"},
    {"stems", 0, 0, G_OPTION_ARG_FILENAME, &stems, "The stems that it plays (NAME-stems)", "DIR"},
    {"with-media", 0, 0, G_OPTION_ARG_NONE, &with_media, "Write that film and those stems too"},
    {0},
};

static SkitExportFormat format_of(const CliOptions *o)
{
    return format ? skit_export_format_named(format) : skit_export_format_of(o->output);
}

static bool understand(const CliOptions *o)
{
    static const char *const formats[] = {"srt", "vtt", "otio", "stems", "board", NULL};
    if (format_of(o) == SKIT_EXPORT_BY_NAME)
        return format ? cli_unknown_name("export", "--format", format, formats)
                      : cli_bad_usage(
                            "export",
                            "export needs --format, and one of srt, vtt, otio, stems or board");
    if (format_of(o) != SKIT_EXPORT_OTIO && (film || stems || with_media))
        return cli_bad_usage("export", "--film, --stems and --with-media are for --format otio");
    return true;
}

static bool run_export(Cli *cli)
{
    const CliOptions *o = &cli->options;
    SkitExportDesc desc = {sizeof desc, o->output, format_of(o), o->scene, film, stems, with_media};
    return cli_may_draw(cli) && skit_project_export(cli->project, &desc);
}

const CliCommand cli_export_command = {
    "export",
    "INPUT --format F -o OUT",
    "Write subtitles, sound stems, a cut for a video editor, or a storyboard.",
    "skit export kettle.fountain --format board -o kettle.pdf",
    COMPILES | NEEDS_OUTPUT | TAKES_SCENE,
    1,
    1,
    true,
    run_export,
    options,
    understand};
