#include "direct/model/ask.h"

#include <glib.h>

#include "base/file.h"
#include "direct/model/brief.h"
#include "direct/model/chat.h"

enum { most_answers = 3, most_silences = 2, most_faults_told = 5 };
/* An answer that is cut off is given twice as many, since a model's thinking counts too. */
enum { first_most_tokens = 2048 };

typedef struct {
    SkitAsker *asker;
    SkitArena *arena;
    const SkitOutline *outline;
    SkitPassage passage;
    const SkitMenu *menu;
    SkitActs *acts;
    const char *fault; /* What was wrong with the latest answer, or with the server. */
} Asking;

static const char *list_faults(SkitArena *arena, const SkitDiags *faults)
{
    const char *text = "";
    for (size_t i = 0; i < MIN(faults->list.count, most_faults_told); i++) {
        const SkitDiag *fault = &faults->list.items[i];
        text = skit_format(arena, "%s%s%s", text, i ? "; " : "", fault->message);
        text = fault->hint ? skit_format(arena, "%s (%s)", text, fault->hint) : text;
    }
    return text;
}

/* Takes an answer that can be played after the passages before, and returns it as it is to be kept.
 */
static const char *take_answer(Asking *a, const char *answer)
{
    SkitDiags *faults = skit_diags_new();
    size_t earlier = a->acts->count;
    const char *read = skit_menu_read(a->arena, a->menu, answer, a->acts, faults);
    if (read)
        skit_stage_acts(faults->arena, a->outline, a->acts, a->passage.end, faults);
    if (faults->list.count) {
        a->fault = list_faults(a->arena, faults);
        a->acts->count = earlier;
        read = NULL;
    }
    skit_diags_free(faults);
    return read;
}

/* The key is in neither the address nor the request, so it is not in the name. */
static const char *cache_path(const Asking *a, const char *request)
{
    if (!a->asker->cache_dir)
        return NULL;
    g_autofree char *all = g_strconcat(a->asker->server.endpoint, "\n", request, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return skit_format(a->arena, "%s/model/%s.json", a->asker->cache_dir, hash);
}

static bool recall(Asking *a, const char *path)
{
    g_autofree char *kept = NULL;
    return path && g_file_get_contents(path, &kept, NULL, NULL) && take_answer(a, kept);
}

/* A cache that cannot be written only means asking again next time. */
static void keep(const char *path, const char *answer)
{
    SkitDiags *unheeded = skit_diags_new();
    if (path)
        skit_write_file(path, answer, strlen(answer), unheeded);
    skit_diags_free(unheeded);
}

/* False, with a fault, where the model has not been heard from. */
static bool hear(Asking *a, const SkitChat *chat, SkitChatAnswer *answer)
{
    SkitAsker *asker = a->asker;
    const SkitModelDesc *desc = &asker->server.desc;
    SkitPost post =
        skit_server_post(&asker->server, a->arena, skit_chat_request(a->arena, desc, chat));
    *answer = skit_chat_answer(a->arena, desc->api, post.body);
    json_decref(post.body);
    if (post.outcome == SKIT_POST_ANSWERED && answer->said == SKIT_SAID_NOTHING)
        post = (SkitPost){SKIT_POST_UNAVAILABLE, .fault = "the server's reply has no answer in it"};

    asker->silences = post.outcome == SKIT_POST_UNAVAILABLE ? asker->silences + 1 : 0;
    asker->given_up = post.outcome == SKIT_POST_BARRED || asker->silences >= most_silences;
    asker->stopped = post.outcome == SKIT_POST_STOPPED;
    a->fault = asker->stopped ? "it was stopped" : post.fault;
    return post.outcome == SKIT_POST_ANSWERED;
}

/* A bad answer is not sent back, only what was wrong with it: a small server has no room. */
static const char *converse(Asking *a, SkitChat chat)
{
    const char *question = chat.question;
    for (int32_t answers = 0; answers < most_answers; answers++) {
        SkitChatAnswer answer;
        if (!hear(a, &chat, &answer))
            return NULL;
        if (answer.said == SKIT_SAID_NO) {
            a->fault = "the model refused";
            return NULL;
        }
        const char *accepted = answer.said == SKIT_SAID_ALL ? take_answer(a, answer.text) : NULL;
        if (accepted)
            return accepted;
        if (answer.said == SKIT_SAID_PART) {
            a->fault = "it was too long, and was cut off";
            chat.most_tokens *= 2;
        }
        chat.question =
            skit_format(a->arena,
                        "%s\nYour last answer could not be used: %s. Answer "
                        "again, in full, without these faults.",
                        question, skit_adopt(a->arena, g_utf8_make_valid(a->fault, -1)));
    }
    a->fault =
        skit_format(a->arena, "none of the model's %d answers could be used; in the last, %s",
                    most_answers, a->fault);
    return NULL;
}

static const char *question_for(const Asking *a)
{
    SkitDiags *none = skit_diags_new();
    SkitStaging before = skit_stage_acts(none->arena, a->outline, a->acts, a->passage.first, none);
    const char *question = skit_question(a->arena, &before, a->passage);
    skit_diags_free(none);
    return question;
}

const char *skit_ask_for_passage(SkitAsker *asker, SkitArena *arena, const SkitOutline *outline,
                                 SkitPassage passage, SkitActs *acts)
{
    Asking a = {
        asker, arena, outline, passage, skit_menu_new(arena, &asker->moves, outline, passage),
        acts};
    json_auto_t *schema = skit_menu_schema(a.menu);
    SkitChat chat = {asker->brief, question_for(&a), schema, first_most_tokens};
    /* An answer is kept under the first request, however many it took. */
    const char *path = cache_path(&a, skit_chat_request(arena, &asker->server.desc, &chat));
    if (recall(&a, path))
        return NULL;
    if (asker->given_up)
        return "the server was not asked";
    const char *answer = converse(&a, chat);
    if (!answer)
        return a.fault;
    keep(path, answer);
    return NULL;
}
