#include "trace/control/agent.h"

#include "base/message.h"
#include "hooks/hook.h"
#include "trace/control/api.h"

#include <dlfcn.h>

/* Naming these directly would make every static link warn. */
#define FIND(function) ((__typeof__(&(function)))prof_find_function(#function))

bool prof_trace_load_agent(const char *path)
{
    if (!FIND(dlopen) || !FIND(dlsym) || !FIND(dlerror)) {
        prof_message("PROFTRACE: cannot load the agent %s: the program is linked statically", path);
        return false;
    }
    void *library = FIND(dlopen)(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    void *symbol = library ? FIND(dlsym)(library, "proftrace_agent") : NULL;
    if (!symbol) {
        prof_message("PROFTRACE: cannot load the agent %s: %s", path, FIND(dlerror)());
        return false;
    }
    int result = ((__typeof__(&proftrace_agent))symbol)(&prof_trace_api);
    if (result != 0)
        prof_message("PROFTRACE: the agent %s did not start: it returned %d", path, result);
    return result == 0;
}
