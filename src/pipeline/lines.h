#pragma once

#include "compile/compile.h"
#include "pipeline/project.h"

/* The recipes of some of the project's episode, with the recordings and the Piper models that they
 * are made from. False after an error. */
bool skit_project_recipes(SkitProject *project, const SkitEpisode *episode, SkitRecipes *recipes);
