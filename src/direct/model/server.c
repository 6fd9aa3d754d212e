#include "direct/model/server.h"

#include <glib.h>

#include "base/names.h"

enum { usual_timeout_sec = 120, connect_timeout_sec = 10, most_reply_bytes = 1 << 20 };
enum { most_tries = 3, first_wait_ms = 250, longest_wait_ms = 60000, wait_step_ms = 50 };
enum { longest_quote = 240 };

static const char *const api_paths[] = {
    [SKIT_MODEL_API_OPENAI] = "/chat/completions",
    [SKIT_MODEL_API_ANTHROPIC] = "/messages",
};

static const char *url_part(SkitArena *arena, CURLU *url, CURLUPart part)
{
    char *text = NULL;
    curl_url_get(url, part, &text, 0);
    const char *kept = skit_strdup(arena, text);
    curl_free(text);
    return kept;
}

static SkitModelApi api_at(const char *host, const char *path)
{
    bool anthropic = g_ascii_strcasecmp(host, "api.anthropic.com") == 0 ||
                     g_str_has_suffix(path, api_paths[SKIT_MODEL_API_ANTHROPIC]);
    return anthropic ? SKIT_MODEL_API_ANTHROPIC : SKIT_MODEL_API_OPENAI;
}

/* An address may stop at the host, at the API's base, such as /v1, or at the endpoint itself. */
static void find_endpoint(SkitServer *server, SkitArena *arena, CURLU *url)
{
    char *path = skit_strdup(arena, url_part(arena, url, CURLUPART_PATH));
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    if (server->desc.api == SKIT_MODEL_API_BY_URL)
        server->desc.api = api_at(url_part(arena, url, CURLUPART_HOST), path);
    const char *end = api_paths[server->desc.api];
    if (!g_str_has_suffix(path, end))
        path = skit_format(arena, "%s%s", *path ? path : "/v1", end);
    curl_url_set(url, CURLUPART_PATH, path, 0);
    server->endpoint = url_part(arena, url, CURLUPART_URL);
}

/* The address is never quoted, since a mistaken one may have a password in it. */
static bool read_address(SkitServer *server, SkitArena *arena, SkitDiags *diags)
{
    CURLU *url = curl_url();
    CURLUcode fault = curl_url_set(url, CURLUPART_URL, server->desc.url, CURLU_DISALLOW_USER);
    const char *scheme = url_part(arena, url, CURLUPART_SCHEME);
    if (!fault && (skit_same(scheme, "http") || skit_same(scheme, "https")))
        find_endpoint(server, arena, url);
    curl_url_cleanup(url);
    if (server->endpoint)
        return true;
    skit_error(diags, (SkitWhere){0}, "model.bad_url",
               "the model's address must be an http or https URL, with no name or password in it");
    skit_hint(diags, "give the server's, such as http://127.0.0.1:8080, and put any key in %s",
              SKIT_MODEL_KEY_VARIABLE);
    return false;
}

static bool read_key(SkitServer *server, SkitArena *arena, SkitDiags *diags)
{
    const char *given = g_getenv(SKIT_MODEL_KEY_VARIABLE);
    const char *key = g_strstrip(skit_strdup(arena, given ? given : ""));
    for (const char *letter = key; *letter; letter++) {
        if (!g_ascii_isgraph(*letter)) {
            skit_error(diags, (SkitWhere){0}, "model.bad_key",
                       "%s has a space, a line break or a letter in it that no key has",
                       SKIT_MODEL_KEY_VARIABLE);
            skit_hint(diags, "set it to the key alone");
            return false;
        }
    }
    server->key = *key ? key : NULL;
    return true;
}

static struct curl_slist *headers_for(const SkitServer *server)
{
    bool anthropic = server->desc.api == SKIT_MODEL_API_ANTHROPIC;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (anthropic)
        headers = curl_slist_append(headers, "anthropic-version: 2023-06-01");
    if (!server->key)
        return headers;
    g_autofree char *key =
        g_strconcat(anthropic ? "x-api-key: " : "Authorization: Bearer ", server->key, NULL);
    return curl_slist_append(headers, key);
}

bool skit_server_may_go_on(const SkitServer *server)
{
    return skit_progress(server->desc.progress, "directing", server->done, server->total);
}

static int on_progress(void *server, G_GNUC_UNUSED curl_off_t to_get, G_GNUC_UNUSED curl_off_t got,
                       G_GNUC_UNUSED curl_off_t to_send, G_GNUC_UNUSED curl_off_t sent)
{
    return !skit_server_may_go_on(server);
}

static size_t on_bytes(char *bytes, size_t size, size_t count, void *user)
{
    GString *reply = user;
    if (reply->len + size * count > most_reply_bytes)
        return 0;
    g_string_append_len(reply, bytes, (gssize)(size * count));
    return size * count;
}

bool skit_server_open(SkitServer *server, SkitArena *arena, const SkitModelDesc *desc,
                      SkitDiags *diags)
{
    *server = (SkitServer){.desc = *desc};
    if (desc->timeout_sec <= 0)
        server->desc.timeout_sec = usual_timeout_sec;
    if (!read_address(server, arena, diags) || !read_key(server, arena, diags))
        return false;

    CURL *curl = server->curl = curl_easy_init();
    g_assert(curl);
    server->headers = headers_for(server);
    curl_easy_setopt(curl, CURLOPT_URL, server->endpoint);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, server->headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "skit/" SKIT_VERSION);
    /* A redirect would take the key elsewhere, and a proxy could read it unless it is encrypted. */
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 0L);
    if (!g_str_has_prefix(server->endpoint, "https:"))
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)connect_timeout_sec);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)server->desc.timeout_sec);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, server);
    return true;
}

void skit_server_close(SkitServer *server)
{
    curl_easy_cleanup(server->curl);
    curl_slist_free_all(server->headers);
}

static SkitPostOutcome outcome_of(long status)
{
    if (status == 408 || status == 429 || status >= 500)
        return SKIT_POST_UNAVAILABLE;
    if (status == 400 || status == 413 || status == 422)
        return SKIT_POST_REJECTED;
    return SKIT_POST_BARRED;
}

static SkitPost read_reply(SkitArena *arena, long status, const GString *reply)
{
    json_t *body = json_loadb(reply->str, reply->len, 0, NULL);
    if (status == 200 && body)
        return (SkitPost){SKIT_POST_ANSWERED, body};
    if (status == 200)
        return (SkitPost){SKIT_POST_UNAVAILABLE, .fault = "the server's reply is not JSON"};

    const char *said = status / 100 == 3 ? "a redirect, which is not followed" : NULL;
    json_unpack(body, "{s{ss}}", "error", "message", &said);
    const char *fault = skit_format(arena, "the server answered %ld%s%s", status, said ? ": " : "",
                                    said ? said : "");
    json_decref(body);
    return (SkitPost){outcome_of(status), .fault = fault};
}

static SkitPost read_failure(const SkitServer *server, SkitArena *arena, CURLcode code)
{
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return (SkitPost){SKIT_POST_STOPPED};
    if (code == CURLE_WRITE_ERROR)
        return (SkitPost){SKIT_POST_REJECTED, .fault = "the server's reply is over a megabyte"};
    const char *fault =
        code == CURLE_OPERATION_TIMEDOUT
            ? skit_format(arena, "the server did not answer within %d s", server->desc.timeout_sec)
            : skit_format(arena, "the server cannot be reached: %s", curl_easy_strerror(code));
    return (SkitPost){SKIT_POST_UNAVAILABLE, .fault = fault};
}

static bool wait_for(const SkitServer *server, int64_t wait_ms)
{
    for (; wait_ms > 0 && skit_server_may_go_on(server); wait_ms -= wait_step_ms)
        g_usleep(wait_step_ms * G_TIME_SPAN_MILLISECOND);
    return wait_ms <= 0;
}

SkitPost skit_server_post(SkitServer *server, SkitArena *arena, const char *request)
{
    for (int64_t tries = 1;; tries++) {
        g_autoptr(GString) reply = g_string_new(NULL);
        curl_easy_setopt(server->curl, CURLOPT_POSTFIELDS, request);
        curl_easy_setopt(server->curl, CURLOPT_WRITEDATA, reply);
        CURLcode code = curl_easy_perform(server->curl);
        long status = 0;
        curl_off_t asked_sec = 0;
        curl_easy_getinfo(server->curl, CURLINFO_RESPONSE_CODE, &status);
        curl_easy_getinfo(server->curl, CURLINFO_RETRY_AFTER, &asked_sec);
        SkitPost post = code ? read_failure(server, arena, code) : read_reply(arena, status, reply);

        /* A time-out has had its wait already. */
        if (post.outcome != SKIT_POST_UNAVAILABLE || code == CURLE_OPERATION_TIMEDOUT ||
            tries == most_tries || asked_sec > longest_wait_ms / 1000)
            return post;
        if (!wait_for(server, asked_sec > 0 ? asked_sec * 1000 : first_wait_ms * tries * tries))
            return (SkitPost){SKIT_POST_STOPPED};
    }
}

const char *skit_server_quote(const SkitServer *server, SkitArena *arena, const char *text)
{
    char *quote = skit_adopt(arena, g_utf8_make_valid(text, -1));
    if (server->key)
        for (char *at = quote; (at = strcasestr(at, server->key)); at += strlen(server->key))
            memset(at, '*', strlen(server->key));
    if (g_utf8_strlen(quote, -1) <= longest_quote)
        return quote;
    *g_utf8_offset_to_pointer(quote, longest_quote) = '\0';
    return skit_format(arena, "%s...", quote);
}
