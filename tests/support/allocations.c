#include "support/allocations.h"

#include "support/check.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*made)(const volatile void *, size_t),
                                          void (*freed)(const volatile void *));
// NOLINTEND(bugprone-reserved-identifier)

static _Atomic size_t count;

static void made(const volatile void *memory, size_t size)
{
    count++;
}

static void freed(const volatile void *memory)
{
}

size_t allocations_so_far(void)
{
    static int counting;
    if (!counting && __sanitizer_install_malloc_and_free_hooks)
        counting = __sanitizer_install_malloc_and_free_hooks(made, freed);
    if (!counting)
        skip();
    return count;
}
