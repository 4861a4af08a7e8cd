#include "live/control.h"

#include "base/text.h"
#include "live/client.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

static FILE *ask(pid_t process, enum prof_live_command command, const char *text)
{
    struct error error;
    FILE *result = live_ask(process, command, text, &error);
    if (!result)
        print_error("process %d: %s", process, error.text);
    return result;
}

static bool tell(pid_t process, enum prof_live_command command, const char *text)
{
    FILE *result = ask(process, command, text);
    if (result)
        fclose(result);
    return result != NULL;
}

/* Up to the next comma that is not in braces. */
static size_t item_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += (text[length] == '{') - (text[length] == '}');
    return length;
}

/* The command that carries out an item, unless that is for the trace engine. */
static enum prof_live_command command_for(const char *item)
{
    static const struct {
        const char *name;
        enum prof_live_command command;
        bool has_value;
    } settings[] = {{"tree", PROF_LIVE_TREE_ON, false}, {"notree", PROF_LIVE_TREE_OFF, false},
                    {"heap", PROF_LIVE_HEAP_ON, true},  {"noheap", PROF_LIVE_HEAP_OFF, false},
                    {"clock", PROF_LIVE_CLOCK, true},   {"rate", PROF_LIVE_RATE, true}};
    static const char blanks[] = " \t\n\v\f\r";
    item += strspn(item, blanks);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        size_t length = strlen(settings[i].name);
        if (strncasecmp(item, settings[i].name, length) != 0)
            continue;
        char next = item[length + strspn(item + length, blanks)];
        if (!next || next == ',' || (next == '=' && settings[i].has_value))
            return settings[i].command;
    }
    return PROF_LIVE_TRACE;
}

static const char *next_item(const char *item)
{
    item += item_length(item);
    return item + (*item == ',');
}

/* Tracing goes first, so that a mistake in its options changes nothing. */
static bool set_options(pid_t process, const char *options)
{
    char *tracing = allocate(strlen(options) + 1, 1);
    for (const char *item = options; *item; item = next_item(item))
        if (command_for(item) == PROF_LIVE_TRACE)
            sprintf(strchr(tracing, '\0'), "%s%.*s", *tracing ? "," : "", (int)item_length(item),
                    item);
    bool done = !*tracing || tell(process, PROF_LIVE_TRACE, tracing);
    free(tracing);
    for (const char *item = options; done && *item; item = next_item(item)) {
        char *text = format_text("%.*s", (int)item_length(item), item);
        done = command_for(item) == PROF_LIVE_TRACE || tell(process, command_for(item), text);
        free(text);
    }
    return done;
}

static bool save_result(pid_t process, enum prof_live_command command, const char *path)
{
    FILE *result = ask(process, command, "");
    if (!result)
        return false;
    FILE *file = fopen(path, "we");
    bool saved = file && copy_stream(result, file);
    if (file && fclose(file) != 0)
        saved = false;
    if (!saved)
        print_error("%s: %s", path, strerror(errno));
    fclose(result);
    return saved;
}

/* A relative path is from the process's directory, which may not be ours. */
static void print_snapshot_path(pid_t process, const char *path)
{
    char *reachable = format_text("/proc/%d/cwd/%s", process, path);
    char *absolute = *path == '/' ? NULL : realpath(reachable, NULL);
    write_printable(stdout, absolute ? absolute : path);
    putchar('\n');
    free(absolute);
    free(reachable);
}

static bool order_snapshot(pid_t process)
{
    FILE *result = ask(process, PROF_LIVE_SNAPSHOT, "");
    if (!result)
        return false;
    char path[PATH_MAX];
    path[fread(path, 1, sizeof path - 1, result)] = '\0';
    fclose(result);
    print_snapshot_path(process, path);
    return true;
}

/* Several processes cannot share a file, so each adds its id to the name. */
static bool act(pid_t process, const struct live_action *action, bool is_alone)
{
    if (action->kind == LIVE_SET)
        return set_options(process, action->argument);
    bool is_trace = action->kind == LIVE_SNAP;
    if (!action->argument)
        return is_trace ? tell(process, PROF_LIVE_SNAP, "") : order_snapshot(process);
    char *path = is_alone ? format_text("%s", action->argument)
                          : format_text("%s.%d", action->argument, process);
    bool saved = save_result(process, is_trace ? PROF_LIVE_BUFFERS : PROF_LIVE_PROFILE, path);
    free(path);
    return saved;
}

static bool take_actions(pid_t process, const struct live_request *request)
{
    bool is_alone = request->processes.count == 1 && !request->children;
    for (size_t i = 0; i < request->actions.count; i++)
        if (!act(process, &request->actions.items[i], is_alone))
            return false;
    return true;
}

bool live_carry_out(const struct live_request *request)
{
    pid_list family = family_of(&request->processes, request->children);
    size_t asked = 0;
    bool done = true;
    for (size_t i = 0; i < family.count; i++) {
        struct error error;
        if (request->children && !live_listens(family.items[i], &error)) {
            print_warning("process %d is left out: %s", family.items[i], error.text);
            continue;
        }
        asked++;
        done &= take_actions(family.items[i], request);
    }
    free(family.items);
    return done && asked;
}
