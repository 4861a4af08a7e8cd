// A program writes over the runtime's memory at random, and then crashes. It always ends, and with
// its own status. Each child does so with another seed.
// RUN: %fresh && %cc -O2 -Wl,-z,now %use_plugin %s -o profiled
// RUN: ./profiled 0 %seeds
// RUN: PROFOPTS=tree ./profiled 0 %seeds
// RUN: PROFOPTS=alloc PROFTRACE='maximal=all,methods={*}' ./profiled 0 %seeds
#include "scenario.h"

#include <stdint.h>
#include <sys/syscall.h>

enum { PAGE_LIMIT = 4096, PAGE_WORDS = 512 };

static uint64_t *pages[PAGE_LIMIT];
static size_t page_count;

UNCOUNTED static void add_if_used(uint64_t *page)
{
    for (int index = 0; index < PAGE_WORDS && page_count < PAGE_LIMIT; index++) {
        if (page[index]) {
            pages[page_count++] = page;
            return;
        }
    }
}

UNCOUNTED static void find_pages(void)
{
    char line[512];
    unsigned long start = 0, end = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps))
        if (strstr(line, " rw-p ") && (strstr(line, "/dev/zero") || strstr(line, "libprofrt")) &&
            sscanf(line, "%lx-%lx", &start, &end) == 2)
            for (; start < end && end - start < 8 << 20; start += PAGE_WORDS * 8)
                if (start / 4096 + 1 < (uintptr_t)pthread_self() / 4096 ||
                    start / 4096 > (uintptr_t)pthread_self() / 4096 + 1)
                    add_if_used((uint64_t *)start);
    REQUIRE(page_count > 3);
}

UNCOUNTED static uint64_t draw(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 32 | *state << 32;
}

/* With noise, with small numbers, or with a neighbour, which ties lists into circles. */
UNCOUNTED static void overwrite(uint64_t seed)
{
    uint64_t state = seed;
    for (uint64_t left = page_count << seed % 10; left; left--) {
        uint64_t *page = pages[draw(&state) % page_count];
        uint64_t values[] = {draw(&state), draw(&state) % 3, page[draw(&state) % PAGE_WORDS]};
        page[draw(&state) % PAGE_WORDS] = values[seed % 3];
    }
}

static const int signals[] = {SIGABRT, SIGILL, SIGTERM, SIGSEGV};

/* A sample that came between the damage and the crash would be a crash of its own. */
UNCOUNTED static void crash(int seed)
{
    sigset_t samples;
    sigemptyset(&samples);
    sigaddset(&samples, SIGURG);
    int signal = signals[seed % 4];
    long call = SYS_tkill;
    pid_t self = gettid();
    find_pages();
    sigprocmask(SIG_BLOCK, &samples, NULL);
    overwrite((uint64_t)seed);
    if (signal == SIGILL)
        __builtin_trap();
    if (signal == SIGSEGV)
        *(volatile int *)(long)signal = 0;
    /* libc's ways lead through hooks, whose pointers are among what has been overwritten. */
    __asm__ volatile("syscall" : "+a"(call) : "D"(self), "S"(signal) : "rcx", "r11", "memory");
    _exit(1);
}

int main(int argc, char **argv)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    REQUIRE(argc == 3);
    for (int seed = atoi(argv[1]); seed < atoi(argv[2]); seed++) {
        pid_t child = fork();
        if (child == 0) {
            call_leaf(1000);
            crash(seed);
        }
        int status = wait_for(child);
        printf("seed %d: status %d\n", seed, status);
        fflush(stdout);
        REQUIRE(WIFSIGNALED(status) && WTERMSIG(status) == signals[seed % 4]);
    }
    return 0;
}
