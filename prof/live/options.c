/* --pid, and the options that act on the process. */
#include "command/extension.h"
#include "live/client.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#define ONLY_ACTS "acts on the process and shows no report; ask for that separately"

enum action_kind { ACTION_SET, ACTION_SNAPSHOT, ACTION_SNAP };

struct action {
    const struct option_entry *option;
    const char *argument;
};

static pid_t process;
static LIST(struct action) actions;

static FILE *ask(enum prof_live_command command, const char *text)
{
    struct error error;
    FILE *result = live_ask(process, command, text, &error);
    if (!result)
        print_error("process %d: %s", process, error.text);
    return result;
}

static bool tell(enum prof_live_command command, const char *text)
{
    FILE *result = ask(command, text);
    if (result)
        fclose(result);
    return result != NULL;
}

static void add_process(struct loader *loader)
{
    char *name = format_text("process %d", process);
    struct error error;
    FILE *profile = live_ask(process, PROF_LIVE_PROFILE, "", &error);
    if (!profile || !loader_add_stream(loader, name, profile, &error)) {
        print_error("%s: %s", name, error.text);
        loader->failed = true;
    }
    if (profile)
        fclose(profile);
    free(name);
}

/* Up to the next comma that is not in braces. */
static size_t item_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += (text[length] == '{') - (text[length] == '}');
    return length;
}

static bool item_is(const char *item, size_t length, const char *word)
{
    for (; length && isspace((unsigned char)*item); length--)
        item++;
    while (length && isspace((unsigned char)item[length - 1]))
        length--;
    return length == strlen(word) && strncasecmp(item, word, length) == 0;
}

/* Tracing goes first, so that a mistake in its options changes nothing. */
static bool set_options(const char *options)
{
    char *tracing = allocate(strlen(options) + 1, 1);
    enum prof_live_command tree = 0;
    for (const char *item = options; *item;) {
        size_t length = item_length(item);
        if (item_is(item, length, "tree"))
            tree = PROF_LIVE_TREE_ON;
        else if (item_is(item, length, "notree"))
            tree = PROF_LIVE_TREE_OFF;
        else
            sprintf(strchr(tracing, '\0'), "%s%.*s", *tracing ? "," : "", (int)length, item);
        item += length + (item[length] == ',');
    }
    bool done = (!*tracing || tell(PROF_LIVE_TRACE, tracing)) && (!tree || tell(tree, ""));
    free(tracing);
    return done;
}

static bool copy_stream(FILE *from, FILE *to)
{
    char buffer[1 << 16];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, from));)
        if (fwrite(buffer, 1, size, to) != size)
            return false;
    return !ferror(from);
}

static bool save_profile(const char *path)
{
    FILE *profile = ask(PROF_LIVE_PROFILE, "");
    if (!profile)
        return false;
    FILE *file = fopen(path, "we");
    bool saved = file && copy_stream(profile, file);
    if (file && fclose(file) != 0)
        saved = false;
    if (!saved)
        print_error("%s: %s", path, strerror(errno));
    fclose(profile);
    return saved;
}

/* A relative path is from the process's directory, which may not be ours. */
static void print_snapshot_path(const char *path)
{
    char *reachable = format_text("/proc/%d/cwd/%s", process, path);
    char *absolute = *path == '/' ? NULL : realpath(reachable, NULL);
    write_printable(stdout, absolute ? absolute : path);
    putchar('\n');
    free(absolute);
    free(reachable);
}

static bool order_snapshot(void)
{
    FILE *result = ask(PROF_LIVE_SNAPSHOT, "");
    if (!result)
        return false;
    char path[PATH_MAX];
    path[fread(path, 1, sizeof path - 1, result)] = '\0';
    fclose(result);
    print_snapshot_path(path);
    return true;
}

static bool act(const struct action *action)
{
    if (action->option->value == ACTION_SET)
        return set_options(action->argument);
    if (action->option->value == ACTION_SNAP)
        return tell(PROF_LIVE_SNAP, "");
    return action->argument ? save_profile(action->argument) : order_snapshot();
}

static enum status run_actions(struct request *request)
{
    const char *name = actions.items[0].option->name;
    if (!process)
        return usage_error("--%s needs --pid", name);
    if (request_wants_analysis(request) || request->inputs.count || request->output_path ||
        request->format->command)
        return usage_error("--%s " ONLY_ACTS, name);
    for (size_t i = 0; i < actions.count; i++)
        if (!act(&actions.items[i]))
            return STATUS_BAD_INPUT;
    return STATUS_DONE;
}

static bool add_action(struct request *request, const struct option_entry *option,
                       const char *argument, struct error *error)
{
    if (request->command && request->command != run_actions)
        return FAIL(error, ONLY_ACTS);
    *LIST_APPEND(&actions) = (struct action){option, argument};
    request->command = run_actions;
    return true;
}

static bool choose_process(struct request *request, const struct option_entry *option,
                           const char *argument, struct error *error)
{
    (void)option;
    char *end;
    long number = strtol(argument, &end, 10);
    if (*end || number < 1 || number > INT_MAX)
        return FAIL(error, "'%s' is not a process id", argument);
    if (process)
        return FAIL(error, "only one process can be read at a time");
    process = (pid_t)number;
    request->add_input = add_process;
    return true;
}

static const struct option_entry options[] = {
    {.name = "pid",
     .argument = "N",
     .help = "read this process, which runs with PROFOPTS=live",
     .apply = choose_process},
    {.name = "set",
     .argument = "OPTIONS",
     .help = "change its tracing, as PROFTRACE would; the items tree and notree switch the "
             "recording of the call tree",
     .apply = add_action,
     .value = ACTION_SET},
    {.name = "snapshot",
     .argument = "FILE",
     .optional = true,
     .help = "save its profile, by default as mon.out.PID.snapN",
     .apply = add_action,
     .value = ACTION_SNAPSHOT},
    {.name = "snap",
     .help = "have it write its trace buffers to a Snap file",
     .apply = add_action,
     .value = ACTION_SNAP},
    {0},
};

PROF_EXTENSION(live, .heading = "Running processes", .rank = 70, .options = options);
