/* Drawn pixels into the 4:2:0, limited-range BT.709 that H.264 players expect. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A rectangle of a picture, in both forms. Its place and size are even. */
typedef struct {
    const uint8_t *rgba;
    size_t rgba_stride;
    uint8_t *luma, *cb, *cr;
    size_t luma_stride, chroma_stride;
    size_t width, height;
} SkitYuvArea;

/* With AVX2 where the processor has it. */
void skit_yuv_convert(const SkitYuvArea *area);

/* The same bytes, on any processor. */
void skit_yuv_convert_plain(const SkitYuvArea *area);

/* A row of pixels into luma, Cb and Cr, with a sample of each for every pixel. */
void skit_yuv_convert_row(const uint8_t *rgba, size_t count, uint8_t *const planes[3]);
void skit_yuv_convert_row_plain(const uint8_t *rgba, size_t count, uint8_t *const planes[3]);
