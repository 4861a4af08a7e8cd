/* Where a function comes from. Its file is function.key.file, and its module function.module. */
#ifndef PROF_MODEL_ORIGIN_H
#define PROF_MODEL_ORIGIN_H

#include "model/profile.h"

enum origin {
    ORIGIN_OWN,           /* the program and its instrumented libraries */
    ORIGIN_SYSTEM_HEADER, /* compiled into those from the system's or the compiler's headers */
    ORIGIN_LIBRARY,       /* a library that was not instrumented, or code that has no name */
    ORIGIN_REMARK,        /* no code, but a fact about the run: <truncated>, <thread 1> */
};

enum origin function_origin(const struct profile *profile, uint32_t function);

/* The user's own code, as against libraries that were merely sampled. */
static inline bool module_is_own(const struct module *module)
{
    return module->flags & (PROF_MODULE_PROGRAM | PROF_MODULE_INSTRUMENTED);
}

bool is_system_header(const char *path);

#endif
