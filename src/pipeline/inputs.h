/* The files that a project is made from, none of which an output may replace. */
#pragma once

#include "pipeline/project.h"

/* Whether it is the input, the show, or a picture, sound or recording of theirs. */
bool skit_project_reads(SkitProject *project, const char *path);
