#pragma once

#include "base/diag.h"

/* Tells the device and driver that a renderer of this size would use from any other, without
 * making a renderer. For g_free. NULL, with the error that skit_renderer_new would give. */
char *skit_driver_identity(int width, int height, SkitDiags *diags);
