/* Mel-frequency cepstra, from a bank of band filters. */
#include "voice/spectrum.h"

#include <glib.h>

enum { band_count = 20 };
static const double lowest_hz = 180, highest_hz = 5600, mel_knee_hz = 700;

/* Shares of the loudest slice's power. Hiss can raise the level of a pause, up to a point. */
static const double floor_share = 1e-6, quiet_share = 2e-4, hissy_share = 1e-2, over_hiss = 4;
static const double faintest_power = 100; /* Of 16-bit samples: 70 dB under full scale. */
enum { shortest_pause_slices = 14 };      /* The closure of a P or a T is shorter. */

static const float change_weight = 0.5f;

typedef struct {
    double bands[band_count], total;
} Power;

static double band_hz(double band)
{
    double low = log1p(lowest_hz / mel_knee_hz), high = log1p(highest_hz / mel_knee_hz);
    return mel_knee_hz * expm1(low + (high - low) * band / (band_count - 1));
}

/* Through two state-variable filters in a row. Each slice shares its power with its neighbours, or
 * a low voice's pulses would flicker in it. */
static void measure_band(const SkitSpeech *speech, int band, Power *powers, size_t count)
{
    double slope = tan(M_PI * band_hz(band) / speech->rate_hz);
    double loss = (band_hz(band + 1) - band_hz(band - 1)) / band_hz(band);
    double scale = 1 / (1 + slope * (slope + loss)), middles[2] = {0}, lows[2] = {0};
    size_t at = 0;
    for (size_t slice = 0; slice < count; slice++) {
        size_t end = (slice + 1) * (size_t)speech->rate_hz / SKIT_SLICES_A_SEC;
        double sum = 0;
        for (; at < MIN(end, speech->samples.count); at++) {
            /* The offset keeps silence from sinking into numbers that are slow to multiply. */
            double signal = speech->samples.items[at] + (at % 2 ? 1e-3 : -1e-3);
            for (size_t k = 0; k < 2; k++) {
                double high = (signal - (loss + slope) * middles[k] - lows[k]) * scale;
                double middle = middles[k] + slope * high;
                middles[k] = middle + slope * high;
                lows[k] += 2 * slope * middle;
                signal = middle * loss;
            }
            sum += signal * signal;
        }
        double power = sum * SKIT_SLICES_A_SEC / speech->rate_hz;
        powers[slice].total += power;
        powers[slice].bands[band] += power;
        powers[slice ? slice - 1 : 0].bands[band] += power / 4;
        powers[MIN(slice + 1, count - 1)].bands[band] += power / 4;
    }
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double pause_power(const Power *powers, size_t count, double *loudest)
{
    g_autofree double *sorted = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = powers[i].total;
    qsort(sorted, count, sizeof *sorted, by_size);
    *loudest = sorted[count - 1];
    double hiss = sorted[count / 50];
    return fmax(CLAMP(over_hiss * hiss, quiet_share * *loudest, hissy_share * *loudest),
                faintest_power);
}

static SkitSlice slice_of(const Power *power, size_t index, double floor)
{
    SkitSlice slice = {(int32_t)index};
    for (int band = 0; band < band_count; band++) {
        double level = log(power->bands[band] + floor);
        for (int k = 0; k < SKIT_TIMBRE_COUNT; k++)
            slice.timbre[k] += (float)(level * cos(M_PI * k * (band + 0.5) / band_count));
    }
    return slice;
}

/* What is steady over a line belongs to the speaker and the microphone, so it is taken out. The
 * finer detail of a spectrum differs most between speakers, and counts for less. */
static void normalize(SkitSlices *slices)
{
    const float count = (float)slices->count, finer_loss = 0.12f;
    for (int k = 0; k < SKIT_TIMBRE_COUNT; k++) {
        float mean = 0, spread = 1e-3f;
        SKIT_EACH (const SkitSlice, slice, *slices)
            mean += slice->timbre[k] / count;
        SKIT_EACH (const SkitSlice, slice, *slices)
            spread += glm_pow2(slice->timbre[k] - mean) / count;
        SKIT_EACH (SkitSlice, slice, *slices)
            slice->timbre[k] =
                (slice->timbre[k] - mean) / sqrtf(spread) / (1 + finer_loss * (float)k);
        for (size_t i = 0; i < slices->count; i++)
            slices->items[i].change[k] = slices->items[MIN(i + 2, slices->count - 1)].timbre[k] -
                                         slices->items[i < 2 ? 0 : i - 2].timbre[k];
    }
}

SkitSlices skit_slices_of(SkitArena *arena, const SkitSpeech *speech)
{
    size_t count = speech->samples.count * SKIT_SLICES_A_SEC / (size_t)speech->rate_hz;
    SkitSlices slices = {0};
    if (!count)
        return slices;
    g_autofree Power *powers = g_new0(Power, count);
    for (int band = 0; band < band_count; band++)
        measure_band(speech, band, powers, count);

    double loudest, pause = pause_power(powers, count, &loudest);
    size_t quiet = 0;
    for (size_t i = 0; i < count; i++) {
        if (powers[i].total < pause) {
            quiet++;
            continue;
        }
        bool bridged = slices.count && quiet < shortest_pause_slices;
        for (size_t kept = bridged ? i - quiet : i; kept <= i; kept++)
            SKIT_PUSH(arena, slices, slice_of(&powers[kept], kept, floor_share * loudest));
        quiet = 0;
    }
    normalize(&slices);
    return slices;
}

float skit_slice_distance(const SkitSlice *a, const SkitSlice *b)
{
    float sum = 0;
    for (int k = 0; k < SKIT_TIMBRE_COUNT; k++)
        sum += glm_pow2(a->timbre[k] - b->timbre[k]) +
               change_weight * glm_pow2(a->change[k] - b->change[k]);
    return sqrtf(sum);
}
