#include "draw/artwork.h"

#include <librsvg/rsvg.h>
#include <string.h>

static const double css_dpi = 96;

/* One of the two, or neither for a file that could not be decoded. */
typedef struct {
    cairo_surface_t *png;
    RsvgHandle *svg;
    double width, height;
} Decoded;

struct SkitGallery {
    GHashTable *by_name;
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

static cairo_status_t read_bytes(void *source, unsigned char *to, unsigned int size)
{
    Bytes *rest = source;
    if (size > rest->size)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(to, rest->bytes, size);
    *rest = (Bytes){rest->bytes + size, rest->size - size};
    return CAIRO_STATUS_SUCCESS;
}

/* A PNG's signature and the start of its first chunk, which its width and height follow. */
static const char png_start[16] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

static char *decode_png(Bytes file, Decoded *decoded)
{
    uint32_t sides[2];
    memcpy(sides, file.bytes + sizeof png_start, sizeof sides);
    decoded->width = GUINT32_FROM_BE(sides[0]);
    decoded->height = GUINT32_FROM_BE(sides[1]);
    if (MAX(decoded->width, decoded->height) > SKIT_MAX_PNG_SIDE)
        return g_strdup_printf("it is %.0fx%.0f, and a PNG may be at most %d pixels a side",
                               decoded->width, decoded->height, SKIT_MAX_PNG_SIDE);
    decoded->png = cairo_image_surface_create_from_png_stream(read_bytes, &file);
    if (cairo_surface_status(decoded->png) == CAIRO_STATUS_SUCCESS)
        return NULL;
    g_clear_pointer(&decoded->png, cairo_surface_destroy);
    return g_strdup("it is a damaged PNG");
}

static char *decode_svg(Bytes file, Decoded *decoded)
{
    g_autoptr(GError) error = NULL;
    decoded->svg = rsvg_handle_new_from_data(file.bytes, file.size, &error);
    if (!decoded->svg)
        return g_strdup_printf("it is not a PNG, or a whole SVG: %s", g_strchomp(error->message));
    rsvg_handle_set_dpi(decoded->svg, css_dpi);
    if (!rsvg_handle_get_intrinsic_size_in_pixels(decoded->svg, &decoded->width,
                                                  &decoded->height)) {
        RsvgRectangle box = {0};
        gboolean has_box = false;
        rsvg_handle_get_intrinsic_dimensions(decoded->svg, NULL, NULL, NULL, NULL, &has_box, &box);
        decoded->width = box.width;
        decoded->height = box.height;
    }
    if (decoded->width > 0 && decoded->height > 0)
        return NULL;
    g_clear_object(&decoded->svg);
    return g_strdup("this SVG has no viewBox, and no width and height");
}

/* NULL, or what is wrong. */
static char *decode(const char *base64, Decoded *decoded)
{
    size_t size = 0;
    g_autofree uint8_t *bytes = g_base64_decode(base64, &size);
    if (size > sizeof png_start + 2 * sizeof(uint32_t) &&
        memcmp(bytes, png_start, sizeof png_start) == 0)
        return decode_png((Bytes){bytes, size}, decoded);
    /* librsvg would unpack a compressed SVG, to any size. */
    if (!size || memchr(bytes, 0, size))
        return g_strdup("it is neither a PNG nor a plain SVG");
    return decode_svg((Bytes){bytes, size}, decoded);
}

static void free_decoded(void *value)
{
    Decoded *decoded = value;
    cairo_surface_destroy(decoded->png);
    g_clear_object(&decoded->svg);
    g_free(decoded);
}

static uint32_t *paint(const Decoded *decoded, const cairo_matrix_t *to_pixels, int width,
                       int height, GError **error)
{
    uint32_t *argb = g_new0(uint32_t, (size_t)width * (size_t)height);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)argb, CAIRO_FORMAT_ARGB32, width, height, width * (int)sizeof *argb);
    cairo_t *cairo = cairo_create(surface);
    cairo_transform(cairo, to_pixels);
    cairo_scale(cairo, 1 / decoded->width, 1 / decoded->height);
    cairo_rectangle(cairo, 0, 0, decoded->width, decoded->height);
    if (decoded->png) {
        cairo_set_source_surface(cairo, decoded->png, 0, 0);
        cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
        cairo_fill(cairo);
    } else if (decoded->svg && cairo_status(cairo) == CAIRO_STATUS_SUCCESS) {
        cairo_clip(cairo);
        rsvg_handle_render_document(decoded->svg, cairo,
                                    &(RsvgRectangle){0, 0, decoded->width, decoded->height}, error);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return argb;
}

float skit_artwork_measure(const char *base64, char **reason)
{
    const int trial_px = 32;
    Decoded *decoded = g_new0(Decoded, 1);
    *reason = decode(base64, decoded);
    g_autoptr(GError) error = NULL;
    if (decoded->svg)
        g_free(paint(decoded, &(cairo_matrix_t){.xx = trial_px, .yy = trial_px}, trial_px, trial_px,
                     &error));
    if (error)
        *reason = g_strdup(error->message);
    float aspect = *reason ? 0 : (float)CLAMP(decoded->width / decoded->height, 0.002, 500);
    free_decoded(decoded);
    return aspect;
}

SkitGallery *skit_gallery_new(void)
{
    SkitGallery *gallery = g_new(SkitGallery, 1);
    gallery->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_decoded);
    return gallery;
}

void skit_gallery_free(SkitGallery *gallery)
{
    g_hash_table_unref(gallery->by_name);
    g_free(gallery);
}

uint32_t *skit_gallery_paint(SkitGallery *gallery, SkitArtwork artwork,
                             const cairo_matrix_t *to_pixels, int width, int height)
{
    Decoded *decoded = g_hash_table_lookup(gallery->by_name, artwork.name);
    if (!decoded) {
        decoded = g_new0(Decoded, 1);
        g_free(decode(artwork.base64, decoded)); /* Any fault was reported as it was measured. */
        g_hash_table_insert(gallery->by_name, g_strdup(artwork.name), decoded);
    }
    return paint(decoded, to_pixels, width, height, NULL);
}
