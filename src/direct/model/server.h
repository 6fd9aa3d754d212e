/* The one address that Skit talks to, and the key that goes there and nowhere else. */
#pragma once

#include <curl/curl.h>
#include <jansson.h>

#include "base/diag.h"
#include "base/progress.h"
#include "skit/skit.h"

#define SKIT_MODEL_KEY_VARIABLE "SKIT_MODEL_KEY"

typedef struct {
    const char *url, *model;
    SkitModelApi api;
    int32_t timeout_sec; /* For one request. Zero: two minutes. */
    SkitProgress progress;
} SkitModelDesc;

typedef enum {
    SKIT_POST_ANSWERED,
    SKIT_POST_REJECTED,    /* This request will not do, but another may. */
    SKIT_POST_UNAVAILABLE, /* No answer, or none in time. */
    SKIT_POST_BARRED,      /* The address or the key is wrong, so no request will do. */
    SKIT_POST_STOPPED,     /* By the caller. */
} SkitPostOutcome;

typedef struct {
    SkitPostOutcome outcome;
    json_t *body;      /* Where it answered, for the caller to unref. */
    const char *fault; /* Where it did not. It may quote the server, and so the key. */
} SkitPost;

typedef struct {
    SkitModelDesc desc;   /* With its API and its time-out settled. */
    const char *endpoint; /* The whole URL that is posted to. */
    const char *key;      /* NULL for none. */
    size_t done, total;   /* What progress is told during a wait. */
    CURL *curl;
    struct curl_slist *headers;
} SkitServer;

/* Checks the address and the key, and connects to nothing. Close it only where this is true. */
bool skit_server_open(SkitServer *server, SkitArena *arena, const SkitModelDesc *desc,
                      SkitDiags *diags);
void skit_server_close(SkitServer *server);

/* False once the caller wants the work stopped. */
bool skit_server_may_go_on(const SkitServer *server);

/* Posts JSON, and tries a busy or broken server again a few times. */
SkitPost skit_server_post(SkitServer *server, SkitArena *arena, const char *request);

/* Text that has the server's words in it, made fit for a diagnostic: short, and without the key. */
const char *skit_server_quote(const SkitServer *server, SkitArena *arena, const char *text);
