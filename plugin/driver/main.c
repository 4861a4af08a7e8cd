/* profcc and profc++: `cc -p` and `c++ -p`; and the four that have a compiler in their name. */
#include "common/options.h"
#include "driver/command.h"
#include "driver/link.h"
#include "driver/message.h"
#include "driver/process.h"

#include <errno.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_help(const struct driver *driver)
{
    printf("Usage: %s [OPTION...] FILE...\n"
           "Compiles and links a program that writes a profile, mon.out, for prof to read.\n"
           "\n"
           "  --prof-probes=calls        probe each function that was not inlined (default)\n"
           "  --prof-probes=all|GLOB,... also probe these where inlined, with their arguments\n"
           "  --prof-probes=none         keep only counters and marks\n"
           "  --prof-exclude=GLOB,...    leave these functions or files alone\n"
           "  --prof-allocator=PREFIX    PREFIXmalloc, PREFIXfree and so on are an allocator\n"
           "  -p, -pg                    accepted and dropped\n"
           "\n"
           "Every other argument goes to the compiler, which is ",
           program_invocation_short_name);
    if (driver->variable)
        printf("$%s, else %s, else ", driver->variable, driver->preferred_compiler);
    printf("%s.\nRun that with --help for its options, and see profcc(1).\n", driver->compiler);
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
    return compiler_adopt(driver_named(PROF_DRIVER_NAME), command);
}

static struct compiler read_command_line(int argc, char **argv, struct words *arguments)
{
    if (argc > 1 && strcmp(argv[1], "--prof-launch") == 0)
        return read_launch(argv + 2, arguments);
    for (int index = 1; index < argc; index++)
        words_add(arguments, argv[index]);
    return compiler_find(driver_named(PROF_DRIVER_NAME));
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

int main(int argc, char **argv)
{
    struct words arguments = {0};
    struct compiler compiler = read_command_line(argc, argv, &arguments);
    struct words preset = {.items = compiler.command.items + compiler.first_option,
                           .count = compiler.command.count - compiler.first_option};
    struct request request = request_parse(&preset, &arguments);
    check_plugin_arguments(&request.plugin_arguments);
    if (request.wants_help)
        print_help(compiler.driver);
    struct words command = command_compose(&compiler, &request);
    if (!request.links)
        process_become(&command);
    return link_and_check(&command, &request);
}
