#include "pipeline/art_files.h"

#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>

#include "base/asset.h"
#include "base/names.h"
#include "base/root.h"
#include "draw/artwork.h"

enum { largest_file_mb = 16, most_in_all_mb = 96 };

static GBytes *read_file(const SkitPictureUse *use, const char *folder, const char *root,
                         size_t room, SkitDiags *diags)
{
    if (!skit_asset_path_check(use->id, use->where, diags))
        return NULL;
    g_autofree char *path = g_build_filename(folder, use->id, NULL);
    if (!skit_root_check(root, path, use->where, diags))
        return NULL;
    GStatBuf status;
    const char *fault = g_stat(path, &status) != 0 ? g_strerror(errno)
                        : !S_ISREG(status.st_mode) ? "it is not a plain file"
                                                   : NULL;
    if (!fault && (size_t)status.st_size > MIN((size_t)largest_file_mb << 20, room)) {
        skit_error(diags, use->where, "picture.too_large",
                   "%s is over the limit of %d MB a picture, or %d MB for all of a show's", path,
                   largest_file_mb, most_in_all_mb);
        skit_hint(diags, "scale it down, or draw it as an SVG");
        return NULL;
    }
    char *bytes = NULL;
    size_t size = 0;
    g_autoptr(GError) error = NULL;
    if (!fault && g_file_get_contents(path, &bytes, &size, &error))
        return g_bytes_new_take(bytes, size);
    skit_error(diags, use->where, "picture.unreadable", "cannot read %s: %s", path,
               fault ? fault : error->message);
    skit_hint(diags, "a picture's path starts from the folder that the show is in");
    return NULL;
}

static float measure(const char *id, const char *base64, SkitWhere where, SkitDiags *diags)
{
    g_autofree char *reason = NULL;
    float aspect = skit_artwork_measure(base64, &reason);
    if (reason) {
        skit_error(diags, where, "picture.invalid", "cannot draw %s: %s", id, reason);
        skit_hint(diags, "export it again, as a PNG of up to %d pixels a side or a plain SVG",
                  SKIT_MAX_PNG_SIDE);
    }
    return aspect;
}

/* The picture is drawn without them, which its author should hear of. */
static void warn_of_links(const SkitPictureUse *use, const char *text, SkitDiags *diags)
{
    const char *link = "<(image|use|feImage)\\b[^>]*href\\s*=\\s*[\"'](?!#|data:)";
    if (!g_regex_match_simple(link, text, G_REGEX_RAW, 0))
        return;
    skit_warn(diags, use->where, "picture.links_out", "%s links to another file, which is left out",
              use->id);
    skit_hint(diags, "export it again with its images embedded");
}

bool skit_load_art(SkitArena *arena, SkitShow *show, const char *file, const char *root,
                   SkitDiags *diags)
{
    g_autofree char *folder = g_path_get_dirname(file);
    size_t room = (size_t)most_in_all_mb << 20;
    bool whole = true;
    SkitPictureUses uses = skit_picture_uses(arena, show);
    SKIT_EACH (SkitPictureUse, use, uses) {
        if (SKIT_FIND(show->pictures, use->id))
            continue;
        use->where.file = file;
        SkitPicture picture = {use->id, .where = use->where};
        g_autoptr(GBytes) contents = read_file(use, folder, root, room, diags);
        if (contents) {
            size_t size = 0;
            const void *bytes = g_bytes_get_data(contents, &size);
            room -= MIN(size, room);
            picture.base64 = skit_adopt(arena, g_base64_encode(bytes, size));
            picture.aspect = measure(use->id, picture.base64, use->where, diags);
            if (picture.aspect > 0)
                warn_of_links(use, bytes, diags);
        }
        whole &= picture.aspect > 0;
        SKIT_PUSH(arena, show->pictures, picture);
    }
    return whole;
}

bool skit_check_art(SkitArena *arena, const SkitShow *library, const char *file, SkitDiags *diags)
{
    bool whole = true;
    SKIT_EACH (const SkitPicture, picture, library->pictures)
        whole &= measure(picture->id, picture->base64, picture->where, diags) > 0;
    SkitPictureUses uses = skit_picture_uses(arena, library);
    SKIT_EACH (const SkitPictureUse, use, uses) {
        if (SKIT_FIND(library->pictures, use->id))
            continue;
        skit_error(diags, use->where.file ? use->where : (SkitWhere){file, 0, "/library/logo"},
                   "picture.unknown", "this Timeline does not hold the picture %s", use->id);
        skit_hint(diags, "compile it again from its script and show");
        whole = false;
    }
    return whole;
}
