/* A Model Context Protocol server on standard input and output. */
#pragma once

#include "skit/skit.h"

/* Serves until the input ends or a signal stops it. Each tool's project is `settings` with an input
 * added. Its paths are absolute, and its `root`, which it must have, is the working folder. False
 * where the streams cannot be set up. */
bool mcp_serve(const SkitProjectDesc *settings);
