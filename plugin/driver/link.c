#include "driver/link.h"

#include "driver/message.h"
#include "driver/position.h"
#include "driver/process.h"
#include "driver/vintage.h"

#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* gold and mold cannot tie a list of probes to the code that it describes, so their --gc-sections
 * keeps every instrumented function. */
static bool keeps_dead_functions(const struct request *request)
{
    return request->collects_sections &&
           (request_names_linker(request, "gold") || request_names_linker(request, "mold"));
}

static bool link_instead_with(const char *linker, const struct words *command,
                              const struct request *request)
{
    size_t options = command->count - request->operands.count;
    struct words changed = {0};
    words_add_all(&changed, &(struct words){.items = command->items, .count = options});
    words_add(&changed, concat("-fuse-ld=", linker, NULL));
    words_add_all(&changed, &request->operands);
    char *messages;
    bool linked = process_run_quietly(&changed, &messages) == 0;
    if (linked) {
        fputs(messages, stderr);
        message_note("%s was linked by ld.%s, since %s keeps dead functions that have probes, and "
                     "one of them refers to an undefined symbol",
                     request->output, linker, request->linker);
    }
    free(messages);
    return linked;
}

static int link_despite_dead_functions(const struct words *command, const struct request *request)
{
    char *messages;
    int status = process_run_quietly(command, &messages);
    /* gold may crash on Clang's line tables while it puts that error into words. */
    bool lacks_symbol =
        status != 0 && (strstr(messages, "undefined") || strstr(messages, "format_file_lineno"));
    if (lacks_symbol &&
        (link_instead_with("bfd", command, request) || link_instead_with("lld", command, request)))
        status = 0;
    else
        fputs(messages, stderr);
    if (lacks_symbol && status != 0)
        message_note("%s keeps dead functions that have probes; if only those need the symbol, "
                     "leave them out with --prof-exclude, or link with GNU ld or lld",
                     request->linker);
    free(messages);
    return status;
}

static struct timespec time_of_change(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ctim : (struct timespec){0};
}

int link_and_check(const struct words *command, const struct request *request)
{
    struct timespec before = time_of_change(request->output);
    int status = keeps_dead_functions(request) ? link_despite_dead_functions(command, request)
                                               : process_run(command);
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
