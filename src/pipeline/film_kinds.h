/* The kinds of file that a render makes, told apart by the output's name. */
#pragma once

#include "pipeline/film.h"
#include "pipeline/project.h"

typedef enum { SKIT_FILM_MP4, SKIT_FILM_WEBM, SKIT_FILM_GIF, SKIT_FILM_PNGS } SkitFilmKind;

/* False, and an error, for an ending that we do not write. */
bool skit_film_kind_of(const char *path, SkitFilmKind *kind, SkitDiags *diags);

bool skit_write_webm(const SkitFilmDesc *film, SkitDiags *diags);
bool skit_write_gif(const SkitFilmDesc *film, SkitDiags *diags);

/* A PNG for each frame, numbered from `first_number`. The project says where they may go. */
bool skit_write_pngs(SkitProject *project, const SkitFilmDesc *film, int32_t first_number);
