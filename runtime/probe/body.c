#include "probe/body.h"

#include "base/memory.h"

enum { BODIES_AT_ONCE = 512 };

struct prof_body *volatile prof_probe_bodies[PROF_BODY_BUCKET_MASK / sizeof(uintptr_t) + 1];

static struct prof_body *new_body(void)
{
    static struct prof_body *pool;
    static size_t left;
    if (!left) {
        pool = prof_allocate(BODIES_AT_ONCE * sizeof *pool);
        if (!pool)
            return NULL;
        left = BODIES_AT_ONCE;
    }
    left--;
    return pool++;
}

struct prof_body *prof_body_add(const unsigned char *entry, struct prof_probed *probed,
                                enum prof_body_role role)
{
    uintptr_t key = (uintptr_t)entry + PROF_PROBE_SIZE;
    struct prof_body *volatile *chain = prof_body_chain(key);
    struct prof_body *body = *chain;
    while (body && body->key)
        body = body->next;
    if (!body) {
        body = new_body();
        if (!body)
            return NULL;
        body->next = *chain;
        *chain = body;
    }
    body->probed = probed;
    body->tag = 0;
    body->role = role;
    body->has_event = false;
    body->key = key;
    return body;
}

void prof_bodies_remove(uint32_t module)
{
    for (size_t index = 0; index < sizeof prof_probe_bodies / sizeof(uintptr_t); index++)
        for (struct prof_body *body = prof_probe_bodies[index]; body; body = body->next)
            if (body->key && body->probed->module == module)
                body->key = 0;
}
