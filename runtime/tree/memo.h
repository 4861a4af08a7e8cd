/* Remembers where walks up a stack led, by the words that they depended on. A callback mostly comes
 * through the same frames as last time, and comparing is far cheaper than unwinding.
 *
 * A memo is about one frame, and belongs to the shadow of the call which that frame makes. It adds
 * to the memo of the next frame out, so a walk needs to repeat only what has changed. A walk leaves
 * alone the memos beyond a signal's frame, since it may have interrupted their use. */
#ifndef PROF_TREE_MEMO_H
#define PROF_TREE_MEMO_H

#include "arch/probe/registers.h"
#include "stacks/unwind.h"
#include "tree/descent.h"

struct prof_tree_thread;

/* A frame adds at most three words of its own, three of a shadow and a version. */
enum { PROF_MEMO_WORD_LIMIT = 28 };

/* In the order of a walk, so that each is known to be readable if those before are unchanged. The
 * last has no address, and its value is the memo whose words follow, or 0. */
struct prof_memo_word {
    const volatile uintptr_t *address;
    uintptr_t value;
};

struct prof_memo {
    volatile uintptr_t site; /* the call's return address; 0 unless the memo is complete */
    uintptr_t frame_pointer; /* at the call; 0 if it does not matter */
    const struct prof_tree_thread *owner;
    struct prof_node *callee; /* that of an earlier call, for the fast paths */
    struct prof_memo_word words[PROF_MEMO_WORD_LIMIT + 1];
    size_t count;               /* of the words that have an address */
    volatile uintptr_t version; /* changes when they no longer stand */
    struct prof_caller caller;
    uintptr_t callee_slot; /* of `caller`, which differs if the frame gets no node */
};

static_assert(offsetof(struct prof_memo, site) == PROF_MEMO_SITE, "layout.h");
static_assert(offsetof(struct prof_memo, frame_pointer) == PROF_MEMO_FRAME_POINTER, "layout.h");
static_assert(offsetof(struct prof_memo, owner) == PROF_MEMO_OWNER, "layout.h");
static_assert(offsetof(struct prof_memo, callee) == PROF_MEMO_CALLEE, "layout.h");
static_assert(offsetof(struct prof_memo, words) == PROF_MEMO_WORDS, "layout.h");
static_assert(offsetof(struct prof_memo_word, address) == PROF_WORD_ADDRESS, "layout.h");
static_assert(offsetof(struct prof_memo_word, value) == PROF_WORD_VALUE, "layout.h");
static_assert(sizeof(struct prof_memo_word) == PROF_WORD_SIZE, "layout.h");

/* What the unwinder read in one frame, on the way out. Memos are written on the way back in. */
struct prof_memo_draft {
    struct prof_shadow *shadow; /* null if the frame can have no memo */
    uintptr_t site, frame_pointer;
    bool uses_frame_pointer;
    /* The addresses of words, or 0. */
    uintptr_t frame_address, return_address, saved_frame_pointer;
};

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_memos_start(void);

/* The shadow's memo, if it holds for this call. The shadow may be null. */
struct prof_memo *prof_memo_recall(const struct prof_shadow *shadow, uintptr_t site,
                                   uintptr_t frame_pointer);

/* Starts a draft at the unwinder's frame, given the shadow of its call or null. */
void prof_memo_sketch(struct prof_memo_draft *draft, const struct prof_unwinder *unwinder,
                      struct prof_shadow *shadow);

/* Takes the unwinder's next step, given the address of its frame or 0, and adds what that reads. */
enum prof_step prof_memo_step(struct prof_memo_draft *draft, struct prof_unwinder *unwinder,
                              uintptr_t frame);

/* `outer` is null where the walk ended. Returns null if the frame can have no memo. */
struct prof_memo *prof_memo_begin(const struct prof_memo_draft *draft,
                                  const struct prof_memo *outer);

/* These do nothing with a null memo. The first says that it depends on a word of a shadow too. */
void prof_memo_note(struct prof_memo *memo, const volatile void *word);
void prof_memo_end(struct prof_memo *memo, const struct prof_memo *outer, uintptr_t site,
                   const struct prof_caller *caller, uintptr_t callee_slot);

#endif
