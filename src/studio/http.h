/* Requests and replies, and the headers that every reply has. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <microhttpd.h>

typedef struct {
    struct MHD_Connection *connection;
    const char *method;
    const char *path; /* What follows the token: "state". It is empty for the page itself. */
    const char *token;
    const json_t *body; /* NULL where there is none, or it is not JSON. */
} StudioRequest;

typedef struct {
    unsigned status;
    struct MHD_Response *response;
} StudioReply;

/* Each is NULL where the request has none. */
const char *studio_header(const StudioRequest *request, const char *name);
const char *studio_argument(const StudioRequest *request, const char *name);

/* The media type goes by the ending of `name`. */
StudioReply studio_reply_text(unsigned status, const char *name, const char *text);

/* It takes the JSON. */
StudioReply studio_reply_json(unsigned status, json_t *json);

/* `{"error": message}` */
StudioReply studio_refuse(unsigned status, const char *message);

/* The file, or the range of it that is asked for. */
StudioReply studio_reply_file(const StudioRequest *request, const char *path);

enum MHD_Result studio_send(struct MHD_Connection *connection, StudioReply reply);
