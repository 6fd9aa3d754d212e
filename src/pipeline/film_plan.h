/* Which frames of which Timeline a caller has asked for. Both grow as scenes are compiled. */
#pragma once

#include "pipeline/assembly.h"

typedef struct {
    SkitFilmDesc film;      /* As far as it is known. */
    SkitAssembly *assembly; /* What is adding to it, or NULL once it is whole. */
    SkitProject *project;
    SkitRenderDesc asked;
} SkitFilmPlan;

/* It compiles nothing yet, and does not look at the path. False after an error. */
bool skit_film_plan_begin(SkitFilmPlan *plan, SkitProject *project, const SkitRenderDesc *render);

/* Adds a scene to a plan that is not yet whole. False after an error, or a stop. */
bool skit_film_plan_extend(SkitFilmPlan *plan, SkitProgress progress);

/* All of that at once. */
bool skit_project_plan_film(SkitProject *project, const SkitRenderDesc *render, SkitFilmDesc *film);
