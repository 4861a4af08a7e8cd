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
#define MARK(name) PROFPASS_MARK(#name, __COUNTER__)
#else
#define MARK(name) ((void)0)
#endif

#endif
