#include "tree/memo.h"

/* Positions in prof_tracked_registers. */
enum { RETURN_ADDRESS, STACK_POINTER, FRAME_POINTER };

void prof_memo_begin(struct prof_memo *memo)
{
    if (memo)
        memo->slot = memo->frame_pointer = memo->frame_pointer_source = memo->count = 0;
}

void prof_memo_end(struct prof_memo *memo, const struct prof_arrival *arrival,
                   const struct prof_caller *caller)
{
    if (!memo || memo->count > PROF_MEMO_WORD_LIMIT)
        return;
    memo->caller = *caller;
    memo->return_address = arrival->return_address;
    memo->slot = arrival->slot;
}

void prof_memo_spoil(struct prof_memo *memo)
{
    if (memo)
        memo->count = PROF_MEMO_WORD_LIMIT + 1;
}

void prof_memo_note(struct prof_memo *memo, const volatile void *word)
{
    if (!memo || memo->count >= PROF_MEMO_WORD_LIMIT) {
        prof_memo_spoil(memo);
        return;
    }
    const volatile uintptr_t *address = word;
    memo->words[memo->count++] = (struct prof_memo_word){address, *address};
}

void prof_memo_note_frame(struct prof_memo *memo, const struct prof_unwinder *unwinder)
{
    const struct prof_rule *rule = &unwinder->rule;
    if (!memo || rule->base == PROF_REGISTER_STACK)
        return;
    uintptr_t frame_pointer = unwinder->registers[PROF_REGISTER_FRAME];
    if (rule->base != PROF_REGISTER_FRAME)
        prof_memo_spoil(memo);
    else if (memo->frame_pointer_source)
        prof_memo_note(memo, (const void *)memo->frame_pointer_source);
    else
        memo->frame_pointer = frame_pointer;
    if (rule->indirect)
        prof_memo_note(memo, (const void *)(unwinder->registers[rule->base] + rule->offset));
}

static void follow_frame_pointer(struct prof_memo *memo, const struct prof_unwinder *unwinder,
                                 uintptr_t frame)
{
    struct prof_saved_register saved = unwinder->rule.saved[FRAME_POINTER];
    if (saved.way == PROF_SAVED_IN_FRAME)
        memo->frame_pointer_source = frame + saved.offset;
    else if (saved.way == PROF_SAVED_BY_REGISTER && saved.base == unwinder->rule.base)
        memo->frame_pointer_source = unwinder->registers[saved.base] + saved.offset;
    else if (saved.way != PROF_SAVED_UNCHANGED)
        prof_memo_spoil(memo);
}

enum prof_step prof_memo_step(struct prof_memo *memo, struct prof_unwinder *unwinder,
                              uintptr_t frame)
{
    const struct prof_rule *rule = &unwinder->rule;
    /* Where these end a walk, the return address that led there says so. */
    if (!memo || rule->kind == PROF_RULE_OUTERMOST || rule->kind == PROF_RULE_UNKNOWN)
        return prof_unwind_step(unwinder);
    bool is_usual = frame && rule->saved[RETURN_ADDRESS].way == PROF_SAVED_IN_FRAME &&
                    rule->saved[STACK_POINTER].way == PROF_SAVED_UNCHANGED;
    uintptr_t word = frame + rule->saved[RETURN_ADDRESS].offset;
    if (is_usual)
        follow_frame_pointer(memo, unwinder, frame);
    enum prof_step step = prof_unwind_step(unwinder);
    if (is_usual && step != PROF_STEP_LOST && !unwinder->interrupted)
        prof_memo_note(memo, (const void *)word);
    else
        prof_memo_spoil(memo);
    return step;
}
