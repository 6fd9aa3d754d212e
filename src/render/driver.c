#include "render/driver.h"

#include <glib.h>

#include "render/gpu.h"

char *skit_driver_identity(int width, int height, SkitDiags *diags)
{
    SkitGpu gpu = {0};
    char *identity = NULL;
    if (skit_gpu_open(&gpu, (VkExtent2D){(uint32_t)width, (uint32_t)height}, diags)) {
        /* A driver changes this UUID whenever its shader compiler changes. */
        const VkPhysicalDeviceProperties *device = &gpu.properties;
        g_autofree char *compiler = g_base64_encode(device->pipelineCacheUUID, VK_UUID_SIZE);
        identity = g_strdup_printf("%s %x:%x %x %s", device->deviceName, device->vendorID,
                                   device->deviceID, device->driverVersion, compiler);
    }
    skit_gpu_close(&gpu);
    return identity;
}
