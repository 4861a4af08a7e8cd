// A library can be unloaded without a call of dlclose that the runtime sees.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 -fPIC -shared -DLIBRARY %s -o counted.so
// RUN: echo 'void absent(void); void f(void) { absent(); }' | %cc -x c -fPIC -shared - -o broken.so
// RUN: %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --calls counted=3 ./plain ./profiled put-off
//
// The plain program gets its runtime with the library.
// RUN: for way in put-off pointer pointer-at-exit; do                                             \
// RUN:   rm -f mon.out && ./plain $way && prof --format=json plain | expect-calls counted=3       \
// RUN:   || exit 1;                                                                               \
// RUN: done
//
// At exit nothing is unloaded, so calls from a later destructor count.
// RUN: echo 'void (*last)(int); __attribute__((destructor)) void f(void) { last(0); }' |          \
// RUN:   %cc -x c -fPIC -shared - -o later.so
// RUN: ./plain late-call && prof --format=json plain | expect-calls counted=4
#include "scenario.h"

#include <dlfcn.h>

#ifdef LIBRARY
/* How C++ registers the destructor of a thread_local object. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *library);
extern void *__dso_handle;

static void destroy(void *object)
{
}

void counted(int holds_library)
{
    if (holds_library)
        __cxa_thread_atexit_impl(destroy, NULL, &__dso_handle);
}
#else
static int (*volatile close_library)(void *);
static void *library;

static void use_library(int holds_library)
{
    library = dlopen("./counted.so", RTLD_NOW);
    REQUIRE(library);
    for (int call = 0; call < 3; call++)
        ((void (*)(int))dlsym(library, "counted"))(holds_library);
}

static void *close_too_early(void *unused)
{
    use_library(1);
    dlclose(library);
    return unused;
}

static void close_by_pointer(void)
{
    close_library(library);
}

int main(int argc, char **argv)
{
    close_library = dlclose;
    if (SCENARIO("put-off")) {
        run_thread(close_too_early, NULL);
        REQUIRE(!dlopen("./broken.so", RTLD_NOW));
    } else if (SCENARIO("pointer")) {
        use_library(0);
        close_by_pointer();
    } else if (SCENARIO("late-call")) {
        use_library(0);
        *(void **)dlsym(dlopen("./later.so", RTLD_NOW), "last") = dlsym(library, "counted");
    } else {
        atexit(close_by_pointer);
        use_library(0);
    }
    return 0;
}
#endif
