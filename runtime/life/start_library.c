/* Starts libprofrt.so when it is loaded, unless the program has a runtime of its own. One that
 * cannot see the program could not tell, and would take the other's signals and files. */
#include "life/start.h"

#include "base/message.h"
#include "core/scan.h"
#include "hooks/hook.h"
#include "life/own_memory.h"

extern char zeroed_start[] __asm__("__bss_start");
extern char zeroed_end[] __asm__("_end");
char *const prof_zeroed_variables[] = {zeroed_start, zeroed_end};

prof_register_function prof_register __asm__(PROF_REGISTER_SYMBOL);

__attribute__((constructor)) static void start_library(int argc, char **argv, char **environment)
{
    if (!prof_scan_sees_program()) {
        prof_start_never();
        prof_messages_start();
        prof_message("calls in libraries that dlmopen loaded will not be counted");
    } else if (prof_find_function(PROF_REGISTER_SYMBOL) == (prof_code)prof_register) {
        prof_start(argc, argv, environment, false);
    }
}
