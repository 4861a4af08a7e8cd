#include "tree/memo.h"

#include "tree/thread.h"

enum { MEMO_LIMIT = 1 << 17 };

/* Positions in prof_tracked_registers. */
enum { RETURN_ADDRESS, STACK_POINTER, FRAME_POINTER };

static struct prof_pool memos;

bool prof_memos_start(void)
{
    return prof_pool_start(&memos, PROF_SEGMENT_LENGTH * sizeof(struct prof_memo), MEMO_LIMIT);
}

static void forget(struct prof_memo *memo)
{
    memo->site = 0;
    memo->version++;
}

static bool words_hold(const struct prof_memo *memo)
{
    for (const struct prof_memo_word *word = memo->words; word->address; word++)
        if (*word->address != word->value)
            return false;
    return true;
}

static struct prof_memo *continuation(const struct prof_memo *memo)
{
    return (struct prof_memo *)memo->words[memo->count].value;
}

struct prof_memo *prof_memo_recall(const struct prof_shadow *shadow, uintptr_t site,
                                   uintptr_t frame_pointer)
{
    struct prof_memo *memo = shadow ? shadow->memo : NULL;
    if (!memo || !site || memo->site != site || memo->owner != prof_tree_thread ||
        (memo->frame_pointer && memo->frame_pointer != frame_pointer))
        return NULL;
    for (struct prof_memo *part = memo; part; part = continuation(part)) {
        if (words_hold(part))
            continue;
        /* The walk that follows need not find that out again at every frame. */
        for (; memo != part; memo = continuation(memo))
            forget(memo);
        forget(part);
        return NULL;
    }
    return memo;
}

void prof_memo_sketch(struct prof_memo_draft *draft, const struct prof_unwinder *unwinder,
                      struct prof_shadow *shadow)
{
    const struct prof_rule *rule = &unwinder->rule;
    *draft = (struct prof_memo_draft){.shadow = shadow,
                                      .site = prof_unwinder_address(unwinder),
                                      .frame_pointer = unwinder->registers[PROF_REGISTER_FRAME]};
    if (rule->kind != PROF_RULE_CALLED || rule->base == PROF_REGISTER_STACK)
        return;
    draft->uses_frame_pointer = true;
    if (rule->base != PROF_REGISTER_FRAME || !draft->frame_pointer)
        draft->shadow = NULL;
    else if (rule->indirect)
        draft->frame_address = draft->frame_pointer + rule->offset;
}

/* Returns false if the caller's frame pointer comes from where a memo cannot look. */
static bool follow_frame_pointer(struct prof_memo_draft *draft,
                                 const struct prof_unwinder *unwinder, uintptr_t frame)
{
    struct prof_saved_register saved = unwinder->rule.saved[FRAME_POINTER];
    if (saved.way == PROF_SAVED_IN_FRAME)
        draft->saved_frame_pointer = frame + saved.offset;
    else if (saved.way == PROF_SAVED_BY_REGISTER && saved.base == unwinder->rule.base)
        draft->saved_frame_pointer = unwinder->registers[saved.base] + saved.offset;
    return draft->saved_frame_pointer || saved.way == PROF_SAVED_UNCHANGED;
}

enum prof_step prof_memo_step(struct prof_memo_draft *draft, struct prof_unwinder *unwinder,
                              uintptr_t frame)
{
    const struct prof_rule *rule = &unwinder->rule;
    /* Where these end a walk, the return address that led there says so. */
    if (!draft->shadow || rule->kind == PROF_RULE_OUTERMOST || rule->kind == PROF_RULE_UNKNOWN ||
        rule->kind == PROF_RULE_NOT_CODE)
        return prof_unwind_step(unwinder);
    bool is_usual = frame && rule->saved[RETURN_ADDRESS].way == PROF_SAVED_IN_FRAME &&
                    rule->saved[STACK_POINTER].way == PROF_SAVED_UNCHANGED &&
                    follow_frame_pointer(draft, unwinder, frame);
    draft->return_address = frame + rule->saved[RETURN_ADDRESS].offset;
    enum prof_step step = prof_unwind_step(unwinder);
    if (!is_usual || step == PROF_STEP_LOST || unwinder->interrupted)
        draft->shadow = NULL;
    return step;
}

static struct prof_memo *memo_of(struct prof_shadow *shadow)
{
    size_t index;
    if (!shadow->memo && prof_pool_claim(&memos, 0, &index)) {
        struct prof_memo *segment = prof_pool_segment(&memos, index);
        shadow->memo = &segment[index % PROF_SEGMENT_LENGTH];
    }
    return shadow->memo;
}

struct prof_memo *prof_memo_begin(const struct prof_memo_draft *draft,
                                  const struct prof_memo *outer)
{
    struct prof_memo *memo = draft->shadow ? memo_of(draft->shadow) : NULL;
    if (!memo || memo == outer)
        return NULL;
    forget(memo);
    bool passes_on = outer && outer->frame_pointer;
    bool matters = draft->uses_frame_pointer || (passes_on && !draft->saved_frame_pointer);
    memo->frame_pointer = matters ? draft->frame_pointer : 0;
    memo->owner = prof_tree_thread;
    memo->callee = &prof_no_node;
    memo->count = 0;
    prof_memo_note(memo, (const void *)draft->frame_address);
    prof_memo_note(memo, (const void *)draft->return_address);
    if (passes_on)
        prof_memo_note(memo, (const void *)draft->saved_frame_pointer);
    return memo;
}

void prof_memo_note(struct prof_memo *memo, const volatile void *word)
{
    if (!memo || !word)
        return;
    const volatile uintptr_t *address = word;
    memo->words[memo->count++] = (struct prof_memo_word){address, *address};
}

/* Words in a row are compared several at a time, unlike those of a linked list. */
static void add_outer_words(struct prof_memo *memo, const struct prof_memo *outer)
{
    if (outer && memo->count + outer->count <= PROF_MEMO_WORD_LIMIT) {
        struct prof_memo_word *rest = &memo->words[memo->count];
        for (size_t index = 0; index <= outer->count; index++)
            rest[index] = outer->words[index];
        memo->count += outer->count;
        return;
    }
    prof_memo_note(memo, outer ? &outer->version : NULL);
    memo->words[memo->count] = (struct prof_memo_word){NULL, (uintptr_t)outer};
}

void prof_memo_end(struct prof_memo *memo, const struct prof_memo *outer, uintptr_t site,
                   const struct prof_caller *caller, uintptr_t callee_slot)
{
    if (!memo)
        return;
    add_outer_words(memo, outer);
    memo->caller = *caller;
    memo->callee_slot = callee_slot;
    atomic_signal_fence(memory_order_release);
    memo->site = site;
}
