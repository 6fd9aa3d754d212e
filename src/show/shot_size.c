#include "show/shot_size.h"

#include <stddef.h>

const char *const skit_shot_size_names[] = {"ECU", "CU", "MCU", "MS", "MLS", "LS", "ELS", NULL};
