#include "model/origin.h"

#include <fnmatch.h>

bool is_system_header(const char *path)
{
    static const char *const patterns[] = {
        "/usr/include/*",  "/usr/local/include/*",  "/usr/lib*/*",
        "*/include/c++/*", "*/lib*/gcc/*/include*", "*/lib*/clang/*/include/*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], path, 0) == 0)
            return true;
    return false;
}

enum origin function_origin(const struct profile *profile, uint32_t function)
{
    const struct function *row = profile_function(profile, function);
    if (function_is(row, FUNCTION_STAND_IN))
        return function_is(row, FUNCTION_NAMELESS_CODE) ? ORIGIN_LIBRARY : ORIGIN_REMARK;
    bool in_library = row->module && !module_is_own(profile_module(profile, row->module));
    if (in_library && !function_is(row, FUNCTION_COUNTED))
        return ORIGIN_LIBRARY;
    return is_system_header(row->key.file) ? ORIGIN_SYSTEM_HEADER : ORIGIN_OWN;
}
