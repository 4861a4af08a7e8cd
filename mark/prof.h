/* MARK(name); starts a region that `prof -g` lists as M.name. The region lasts until control
 * reaches the next mark of the same call or leaves the function. MARK_SCOPE(name); is a
 * declaration, whose region lasts until the end of its block.
 *
 * Both count only if MARK is defined before this header is included and the file is compiled with
 * the profpass plugin. See MARK(3). */
#ifndef PROFPASS_PROF_H
#define PROFPASS_PROF_H

#ifdef MARK
#undef MARK

/* To an assembler this is a comment. The number tells a second use of a name from a second copy
 * of one use, such as in a template. */
#define PROFPASS_MARK_TEXT(kind, name, number) "# profpass " kind " " name " " #number
#define PROFPASS_MARK(name, number) __asm__ __volatile__(PROFPASS_MARK_TEXT("mark", name, number))

/* The plugin finds the ways out of a block by the calls of this function. */
__attribute__((__always_inline__, __no_instrument_function__, __nothrow__,
               __unused__)) static __inline__ void
profpass_leave_scope(const char *profpass_scope)
{
    (void)profpass_scope;
}

#define PROFPASS_SCOPE_VARIABLE(number) profpass_scope_##number
#define PROFPASS_SCOPE(name, number)                                                               \
    const char PROFPASS_SCOPE_VARIABLE(number)                                                     \
        __attribute__((__cleanup__(profpass_leave_scope), __unused__)) = __extension__({           \
            __asm__ __volatile__(PROFPASS_MARK_TEXT("scope", name, number));                       \
            '\0';                                                                                  \
        })

#if defined __clang__ && __clang_major__ >= 22
/* clang-format off */
#define PROFPASS_NUMBERED(macro, name)                                                             \
    _Pragma("clang diagnostic push")                                                               \
    _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"")                                       \
    macro(name, __COUNTER__)                                                                       \
    _Pragma("clang diagnostic pop")
/* clang-format on */
#else
#define PROFPASS_NUMBERED(macro, name) macro(name, __COUNTER__)
#endif

#define MARK(name) PROFPASS_NUMBERED(PROFPASS_MARK, #name)
#define MARK_SCOPE(name) PROFPASS_NUMBERED(PROFPASS_SCOPE, #name)
#else
#define MARK(name) ((void)0)
#define MARK_SCOPE(name) ((void)0)
#endif

#endif
