#include "base/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool skit_color_parse(const char *text, SkitColor *color)
{
    if (text[0] != '#')
        return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[digits + 1] || (digits != 6 && digits != 8))
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 6)
        bits = bits << 8 | 0xff;
    *color = (SkitColor){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                         (uint8_t)bits};
    return true;
}

static uint8_t channel(float value)
{
    return (uint8_t)(fminf(fmaxf(value, 0), 255) + 0.5f);
}

static uint8_t between(uint8_t from, uint8_t to, float amount)
{
    return channel((float)from + (float)(to - from) * amount);
}

float skit_color_luma(SkitColor color)
{
    return (0.3f * (float)color.r + 0.59f * (float)color.g + 0.11f * (float)color.b) / 255;
}

SkitColor skit_color_mix(SkitColor from, SkitColor toward, float amount)
{
    return (SkitColor){between(from.r, toward.r, amount), between(from.g, toward.g, amount),
                       between(from.b, toward.b, amount), between(from.a, toward.a, amount)};
}

SkitColor skit_color_times(SkitColor color, float r, float g, float b)
{
    return (SkitColor){channel((float)color.r * r), channel((float)color.g * g),
                       channel((float)color.b * b), color.a};
}

SkitColor skit_color_faded(SkitColor color, float opacity)
{
    color.a = channel((float)color.a * opacity);
    return color;
}
