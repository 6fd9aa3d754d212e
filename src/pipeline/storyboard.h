/* Draws a picture of each shot, and has the storyboard made of them. */
#pragma once

#include "export/story.h"
#include "pipeline/film.h"

bool skit_write_storyboard(const SkitFilmDesc *film, const SkitStory *story, SkitDiags *diags);
