/* Hooks for -finstrument-functions in a program with one thread, linked with -no-pie. At exit they
 * write "CALLER CALLEE COUNT" to the file "direct-calls" for each direct call instruction. The
 * first is an address within the caller. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { TABLE_SIZE = 1 << 20, CALL_OPCODE = 0xe8, CALL_SIZE = 5 };

/* The site is a return address. */
static struct call {
    const unsigned char *site, *callee;
    unsigned long count;
} calls[TABLE_SIZE];

void __cyg_profile_func_enter(void *callee, void *site)
{
    size_t index = ((uintptr_t)site + 31 * (uintptr_t)callee) % TABLE_SIZE;
    while (calls[index].count && (calls[index].site != site || calls[index].callee != callee))
        index = (index + 1) % TABLE_SIZE;
    calls[index] = (struct call){site, callee, calls[index].count + 1};
}

void __cyg_profile_func_exit(void *callee, void *site)
{
    (void)callee;
    (void)site;
}

static int is_direct(const struct call *call)
{
    int32_t distance;
    memcpy(&distance, call->site - sizeof distance, sizeof distance);
    return call->site[-CALL_SIZE] == CALL_OPCODE && call->site + distance == call->callee;
}

__attribute__((destructor)) static void write_calls(void)
{
    FILE *out = fopen("direct-calls", "w");
    for (const struct call *call = calls; out && call < calls + TABLE_SIZE; call++)
        if (call->count && is_direct(call))
            fprintf(out, "%p %p %lu\n", (void *)(call->site - 1), (void *)call->callee,
                    call->count);
}
