/* JSON for an assistant, who pays for every byte that it reads: compact, and a page at a time. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { MCP_PAGE_BYTES = 20000 };

/* An object's members. One that is missing, or of another type, is NULL, zero or false. */
const char *mcp_text(const json_t *object, const char *key);
int32_t mcp_integer(const json_t *object, const char *key);
bool mcp_flag(const json_t *object, const char *key);

/* Of a document from the library, which it frees. NULL stays NULL. */
json_t *mcp_parse(char *text);
char *mcp_json_text(const json_t *json); /* On one line, for g_free. */
size_t mcp_json_size(const json_t *json);

/* Shortens each string in it that is longer than a long speech. */
void mcp_clip(json_t *json);

/* Keeps those rows from `offset` that fit in the bytes, and at least one. It returns the offset of
 * the first that is left for later, or 0 where none is. */
size_t mcp_keep_page(json_t *rows, size_t offset, size_t bytes);

/* The same for the result's list under `key`, to which it adds any `nextOffset`. It returns the
 * result. */
json_t *mcp_paged(json_t *result, const char *key, int32_t offset);

/* Whether any string in it holds the words, in any case. */
bool mcp_mentions(json_t *json, const char *words);
