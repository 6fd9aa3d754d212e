/* From a path to the JSON and the bytes of its buffers. */
#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>

#include "base/json.h"
#include "base/names.h"
#include "motion/gltf/reader.h"

static const size_t most_bytes_in_all = (size_t)SKIT_GLTF_MOST_MB << 20;
static const SkitGltfItem whole_file;

static SkitBytes keep(SkitArena *arena, const void *bytes, size_t size)
{
    return (SkitBytes){size ? memcpy(skit_alloc(arena, size, 1), bytes, size) : NULL, size};
}

const char *skit_gltf_load(SkitArena *arena, const char *path, size_t most_bytes, SkitBytes *file)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return g_strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is a folder or a device";
    if ((size_t)status.st_size > most_bytes)
        return skit_format(arena, "a rig's files may come to %d MB at most", SKIT_GLTF_MOST_MB);
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, &error))
        return skit_strdup(arena, error->message);
    *file = keep(arena, bytes, size);
    return NULL;
}

const char *skit_gltf_uri_path(SkitArena *arena, const char *beside, const char *uri)
{
    g_autofree char *relative = g_uri_unescape_string(uri, NULL);
    if (g_uri_peek_scheme(uri) || g_path_is_absolute(relative ? relative : uri))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(beside);
    return skit_adopt(arena, g_build_filename(folder, relative ? relative : uri, NULL));
}

static size_t word_at(SkitBytes file, size_t at)
{
    uint32_t word = 0;
    if (at + sizeof word <= file.size)
        memcpy(&word, file.bytes + at, sizeof word);
    return word;
}

/* A .glb is a header, then chunks: the JSON first, and the first buffer's bytes next. */
static void split_glb(SkitGltfReader *r, SkitBytes file, SkitBytes *text, SkitBytes *binary)
{
    size_t length = word_at(file, 8);
    if (file.size < GLB_HEADER_BYTES || length > file.size)
        skit_gltf_fault(r, whole_file, "gltf.cut_off", "this file is cut off after %zu bytes",
                        file.size);
    if (word_at(file, 4) != 2)
        skit_gltf_fault(r, whole_file, "gltf.version", "this is not version 2 of the .glb format");
    if (word_at(file, GLB_HEADER_BYTES + 4) != GLB_JSON)
        skit_gltf_fault(r, whole_file, "gltf.invalid", "this .glb does not begin with its JSON");

    size_t at = GLB_HEADER_BYTES;
    for (size_t chunk = 0; !r->failed && (chunk == 0 || at < length); chunk++) {
        size_t size = word_at(file, at), type = word_at(file, at + 4);
        at += GLB_CHUNK_HEADER_BYTES;
        if (at + size > length)
            skit_gltf_fault(r, whole_file, "gltf.cut_off", "a chunk runs past the end of the file");
        else if (chunk == 0)
            *text = (SkitBytes){file.bytes + at, size};
        else if (chunk == 1 && type == GLB_BINARY)
            *binary = (SkitBytes){file.bytes + at, size};
        at += size;
    }
}

static void parse(SkitGltfReader *r, SkitBytes text)
{
    if (!skit_json_fits((const char *)text.bytes, text.size, r->gltf->path, r->diags)) {
        r->failed = true;
        return;
    }
    json_error_t error;
    r->gltf->json = json_loadb((const char *)text.bytes, text.size, JSON_DISABLE_EOF_CHECK, &error);
    SkitGltfItem root = {r->gltf->json};
    if (!root.json)
        skit_gltf_fault(r, root, "gltf.syntax",
                        "this is not a whole glTF file: its JSON breaks "
                        "off or goes wrong at line %d, column %d",
                        MAX(error.line, 1), MAX(error.column, 1));
    const char *version =
        json_string_value(skit_gltf_get(skit_gltf_member(root, "asset"), "version"));
    if (!version || !g_str_has_prefix(version, "2."))
        skit_gltf_fault(r, root, "gltf.version", "this is not a glTF 2 file");

    static const char *const lists[] = {"accessors", "animations", "buffers", "bufferViews",
                                        "images",    "meshes",     "nodes",   "skins"};
    for (size_t i = 0; i < SKIT_COUNT(lists); i++)
        skit_gltf_list(r, root, lists[i]);

    /* It hides the animations, and its own offsets would not survive the buffers being joined. */
    const json_t *used = skit_gltf_list(r, root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && g_str_has_suffix(name, "_meshopt_compression"))
            skit_gltf_fault(r, root, "gltf.compressed", "Skit cannot read %s", name);
    }
}

static SkitBytes decode(SkitGltfReader *r, SkitGltfItem buffer, const char *uri)
{
    static const char marker[] = ";base64,";
    const char *start = strstr(uri, marker);
    if (!start) {
        skit_gltf_fault(r, buffer, "gltf.invalid", "this buffer's data is not in base64");
        return (SkitBytes){0};
    }
    size_t size = 0;
    g_autofree guchar *bytes = g_base64_decode(start + strlen(marker), &size);
    return keep(r->arena, bytes, size);
}

/* Whatever is read here is copied into the files that Skit writes, so a rig may only name a file
 * in or under its own folder. */
static SkitBytes load_beside(SkitGltfReader *r, SkitGltfItem buffer, const char *uri, size_t room)
{
    SkitBytes file = {0};
    const char *path = skit_gltf_uri_path(r->arena, r->gltf->path, uri);
    g_autofree char *folder = g_path_get_dirname(r->gltf->path);
    if (!path || strstr(path + strlen(folder), "/../")) {
        skit_gltf_fault(r, buffer, "gltf.outside_file",
                        "\"%s\" is not a file in the rig's own folder, and Skit reads no other",
                        uri);
        return file;
    }
    const char *problem = skit_gltf_load(r->arena, path, room, &file);
    if (problem)
        skit_gltf_fault(r, buffer, "gltf.missing_buffer", "cannot read %s: %s", path, problem);
    return file;
}

static void read_buffers(SkitGltfReader *r, SkitBytes binary, size_t room)
{
    for (size_t i = 0; i < skit_gltf_count(r, "buffers"); i++) {
        SkitGltfItem buffer = skit_gltf_item(r, "buffers", i);
        const char *uri = json_string_value(skit_gltf_get(buffer, "uri"));
        SkitBytes bytes = i == 0 ? binary : (SkitBytes){0};
        if (uri && g_str_has_prefix(uri, "data:")) {
            bytes = decode(r, buffer, uri);
        } else if (uri) {
            bytes = load_beside(r, buffer, uri, room);
            room -= MIN(bytes.size, room);
        }
        size_t size = skit_gltf_size(r, buffer, "byteLength");
        if (size > bytes.size)
            skit_gltf_fault(r, buffer, "gltf.cut_off", "this buffer has %zu of its %zu bytes",
                            bytes.size, size);
        SKIT_PUSH(r->arena, r->gltf->buffers, (SkitBytes){bytes.bytes, size});
    }
}

void skit_gltf_read_container(SkitGltfReader *r)
{
    SkitBytes file = {0}, binary = {0};
    const char *problem = skit_gltf_load(r->arena, r->gltf->path, most_bytes_in_all, &file);
    if (problem) {
        skit_error(r->diags, skit_where_file(r->gltf->path), "file.unreadable",
                   "cannot read this file: %s", problem);
        r->failed = true;
        return;
    }
    SkitBytes text = file;
    if (word_at(file, 0) == GLB_MAGIC)
        split_glb(r, file, &text, &binary);
    if (!r->failed)
        parse(r, text);
    read_buffers(r, binary, most_bytes_in_all - MIN(file.size, most_bytes_in_all));
}
