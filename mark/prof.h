/* MARK(name); starts a region that `prof -g` lists as M.name. The region lasts until control
 * reaches the next mark of the same call or leaves the function.
 *
 * Marks count only if MARK is defined before this header is included and the file is compiled with
 * the profpass plugin. See MARK(3). */
#ifndef PROFPASS_PROF_H
#define PROFPASS_PROF_H

#ifdef MARK
#undef MARK
/* To an assembler this is a comment. The number tells a second use of a name from a second copy
 * of one use, such as in a template. */
#define PROFPASS_MARK_TEXT(name, number) "# profpass mark " name " " #number
#define PROFPASS_MARK(name, number) __asm__ __volatile__(PROFPASS_MARK_TEXT(name, number))
#if defined __clang__ && __clang_major__ >= 22
/* clang-format off */
#define MARK(name)                                                                                 \
    _Pragma("clang diagnostic push")                                                               \
    _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"")                                       \
    PROFPASS_MARK(#name, __COUNTER__)                                                              \
    _Pragma("clang diagnostic pop")
/* clang-format on */
#else
#define MARK(name) PROFPASS_MARK(#name, __COUNTER__)
#endif
#else
#define MARK(name) ((void)0)
#endif

#endif
