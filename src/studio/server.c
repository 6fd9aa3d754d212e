/* Any page that the user has open can send requests to loopback, and so can any other user of the
 * machine. Host stops a name that has been pointed here, Origin stops another site's script, and
 * the token stops the rest. It is in each address and in no cookie, since a browser would give a
 * cookie to every other port as well. */
#include "studio/server.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#include "studio/routes.h"

enum { token_bytes = 16, token_length = 2 * token_bytes };
enum { largest_body = 32 << 20, most_connections = 128, idle_sec = 120 };

struct StudioServer {
    StudioSession *session;
    struct MHD_Daemon *daemon;
    unsigned port;
    char token[token_length + 1];
    char *url;
};

static bool is_our_host(const StudioServer *server, const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *ours = g_strdup_printf("%s:%u", names[i], server->port);
        if (g_ascii_strcasecmp(host, ours) == 0)
            return true;
    }
    return false;
}

static bool is_our_origin(const StudioServer *server, const char *origin)
{
    return g_str_has_prefix(origin, "http://") && is_our_host(server, origin + strlen("http://"));
}

/* It takes as long wherever the first difference is. */
static bool is_our_token(const StudioServer *server, const char *text, size_t length)
{
    int differences = length != token_length;
    for (size_t i = 0; i < MIN(length, token_length); i++)
        differences |= text[i] ^ server->token[i];
    return !differences;
}

/* What follows the token in /TOKEN/PATH, or nothing for /?token=TOKEN. NULL without the token. */
static const char *path_after_token(const StudioServer *server, const StudioRequest *request,
                                    const char *url)
{
    if (g_str_equal(url, "/")) {
        const char *given = studio_argument(request, "token");
        return given && is_our_token(server, given, strlen(given)) ? "" : NULL;
    }
    const char *slash = *url == '/' ? strchr(url + 1, '/') : NULL;
    return slash && is_our_token(server, url + 1, (size_t)(slash - url) - 1) ? slash + 1 : NULL;
}

static const char *why_forbidden(const StudioServer *server, const StudioRequest *request)
{
    const char *origin = studio_header(request, MHD_HTTP_HEADER_ORIGIN);
    if (!is_our_host(server, studio_header(request, MHD_HTTP_HEADER_HOST)))
        return "the studio answers only at the address that it printed";
    if (origin && !is_our_origin(server, origin))
        return "the studio answers only its own page";
    return request->path ? NULL : "open the address that skit studio printed, with its token";
}

static bool is_too_large(const StudioRequest *request)
{
    const char *length = studio_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length && !g_ascii_string_to_unsigned(length, 10, 0, largest_body, NULL, NULL);
}

/* Called once with the headers, once for each piece of the body, and once at its end. */
static enum MHD_Result receive(void *user, struct MHD_Connection *connection, const char *url,
                               const char *method, const char *version, const char *piece,
                               size_t *piece_size, void **kept)
{
    (void)version;
    const StudioServer *server = user;
    StudioRequest request = {connection, method, .token = server->token};
    request.path = path_after_token(server, &request, url);
    GString *body = *kept;
    if (!body) {
        const char *why = why_forbidden(server, &request);
        if (why)
            return studio_send(connection, studio_refuse(MHD_HTTP_FORBIDDEN, why));
        if (is_too_large(&request))
            return studio_send(connection, studio_refuse(MHD_HTTP_CONTENT_TOO_LARGE,
                                                         "the studio takes no more than 32 MB"));
        *kept = g_string_new(NULL);
        return MHD_YES;
    }
    if (*piece_size) {
        g_string_append_len(body, piece, (gssize)*piece_size);
        *piece_size = 0;
        return body->len <= largest_body ? MHD_YES : MHD_NO;
    }
    json_auto_t *json = json_loadb(body->str, body->len, 0, NULL);
    request.body = json;
    return studio_send(connection, studio_route(server->session, &request));
}

static void forget(void *user, struct MHD_Connection *connection, void **kept,
                   enum MHD_RequestTerminationCode why)
{
    (void)user, (void)connection, (void)why;
    if (*kept)
        g_string_free(g_steal_pointer(kept), TRUE);
}

static bool make_token(StudioServer *server)
{
    unsigned char bytes[token_bytes];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < token_bytes; i++)
        g_snprintf(server->token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

/* The socket is made here so that the port is known before the first request can arrive. */
static bool listen_on_loopback(StudioServer *server)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(server->session->desc.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return false;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        close(listener);
        return false;
    }
    server->port = ntohs(address.sin_port);
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        receive, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, forget,
        NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)most_connections,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)idle_sec, MHD_OPTION_END);
    return server->daemon != NULL;
}

StudioServer *studio_server_start(StudioSession *session, GError **error)
{
    g_autofree StudioServer *server = g_new0(StudioServer, 1);
    server->session = session;
    if (!make_token(server) || !listen_on_loopback(server)) {
        int fault = errno;
        g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(fault),
                    "cannot listen on port %u: %s", session->desc.port, g_strerror(fault));
        return NULL;
    }
    server->url = g_strdup_printf("http://127.0.0.1:%u/?token=%s", server->port, server->token);
    return g_steal_pointer(&server);
}

const char *studio_server_url(const StudioServer *server)
{
    return server->url;
}

void studio_server_stop(StudioServer *server)
{
    MHD_stop_daemon(server->daemon);
    g_free(server->url);
    g_free(server);
}
