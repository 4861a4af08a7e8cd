/* Remembers where a walk up the stack led, by the words that it depended on. A callback mostly
 * comes through the same frames as last time, and comparing is far cheaper than unwinding. */
#ifndef PROF_TREE_MEMO_H
#define PROF_TREE_MEMO_H

#include "arch/probe/registers.h"
#include "stacks/unwind.h"
#include "tree/descent.h"

enum { PROF_MEMO_WORD_LIMIT = 240 };

struct prof_memo {
    uintptr_t return_address, slot; /* the slot is 0 unless the memo is complete */
    uintptr_t frame_pointer;        /* 0 if it does not matter */
    size_t count;                   /* over the limit if the walk cannot be remembered */
    /* During the walk: where the frame pointer was loaded from, or 0 if it is the arrival's. */
    uintptr_t frame_pointer_source;
    struct prof_caller caller;
    /* In the order of the walk, so that each is known to be readable if those before are unchanged.
     */
    struct prof_memo_word {
        const volatile uintptr_t *address;
        uintptr_t value;
    } words[PROF_MEMO_WORD_LIMIT];
};

static inline bool prof_memo_holds(const struct prof_memo *memo, const struct prof_arrival *arrival)
{
    if (memo->slot != arrival->slot || memo->return_address != arrival->return_address ||
        (memo->frame_pointer && memo->frame_pointer != arrival->frame_pointer))
        return false;
    for (const struct prof_memo_word *word = memo->words; word < memo->words + memo->count; word++)
        if (*word->address != word->value)
            return false;
    return true;
}

/* The rest does nothing with a null memo. */

void prof_memo_begin(struct prof_memo *memo);
void prof_memo_end(struct prof_memo *memo, const struct prof_arrival *arrival,
                   const struct prof_caller *caller);

/* The walk depends on this word; or on something that cannot be compared. */
void prof_memo_note(struct prof_memo *memo, const volatile void *word);
void prof_memo_spoil(struct prof_memo *memo);

/* It depends on where the unwinder's frame is. */
void prof_memo_note_frame(struct prof_memo *memo, const struct prof_unwinder *unwinder);

/* Takes the unwinder's next step, given the address of its frame or 0, and notes what that reads.
 */
enum prof_step prof_memo_step(struct prof_memo *memo, struct prof_unwinder *unwinder,
                              uintptr_t frame);

#endif
