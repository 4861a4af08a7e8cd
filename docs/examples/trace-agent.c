/* An agent that copies the events of external= to a file, one tab-separated line each.
 *
 *     cc -shared -fPIC $(pkg-config --cflags profpass) trace-agent.c -o trace-agent.so
 *     EVENTS=events.tsv PROFTRACE='agent=./trace-agent.so,external=mt,methods={*}' ./app
 *
 * A listener may run on any thread, in a signal handler or inside malloc. So this one takes no lock
 * and uses no stdio, and appends each line with one system call. */
#define _POSIX_C_SOURCE 200809L

#include <fcntl.h>
#include <proftrace.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

static int descriptor;

static struct iovec piece(const char *text)
{
    return (struct iovec){(char *)text, strlen(text)};
}

static void copy_event(const struct proftrace_event *event, void *context)
{
    const int *output = context;
    const char kind[] = {'\t', (char)event->kind, '\t', '\0'};
    const struct iovec line[] = {piece(event->component), piece("\t"),
                                 piece(event->group),     piece(kind),
                                 piece(event->text),      piece("\n")};
    if (writev(*output, line, sizeof line / sizeof *line) < 0)
        return; /* The program goes on without its trace. */
}

int proftrace_agent(const struct proftrace_api *api)
{
    const char *path = getenv("EVENTS");
    descriptor = open(path ? path : "events.tsv", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    return descriptor < 0 ? -1 : api->listen(copy_event, &descriptor);
}
