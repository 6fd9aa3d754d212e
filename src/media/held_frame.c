/* One P slice in which every macroblock is skipped. Names in comments are those of H.264, 7.3. */
#include "media/held_frame.h"

/* As x264 writes its parameter sets. */
enum { frame_num_bits = 4, initial_qp = 26 };

/* No residual is coded, so the slice's QP only sets how likely CABAC first thinks a skip: at the
 * highest, that is state 42 of 62. These are its rows of rangeTabLPS (table 9-44) from there. */
enum { slice_qp = 51 };
static const uint8_t unlikely_range[][4] = {
    {16, 20, 23, 27}, {15, 19, 22, 25}, {14, 18, 21, 24}, {14, 17, 20, 23}, {13, 16, 19, 22},
    {12, 15, 18, 21}, {12, 14, 17, 20}, {11, 14, 16, 19}, {11, 13, 15, 18}, {10, 12, 15, 17},
    {10, 12, 14, 16}, {9, 11, 13, 15},  {9, 11, 12, 14},  {8, 10, 12, 14},  {8, 9, 11, 13},
    {7, 9, 11, 12},   {7, 9, 10, 12},   {7, 8, 10, 11},   {6, 8, 9, 11},    {6, 7, 9, 10},
    {6, 7, 8, 9},
};

typedef struct {
    GByteArray *bytes;
    unsigned pending, pending_count;
    int zero_bytes; /* At the end of `bytes`. */
} Writer;

/* Two zero bytes and a small one would look like the start of the next unit. */
static void put_byte(Writer *writer, uint8_t byte)
{
    const uint8_t escape = 3;
    if (writer->zero_bytes == 2 && byte <= escape) {
        g_byte_array_append(writer->bytes, &escape, 1);
        writer->zero_bytes = 0;
    }
    g_byte_array_append(writer->bytes, &byte, 1);
    writer->zero_bytes = byte ? 0 : writer->zero_bytes + 1;
}

static void put_bits(Writer *writer, unsigned value, unsigned count)
{
    while (count--) {
        writer->pending = writer->pending << 1 | (value >> count & 1);
        if (++writer->pending_count == 8) {
            put_byte(writer, (uint8_t)writer->pending);
            writer->pending = writer->pending_count = 0;
        }
    }
}

static void put_golomb(Writer *writer, unsigned value)
{
    unsigned length = g_bit_storage(value + 1);
    put_bits(writer, 0, length - 1);
    put_bits(writer, value + 1, length);
}

static void fill_byte(Writer *writer, unsigned bit)
{
    while (writer->pending_count)
        put_bits(writer, bit, 1);
}

static void put_header(Writer *writer, const SkitHeldFrameDesc *desc)
{
    put_bits(writer, 0x41, 8); /* nal_ref_idc and nal_unit_type: a slice that is referred to. */
    put_golomb(writer, 0);     /* first_mb_in_slice */
    put_golomb(writer, 5);     /* slice_type: P throughout. */
    put_golomb(writer, 0);     /* pic_parameter_set_id */
    put_bits(writer, 0, frame_num_bits);
    put_bits(writer, 1, 1); /* num_ref_idx_active_override_flag */
    put_golomb(writer, 0);  /* num_ref_idx_l0_active_minus1 */
    put_bits(writer, 0, 1); /* ref_pic_list_modification_flag_l0 */
    put_bits(writer, 0, 1); /* adaptive_ref_pic_marking_mode_flag */
    if (desc->cabac)
        put_golomb(writer, 0);                           /* cabac_init_idc */
    put_golomb(writer, 2 * (slice_qp - initial_qp) - 1); /* slice_qp_delta */
    put_golomb(writer, 1);                               /* disable_deblocking_filter_idc */
}

static unsigned renormalized(Writer *writer, unsigned range)
{
    if (range >= 256)
        return range;
    put_bits(writer, 0, 1);
    return 2 * range;
}

/* Each mb_skip_flag, and each end_of_slice_flag but the last, takes the lower part of the
 * arithmetic coder's range. So it writes only zeros until the last takes the top. */
static void put_cabac_skips(Writer *writer, int count)
{
    unsigned range = 510;
    for (int i = 0; i < count; i++) {
        range = renormalized(writer, range);
        range -= unlikely_range[MIN((size_t)i, G_N_ELEMENTS(unlikely_range) - 1)][range / 64 % 4];
        range = renormalized(writer, range) - 2;
    }
    put_bits(writer, range | 1, 9); /* Its last bit is rbsp_stop_one_bit too. */
}

GByteArray *skit_held_frame(const SkitHeldFrameDesc *desc)
{
    static const uint8_t start_code[] = {0, 0, 0, 1};
    Writer writer = {g_byte_array_append(g_byte_array_new(), start_code, sizeof start_code)};
    put_header(&writer, desc);
    if (desc->cabac) {
        fill_byte(&writer, 1);
        put_cabac_skips(&writer, desc->macroblock_count);
    } else {
        put_golomb(&writer, (unsigned)desc->macroblock_count); /* mb_skip_run */
        put_bits(&writer, 1, 1);                               /* rbsp_stop_one_bit */
    }
    fill_byte(&writer, 0);
    return writer.bytes;
}

/* frame_num is the last bit of the header's first byte, and the first three of its second. The
 * bytes to either side of the second are never zero, so no escape comes or goes. */
void skit_number_frame(uint8_t *annex_b, int number)
{
    const uint8_t before_frame_num = 0x9A; /* As put_header() writes, and x264 too. */
    uint8_t *header = annex_b + 5;
    g_assert((header[0] & ~1) == before_frame_num);
    header[0] = (uint8_t)(before_frame_num | (number >> 3 & 1));
    header[1] = (uint8_t)((header[1] & 0x1F) | (number & 7) << 5);
}
