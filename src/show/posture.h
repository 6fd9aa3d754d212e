#pragma once

/* Each is played by the clip row of its name. */
typedef enum {
    SKIT_STAND,
    SKIT_SIT,
    SKIT_SIT_FLOOR,
    SKIT_CROUCH,
    SKIT_KNEEL,
    SKIT_LIE,
    SKIT_LEAN,
} SkitPosture;

extern const char *const skit_posture_names[];
