#include "probe/transfers.h"

#include "hooks/hook.h"
#include "probe/unwind.h"

#include <setjmp.h>
#include <ucontext.h>

/* A suspended coroutine keeps so many of its outermost frames, on its own stack. */
enum { SAVED_FRAME_LIMIT = 64 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are those of libc and the C++ ABI. */
void __longjmp_chk(jmp_buf buffer, int value);
void *__cxa_begin_catch(void *exception);

/* glibc stores the pointer in word 6, rotated and mixed with a secret of the thread's. */
static uintptr_t saved_stack_pointer(const struct __jmp_buf_tag *buffer)
{
    uintptr_t word = buffer->__jmpbuf[6];
    return (word >> 17 | word << 47) ^ *(const uintptr_t *)(prof_thread_pointer() + 0x30);
}

#define HOOK_LONGJMP(name)                                                                         \
    static void replace_##name(jmp_buf buffer, int value);                                         \
    PROF_HOOK(name, replace_##name);                                                               \
    static void replace_##name(jmp_buf buffer, int value)                                          \
    {                                                                                              \
        prof_unwind_to_pointer(saved_stack_pointer(buffer));                                       \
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
    prof_unwind_to_pointer((uintptr_t)__builtin_dwarf_cfa());
    return PROF_ORIGINAL(__cxa_begin_catch)(exception);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Coroutines share nodes, which hold one place each. So the frames of a coroutine come off the
 * stack when it is suspended, and go back on under whoever resumes it. */
struct saved_frame {
    const struct prof_probed *probed;
    uintptr_t key;
    int64_t guard;
    uint8_t link;
    char result_type;
};

/* A coroutine may wake in another thread, so what uses thread-local storage stays out of line. */
#define OUT_OF_LINE __attribute__((noinline))

static OUT_OF_LINE size_t count_own_frames(uintptr_t place, struct prof_range *range)
{
    struct prof_stack *stack = prof_stack_open();
    if (!stack)
        return 0;
    const struct prof_frame *frame = prof_unwind_for_call(stack, place, NULL);
    *range = stack->context;
    size_t count = 0;
    for (; prof_range_holds(range, prof_guard_place(frame->guard)); frame = frame->parent)
        count++;
    return count;
}

/* makecontext needs uc_stack, and nothing changes it afterwards. In other contexts it is unset. */
static struct prof_range range_of(const ucontext_t *context)
{
    uintptr_t low = (uintptr_t)context->uc_stack.ss_sp;
    struct prof_range range = {low, low + context->uc_stack.ss_size};
    bool made = prof_range_holds(&range, context->uc_mcontext.gregs[REG_RSP]) &&
                !prof_range_holds(&range, (uintptr_t)__builtin_frame_address(0));
    return made ? range : (struct prof_range){0, 0};
}

static OUT_OF_LINE void suspend(struct saved_frame *saved, size_t depth, const ucontext_t *next)
{
    struct prof_stack *stack = prof_stack_own();
    if (!stack)
        return;
    for (const struct prof_frame *frame = prof_top_frame; depth--; frame = frame->parent)
        if (depth < SAVED_FRAME_LIMIT)
            saved[depth] = (struct saved_frame){frame->probed, frame->key, frame->guard,
                                                frame->link, frame->result_type};
    prof_unwind_range(stack, &stack->context, PROF_PASSAGE_SWITCH);
    stack->context = range_of(next);
}

static void restore_frame(struct prof_stack *stack, const struct saved_frame *saved)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): suspend filled it in. */
    uintptr_t key = saved->key & ~PROF_KEY_SLOW;
    if (key == (uintptr_t)saved->probed)
        key |= PROF_KEY_SLOW;
    struct prof_frame *frame =
        prof_stack_push(stack, prof_top_frame, &(struct prof_descent){saved->probed, key, 0});
    if (!frame)
        return;
    unsigned observed = prof_guard_flags(saved->guard) & PROF_GUARD_OBSERVED;
    frame->link = saved->link;
    frame->result_type = saved->result_type;
    frame->target = 0;
    if (saved->guard < 0)
        frame->origin = ((const uintptr_t *)prof_guard_place(saved->guard))[1];
    frame->guard = saved->guard + observed;
    if (observed)
        prof_frame_announce(frame, PROF_PASSAGE_SWITCH, NULL);
}

static OUT_OF_LINE void wake(const struct saved_frame *saved, size_t count, struct prof_range range)
{
    struct prof_stack *stack = prof_stack_open();
    if (!stack)
        return;
    prof_unwind_range(stack, &stack->context, PROF_PASSAGE_UNWOUND);
    stack->context = range;
    prof_unwind_to_pointer((uintptr_t)__builtin_frame_address(0));
    for (size_t index = 0; index < count; index++)
        restore_frame(stack, &saved[index]);
}

static int replace_swapcontext(ucontext_t *own, const ucontext_t *next);
PROF_HOOK(swapcontext, replace_swapcontext);

static int replace_swapcontext(ucontext_t *own, const ucontext_t *next)
{
    struct prof_range range = {0, 0};
    size_t depth = count_own_frames((uintptr_t)__builtin_frame_address(0) - sizeof depth, &range);
    size_t count = depth < SAVED_FRAME_LIMIT ? depth : SAVED_FRAME_LIMIT;
    struct saved_frame saved[count + 1];
    suspend(saved, depth, next);
    int result = PROF_ORIGINAL(swapcontext)(own, next);
    wake(saved, count, range);
    return result;
}

void prof_transfers_hook(void)
{
    prof_hooks_install((struct prof_hook *const[]){
        &prof_hook_longjmp, &prof_hook__longjmp, &prof_hook_siglongjmp, &prof_hook___longjmp_chk,
        &prof_hook___cxa_begin_catch, &prof_hook_swapcontext, NULL});
}
