/* The probes at which something starts, found by their return address. */
#ifndef PROF_PROBE_BODY_H
#define PROF_PROBE_BODY_H

#include "arch/probe/layout.h"
#include "probe/probe.h"

#include <assert.h>

enum prof_body_role {
    PROF_BODY_FUNCTION, /* the entry of a machine function */
    PROF_BODY_PART,     /* that of a split-off part, in which a call goes on */
    PROF_BODY_COLD,     /* no probe, but the start of a function's code in another section */
    PROF_BODY_SOURCE,   /* within a machine function, a source function or a scope starts */
    PROF_BODY_MARK,
};

/* Bodies are read without a lock, so none is ever unlinked; one whose key is 0 can be used again.
 */
struct prof_body {
    volatile uintptr_t key;
    struct prof_body *volatile next;
    struct prof_probed *volatile probed;
    volatile uint32_t tag; /* the function's, or 0 if its calls must go through C */
    uint8_t role;
    bool has_event; /* a PROF_EVENT_ENTER follows its entry probe */
};

static_assert(offsetof(struct prof_body, key) == PROF_BODY_KEY, "layout.h");
static_assert(offsetof(struct prof_body, next) == PROF_BODY_NEXT, "layout.h");
static_assert(offsetof(struct prof_body, probed) == PROF_BODY_PROBED, "layout.h");
static_assert(offsetof(struct prof_body, tag) == PROF_BODY_TAG, "layout.h");

extern struct prof_body *volatile prof_probe_bodies[] __attribute__((visibility("hidden")));

static inline struct prof_body *volatile *prof_body_chain(uintptr_t key)
{
    return &prof_probe_bodies[(key & PROF_BODY_BUCKET_MASK) / sizeof(uintptr_t)];
}

static inline struct prof_body *prof_body_at(const unsigned char *entry)
{
    uintptr_t key = (uintptr_t)entry + PROF_PROBE_SIZE;
    struct prof_body *body = *prof_body_chain(key);
    while (body && body->key != key)
        body = body->next;
    return body;
}

/* Needs the lock. Returns null if there is no memory. */
struct prof_body *prof_body_add(const unsigned char *entry, struct prof_probed *probed,
                                enum prof_body_role role);

/* Removes all those of a module. Needs the lock. */
void prof_bodies_remove(uint32_t module);

#endif
