/* Tracepoints, and control of tracing from inside the program. See proftrace(3). */
#ifndef PROFPASS_PROFTRACE_H
#define PROFPASS_PROFTRACE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a listener is told. The strings last until it returns. */
struct proftrace_event {
    uint64_t time; /* nanoseconds since the epoch */
    const char *component;
    const char *group; /* the type or group */
    const char *text;  /* a function's name with any values, a mark's name, or the filled format */
    int thread;        /* the kernel's id */
    int number;        /* the N of comp.N */
    int level;
    int kind; /* '>' for a function's entry, '<' for its exit, otherwise '-' */
};

/* Runs on the thread that hit the tracepoint, which may be in a signal handler. It must return. */
typedef void proftrace_listener(const struct proftrace_event *event, void *context);

/* What the runtime gives an agent, which therefore needs no library to link with. */
struct proftrace_api {
    uint32_t size; /* of this structure, which may grow */
    int (*set)(const char *options);
    int (*snap)(void);
    int (*suspend)(void);
    int (*resume)(void);
    int (*suspend_this)(void);
    int (*resume_this)(void);
    int (*listen)(proftrace_listener *listener, void *context);
    int (*unlisten)(proftrace_listener *listener, void *context);
};

#pragma GCC visibility push(default)

/* A library named by agent= defines this, and returns 0 if it could start. */
int proftrace_agent(const struct proftrace_api *api);

/* These return 0, or -1 if they fail or the program has no runtime. */

/* Applies options written as in PROFTRACE, on top of those in force. A mistake is reported on
 * stderr and changes nothing. */
int proftrace_set(const char *options);
int proftrace_snap(void);
int proftrace_suspend(void);
int proftrace_resume(void);
int proftrace_suspend_this(void);
int proftrace_resume_this(void);
/* The listener gets the tracepoints that external= selects. */
int proftrace_listen(proftrace_listener *listener, void *context);
/* Once this has returned, the listener is running on no other thread. */
int proftrace_unlisten(proftrace_listener *listener, void *context);

/* For the macro only. */
int proftrace_hit(uint32_t id, const char *format, ...)
    __attribute__((__format__(__printf__, 2, 3)));

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

/* PROFTRACE(component, level, group, format, ...) is a statement. The component and the group are
 * names, the level is a constant from 0 to 9 and the format is a string literal. The arguments are
 * evaluated only while something wants the tracepoint. */
#ifdef __PROFPASS__
#define PROFTRACE(component, level, group, ...)                                                    \
    do {                                                                                           \
        const uint32_t *proftrace_record_;                                                         \
        uint32_t proftrace_id_;                                                                    \
        PROFTRACE_CHECK_LEVEL_(level);                                                             \
        PROFTRACE_RECORD_(#component, level, #group, PROFTRACE_FIRST_(__VA_ARGS__, 0));            \
        proftrace_id_ = __atomic_load_n(proftrace_record_, __ATOMIC_ACQUIRE);                      \
        if (__builtin_expect(proftrace_id_ != 0, 0)) {                                             \
            proftrace_hit(proftrace_id_, __VA_ARGS__);                                             \
            __asm__ __volatile__(""); /* a tail call would come after the function's exit */       \
        }                                                                                          \
    } while (0)
#else
#define PROFTRACE(component, level, group, ...)                                                    \
    do {                                                                                           \
        PROFTRACE_CHECK_LEVEL_(level);                                                             \
        if (0)                                                                                     \
            proftrace_hit(0, "" __VA_ARGS__);                                                      \
    } while (0)
#endif

#define PROFTRACE_FIRST_(first, ...) "" first
#define PROFTRACE_CHECK_LEVEL_(level)                                                              \
    enum { proftrace_level_is_0_to_9_ = sizeof(char[(level) >= 0 && (level) <= 9 ? 1 : -1]) }

/* Each compiler has its own way to name a literal's address in position-independent code. */
#ifdef __clang__
#define PROFTRACE_LITERAL_(text) "i"(text)
#define PROFTRACE_REFERENCE_(operand) "%c" #operand " - ., "
#else
#define PROFTRACE_LITERAL_(text) "X"(text)
#define PROFTRACE_REFERENCE_(operand) "%p" #operand " - ., "
#endif

/* The record is written in assembly because GCC ignores or refuses a section attribute in templates
 * and inline functions. The "?" puts it in the function's own COMDAT group, if there is one. */
/* clang-format off */
#define PROFTRACE_RECORD_(component, level, group, format)                                         \
    __asm__ __inline__(                                                                            \
        ".pushsection prof_tracepoints, \"aw?\", @progbits\n"                                      \
        ".balign 4\n"                                                                              \
        ".Lproftrace%=: .long 0, " PROFTRACE_REFERENCE_(1) PROFTRACE_REFERENCE_(2)                 \
            PROFTRACE_REFERENCE_(3) PROFTRACE_REFERENCE_(4) "%c5, %c6\n"                           \
        ".popsection\n"                                                                            \
        "lea {.Lproftrace%=(%%rip), %0|%0, [rip + .Lproftrace%=]}"                                 \
        : "=r"(proftrace_record_)                                                                  \
        : PROFTRACE_LITERAL_(component), PROFTRACE_LITERAL_(group), PROFTRACE_LITERAL_(format),    \
          PROFTRACE_LITERAL_(__FILE__), "i"(__LINE__), "i"(level))
/* clang-format on */

#endif
