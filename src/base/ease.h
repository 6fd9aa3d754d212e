#pragma once

typedef enum { SKIT_EASE_LINEAR, SKIT_EASE_IN, SKIT_EASE_OUT, SKIT_EASE_IN_OUT } SkitEase;
extern const char *const skit_ease_names[];

/* Shapes `t`, held to 0..1. In is a body falling from rest; in and out is a smoothstep. */
float skit_ease(SkitEase ease, float t);
