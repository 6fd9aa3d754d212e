#include "support/hearing.h"

#include <glib.h>
#include <string.h>

#include "support/check.h"

Sound sound_adopted(float *samples, size_t count)
{
    assert_non_null(samples);
    float *copy = SKIT_NEW_ARRAY(arena, float, count);
    memcpy(copy, samples, count * sizeof *copy);
    g_free(samples);
    return (Sound){copy, count};
}

Sound sound_between(Sound sound, double from_sec, double to_sec)
{
    size_t from = (size_t)(from_sec * SKIT_SAMPLE_RATE);
    size_t to = MIN((size_t)(to_sec * SKIT_SAMPLE_RATE), sound.count);
    require(from < to, "there is no sound from %g s to %g s", from_sec, to_sec);
    return (Sound){sound.samples + from, to - from};
}

double sound_sec(Sound sound)
{
    return (double)sound.count / SKIT_SAMPLE_RATE;
}

double sound_peak(Sound sound)
{
    float peak = 0;
    for (size_t i = 0; i < sound.count; i++) {
        require(isfinite(sound.samples[i]), "sample %zu is not a number", i);
        peak = fmaxf(peak, fabsf(sound.samples[i]));
    }
    return peak;
}

static double mean_power(const float *samples, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += samples[i] * samples[i];
    return sum / (double)count;
}

double sound_rms_db(Sound sound)
{
    return 10 * log10(mean_power(sound.samples, sound.count));
}

static void biquad(float *samples, size_t count, const double b[3], const double a[2])
{
    double first = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        double in = samples[i], out = b[0] * in + first;
        first = b[1] * in - a[0] * out + second;
        second = b[2] * in - a[1] * out;
        samples[i] = (float)out;
    }
}

double sound_lufs(Sound sound)
{
    const size_t block = SKIT_SAMPLE_RATE * 4 / 10, hop = block / 4;
    size_t count = MAX(sound.count, block);
    float *heard = SKIT_NEW_ARRAY(arena, float, count);
    memcpy(heard, sound.samples, sound.count * sizeof *heard);
    biquad(heard, count, (double[]){1.53512486, -2.69169619, 1.19839281},
           (double[]){-1.69065929, 0.73248077});
    biquad(heard, count, (double[]){1, -2, 1}, (double[]){-1.99004745, 0.99007225});

    double gate = 1.2e-7, mean = 0;
    for (int pass = 0; pass < 2; pass++) {
        double sum = 0, kept = 0;
        for (size_t at = 0; at + block <= count; at += hop) {
            double power = mean_power(heard + at, block);
            sum += power > gate ? power : 0;
            kept += power > gate;
        }
        mean = sum / kept;
        gate = mean / 10;
    }
    return -0.691 + 10 * log10(mean);
}

enum { pitch_window = 1200 };

/* The first lag at which the sound nearly repeats itself, or 0. */
static size_t period_at(const float *samples, size_t shortest, size_t longest)
{
    const size_t stride = 4;
    double best = 0.2;
    size_t period = 0;
    for (size_t lag = shortest; lag <= longest && (!period || lag < period * 5 / 4); lag++) {
        double apart = 0, together = 1e-3;
        for (size_t i = 0; i < pitch_window; i += stride) {
            float now = samples[i], later = samples[i + lag];
            apart += (now - later) * (now - later);
            together += now * now + later * later;
        }
        if (together > 0.1 && apart / together < best) {
            best = apart / together;
            period = lag;
        }
    }
    return period;
}

static int by_size(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

double sound_pitch_hz(Sound sound, size_t lowest_hz, size_t highest_hz)
{
    size_t longest = SKIT_SAMPLE_RATE / lowest_hz, found = 0;
    int *periods = SKIT_NEW_ARRAY(arena, int, sound.count / pitch_window + 1);
    for (size_t at = 0; at + pitch_window + longest < sound.count; at += pitch_window) {
        periods[found] = (int)period_at(sound.samples + at, SKIT_SAMPLE_RATE / highest_hz, longest);
        found += periods[found] > 0;
    }
    qsort(periods, found, sizeof *periods, by_size);
    int median = periods[found / 2];
    return found ? (double)SKIT_SAMPLE_RATE / median : 0;
}

SkitVoice plain_voice(const char *name, float pitch_hz)
{
    return (SkitVoice){.name = name, .pitch_hz = pitch_hz, .size = 1, .rate = 1, .lilt = 1};
}

SkitBooth *shared_booth;

int open_shared_booth(void **state)
{
    SkitDiags *faults = skit_diags_new();
    shared_booth = skit_booth_open(NULL, 1, faults);
    skit_diags_free(faults);
    return !shared_booth;
}

int close_shared_booth(void **state)
{
    skit_booth_close(shared_booth);
    return 0;
}
