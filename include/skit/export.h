/* An episode in forms that other programs take. For a GIF, a WebM or a PNG sequence, give
 * skit_project_render a path that ends so. */
#ifndef SKIT_EXPORT_H
#define SKIT_EXPORT_H

#include "skit/skit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SKIT_EXPORT_BY_NAME, /* As skit_export_format_of says of the path. */
    SKIT_EXPORT_SRT,
    SKIT_EXPORT_VTT,
    SKIT_EXPORT_OTIO,  /* OpenTimelineIO, with a clip for each shot and each line. */
    SKIT_EXPORT_STEMS, /* A folder with a WAV for each speaker, the effects and the music. */
    SKIT_EXPORT_BOARD, /* A storyboard, as a PDF. */
} SkitExportFormat;

/* From "srt", "vtt", "otio", "stems" or "board", in any case. SKIT_EXPORT_BY_NAME for any other. */
SKIT_API SkitExportFormat skit_export_format_named(const char *name);

/* From an ending of .srt, .vtt, .otio or .pdf, in any case, or of a slash for stems.
 * SKIT_EXPORT_BY_NAME for any other. */
SKIT_API SkitExportFormat skit_export_format_of(const char *path);

typedef struct {
    size_t size;
    const char *path;
    SkitExportFormat format;
    int32_t scene; /* From 1, and timed as a render of that scene is. Zero: the whole episode. */
    /* What the clips of NAME.otio play. NULL: NAME.mp4 and the folder NAME-stems, beside it. */
    const char *film, *stems;
    bool with_media; /* Writes those two as well. */
} SkitExportDesc;

SKIT_API bool skit_project_export(SkitProject *project, const SkitExportDesc *desc);

#ifdef __cplusplus
}
#endif

#endif
