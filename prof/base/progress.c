#include "base/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_DELAY_MS = 500, INTERVAL_MS = 100 };

static bool visible;
static int64_t next_update_ms;

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void progress_show(const char *activity, uint64_t done, uint64_t total)
{
    int64_t now = now_ms();
    if (!next_update_ms)
        next_update_ms = now + FIRST_DELAY_MS;
    if (now < next_update_ms)
        return;
    next_update_ms = now + INTERVAL_MS;
    if (!total || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\rprof: %s: %.0f%%\033[K", activity, 100.0 * (double)done / (double)total);
    fflush(stderr);
    visible = true;
}

void progress_clear(void)
{
    if (!visible)
        return;
    fputs("\r\033[K", stderr);
    fflush(stderr);
    visible = false;
}
