#include "arch/call_out.h"

#include "arch/calls.h"

#include <errno.h>

struct call_out {
    void (*function)(void *context);
    void *context;
};

static void call_keeping_errno(void *argument)
{
    const struct call_out *call = argument;
    int saved = errno;
    call->function(call->context);
    errno = saved;
}

void prof_call_out(void (*function)(void *context), void *context)
{
    prof_call_keeping_registers(&(struct call_out){function, context}, call_keeping_errno);
}
