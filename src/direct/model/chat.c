/* No temperature is sent, since reasoning models refuse one. It is the cache that repeats a film.
 */
#include "direct/model/chat.h"

#include <glib.h>

#include "base/json.h"
#include "base/names.h"

static json_t *message(const char *role, const char *text)
{
    return json_pack("{ss ss}", "role", role, "content", text);
}

static json_t *openai_request(const char *model, const SkitChat *chat)
{
    json_t *format = json_pack("{ss s{ss sb sO}}", "type", "json_schema", "json_schema", "name",
                               "performance", "strict", true, "schema", chat->schema);
    return json_pack("{ss si s[oo] so}", "model", model, "max_completion_tokens", chat->most_tokens,
                     "messages", message("system", chat->brief), message("user", chat->question),
                     "response_format", format);
}

static json_t *anthropic_request(const char *model, const SkitChat *chat)
{
    json_t *schema = json_deep_copy(chat->schema), *property = NULL;
    const char *key = NULL;
    /* This API refuses a schema that bounds a list. */
    json_object_foreach (json_object_get(schema, "properties"), key, property)
        json_object_del(property, "maxItems");
    return json_pack("{ss si ss s[o] s{s{ss so}}}", "model", model, "max_tokens", chat->most_tokens,
                     "system", chat->brief, "messages", message("user", chat->question),
                     "output_config", "format", "type", "json_schema", "schema", schema);
}

const char *skit_chat_request(SkitArena *arena, const SkitModelDesc *desc, const SkitChat *chat)
{
    const char *model = skit_adopt(arena, g_utf8_make_valid(desc->model, -1));
    bool anthropic = desc->api == SKIT_MODEL_API_ANTHROPIC;
    return skit_adopt(arena, skit_json_line(anthropic ? anthropic_request(model, chat)
                                                      : openai_request(model, chat)));
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static SkitChatAnswer openai_answer(const json_t *reply)
{
    const json_t *choice = json_array_get(json_object_get(reply, "choices"), 0);
    const json_t *said = json_object_get(choice, "message");
    const char *reason = text_at(choice, "finish_reason"), *refusal = text_at(said, "refusal");
    if ((refusal && *refusal) || skit_same(reason, "content_filter"))
        return (SkitChatAnswer){SKIT_SAID_NO};
    return (SkitChatAnswer){skit_same(reason, "length") ? SKIT_SAID_PART : SKIT_SAID_ALL,
                            text_at(said, "content")};
}

static SkitChatAnswer anthropic_answer(const json_t *reply)
{
    const char *reason = text_at(reply, "stop_reason");
    if (skit_same(reason, "refusal"))
        return (SkitChatAnswer){SKIT_SAID_NO};
    SkitChatAnswer answer = {skit_same(reason, "max_tokens") ? SKIT_SAID_PART : SKIT_SAID_ALL};
    /* Blocks of thought may come first. */
    const json_t *blocks = json_object_get(reply, "content");
    for (size_t i = 0; i < json_array_size(blocks) && !answer.text; i++)
        answer.text = text_at(json_array_get(blocks, i), "text");
    return answer;
}

SkitChatAnswer skit_chat_answer(SkitArena *arena, SkitModelApi api, json_t *reply)
{
    SkitChatAnswer answer =
        api == SKIT_MODEL_API_ANTHROPIC ? anthropic_answer(reply) : openai_answer(reply);
    answer.text = skit_strdup(arena, answer.text);
    if (answer.said == SKIT_SAID_ALL && !answer.text)
        answer.said = SKIT_SAID_NOTHING;
    return answer;
}
