/* What the commands that make a film share. */
#pragma once

#include "cli/cli.h"

enum { CLI_FILMS = COMPILES | TAKES_DRAFT | TAKES_SCENE | TAKES_FRAMES };

SkitRenderDesc cli_render_desc(const CliOptions *options);
