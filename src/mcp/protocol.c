#include "mcp/protocol.h"

#define META(name) "io.modelcontextprotocol/" name

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_VERSION = -32022,
};

/* Newest first. */
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26",
                                       "2024-11-05"};
enum { newest_with_handshake = 1, newest_with_batches = 3 };

enum { fresh_for_ms = 3600 * 1000 };

/* The answers to a batch, which go out together once the last is in. It is a GRcBox. */
typedef struct {
    McpSession *session;
    json_t *answers;
} Batch;

/* Answering it, even with nothing, frees it. */
typedef struct {
    McpSession *session;
    Batch *batch;
    json_t *message;
    json_t *id, *params; /* In the message, or NULL. */
    bool stateless;
} Request;

static void send_message(McpSession *session, json_t *message)
{
    g_autofree char *line = mcp_json_text(message);
    g_string_append_printf(session->output, "%s\n", line);
    json_decref(message);
}

static void send_batch(void *value)
{
    Batch *batch = value;
    if (json_array_size(batch->answers))
        send_message(batch->session, json_incref(batch->answers));
    json_decref(batch->answers);
}

static json_t *envelope(json_t *id, const char *key, json_t *body)
{
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", id, key, body);
}

static json_t *error_of(int code, json_t *message)
{
    return json_pack("{si so}", "code", code, "message", message);
}

static void finish(Request *request, const char *key, json_t *body)
{
    if (body && request->batch)
        json_array_append_new(request->batch->answers, envelope(request->id, key, body));
    else if (body)
        send_message(request->session, envelope(request->id, key, body));
    if (request->batch)
        g_rc_box_release_full(request->batch, send_batch);
    json_decref(request->message);
    g_free(request);
}

static void refuse(Request *request, int code, const char *message)
{
    finish(request, "error", error_of(code, json_string(message)));
}

static json_t *server_info(void)
{
    return json_pack("{ss ss ss}", "name", "skit", "title", "Skit", "version", skit_version());
}

/* With no result, as for a notification or a cancelled call, nothing is sent. */
static void answer(void *user, json_t *result)
{
    Request *request = user;
    if (result && request->stateless)
        json_object_update_new(result, json_pack("{ss s{so}}", "resultType", "complete", "_meta",
                                                 META("serverInfo"), server_info()));
    finish(request, "result", result);
}

static void answer_cacheably(Request *request, json_t *result)
{
    if (request->stateless)
        json_object_update_new(
            result, json_pack("{si ss}", "ttlMs", (int)fresh_for_ms, "cacheScope", "public"));
    answer(request, result);
}

static json_t *meta_of(const Request *request, const char *key)
{
    return json_object_get(json_object_get(request->params, "_meta"), key);
}

static bool is_id(const json_t *json)
{
    return json_is_string(json) || json_is_integer(json);
}

/* Its place in `versions`, or -1. */
static int version_index(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
        if (g_strcmp0(versions[i], name) == 0)
            return (int)i;
    return -1;
}

static json_t *all_versions(void)
{
    json_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
        json_array_append_new(names, json_string(versions[i]));
    return names;
}

static void initialize(Request *request)
{
    const char *wanted = mcp_text(request->params, "protocolVersion");
    if (!wanted) {
        refuse(request, INVALID_PARAMS, "initialize needs a protocolVersion");
        return;
    }
    request->session->agreed = versions[MAX(version_index(wanted), newest_with_handshake)];
    answer(request, json_pack("{ss s{s{}} so ss}", "protocolVersion", request->session->agreed,
                              "capabilities", "tools", "serverInfo", server_info(), "instructions",
                              mcp_instructions));
}

static void discover(Request *request)
{
    request->stateless = true;
    answer_cacheably(request, json_pack("{so s{s{}} ss}", "supportedVersions", all_versions(),
                                        "capabilities", "tools", "instructions", mcp_instructions));
}

static void ping(Request *request)
{
    answer(request, json_object());
}

static void list_tools(Request *request)
{
    if (mcp_text(request->params, "cursor"))
        refuse(request, INVALID_PARAMS, "the list has one page, so no cursor belongs to it");
    else
        answer_cacheably(request,
                         json_pack("{so}", "tools", mcp_tools_json(request->session->settings)));
}

static void report_progress(void *user, json_t *progress)
{
    Request *request = user;
    json_t *token = meta_of(request, "progressToken");
    if (is_id(token)) {
        json_object_set(progress, "progressToken", token);
        send_message(request->session, json_pack("{ss ss sO}", "jsonrpc", "2.0", "method",
                                                 "notifications/progress", "params", progress));
    }
    json_decref(progress);
}

static void call_tool(Request *request)
{
    const char *name = mcp_text(request->params, "name");
    json_t *args = json_object_get(request->params, "arguments");
    const McpTool *tool = mcp_tool_named(name);
    if (!name || (args && !json_is_object(args) && !json_is_null(args)))
        refuse(request, INVALID_PARAMS, "a call needs a tool's name, and arguments in an object");
    else if (!tool)
        finish(request, "error", error_of(INVALID_PARAMS, json_sprintf("Unknown tool: %s", name)));
    else
        mcp_jobs_add(request->session->jobs,
                     &(McpJobDesc){request->id, tool, args, request, report_progress, answer});
}

static const struct {
    const char *name;
    void (*serve)(Request *request);
    bool before_handshake;
} methods[] = {
    {"initialize", initialize, true}, {"ping", ping, true},      {"server/discover", discover},
    {"tools/list", list_tools},       {"tools/call", call_tool},
};

/* False once the request has been refused. */
static bool settle_version(Request *request)
{
    json_t *named = meta_of(request, META("protocolVersion"));
    if (!named)
        return true;
    int index = version_index(json_string_value(named));
    if (json_is_string(named) && index < 0) {
        json_t *error = error_of(UNSUPPORTED_VERSION, json_string("Unsupported protocol version"));
        json_object_set_new(error, "data",
                            json_pack("{so sO}", "supported", all_versions(), "requested", named));
        finish(request, "error", error);
        return false;
    }
    if (index < 0 || !json_is_object(meta_of(request, META("clientCapabilities")))) {
        refuse(request, INVALID_PARAMS,
               "_meta needs a string " META("protocolVersion") " and an object " META(
                   "clientCapabilities"));
        return false;
    }
    request->stateless = true;
    return true;
}

static void serve(Request *request, const char *method)
{
    if (!settle_version(request))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (!g_str_equal(methods[i].name, method))
            continue;
        if (methods[i].before_handshake || request->stateless || request->session->agreed)
            methods[i].serve(request);
        else
            refuse(request, INVALID_PARAMS,
                   "send initialize first, or give " META("protocolVersion") " in _meta");
        return;
    }
    finish(request, "error",
           error_of(METHOD_NOT_FOUND, json_sprintf("Method not found: %s", method)));
}

static void receive_message(McpSession *session, json_t *message, Batch *batch)
{
    json_t *id = json_object_get(message, "id"), *params = json_object_get(message, "params");
    const char *method = mcp_text(message, "method");
    Request *request = g_new(Request, 1);
    *request = (Request){session, batch ? g_rc_box_acquire(batch) : NULL, json_incref(message),
                         is_id(id) ? id : NULL, params};

    if (!method && (json_object_get(message, "result") || json_object_get(message, "error"))) {
        answer(request, NULL); /* We ask nothing, and an answer is never answered. */
    } else if (!method || g_strcmp0(mcp_text(message, "jsonrpc"), "2.0") != 0 ||
               (id && !is_id(id))) {
        refuse(request, INVALID_REQUEST,
               "a request has \"jsonrpc\": \"2.0\", a method, and a string or integer id");
    } else if (!id) {
        json_t *cancelled = json_object_get(params, "requestId");
        if (g_str_equal(method, "notifications/cancelled") && cancelled)
            mcp_jobs_cancel(session->jobs, cancelled);
        answer(request, NULL);
    } else if (mcp_jobs_has(session->jobs, id)) {
        refuse(request, INVALID_REQUEST, "a call with this id is still under way");
    } else if (params && !json_is_object(params) && !json_is_null(params)) {
        refuse(request, INVALID_PARAMS, "params must be an object");
    } else {
        serve(request, method);
    }
}

static void refuse_line(McpSession *session, int code, json_t *message)
{
    send_message(session, envelope(NULL, "error", error_of(code, message)));
}

static void receive_batch(McpSession *session, json_t *messages)
{
    if (version_index(session->agreed) < newest_with_batches || !json_array_size(messages)) {
        refuse_line(session, INVALID_REQUEST,
                    json_sprintf("a batch needs a message in it, and protocol %s or earlier",
                                 versions[newest_with_batches]));
        return;
    }
    Batch *batch = g_rc_box_new(Batch);
    *batch = (Batch){session, json_array()};
    for (size_t i = 0; i < json_array_size(messages); i++)
        receive_message(session, json_array_get(messages, i), batch);
    g_rc_box_release_full(batch, send_batch);
}

void mcp_receive(McpSession *session, const char *line, size_t length)
{
    /* A NUL in an argument is the tool's to refuse, so that the caller hears of it by its id. */
    json_error_t error;
    json_t *json = json_loadb(line, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!json) {
        g_autofree char *reason = g_utf8_make_valid(error.text, -1);
        refuse_line(session, PARSE_ERROR, json_sprintf("Parse error: %s", reason));
    } else if (json_is_array(json)) {
        receive_batch(session, json);
    } else {
        receive_message(session, json, NULL);
    }
    json_decref(json);
}

void mcp_refuse_overlong(McpSession *session, int limit_mb)
{
    refuse_line(session, INVALID_REQUEST, json_sprintf("a message may be up to %d MB", limit_mb));
}
