/* One question and its answer, in the words of either API. */
#pragma once

#include "direct/model/server.h"

typedef struct {
    const char *brief; /* The same for every scene, so that a server reads it only once. */
    const char *question;
    json_t *schema;
    int32_t most_tokens;
} SkitChat;

typedef enum { SKIT_SAID_ALL, SKIT_SAID_PART, SKIT_SAID_NO, SKIT_SAID_NOTHING } SkitSaid;

typedef struct {
    SkitSaid said;
    const char *text;
} SkitChatAnswer;

/* The JSON text to post. */
const char *skit_chat_request(SkitArena *arena, const SkitModelDesc *desc, const SkitChat *chat);

SkitChatAnswer skit_chat_answer(SkitArena *arena, SkitModelApi api, json_t *reply);
