#pragma once

/* From the closest: eyes; head; chest up; waist up; knees up; whole figure; the place. */
typedef enum { SKIT_ECU, SKIT_CU, SKIT_MCU, SKIT_MS, SKIT_MLS, SKIT_LS, SKIT_ELS } SkitShotSize;

extern const char *const skit_shot_size_names[];
