#include "media/png.h"
#include "pipeline/glyphs.h"
#include "pipeline/painter.h"

bool skit_write_still(const SkitPictureDesc *desc, int32_t frame, SkitDiags *diags)
{
    skit_check_glyphs(desc, (SkitSpan){frame, frame + 1}, diags);
    SkitPainter *painter = skit_painter_new(desc, diags);
    SkitPixels pixels;
    bool whole =
        painter && skit_paint(painter, frame, &pixels, diags) &&
        skit_png_write(&(SkitPngDesc){pixels.rgba, pixels.stride, pixels.width, pixels.height},
                       desc->path, diags);
    skit_painter_free(painter);
    return whole;
}
