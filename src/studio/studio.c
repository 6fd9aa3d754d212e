#include "studio/studio.h"

#include "studio/builder.h"
#include "studio/server.h"
#include "studio/sources.h"

struct Studio {
    StudioSession *session;
    StudioServer *server;
    GThread *builder;
};

Studio *studio_open(const StudioDesc *desc, GError **error)
{
    StudioSession *session = studio_session_new(desc, error);
    if (!session)
        return NULL;
    Studio *studio = g_new0(Studio, 1);
    studio->session = session;
    studio->server = studio_server_start(session, error);
    if (studio->server)
        studio->builder = g_thread_try_new("skit-studio", studio_build, session, error);
    if (!studio->builder)
        g_clear_pointer(&studio, studio_close);
    return studio;
}

const char *studio_url(const Studio *studio)
{
    return studio_server_url(studio->server);
}

void studio_poll(Studio *studio)
{
    STUDIO_HOLD(studio->session, lock);
    studio_poll_sources(studio->session);
}

void studio_close(Studio *studio)
{
    studio_session_end(studio->session);
    g_clear_pointer(&studio->server, studio_server_stop);
    g_clear_pointer(&studio->builder, g_thread_join);
    studio_session_free(studio->session);
    g_free(studio);
}
