/* The one place where stacks of addresses become functions of the source. Time, calls and blocks
 * all come through here, and go from here to the flat profile, the tree and the lines at once, so
 * that these cannot disagree.
 *
 * A struct stacks serves one input. Frames are numbered from 1, and 0 stands for no stack at all.
 * `root` is the node that a thread's stacks hang from. */
#ifndef PROF_READ_STACKS_H
#define PROF_READ_STACKS_H

#include "read/load.h"

struct stacks;

/* As in PROF_CHUNK_FRAMES, in the model's numbers. */
struct frame {
    uint32_t caller;
    enum prof_frame_kind kind;
    uint32_t module;
    uint64_t address;
    uint32_t mark; /* whose owner is set */
};

/* Without `may_fill_tree`, or with selection.no_tree, profile.tree is left alone. */
struct stacks *stacks_create(const struct loader *loader, bool may_fill_tree);
/* Completes the tree's calls and the lines, and frees the stacks. */
void stacks_finish(struct stacks *stacks);

uint32_t stacks_add_frame(struct stacks *stacks, struct frame frame);

/* A frame for a function that `caller` called; `function` may be a stand-in. */
uint32_t stacks_add_callee(struct stacks *stacks, uint32_t caller, uint32_t function);

/* The frame of a function that starts, or of a mark that is passed, at another frame's address. */
uint32_t stacks_add_start(struct stacks *stacks, uint32_t frame, uint32_t function);

/* The frame that allocated, given that of the call which led to the allocator. */
uint32_t stacks_add_allocator_caller(struct stacks *stacks, uint32_t frame);

/* Of such a frame: see read/allocators.h. */
bool stacks_library_keeps_blocks(const struct stacks *stacks, uint32_t frame);

/* Notes samples in the current process. Their time is added separately. */
void stacks_note_samples(struct stacks *stacks, uint32_t frame, int64_t count, int64_t time);

/* These take a frame other than 0. The time is all of it, before selection.part applies. */
void stacks_add_time(struct stacks *stacks, uint32_t root, uint32_t frame, struct weight time);
void stacks_add_allocation(struct stacks *stacks, uint32_t root, uint32_t frame, const char *type,
                           struct heap_use use);

/* `with_inlined` says that the calls include those of the function's inlined copies. */
void stacks_add_calls(struct stacks *stacks, uint32_t root, uint32_t frame, int64_t calls,
                      bool with_inlined);

/* The functions between which stacks_add_calls would count; the caller is 0 for a root. Returns
 * false if it would count nothing, or only below <truncated> or <overflow>. */
bool stacks_find_call(const struct stacks *stacks, uint32_t frame, bool with_inlined,
                      uint32_t *caller, uint32_t *callee);

/* Marks as incomplete the calls of the nodes that `is_short` picks by those two functions. */
void stacks_doubt_calls(struct stacks *stacks,
                        bool (*is_short)(const void *context, uint32_t caller, uint32_t callee),
                        const void *context);

/* The calls made below two frames were recorded together. Unless both are one node, the calls of
 * all nodes below them are unknown. */
void stacks_share_calls(struct stacks *stacks, uint32_t root, uint32_t frame, uint32_t other);

/* Finds or adds the node of a frame's innermost function, in any tree that is being built. */
uint32_t stacks_node_in(struct stacks *stacks, struct tree *tree, uint32_t root, uint32_t frame);

#endif
