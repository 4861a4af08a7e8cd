#include "live/snapshots.h"

#include "base/number.h"
#include "base/text.h"
#include "live/client.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <time.h>

static bool take(struct snapshots *snapshots, pid_t process, struct error *error)
{
    FILE *profile = live_ask(process, PROF_LIVE_PROFILE, "", error);
    if (!profile)
        return false;
    struct text_builder copy;
    bool copied = copy_stream(profile, text_start(&copy));
    char *bytes = text_finish(&copy);
    fclose(profile);
    *LIST_APPEND(&snapshots->taken) = (struct snapshot){process, bytes, copy.size};
    return copied || FAIL(error, "%s", strerror(errno));
}

/* A family may hold shells and helpers that are not profiled, even at its head. */
static void take_first(struct snapshots *snapshots, const struct live_request *request,
                       const pid_list *family)
{
    for (size_t i = 0; i < family->count; i++) {
        struct error error;
        pid_t process = family->items[i];
        if (take(snapshots, process, &error))
            continue;
        bool is_named = i < request->processes.count;
        bool is_needed = is_named && (!request->children || kill(process, 0) != 0);
        if (is_needed)
            print_error("process %d: %s", process, error.text);
        else
            print_warning("process %d is left out: %s", process, error.text);
        snapshots->failed |= is_needed;
    }
}

/* The loader names those of the earlier snapshots that have no later one. */
static void take_again(struct snapshots *now, const struct snapshots *earlier, pid_list *family,
                       bool children)
{
    size_t known = family->count;
    if (children)
        add_descendants(family);
    for (size_t i = 0, next = 0; i < family->count; i++) {
        struct error error;
        pid_t process = family->items[i];
        bool answered =
            next < earlier->taken.count && earlier->taken.items[next].process == process;
        next += answered;
        if (!take(now, process, &error) && (i >= known || (answered && kill(process, 0) == 0)))
            print_warning("process %d is left out: %s", process, error.text);
    }
    if (!now->taken.count)
        print_error("no process is left at the end of the interval; for one that has ended, "
                    "--snapshot and --diff do what --for does");
}

static void wait_from(struct timespec time, int64_t interval)
{
    int64_t nanoseconds = time.tv_nsec + interval;
    time.tv_sec += nanoseconds / NANOSECONDS_PER_SECOND;
    time.tv_nsec = nanoseconds % NANOSECONDS_PER_SECOND;
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL) == EINTR)
        continue;
}

void take_snapshots(const struct live_request *request, struct snapshots *earlier,
                    struct snapshots *now)
{
    pid_list family = family_of(&request->processes, request->children);
    struct timespec start;
    clock_gettime(CLOCK_MONOTONIC, &start);
    take_first(request->interval ? earlier : now, request, &family);
    if (earlier->taken.count) {
        wait_from(start, request->interval);
        take_again(now, earlier, &family, request->children);
    }
    now->failed |= earlier->failed;
    free(family.items);
}

void load_snapshots(struct loader *loader, const struct snapshots *snapshots)
{
    loader->failed |= snapshots->failed;
    for (size_t i = 0; i < snapshots->taken.count; i++) {
        const struct snapshot *snapshot = &snapshots->taken.items[i];
        char *name = format_text("process %d", snapshot->process);
        FILE *stream = fmemopen(snapshot->bytes, snapshot->size, "r");
        if (!stream)
            out_of_memory();
        struct error error;
        if (!loader_add_stream(loader, name, stream, &error)) {
            print_error("%s: %s", name, error.text);
            loader->failed = true;
        }
        fclose(stream);
        free(name);
    }
}

void snapshots_free(struct snapshots *snapshots)
{
    for (size_t i = 0; i < snapshots->taken.count; i++)
        free(snapshots->taken.items[i].bytes);
    free(snapshots->taken.items);
}
