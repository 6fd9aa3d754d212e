#include "voice/worker.h"

#include <errno.h>
#include <flite/flite.h>
#include <limits.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "voice/take_file.h"

/* A worker that takes a hundred times longer than it should is stuck. */
enum { patience_sec = 120, letters_a_patient_sec = 5 };

typedef struct {
    const SkitRecipe *recipe;
    uint64_t key;
    char audio[PATH_MAX], mouth_cues[PATH_MAX]; /* Empty where there is none. */
} Order;

static int work(const void *given, int pipe)
{
    const Order *order = given;
    alarm(patience_sec + (unsigned)(strlen(order->recipe->text) / letters_a_patient_sec));

    /* Without somewhere to jump, Flite calls exit(), which runs the parent's exit handlers. */
    jmp_buf failed;
    if (setjmp(failed))
        return SKIT_SPEECH_ENGINE_FAILED;
    cst_errjmp = &failed;

    SkitSpeechFiles files = {*order->audio ? order->audio : NULL,
                             *order->mouth_cues ? order->mouth_cues : NULL};
    SkitSpeech speech = skit_speak(skit_arena_new(), order->recipe, files);
    cst_errjmp = NULL;
    alarm(0);
    if (speech.fault)
        return (int)speech.fault;
    FILE *out = fdopen(pipe, "wb");
    bool sent = out && skit_take_file_write(out, order->key, &speech) && fflush(out) == 0;
    return sent ? EXIT_SUCCESS : SKIT_SPEECH_ENGINE_FAILED;
}

SkitNursery *skit_worker_nursery(void)
{
    return skit_nursery_open(work, sizeof(Order));
}

void skit_report_unsaid(const SkitRecipe *recipe, const char *code, const char *reason,
                        SkitDiags *diags)
{
    const long quoted_letters = 80;
    long length = g_utf8_strlen(recipe->text, -1);
    g_autofree char *opening = g_utf8_substring(recipe->text, 0, MIN(length, quoted_letters));
    skit_error(diags, recipe->where, code, "cannot say \"%s%s\": %s", opening,
               length > quoted_letters ? "..." : "", reason);
}

static void report_failure(const SkitWorker *worker, const char *reason, SkitDiags *diags)
{
    skit_report_unsaid(worker->recipe, "voice.failed", reason, diags);
    skit_hint(diags, "try again with fewer --jobs; if this line always fails, reword it");
}

static void report_fault(const SkitRecipe *recipe, SkitSpeechFault fault, SkitDiags *diags)
{
    static const struct {
        const char *code, *reason, *hint;
    } faults[] = {
        [SKIT_SPEECH_UNKNOWN_LANGUAGE] =
            {"voice.unknown_language", "is not a language of eSpeak NG's",
             "give a code such as fr or pt-br, or a name such as French"},
        [SKIT_SPEECH_UNREADABLE] = {"recording.unreadable", "cannot be read as sound",
                                    "save it as WAV, FLAC, AIFF, MP3, Ogg or M4A"},
        [SKIT_SPEECH_SILENT] = {"recording.silent", "holds only silence", "record it again"},
        [SKIT_SPEECH_TOO_LONG] = {"recording.too_long", "is over five minutes long",
                                  "trim it, or split the speech"},
        [SKIT_SPEECH_BAD_MOUTH_CUES] = {"recording.bad_mouth_cues", "is not Rhubarb's JSON",
                                        "make it with rhubarb -f json, or remove it"},
    };
    const char *culprit = fault == SKIT_SPEECH_UNKNOWN_LANGUAGE ? recipe->voice.language
                          : fault == SKIT_SPEECH_BAD_MOUTH_CUES ? recipe->mouth_cues
                                                                : recipe->recording;
    g_autofree char *reason =
        g_strdup_printf("%s %s", culprit ? culprit : "what Piper wrote", faults[fault].reason);
    skit_report_unsaid(recipe, culprit ? faults[fault].code : "piper.failed", reason, diags);
    skit_hint(diags, "%s", culprit ? faults[fault].hint : "reword it, or try another voice");
}

bool skit_worker_start(SkitWorker *worker, SkitSpeechFiles files, SkitDiags *diags)
{
    Order order = {worker->recipe, worker->key};
    g_strlcpy(order.audio, files.audio ? files.audio : "", sizeof order.audio);
    g_strlcpy(order.mouth_cues, files.mouth_cues ? files.mouth_cues : "", sizeof order.mouth_cues);
    if (skit_nursery_start(worker->nursery, &order, &worker->child))
        return true;
    report_failure(worker, g_strerror(errno), diags);
    return false;
}

static bool is_whole(GByteArray *bytes, uint64_t key)
{
    FILE *file = bytes->len ? fmemopen(bytes->data, bytes->len, "rb") : NULL;
    if (!file)
        return false;
    SkitArena *arena = skit_arena_new();
    bool whole = skit_take_file_timing(arena, file, key, &(SkitTake){0});
    skit_arena_free(arena);
    fclose(file);
    return whole;
}

GBytes *skit_worker_finish(SkitWorker *worker, SkitDiags *diags)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 chunk[1 << 14];
    for (ssize_t got;
         (got = TEMP_FAILURE_RETRY(read(worker->child.pipe, chunk, sizeof chunk))) > 0;)
        g_byte_array_append(bytes, chunk, (guint)got);
    int status = skit_nursery_reap(worker->nursery, worker->child, false);
    if (is_whole(bytes, worker->key))
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));

    int fault = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (fault > SKIT_SPEECH_ENGINE_FAILED && fault <= SKIT_SPEECH_BAD_MOUTH_CUES) {
        report_fault(worker->recipe, (SkitSpeechFault)fault, diags);
        return NULL;
    }
    const char *reason = "the speech engine gave up";
    if (WIFSIGNALED(status))
        reason = WTERMSIG(status) == SIGALRM ? "it took too long" : g_strsignal(WTERMSIG(status));
    report_failure(worker, reason, diags);
    return NULL;
}

void skit_worker_abandon(SkitWorker *worker)
{
    skit_nursery_reap(worker->nursery, worker->child, true);
}
