/* Starts libprofrt.a before every constructor, also in a program without instrumented code. */
#include "life/start.h"

#include "hooks/hook.h"
#include "life/inheritance.h"
#include "life/own_memory.h"
#include "life/sanitizers.h"

extern char zeroed_start[] __asm__("__start_profpass_bss");
extern char zeroed_end[] __asm__("__stop_profpass_bss");
char *const prof_zeroed_variables[] = {zeroed_start, zeroed_end};

static void start_program(int argc, char **argv, char **environment)
{
    /* A static program has registered its destructors by now; a dynamic one has not. */
    prof_start(argc, argv, environment, !prof_hooks_are_wraps());
    prof_environment_hide_own(environment);
    prof_sanitizers_start();
}

/* The response files ask for this name, to bring the file in. */
__attribute__((section(".preinit_array"),
               used)) void (*prof_program_start)(int, char **, char **) = start_program;
