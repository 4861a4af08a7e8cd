/* Starts libprofrt.so when it is loaded, unless the program has a runtime of its own. */
#include "core/start.h"

#include "hooks/hook.h"

prof_register_function prof_register __asm__(PROF_REGISTER_SYMBOL);

__attribute__((constructor)) static void start_library(int argc, char **argv, char **environment)
{
    if (prof_find_function(PROF_REGISTER_SYMBOL) == (prof_code)prof_register)
        prof_start(argc, argv, environment, false);
}
