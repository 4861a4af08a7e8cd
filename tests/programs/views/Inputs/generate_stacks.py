"""A seeded C program with every kind of frame: inlined, static, recursive, left by a tail call,
called back by libc, in a thread, in a mark, and in the kernel."""

import random

PRELUDE = """#include <prof.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#define WORK(n) for (int i = 0; i < n; i++) __asm__ volatile("")
#define SIZE (1 << 15)
static int items[3];
"""
MAIN = """static void *worker(void *unused) { f0(4); f1(4); return unused; }
int main(void) {
    pthread_t thread;
    while (clock() < CLOCKS_PER_SEC / 5) {
        pthread_create(&thread, 0, worker, 0);
        %s
        pthread_join(thread, 0);
    }
}
"""
KINDS = ["", "static", "__attribute__((noinline))", "static __attribute__((noinline))",
         "static inline __attribute__((always_inline))"]


def generate(seed, count=10):
    chance = random.Random(seed)
    kinds = [KINDS[number % len(KINDS)] for number in range(count)]
    lines = [PRELUDE] + [f"{kind} void f{number}(int fuel);" for number, kind in enumerate(kinds)]
    for number, kind in enumerate(kinds):
        callees = [other for other in range(count)
                   if "always" not in kind or "always" not in kinds[other]]
        first, second, third, last = (f"f{chance.choice(callees)}" for _ in range(4))
        statements = [
            f"WORK({chance.randrange(20000)});",
            f"if (fuel > 0) {first}(fuel - 1);",
            *chance.sample([
                f"if (fuel > 1) {{ void (*volatile call)(int) = {second}; call(fuel - 2); }}",
                f"if (fuel > 2) qsort(items, 3, sizeof *items, compare{number});",
                f"{{ void *volatile block = malloc({chance.randrange(1, 999)}); free(block); }}",
                "munmap(mmap(0, SIZE, 3, MAP_PRIVATE | MAP_ANON | MAP_POPULATE, -1, 0), SIZE);",
                f"MARK(m{number}); WORK(9000);",
            ], 2),
        ]
        chance.shuffle(statements)
        lines += [f"static int compare{number}(const void *a, const void *b)",
                  f"{{ {third}(1); return 0; }}",
                  f"{kind} void f{number}(int fuel)", "{", *statements,
                  f"if (fuel > 0) {last}(fuel - 1);", "}"]
    return "\n".join([*lines, MAIN % " ".join(f"f{number}(3);" for number in range(count))])
