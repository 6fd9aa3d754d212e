#include "media/av.h"

#include <glib.h>
#include <pthread.h>

static void silence(void)
{
    av_log_set_level(AV_LOG_QUIET);
}

void skit_av_quiet(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence);
}

AVCodecContext *skit_av_encoder(const char *name, SkitDiags *diags)
{
    skit_av_quiet();
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (!codec) {
        skit_error(diags, (SkitWhere){0}, "media.no_encoder",
                   "the FFmpeg libraries on this machine have no %s encoder", name);
        skit_hint(diags, "install a full build of them, such as Debian's libavcodec");
        return NULL;
    }
    AVCodecContext *context = skit_av_must(avcodec_alloc_context3(codec));
    context->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
    context->thread_count = 1;
    return context;
}

bool skit_av_ok(int result, const char *deed, SkitDiags *diags)
{
    if (result < 0)
        skit_error(diags, (SkitWhere){0}, "media.failed", "cannot %s: %s", deed,
                   av_err2str(result));
    return result >= 0;
}

void *skit_av_must(void *allocated)
{
    if (!allocated)
        g_abort();
    return allocated;
}
