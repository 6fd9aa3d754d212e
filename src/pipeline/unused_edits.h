/* Edits live in the Episode, so a film made from the script has none. That is easily forgotten. */
#pragma once

#include "pipeline/project.h"

/* Warns where the project's script has a NAME.episode.json beside it that holds edits. */
void skit_project_warn_of_unused_edits(SkitProject *project);
