/* Loudness in the manner of ITU-R BS.1770, over blocks short enough for a one-word line. */
#include "voice/loudness.h"

#include <glib.h>
#include <math.h>

/* With the pauses and effects between its lines, a whole film then measures about -16. */
static const double take_lufs = -14.8;
static const double block_sec = 0.1;
/* Blocks with less than this share of the mean power are pauses. */
static const double gate = 0.1;

/* The ear's weighting, from two one-pole filters: it loses the rumble and lifts the top by 4 dB. */
static const double rumble_hz = 60, shelf_hz = 1900, shelf_lift = 0.585, weighting_db = -0.691;

static double mean_above(const double *powers, size_t count, double floor)
{
    double sum = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (powers[i] > floor) {
            sum += powers[i];
            kept++;
        }
    }
    return kept > 0 ? sum / kept : 0;
}

float skit_levelling_gain(const float *samples, size_t count, float rate_hz)
{
    size_t block_count = 1 + (size_t)((double)count / (block_sec * rate_hz));
    g_autofree double *powers = g_new0(double, block_count);
    double rumble_pace = 1 - exp(-2 * M_PI * rumble_hz / rate_hz);
    double shelf_slope = tan(M_PI * shelf_hz / rate_hz),
           shelf_pace = shelf_slope / (1 + shelf_slope);
    double rumble = 0, shelf_memory = 0;
    for (size_t i = 0; i < count; i++) {
        rumble += rumble_pace * (samples[i] - rumble);
        double heard = samples[i] - rumble;
        double step = shelf_pace * (heard - shelf_memory), body = shelf_memory + step;
        shelf_memory = body + step;
        heard += shelf_lift * (heard - body);
        powers[i * block_count / count] += heard * heard * (double)block_count / (double)count;
    }
    double power = mean_above(powers, block_count, gate * mean_above(powers, block_count, 0));
    return power > 0 ? (float)sqrt(pow(10, (take_lufs - weighting_db) / 10) / power) : 0;
}
