#include "viewer/http.h"

#include <dlfcn.h>
#include <string.h>

struct http_library http;

static bool find(void *library, const char *name, void *member)
{
    void *function = dlsym(library, name);
    memcpy(member, (const void *)&function, sizeof function);
    return function != NULL;
}

#define FIND(name) &&find(library, "MHD_" #name, (void *)&http.name)

bool http_open(struct error *error)
{
    void *library = dlopen("libmicrohttpd.so.12", RTLD_NOW);
    if (library HTTP_FUNCTIONS(FIND))
        return true;
    return FAIL(error, "--serve needs libmicrohttpd (%s); --format=html does not", dlerror());
}
