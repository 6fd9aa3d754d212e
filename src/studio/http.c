#include "studio/http.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The page may load its own files and nothing else, and no string of its can become markup. */
static const char *const policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types script-lines";

const char *studio_header(const StudioRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *studio_argument(const StudioRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

static StudioReply typed(unsigned status, struct MHD_Response *response, const char *name)
{
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".mp4", "video/mp4"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(name, types[i].ending))
            MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, types[i].type);
    return (StudioReply){status, response};
}

StudioReply studio_reply_text(unsigned status, const char *name, const char *text)
{
    return typed(status,
                 MHD_create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_MUST_COPY),
                 name);
}

StudioReply studio_reply_json(unsigned status, json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return typed(status, MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_FREE),
                 ".json");
}

StudioReply studio_refuse(unsigned status, const char *message)
{
    return studio_reply_json(status, json_pack("{ss}", "error", message));
}

typedef struct {
    guint64 first, end;
} Range;

static bool read_offset(const char *text, guint64 *offset)
{
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, offset, NULL);
}

/* False for anything but one well-formed range of bytes: HTTP lets the whole be sent instead. */
static bool read_range(const char *header, guint64 size, Range *range)
{
    if (!header || !g_str_has_prefix(header, "bytes="))
        return false;
    g_auto(GStrv) ends = g_strsplit(header + strlen("bytes="), "-", 0);
    guint64 first = 0, last = G_MAXINT64;
    if (g_strv_length(ends) != 2 || !(*ends[0] || *ends[1]) ||
        (*ends[0] && !read_offset(ends[0], &first)) || (*ends[1] && !read_offset(ends[1], &last)) ||
        last < first)
        return false;
    /* With no first byte, the other number counts back from the end. */
    *range = *ends[0] ? (Range){first, MIN(last + 1, size)} : (Range){size - MIN(last, size), size};
    return true;
}

StudioReply studio_reply_file(const StudioRequest *request, const char *path)
{
    struct stat status;
    int file = stat(path, &status) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return studio_refuse(MHD_HTTP_NOT_FOUND, "a newer cut has taken this file's place");

    guint64 size = (guint64)status.st_size;
    Range range = {0, size};
    bool partial = read_range(studio_header(request, MHD_HTTP_HEADER_RANGE), size, &range);
    g_autofree char *extent = NULL;
    StudioReply reply;
    if (range.first >= range.end) {
        close(file);
        reply = studio_refuse(MHD_HTTP_RANGE_NOT_SATISFIABLE, "the file ends before that range");
        extent = g_strdup_printf("bytes */%" G_GUINT64_FORMAT, size);
    } else {
        reply = typed(
            partial ? MHD_HTTP_PARTIAL_CONTENT : MHD_HTTP_OK,
            MHD_create_response_from_fd_at_offset64(range.end - range.first, file, range.first),
            path);
        extent =
            g_strdup_printf("bytes %" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
                            range.first, range.end - 1, size);
    }
    MHD_add_response_header(reply.response, MHD_HTTP_HEADER_ACCEPT_RANGES, "bytes");
    if (partial)
        MHD_add_response_header(reply.response, MHD_HTTP_HEADER_CONTENT_RANGE, extent);
    return reply;
}

enum MHD_Result studio_send(struct MHD_Connection *connection, StudioReply reply)
{
    const char *const headers[][2] = {
        {"Content-Security-Policy", policy},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        /* With no-referrer, a browser would send the page's own requests with a null Origin. */
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        MHD_add_response_header(reply.response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, reply.status, reply.response);
    MHD_destroy_response(reply.response);
    return queued;
}
