/* profcc and profc++: `cc -p` and `c++ -p`. */
#include "common/options.h"
#include "driver/command.h"
#include "driver/message.h"
#include "driver/position.h"
#include "driver/process.h"
#include "driver/vintage.h"

#include <errno.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef PROF_DRIVER_FOR_CXX
static const struct language language = {"PROFCXX", "clang++", "c++", true};
#else
static const struct language language = {"PROFCC", "clang", "cc", false};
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
    /* Build scripts search the compiler's help for options, so in a pipe that follows. */
    if (isatty(STDOUT_FILENO))
        exit(EXIT_SUCCESS);
    fflush(stdout);
}

/* --prof-launch [OPTION or LAUNCHER...] -- COMPILER ARGUMENT..., for a build system that puts a
 * launcher before a compiler of its own choice. */
static struct compiler read_launch(char **words, struct words *arguments)
{
    struct words command = {0};
    for (; *words && strcmp(*words, "--") != 0; words++)
        words_add(word_starts_with(*words, REQUEST_OWN_PREFIX) ? arguments : &command, *words);
    if (!words[0] || !words[1])
        message_fail("--prof-launch needs '--', and then the compiler's command");
    words_add(&command, words[1]);
    for (words += 2; *words; words++)
        words_add(arguments, *words);
    return compiler_adopt(&language, command);
}

static struct compiler read_command_line(int argc, char **argv, struct words *arguments)
{
    if (argc > 1 && strcmp(argv[1], "--prof-launch") == 0)
        return read_launch(argv + 2, arguments);
    for (int index = 1; index < argc; index++)
        words_add(arguments, argv[index]);
    return compiler_find(&language);
}

/* Here as well as in the plugin, so that a command which does not compile refuses them too. */
static void check_plugin_arguments(const struct words *arguments)
{
    struct prof_options *options = prof_options_create();
    for (size_t index = 0; index < arguments->count; index++) {
        char *option = concat(REQUEST_OWN_PREFIX, arguments->items[index], NULL);
        const char *problem = prof_options_apply(options, option);
        if (problem)
            message_fail("%s", problem);
        free(option);
    }
    prof_options_destroy(options);
}

static struct timespec time_of_change(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ctim : (struct timespec){0};
}

static int link_and_check(const struct words *command, const struct request *request)
{
    struct timespec before = time_of_change(request->output);
    int status = process_run(command);
    if (status != 0) {
        position_explain_failure(request);
        return status;
    }
    struct timespec after = time_of_change(request->output);
    /* A command with -### or -Wl,--version only seems to link. */
    if (before.tv_sec != after.tv_sec || before.tv_nsec != after.tv_nsec)
        vintage_check_product(request);
    return 0;
}

int main(int argc, char **argv)
{
    struct words arguments = {0};
    struct compiler compiler = read_command_line(argc, argv, &arguments);
    struct words preset = {.items = compiler.command.items + compiler.first_option,
                           .count = compiler.command.count - compiler.first_option};
    struct request request = request_parse(&preset, &arguments);
    check_plugin_arguments(&request.plugin_arguments);
    if (request.wants_help)
        print_help();
    struct words command = command_compose(&compiler, &request);
    if (!request.links)
        process_become(&command);
    return link_and_check(&command, &request);
}
