#include "media/yuv.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* BT.709's weights, scaled to the limited range, in units of 2^-15. Each chroma row sums to zero,
 * so greys stay grey. */
typedef struct {
    int red, green, blue, base, shift;
} Weights;

enum { fraction_bits = 15, mean_of_four_bits = 2, pixel_bytes = 4 };
static const Weights luma = {5983, 20127, 2032, 16, fraction_bits};
static const Weights cb = {-3298, -11094, 14392, 128, fraction_bits + mean_of_four_bits};
static const Weights cr = {14392, -13072, -1320, 128, fraction_bits + mean_of_four_bits};

/* Two rows of pixels share one row of chroma. */
typedef struct {
    const uint8_t *rgba[2];
    uint8_t *luma[2], *cb, *cr;
} RowPair;

static RowPair rows_at(const SkitYuvArea *area, size_t y)
{
    const uint8_t *rgba = area->rgba + y * area->rgba_stride;
    uint8_t *top = area->luma + y * area->luma_stride;
    size_t chroma = y / 2 * area->chroma_stride;
    return (RowPair){{rgba, rgba + area->rgba_stride},
                     {top, top + area->luma_stride},
                     area->cb + chroma,
                     area->cr + chroma};
}

static int rounded_base(Weights w)
{
    return (w.base << w.shift) + (1 << (w.shift - 1));
}

static uint8_t weigh(Weights w, int red, int green, int blue)
{
    return (uint8_t)((w.red * red + w.green * green + w.blue * blue + rounded_base(w)) >> w.shift);
}

static void convert_columns(RowPair rows, size_t from, size_t to)
{
    for (size_t x = from; x < to; x += 2) {
        int red = 0, green = 0, blue = 0;
        for (size_t corner = 0; corner < 4; corner++) {
            size_t row = corner / 2, column = x + corner % 2;
            const uint8_t *pixel = rows.rgba[row] + column * pixel_bytes;
            rows.luma[row][column] = weigh(luma, pixel[0], pixel[1], pixel[2]);
            red += pixel[0];
            green += pixel[1];
            blue += pixel[2];
        }
        rows.cb[x / 2] = weigh(cb, red, green, blue);
        rows.cr[x / 2] = weigh(cr, red, green, blue);
    }
}

void skit_yuv_convert_plain(const SkitYuvArea *area)
{
    for (size_t y = 0; y < area->height; y += 2)
        convert_columns(rows_at(area, y), 0, area->width);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

/* Eight pixels, as pairs of 16-bit numbers: one multiply-add weighs a pair. */
typedef struct {
    __m256i red_blue, green_alpha;
} Eight;

AVX2 static inline Eight load_eight(const uint8_t *rgba)
{
    __m256i pixels = _mm256_loadu_si256((const __m256i *)rgba);
    return (Eight){_mm256_and_si256(pixels, _mm256_set1_epi16(UINT8_MAX)),
                   _mm256_srli_epi16(pixels, 8)};
}

AVX2 static inline __m256i weigh_eight(Weights w, Eight pixels)
{
    __m256i red_blue =
        _mm256_unpacklo_epi16(_mm256_set1_epi16((short)w.red), _mm256_set1_epi16((short)w.blue));
    __m256i green = _mm256_set1_epi32((uint16_t)w.green);
    __m256i sum = _mm256_add_epi32(_mm256_madd_epi16(pixels.red_blue, red_blue),
                                   _mm256_madd_epi16(pixels.green_alpha, green));
    return _mm256_srai_epi32(_mm256_add_epi32(sum, _mm256_set1_epi32(rounded_base(w))), w.shift);
}

/* Pairwise instructions work in each half of a register apart; this puts their result in order. */
AVX2 static inline __m256i in_order(__m256i halves)
{
    return _mm256_permute4x64_epi64(halves, _MM_SHUFFLE(3, 1, 2, 0));
}

AVX2 static inline __m128i sixteen_bytes(__m256i first, __m256i second)
{
    __m256i words = in_order(_mm256_packs_epi32(first, second));
    return _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
}

AVX2 static inline void convert_sixteen(RowPair rows, size_t x)
{
    Eight sums = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    for (size_t row = 0; row < 2; row++) {
        Eight left = load_eight(rows.rgba[row] + x * pixel_bytes);
        Eight right = load_eight(rows.rgba[row] + (x + 8) * pixel_bytes);
        _mm_storeu_si128((__m128i *)(rows.luma[row] + x),
                         sixteen_bytes(weigh_eight(luma, left), weigh_eight(luma, right)));
        sums.red_blue =
            _mm256_add_epi16(sums.red_blue, _mm256_hadd_epi32(left.red_blue, right.red_blue));
        sums.green_alpha = _mm256_add_epi16(sums.green_alpha,
                                            _mm256_hadd_epi32(left.green_alpha, right.green_alpha));
    }
    sums = (Eight){in_order(sums.red_blue), in_order(sums.green_alpha)};
    __m128i chroma = sixteen_bytes(weigh_eight(cb, sums), weigh_eight(cr, sums));
    _mm_storel_epi64((__m128i *)(rows.cb + x / 2), chroma);
    _mm_storel_epi64((__m128i *)(rows.cr + x / 2), _mm_unpackhi_epi64(chroma, chroma));
}

AVX2 static void convert_avx2(const SkitYuvArea *area)
{
    const size_t step = 16, whole = area->width - area->width % step;
    for (size_t y = 0; y < area->height; y += 2) {
        RowPair rows = rows_at(area, y);
        for (size_t x = 0; x < whole; x += step)
            convert_sixteen(rows, x);
        convert_columns(rows, whole, area->width);
    }
}
#endif

void skit_yuv_convert(const SkitYuvArea *area)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        convert_avx2(area);
        return;
    }
#endif
    skit_yuv_convert_plain(area);
}

void skit_yuv_convert_row_plain(const uint8_t *rgba, size_t count, uint8_t *const planes[3])
{
    for (size_t x = 0; x < count; x++, rgba += pixel_bytes) {
        planes[0][x] = weigh(luma, rgba[0], rgba[1], rgba[2]);
        planes[1][x] = weigh(cb, 4 * rgba[0], 4 * rgba[1], 4 * rgba[2]);
        planes[2][x] = weigh(cr, 4 * rgba[0], 4 * rgba[1], 4 * rgba[2]);
    }
}

#ifdef __x86_64__
AVX2 static void convert_row_avx2(const uint8_t *rgba, size_t count, uint8_t *const planes[3])
{
    size_t x = 0;
    for (; x + 8 <= count; x += 8) {
        Eight own = load_eight(rgba + x * pixel_bytes);
        Eight fourfold = {_mm256_slli_epi16(own.red_blue, 2),
                          _mm256_slli_epi16(own.green_alpha, 2)};
        __m256i light = weigh_eight(luma, own);
        __m128i chroma = sixteen_bytes(weigh_eight(cb, fourfold), weigh_eight(cr, fourfold));
        _mm_storel_epi64((__m128i *)(planes[0] + x), sixteen_bytes(light, light));
        _mm_storel_epi64((__m128i *)(planes[1] + x), chroma);
        _mm_storel_epi64((__m128i *)(planes[2] + x), _mm_unpackhi_epi64(chroma, chroma));
    }
    skit_yuv_convert_row_plain(rgba + x * pixel_bytes, count - x,
                               (uint8_t *const[]){planes[0] + x, planes[1] + x, planes[2] + x});
}
#endif

void skit_yuv_convert_row(const uint8_t *rgba, size_t count, uint8_t *const planes[3])
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        convert_row_avx2(rgba, count, planes);
        return;
    }
#endif
    skit_yuv_convert_row_plain(rgba, count, planes);
}
