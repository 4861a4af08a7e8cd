#include "live/control.h"

#include "base/text.h"
#include "live/client.h"

#include <ctype.h>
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

void live_add_processes(struct loader *loader, const struct live_request *request)
{
    pid_t process = request->process;
    if (!process)
        return;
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
static bool set_options(pid_t process, const char *options)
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
    bool done = (!*tracing || tell(process, PROF_LIVE_TRACE, tracing)) &&
                (!tree || tell(process, tree, ""));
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

static bool save_profile(pid_t process, const char *path)
{
    FILE *profile = ask(process, PROF_LIVE_PROFILE, "");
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

static bool act(pid_t process, const struct live_action *action)
{
    if (action->kind == LIVE_SET)
        return set_options(process, action->argument);
    if (action->kind == LIVE_SNAP)
        return tell(process, PROF_LIVE_SNAP, "");
    return action->argument ? save_profile(process, action->argument) : order_snapshot(process);
}

bool live_carry_out(const struct live_request *request)
{
    for (size_t i = 0; i < request->actions.count; i++)
        if (!act(request->process, &request->actions.items[i]))
            return false;
    return true;
}
