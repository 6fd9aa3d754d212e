#include "pipeline/provenance.h"

#include <fontconfig/fontconfig.h>
#include <glib.h>
#include <link.h>
#include <string.h>
#include <xxhash.h>

static const char *const painting_libraries[] = {
    "libx264.", "libavcodec.", "libcairo.",    "libpixman-",   "libpng",
    "librsvg-", "libpango",    "libharfbuzz.", "libfreetype.",
};

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

/* The linker leaves a hash of the whole file among its notes. */
static uint64_t build_id_of(const struct dl_phdr_info *object)
{
    uint64_t hash = 0;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++)
        if (part->p_type == PT_NOTE) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            hash = XXH3_64bits_withSeed((const void *)(object->dlpi_addr + part->p_vaddr),
                                        part->p_memsz, hash);
    return hash;
}

/* Whichever file holds this code: the command, or the shared library. */
static int find_program(struct dl_phdr_info *object, size_t size, void *hash)
{
    (void)size;
    uintptr_t here = (uintptr_t)painting_libraries - object->dlpi_addr;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++)
        if (part->p_type == PT_LOAD && here - part->p_vaddr < part->p_memsz) {
            *(uint64_t *)hash = build_id_of(object);
            return 1;
        }
    return 0;
}

uint64_t skit_program_hash(void)
{
    uint64_t hash = 0;
    dl_iterate_phdr(find_program, &hash);
    return hash_text(SKIT_VERSION, hash);
}

/* Here and for fonts a sum, since the order in which they are found does not matter. */
static int add_library(struct dl_phdr_info *object, size_t size, void *sum)
{
    (void)size;
    g_autofree char *name = g_path_get_basename(object->dlpi_name);
    for (size_t i = 0; i < G_N_ELEMENTS(painting_libraries); i++)
        if (g_str_has_prefix(name, painting_libraries[i]))
            *(uint64_t *)sum += build_id_of(object);
    return 0;
}

uint64_t skit_libraries_hash(void)
{
    uint64_t sum = 0;
    dl_iterate_phdr(add_library, &sum);
    return sum;
}

uint64_t skit_fonts_hash(void)
{
    uint64_t sum = 0;
    const FcFontSet *fonts = FcConfigGetFonts(NULL, FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcChar8 *file = NULL;
        int version = 0;
        FcPatternGetInteger(fonts->fonts[i], FC_FONTVERSION, 0, &version);
        if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &file) == FcResultMatch)
            sum += hash_text((const char *)file, (uint64_t)version);
    }
    FcStrList *rules = FcConfigGetConfigFiles(NULL);
    for (const FcChar8 *file; (file = FcStrListNext(rules));) {
        g_autofree char *text = NULL;
        if (g_file_get_contents((const char *)file, &text, NULL, NULL))
            sum += hash_text(text, 0);
    }
    FcStrListDone(rules);
    return sum;
}
