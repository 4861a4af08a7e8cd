#include "probe/transfers.h"

#include "arch/context.h"
#include "hooks/hook.h"
#include "probe/abandoned.h"

#include <setjmp.h>
#include <ucontext.h>

/* A suspended coroutine keeps so many of its outermost activations, on its own stack. */
enum { SAVED_LIMIT = 64 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are those of libc and the C++ ABI. */
void __longjmp_chk(jmp_buf buffer, int value);
void *__cxa_begin_catch(void *exception);

/* Otherwise the calls that longjmp leaves end at the next probe. */
static bool knows_jump_buffers;

#define HOOK_LONGJMP(name)                                                                         \
    static void replace_##name(jmp_buf buffer, int value);                                         \
    PROF_HOOK(name, replace_##name);                                                               \
    static void replace_##name(jmp_buf buffer, int value)                                          \
    {                                                                                              \
        if (knows_jump_buffers)                                                                    \
            prof_settle_to_pointer(prof_jump_buffer_stack(buffer));                                \
        PROF_ORIGINAL(name)(buffer, value);                                                        \
    }

HOOK_LONGJMP(longjmp)
HOOK_LONGJMP(_longjmp)
HOOK_LONGJMP(siglongjmp)
HOOK_LONGJMP(__longjmp_chk)

static void *replace_begin_catch(void *exception);
PROF_HOOK(__cxa_begin_catch, replace_begin_catch);

static void *replace_begin_catch(void *exception)
{
    prof_settle_to_pointer((uintptr_t)__builtin_dwarf_cfa());
    return PROF_ORIGINAL(__cxa_begin_catch)(exception);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The activations of a coroutine come off the stack when it is suspended, and go back on under
 * whoever resumes it. */
struct saved_activation {
    const struct prof_probed *probed;
    int64_t state;
    uint8_t link;
    char result_type;
};

/* A coroutine may wake in another thread, so what uses thread-local storage stays out of line. */
#define OUT_OF_LINE __attribute__((noinline))

static OUT_OF_LINE size_t count_own_activations(uintptr_t slot, struct prof_range *range)
{
    struct prof_stack *stack = prof_stack_open();
    if (!stack)
        return 0;
    const struct prof_activation *activation = prof_settle_for_call(stack, slot, NULL);
    *range = stack->context;
    size_t count = 0;
    for (; prof_range_holds(range, prof_state_slot(activation->state));
         activation = activation->parent)
        count++;
    return count;
}

/* makecontext needs uc_stack, and nothing changes it afterwards. In other contexts it is unset. */
static struct prof_range range_of(const ucontext_t *context)
{
    uintptr_t low = (uintptr_t)context->uc_stack.ss_sp;
    struct prof_range range = {low, low + context->uc_stack.ss_size};
    bool made = prof_range_holds(&range, prof_context_register(context, PROF_REGISTER_STACK)) &&
                !prof_range_holds(&range, (uintptr_t)__builtin_frame_address(0));
    return made ? range : (struct prof_range){0, 0};
}

static OUT_OF_LINE void suspend(struct saved_activation *saved, size_t depth,
                                const ucontext_t *next)
{
    struct prof_stack *stack = prof_stack_own();
    if (!stack)
        return;
    for (const struct prof_activation *activation = prof_top_activation; depth--;
         activation = activation->parent)
        if (depth < SAVED_LIMIT)
            saved[depth] = (struct saved_activation){activation->probed, activation->state,
                                                     activation->link, activation->result_type};
    prof_abandon_range(stack, &stack->context, PROF_PASSAGE_SWITCH);
    stack->context = range_of(next);
}

static void restore_activation(const struct saved_activation *saved)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): suspend filled it in. */
    struct prof_activation *activation = prof_stack_push(prof_top_activation, saved->probed);
    if (!activation)
        return;
    unsigned observed = prof_state_flags(saved->state) & PROF_STATE_OBSERVED;
    activation->link = saved->link;
    activation->result_type = saved->result_type;
    activation->target = 0;
    if (saved->state < 0)
        activation->origin = ((const uintptr_t *)prof_state_slot(saved->state))[1];
    activation->state = saved->state + observed;
    if (observed)
        prof_activation_announce(activation, PROF_PASSAGE_SWITCH, NULL);
}

static OUT_OF_LINE void wake(const struct saved_activation *saved, size_t count,
                             struct prof_range range)
{
    struct prof_stack *stack = prof_stack_open();
    if (!stack)
        return;
    prof_abandon_range(stack, &stack->context, PROF_PASSAGE_UNWOUND);
    stack->context = range;
    prof_settle_to_pointer((uintptr_t)__builtin_frame_address(0));
    for (size_t index = 0; index < count; index++)
        restore_activation(&saved[index]);
}

static int replace_swapcontext(ucontext_t *own, const ucontext_t *next);
PROF_HOOK(swapcontext, replace_swapcontext);

static int replace_swapcontext(ucontext_t *own, const ucontext_t *next)
{
    struct prof_range range = {0, 0};
    size_t depth =
        count_own_activations((uintptr_t)__builtin_frame_address(0) - sizeof depth, &range);
    size_t count = depth < SAVED_LIMIT ? depth : SAVED_LIMIT;
    struct saved_activation saved[count + 1];
    suspend(saved, depth, next);
    int result = PROF_ORIGINAL(swapcontext)(own, next);
    wake(saved, count, range);
    return result;
}

void prof_transfers_hook(void)
{
    if (!knows_jump_buffers)
        knows_jump_buffers = prof_jump_buffers_learn();
    prof_hooks_install((struct prof_hook *const[]){
        &prof_hook_longjmp, &prof_hook__longjmp, &prof_hook_siglongjmp, &prof_hook___longjmp_chk,
        &prof_hook___cxa_begin_catch, &prof_hook_swapcontext, NULL});
}
