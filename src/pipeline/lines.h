#pragma once

#include "compile/compile.h"
#include "pipeline/project.h"

/* The recipes of some of the project's episode, with the recordings and the Piper models that they
 * are made from. False after an error. */
bool skit_project_recipes(SkitProject *project, const SkitEpisode *episode, SkitRecipes *recipes);

/* The actors' files, for any episode, in a folder of the show's, which may be NULL. They are named
 * from the show's folder. */
SkitStrings skit_recordings_in(SkitProject *project, const char *folder);
