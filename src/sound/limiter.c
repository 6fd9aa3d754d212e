#include "sound/limiter.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* -2.3 dB, which leaves room for the peaks that AAC adds. */
static const float ceiling = 0.767f;

enum { margin_cells = SKIT_LIMITER_MARGIN / SKIT_LIMITER_CELL, reach_cells = margin_cells / 2 - 1 };
enum { cell_floats = 2 * SKIT_LIMITER_CELL };

/* The gain where a cell begins: the mean, over the cells nearby, of the least gain that any cell
 * near that one needs. Each term allows for both cells at this edge, so the mean does too. */
static float gain_at(const float *needed, size_t edge)
{
    float sum = 0;
    for (size_t near = edge - reach_cells; near <= edge + reach_cells; near++) {
        float least = 1;
        for (size_t cell = near - reach_cells - 1; cell <= near + reach_cells; cell++)
            least = MIN(least, needed[cell]);
        sum += least;
    }
    return sum / (2 * reach_cells + 1);
}

/* The wave goes on rising between its samples, so it is read halfway between them too. */
static float peak_of(const float *stereo, size_t cell, size_t cells)
{
    static const float taps[] = {0.6220f, -0.1716f, 0.0696f, -0.0266f, 0.0078f, -0.0012f};
    const float *at = stereo + cell * cell_floats;
    float peak = 0;
    for (size_t i = 0; i < cell_floats; i++)
        peak = MAX(peak, fabsf(at[i]));
    if (peak < ceiling / 2 || cell == 0 || cell + 1 == cells)
        return peak;
    for (ptrdiff_t i = 0; i < cell_floats; i++) {
        float between = 0;
        for (ptrdiff_t k = 0; k < (ptrdiff_t)G_N_ELEMENTS(taps); k++)
            between += taps[k] * (at[i - 2 * k] + at[i + 2 * k + 2]);
        peak = MAX(peak, fabsf(between));
    }
    return peak;
}

void skit_limiter_gains(const float *stereo, size_t count, float *gains)
{
    size_t cells = count / SKIT_LIMITER_CELL;
    g_autofree float *needed = g_new0(float, cells);
    bool too_loud = false;
    for (size_t cell = 0; cell < cells; cell++) {
        float peak = fmaxf(peak_of(stereo, cell, cells), ceiling);
        needed[cell] = ceiling / peak;
        too_loud |= peak > ceiling;
    }
    for (size_t i = 0; i < count; i++)
        gains[i] = 1;
    if (!too_loud)
        return;

    float from = gain_at(needed, margin_cells);
    for (size_t cell = margin_cells; cell < cells - margin_cells; cell++) {
        float to = gain_at(needed, cell + 1);
        for (size_t i = 0; i < SKIT_LIMITER_CELL; i++)
            gains[cell * SKIT_LIMITER_CELL + i] = from + (to - from) * (float)i / SKIT_LIMITER_CELL;
        from = to;
    }
}
