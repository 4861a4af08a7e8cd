#include "wait/futexes.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/image.h"
#include "wait/other_stack.h"

#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>

enum { SLOT_BITS = 18, SLOT_COUNT = 1 << SLOT_BITS, FUTEX_LIMIT = SLOT_COUNT / 2 };

/* Each costs a sample one system call, for as long as it is contended. */
enum { CONTENDED_COUNT = 16 };
#define CONTENTION_MEMORY PROF_SECOND

enum { OWNER_OFFSET = offsetof(pthread_mutex_t, __data.__owner) };

struct futexes {
    uint32_t count;
    struct prof_futex items[FUTEX_LIMIT];
    uint32_t slots[SLOT_COUNT]; /* subjects, by hash */
};

static struct futexes *futexes;

static struct contended {
    _Atomic uintptr_t address;
    _Atomic struct prof_holder sampled;
    _Atomic uint64_t time; /* at which it last had a waiter */
    struct prof_thread *owner;
} contended[CONTENDED_COUNT];

const struct prof_futex *prof_futex_of(uint32_t subject)
{
    return &futexes->items[subject - PROF_SUBJECT_FIRST_FUTEX];
}

static uint32_t *find_slot(struct prof_futex wanted)
{
    uint64_t hash = (wanted.address ^ (uint64_t)wanted.holder << 48) * 0x9e3779b97f4a7c15;
    for (size_t index = hash >> (64 - SLOT_BITS);; index = (index + 1) % SLOT_COUNT) {
        uint32_t *slot = &futexes->slots[index];
        if (!*slot || prof_equal_bytes(prof_futex_of(*slot), &wanted, sizeof wanted))
            return slot;
    }
}

uint32_t prof_futex_subject(uintptr_t address, uint32_t holder)
{
    const struct prof_image *image = prof_image_at(address);
    struct prof_futex futex = {.address = address - (image ? image->bias : 0),
                               .module = image ? image->number : 0,
                               .holder = holder};
    if (!futexes)
        futexes = prof_map(sizeof *futexes);
    uint32_t *slot = futexes ? find_slot(futex) : NULL;
    if (!slot || (!*slot && futexes->count == FUTEX_LIMIT)) {
        prof_note_loss(PROF_LOSS_OTHER, 1, "waits for locks that there was no room to tell apart");
        return PROF_SUBJECT_BLOCKED;
    }
    if (!*slot) {
        futexes->items[futexes->count] = futex;
        *slot = PROF_SUBJECT_FIRST_FUTEX + futexes->count++;
    }
    return *slot;
}

uintptr_t prof_futex_awaited(const struct prof_blocked_call *call)
{
    return call->number == SYS_futex ? call->arguments[0] : 0;
}

/* A waiter expects a plain mutex to be 2, and a robust one to have the flag for waiters. */
bool prof_futex_may_be_mutex(const struct prof_blocked_call *call)
{
    enum { LOCKED_WITH_WAITERS = 2, LOCK_PI_WITH_CLOCK = 13 };
    int operation = (int)call->arguments[1] & FUTEX_CMD_MASK;
    uint32_t expected = (uint32_t)call->arguments[2];
    return prof_futex_awaited(call) &&
           (operation == FUTEX_LOCK_PI || operation == LOCK_PI_WITH_CLOCK ||
            expected == LOCKED_WITH_WAITERS || (expected & FUTEX_WAITERS));
}

/* Its own entry, or else the one that has gone longest without a waiter. */
static struct contended *find_contended(uintptr_t address)
{
    struct contended *oldest = contended;
    for (struct contended *each = contended; each < contended + CONTENDED_COUNT; each++) {
        if (each->address == address)
            return each;
        oldest = each->time < oldest->time ? each : oldest;
    }
    return oldest;
}

static struct prof_thread *find_thread(struct prof_thread *guess, int id)
{
    if (guess && guess->local && guess->id == id)
        return guess;
    struct prof_thread *thread = id > 0 ? prof_threads() : NULL;
    while (thread && !(thread->local && thread->id == id))
        thread = thread->next;
    return thread;
}

struct prof_thread *prof_mutex_find_owner(uintptr_t address, uint64_t now,
                                          struct prof_holder *sampled)
{
    int id = 0;
    prof_copy_safely(&id, address + OWNER_OFFSET, sizeof id);
    struct contended *entry = find_contended(address);
    struct prof_thread *owner = find_thread(entry->owner, id);
    *sampled = (struct prof_holder){0};
    if (entry->address != address) {
        if (!owner)
            return NULL;
        entry->address = address;
        entry->sampled = *sampled;
    }
    entry->time = now;
    entry->owner = owner;
    *sampled = entry->sampled;
    return owner;
}

void prof_mutexes_note_sample(uint32_t frame)
{
    const struct prof_thread *thread = prof_local.thread;
    uint64_t now = 0;
    for (struct contended *each = contended; each < contended + CONTENDED_COUNT; each++) {
        uintptr_t address = each->address;
        if (!address)
            continue;
        now = now ? now : prof_read_clock(CLOCK_MONOTONIC);
        if (now < each->time + CONTENTION_MEMORY &&
            prof_word_is(address + OWNER_OFFSET, (uint32_t)thread->id) && each->address == address)
            each->sampled = (struct prof_holder){thread->number, frame};
    }
}

void prof_futexes_fork_child(void)
{
    if (!futexes)
        return;
    prof_unmap(futexes, sizeof *futexes);
    futexes = NULL;
    prof_zero(contended, sizeof contended);
}
