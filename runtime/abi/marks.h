/* How a stack shows its marks.
 *
 * While a function with marks runs, inlined or not, it has one of these records in its machine
 * frame. No register, thread or list leads there: the record is recognised by its seal. So whoever
 * can read a stack can find its marks, and longjmp, exceptions and fibers need no care. A record
 * that they abandon stays on the stack, but its seal does not fit the frame that next covers it. */
#ifndef PROF_ABI_MARKS_H
#define PROF_ABI_MARKS_H

#include "abi/tables.h"

struct prof_marks {
    uintptr_t seal;                    /* 0 once the function has returned */
    const struct prof_function *mark;  /* the last that control passed, or null */
    const struct prof_function *scope; /* the innermost that is open, or null */
};

enum { PROF_SEAL_SALT = 0x6b72616d };

/* `frame` is DWARF's canonical frame address: the caller's stack pointer before the call. */
static inline uintptr_t prof_seal(uintptr_t record, uintptr_t frame)
{
    return record + frame + PROF_SEAL_SALT;
}

/* A tail call would take the record off the stack, so it is made as an ordinary call. Only when a
 * thread has so many of those under way does the next stay a jump, which keeps a loop of tail calls
 * from using up the stack. */
enum { PROF_HELD_CALL_LIMIT = 64 };

/* The scope in whose block a mark or scope stands, or null. */
static inline const struct prof_function *prof_mark_scope(const struct prof_function *mark)
{
    const struct prof_function *owner = (const struct prof_function *)prof_follow(&mark->owner);
    return owner && (owner->flags & PROF_FUNCTION_SCOPE) ? owner : NULL;
}

/* The function that holds a mark or scope; null for anything else. */
static inline const struct prof_function *prof_mark_function(const struct prof_function *mark)
{
    while (prof_mark_scope(mark))
        mark = prof_mark_scope(mark);
    return (const struct prof_function *)prof_follow(&mark->owner);
}

#endif
