// A call belongs to the function that the linkers chose for it.
//
// RUN: %fresh && profcc -O2 -DLIBRARY -fPIC -shared %s -o libother.so
// RUN: profcc -O2 -DUNIT -c %s -o unit.o && %cc -O2 -DPLAIN -c %s -o plain.o
// RUN: LEVELS=-O2 count-at-levels profcc %s unit.o plain.o -L. -lother -Wl,-rpath,%t \
// RUN:   -Wl,--wrap=wrapped -- main/in_library=1 in_library/interposed=2 '<indirect>/interposed=0' \
// RUN:   main/aliased=3 main/overridden=1 main/__wrap_wrapped=1 __wrap_wrapped/wrapped=1 \
// RUN:   main/in_plain=1 '<indirect>/aliased=1'
void in_library(void), interposed(void), aliased(void), alias(void), overridden(void);
void wrapped(void), __real_wrapped(void), in_plain(void);

#define DEFINE(name)                                                                               \
    __attribute__((noinline)) void name(void)                                                      \
    {                                                                                              \
        __asm__ volatile("");                                                                      \
    }

#if defined(LIBRARY)
DEFINE(interposed)

void in_library(void)
{
    interposed();
    interposed();
}
#elif defined(UNIT)
DEFINE(aliased)
DEFINE(overridden)
DEFINE(wrapped)
void alias(void) __attribute__((alias("aliased")));
#elif defined(PLAIN)
void in_plain(void)
{
    aliased();
}
#else
DEFINE(interposed)
__attribute__((weak)) DEFINE(overridden)

    void __wrap_wrapped(void)
{
    __real_wrapped();
}

int main(void)
{
    in_library();
    aliased();
    alias();
    alias();
    overridden();
    wrapped();
    in_plain();
}
#endif
