/* libFuzzer's entry points. The build names the reader. scripts/fuzz gives a folder for its seeds,
 * and the seconds of processor time to take, in the environment. */
#include <signal.h>
#include <time.h>

#include "fuzz/fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

static const FuzzReader *const reader = &FUZZ_READER;
static FuzzStock stock;
static double budget_sec = INFINITY;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    stock = fuzz_stock(reader);
    const char *folder = g_getenv("FUZZ_SEEDS"), *seconds = g_getenv("FUZZ_SECONDS");
    for (guint i = 0; folder && i < stock.seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        GBytes *seed = stock.seeds->pdata[i];
        g_file_set_contents(path, g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed),
                            NULL);
    }
    if (seconds)
        budget_sec = g_ascii_strtod(seconds, NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_read(reader, bytes, size);
    /* libFuzzer's own limit goes by the clock on the wall. At this signal it sums up and stops. */
    if ((double)clock() / CLOCKS_PER_SEC > budget_sec)
        raise(SIGUSR1);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    SkitRng rng = skit_rng_for((int32_t)(seed >> 1), reader->name);
    if (skit_rng_chance(&rng, reader->format == FUZZ_JSON ? 0.04f : 0.3f))
        return LLVMFuzzerMutate(bytes, size, most);
    g_autoptr(GBytes) input = g_bytes_new(bytes, size);
    g_autoptr(GBytes) altered = fuzz_alter(reader, &stock, input, &rng);
    size_t length = g_bytes_get_size(altered);
    if (!length || length > most)
        return LLVMFuzzerMutate(bytes, size, most);
    memcpy(bytes, g_bytes_get_data(altered, NULL), length);
    return length;
}
