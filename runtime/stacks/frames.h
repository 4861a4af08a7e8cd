/* The trie of all the stacks that the process has recorded: PROF_CHUNK_FRAMES. A frame's number
 * stands for the whole stack that ends in it. Numbers last for good, across dlclose and fork too.
 *
 * Any thread or signal handler may add frames, without a lock. Memory grows by 32 bytes for each.
 */
#ifndef PROF_STACKS_FRAMES_H
#define PROF_STACKS_FRAMES_H

#include "abi/profile.h"
#include "base/writer.h"

#include <stdbool.h>

enum { PROF_FRAME_LIMIT = 4 << 20 };

/* One level of a stack, as in the file. */
struct prof_location {
    uint64_t value;
    uint32_t module;
    uint32_t kind; /* enum prof_frame_kind */
};

/* The frame for a location below a caller, which is 0 at the outermost level. Returns 0 if it is
 * new and there is no room. */
uint32_t prof_frame_intern(uint32_t caller, struct prof_location location);

/* The root of stacks whose outer part is unknown. Some room is set aside for the frames right below
 * it, so that a function is still found once the trie is full. */
enum { PROF_FRAME_OF_TRUNCATED = 1 };

uint32_t prof_frame_caller(uint32_t frame);
struct prof_location prof_frame_location(uint32_t frame);

/* A profile holds only the frames that are kept for it, with their callers, in a feature's
 * before_write. Records that have come about since then are to be left out. These need the lock. */
void prof_frame_keep(uint32_t frame);
bool prof_frame_is_kept(uint32_t frame);

/* For what writes the profile: before any frame is kept for it, and after the last. */
void prof_frames_keep_none(void);
void prof_frames_write(struct prof_writer *writer);

#endif
