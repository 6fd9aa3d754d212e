/* Holds an edited Episode to what the compiler will ask of it. */
#pragma once

#include "episode/changes.h"
#include "pipeline/project.h"

/* Reports each error and warning that `after` has and `before` had not, so that an episode with a
 * fault can still be edited, and mended. False if there is such an error. */
bool skit_check_edit(SkitProject *project, const SkitEpisode *before, const SkitEpisode *after,
                     const SkitChanges *changes);
