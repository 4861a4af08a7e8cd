// Counters need none of the scarce static thread-local storage: a library may have more of them
// than would fit there, and a program may open many libraries.
// clang-format off
// RUN: %fresh
// RUN: profcc -DLIBRARY -g0 -shared %s -o lib0.so
// RUN: for i in $(seq 39); do cp lib0.so lib$i.so; done
// RUN: %cc -pthread %s -o plain && profcc -pthread %s -o profiled
// RUN: for host in plain profiled; do ./$host ./lib*.so && prof -g --format=json $host > rows.json && \
// RUN:   jq -e '[.rows[] | select(.name | test("^f[0-9]{3}")) | .calls] | add == 40 * 2 * 512' rows.json || exit; done
// clang-format on
#ifdef LIBRARY

#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define SIXTY_FOUR(X, n)                                                                           \
    EIGHT(X, n##0)                                                                                 \
    EIGHT(X, n##1)                                                                                 \
    EIGHT(X, n##2) EIGHT(X, n##3) EIGHT(X, n##4) EIGHT(X, n##5) EIGHT(X, n##6) EIGHT(X, n##7)
#define ALL(X)                                                                                     \
    SIXTY_FOUR(X, f0)                                                                              \
    SIXTY_FOUR(X, f1)                                                                              \
    SIXTY_FOUR(X, f2)                                                                              \
    SIXTY_FOUR(X, f3) SIXTY_FOUR(X, f4) SIXTY_FOUR(X, f5) SIXTY_FOUR(X, f6) SIXTY_FOUR(X, f7)

#define DEFINE(name)                                                                               \
    void name(void)                                                                                \
    {                                                                                              \
    }
#define CALL(name) name();

ALL(DEFINE)

void *call_all(void *unused)
{
    ALL(CALL)
    return unused;
}

#else

#include <dlfcn.h>
#include <pthread.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW);
        if (!library)
            return 1;
        void *(*call_all)(void *);
        *(void **)&call_all = dlsym(library, "call_all");
        pthread_t thread;
        pthread_create(&thread, NULL, call_all, NULL);
        call_all(NULL);
        pthread_join(thread, NULL);
    }
    return 0;
}

#endif
