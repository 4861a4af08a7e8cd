/* profcc and profc++: `cc -p` and `c++ -p`. */
#include "driver/command.h"
#include "driver/process.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#ifdef PROF_DRIVER_FOR_CXX
static const struct language language = {"PROFCXX", "clang++", "c++"};
#else
static const struct language language = {"PROFCC", "clang", "cc"};
#endif

static void print_help(void)
{
    printf("Usage: %s [OPTION...] FILE...\n"
           "Compiles and links a program that writes a profile, mon.out, for prof to read.\n"
           "\n"
           "  --prof-probes=calls        probe each function that was not inlined (default)\n"
           "  --prof-probes=all|GLOB,... also probe these where inlined, with their arguments\n"
           "  --prof-probes=none         keep only counters and marks\n"
           "  --prof-exclude=GLOB,...    leave these functions or files alone\n"
           "  -p, -pg                    accepted and dropped\n"
           "\n"
           "Every other argument goes to the compiler, which is $%s, else %s, else %s.\n"
           "Run that with --help for its options, and see profcc(1).\n",
           program_invocation_short_name, language.variable, language.preferred_compiler,
           language.usual_compiler);
}

int main(int argc, char **argv)
{
    struct compiler compiler = compiler_find(&language);
    struct words preset = {.items = compiler.command.items + compiler.first_option,
                           .count = compiler.command.count - compiler.first_option};
    struct words arguments = {.items = (const char **)argv + 1, .count = argc ? argc - 1 : 0};
    struct request request = request_parse(&preset, &arguments);
    if (request.wants_help) {
        print_help();
        fflush(stdout);
        /* Build scripts search the compiler's help for options, so it follows in a pipe. */
        if (isatty(STDOUT_FILENO))
            return 0;
    }
    struct words command = command_compose(&compiler, &request);
    process_become(&command);
}
