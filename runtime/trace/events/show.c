#include "trace/events/show.h"

#include "arch/call_out.h"
#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/thread.h"
#include "probe/probe.h"

#include <time.h>

enum { LISTENER_LIMIT = 16 };

/* Never freed or changed, since another thread may just have picked it up. */
struct registration {
    struct registration *next;
    proftrace_listener *listener;
    void *context;
};

static struct registration *registrations;
static const struct registration *_Atomic listening[LISTENER_LIMIT];

struct showing {
    struct prof_trace_thread *thread;
    const struct prof_hit *hit;
    unsigned destinations;
    char *space;
    uint64_t time;
};

static void print(const struct showing *showing)
{
    const struct prof_hit *hit = showing->hit;
    struct prof_line line = {showing->space, 0, PROF_LINE_LIMIT};
    size_t depth = showing->destinations & PROF_TO_IPRINT ? prof_trace_local()->indent : 0;
    prof_line_origin(&line, showing->time, (uint64_t)showing->thread->id);
    prof_line_lead(&line, &hit->definition->label, hit->kind, depth);
    prof_line_message(&line, &hit->definition->label, hit->kind, hit->words);
    prof_line_end(&line);
    prof_message_bytes(line.data, line.size);
}

static void tell_listeners(const struct showing *showing)
{
    const struct prof_hit *hit = showing->hit;
    const struct prof_definition *definition = hit->definition;
    struct prof_line line = {showing->space, 0, PROF_LINE_LIMIT};
    prof_line_message(&line, &definition->label, hit->kind, hit->words);
    int end = prof_trace_closes(hit->kind);
    const struct proftrace_event event = {.time = showing->time,
                                          .component = definition->label.component,
                                          .group = prof_definition_group(definition, end),
                                          .text = prof_line_terminate(&line),
                                          .thread = showing->thread->id,
                                          .number = (int)definition->label.number + end,
                                          .level = (int)definition->level,
                                          .kind = prof_trace_sign(hit->kind)};
    for (size_t i = 0; i < LISTENER_LIMIT; i++) {
        const struct registration *registration = PROF_LOAD(listening[i]);
        if (!registration)
            continue;
        /* Either prof_trace_unlisten sees this, or the second look sees what it did. */
        atomic_store(&showing->thread->listener, registration);
        if (atomic_load(&listening[i]) == registration)
            registration->listener(&event, registration->context);
        PROF_STORE(showing->thread->listener, NULL);
    }
}

static void show(void *context)
{
    struct showing *showing = context;
    showing->time = prof_read_clock(CLOCK_REALTIME);
    if (showing->destinations & PROF_TO_STDERR)
        print(showing);
    if ((showing->destinations & PROF_TO_EXTERNAL) && !PROF_LOAD(showing->thread->listener))
        tell_listeners(showing);
}

void prof_trace_show(struct prof_trace_thread *thread, int level, const struct prof_hit *hit,
                     unsigned destinations)
{
    struct showing showing = {thread, hit, destinations, thread->lines[level], 0};
    prof_call_out(show, &showing);
}

static struct registration *find_registration(proftrace_listener *listener, const void *context)
{
    struct registration *found = registrations;
    while (found && (found->listener != listener || found->context != context))
        found = found->next;
    return found;
}

static struct registration *registration_of(proftrace_listener *listener, void *context)
{
    struct registration *found = find_registration(listener, context);
    if (!found && (found = prof_allocate(sizeof *found))) {
        *found = (struct registration){registrations, listener, context};
        registrations = found;
    }
    return found;
}

static const struct registration *_Atomic *slot_with(const struct registration *registration)
{
    for (size_t i = 0; i < LISTENER_LIMIT; i++)
        if (PROF_LOAD(listening[i]) == registration)
            return &listening[i];
    return NULL;
}

int prof_trace_listen(proftrace_listener *listener, void *context)
{
    prof_lock();
    const struct registration *_Atomic *slot = listener ? slot_with(NULL) : NULL;
    const struct registration *registration = slot ? registration_of(listener, context) : NULL;
    bool added = registration && !slot_with(registration);
    if (added)
        PROF_STORE(*slot, registration);
    prof_unlock();
    return added ? 0 : -1;
}

static void wait_until_unused(const struct registration *registration)
{
    const struct timespec pause = {.tv_nsec = 100000};
    for (const struct prof_thread *record = prof_threads(); record; record = record->next) {
        const struct prof_trace_thread *thread = __atomic_load_n(&record->trace, __ATOMIC_ACQUIRE);
        while (thread && record != prof_local.thread &&
               atomic_load(&thread->listener) == registration)
            PROF_SYSTEM(nanosleep, &pause, NULL);
    }
}

int prof_trace_unlisten(proftrace_listener *listener, void *context)
{
    prof_lock();
    const struct registration *registration = find_registration(listener, context);
    const struct registration *_Atomic *slot = registration ? slot_with(registration) : NULL;
    if (slot)
        atomic_store(slot, NULL);
    prof_unlock();
    if (!slot)
        return -1;
    wait_until_unused(registration);
    return 0;
}
