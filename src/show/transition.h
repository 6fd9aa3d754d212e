#pragma once

/* How a scene comes on, or goes. A fade is from or to black; a dissolve is from the scene before.
 */
typedef enum { SKIT_CUT, SKIT_FADE, SKIT_DISSOLVE } SkitTransition;

extern const char *const skit_opening_names[];
extern const char
    *const skit_closing_names[]; /* Without the dissolve, which is the next scene's. */
