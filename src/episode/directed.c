#include "episode/directed.h"

#include <gio/gio.h>

#include "base/json.h"

enum { most_bytes = 256 << 20, level = 6 };

/* Consumes the converter. The result has a zero after its last byte. */
static GString *convert(gpointer owned, const void *bytes, size_t size)
{
    g_autoptr(GConverter) converter = owned;
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_data(bytes, (gssize)size, NULL);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, converter);
    g_autoptr(GString) out = g_string_new(NULL);
    char block[16384];
    gssize count = 0;
    while (out->len <= most_bytes &&
           (count = g_input_stream_read(stream, block, sizeof block, NULL, NULL)) > 0)
        g_string_append_len(out, block, count);
    return count == 0 ? g_steal_pointer(&out) : NULL;
}

char *skit_pack(const char *text)
{
    g_autoptr(GString) packed =
        convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, level), text, strlen(text));
    g_assert(packed);
    return g_base64_encode((const guchar *)packed->str, packed->len);
}

char *skit_unpack(const char *packed)
{
    gsize size = 0;
    g_autofree guchar *bytes = packed ? g_base64_decode(packed, &size) : NULL;
    GString *text =
        size ? convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB), bytes, size) : NULL;
    return text ? g_string_free(text, FALSE) : NULL;
}

/* They are no edits, and without them the copy is the same however the script is laid out. */
static void forget_origins(json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_object_del(row, "key");
        json_object_del(row, "sourceLine");
        forget_origins(json_object_get(row, "cues"));
    }
}

SkitEpisode *skit_episode_stamp(SkitArena *arena, const SkitEpisode *episode)
{
    SkitEpisode *stamped = SKIT_NEW(arena, SkitEpisode);
    *stamped = *episode;
    stamped->directed = NULL;
    json_t *json = skit_json_write(&skit_episode_record, stamped);
    forget_origins(json_object_get(json, "scenes"));
    g_autofree char *text = skit_json_line(json);
    stamped->directed = skit_adopt(arena, skit_pack(text));
    return stamped;
}

SkitEpisode *skit_episode_as_directed(SkitArena *arena, const SkitEpisode *episode)
{
    g_autofree char *text = skit_unpack(episode->directed);
    SkitDiags *unheard = skit_diags_new();
    SkitEpisode *directed = text ? skit_episode_read(arena, text, "", unheard) : NULL;
    skit_diags_free(unheard);
    return directed;
}
