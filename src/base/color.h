#pragma once

#include <stdbool.h>
#include <stdint.h>

/* sRGB with straight alpha. All zeroes is "no colour": not given, or not drawn. */
typedef struct {
    uint8_t r, g, b, a;
} SkitColor;

#define SKIT_RGB(hex) ((SkitColor){((hex) >> 16) & 0xff, ((hex) >> 8) & 0xff, (hex)&0xff, 0xff})

/* Reads "#RRGGBB" or "#RRGGBBAA". */
bool skit_color_parse(const char *text, SkitColor *color);

/* How light it looks, from 0 to 1. */
float skit_color_luma(SkitColor color);

SkitColor skit_color_mix(SkitColor from, SkitColor toward, float amount);
SkitColor skit_color_times(SkitColor color, float r, float g, float b);
SkitColor skit_color_faded(SkitColor color, float opacity);
