#include "common/host.h"

#include "abi/module.h"
#include "common/memory.h"
#include "common/text.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

const char *prof_host_build_path(void)
{
    static char *path;
    Dl_info self;
    if (!path && dladdr(&path, &self))
        path = realpath(self.dli_fname, NULL);
    return prof_require(path);
}

/* The build is PREFIX/lib/profpass/NAME.so. */
static char *under_prefix(const char *relative)
{
    const char *build = prof_host_build_path();
    size_t length = strlen(build);
    for (int level = 0; level < 3; level++) {
        const char *slash = memrchr(build, '/', length);
        length = slash ? (size_t)(slash - build) : 0;
    }
    return prof_format("%.*s/%s", (int)length, build, relative);
}

const char *prof_host_runtime_path(void)
{
    static char *path;
    if (!path)
        path = under_prefix("lib/" PROF_RUNTIME_SONAME);
    return path;
}

const char *prof_host_include_directory(void)
{
    static char *path;
    if (!path)
        path = under_prefix("include");
    return path;
}
