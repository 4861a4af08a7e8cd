#include "trace/control/api.h"

#include "core/feature.h"
#include "core/process.h"
#include "life/api.h"
#include "trace/control/configuration.h"
#include "trace/events/point.h"
#include "trace/events/show.h"
#include "trace/files/snap.h"

#include <errno.h>

/* Not before the runtime has started, as in an ifunc resolver, nor in a set-uid program. */
static bool is_available(void)
{
    return prof_definition_count() && !prof_process.privileged;
}

int proftrace_set(const char *options)
{
    if (!options || !is_available() || !prof_process_is_own())
        return -1;
    int saved_errno = errno;
    prof_local.inside++;
    bool done = prof_trace_configure(options);
    prof_local.inside--;
    errno = saved_errno;
    return done ? 0 : -1;
}

int proftrace_snap(void)
{
    return is_available() && prof_trace_snap("proftrace_snap") ? 0 : -1;
}

int proftrace_suspend(void)
{
    prof_trace_suspend();
    return 0;
}

int proftrace_resume(void)
{
    prof_trace_resume();
    return 0;
}

int proftrace_suspend_this(void)
{
    prof_trace_suspend_this();
    return 0;
}

int proftrace_resume_this(void)
{
    prof_trace_resume_this();
    return 0;
}

int proftrace_listen(proftrace_listener *listener, void *context)
{
    return prof_trace_listen(listener, context);
}

int proftrace_unlisten(proftrace_listener *listener, void *context)
{
    return prof_trace_unlisten(listener, context);
}

int proftrace_hit(uint32_t id, const char *format, ...)
{
    const struct prof_definition *point = prof_definition(id);
    if (!point || point->label.subject != PROF_TRACE_TRACEPOINT)
        return -1;
    va_list arguments;
    va_start(arguments, format);
    prof_trace_hit(point, &arguments);
    va_end(arguments);
    return 0;
}

const struct proftrace_api prof_trace_api = {
    sizeof prof_trace_api, proftrace_set,    proftrace_snap,
    proftrace_suspend,     proftrace_resume, proftrace_suspend_this,
    proftrace_resume_this, proftrace_listen, proftrace_unlisten};

#define PROVIDE(function) prof_api_provide(PROF_API_##function, (prof_code)(function))

void prof_trace_provide_api(void)
{
    PROVIDE(proftrace_set);
    PROVIDE(proftrace_snap);
    PROVIDE(proftrace_suspend);
    PROVIDE(proftrace_resume);
    PROVIDE(proftrace_suspend_this);
    PROVIDE(proftrace_resume_this);
    PROVIDE(proftrace_listen);
    PROVIDE(proftrace_unlisten);
    PROVIDE(proftrace_hit);
}
