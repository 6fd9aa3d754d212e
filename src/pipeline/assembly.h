/* An episode's Timeline, put together a scene at a time. A scene is compiled as soon as its own
 * lines are spoken, while those after it are being spoken. */
#pragma once

#include "pipeline/project.h"

/* Of some of the project's episode, such as one scene of it. It lives in the project's arena. NULL
 * after an error. */
SkitAssembly *skit_assembly_begin(SkitProject *project, const SkitEpisode *episode);
/* Stops speaking, for good. Adding the last scene does this, and so does an error. NULL is allowed.
 */
void skit_assembly_end(SkitAssembly *assembly);

size_t skit_assembly_scenes_left(const SkitAssembly *assembly);
/* Whether it has had lines to speak that the cache lacked, and is not yet through. */
bool skit_assembly_speaks(const SkitAssembly *assembly);

/* Each is false from an error on. It is false with none where `progress` asked to stop, and can
 * then be called again to carry on. */
bool skit_assembly_add_scene(SkitAssembly *assembly, SkitProgress progress);
bool skit_assembly_add_rest(SkitAssembly *assembly, SkitProgress progress);

/* Of the scenes so far. Adding more leaves it alone, so other threads may draw it meanwhile. */
const SkitTimeline *skit_assembly_timeline(const SkitAssembly *assembly);
const SkitPoser *skit_assembly_poser(const SkitAssembly *assembly);
