#include "sample/pacing.h"

#include "arch/machine.h"
#include "arch/system.h"

#include <sys/resource.h>

enum {
    LONGEST_ROUND = 128, /* in ticks */
    FEWEST_ROUNDS = 16,
    FEWEST_HITS = 20,
    /* With more points in each round, shares are good to some 5%. */
    MOST_POINTS = 16,
    HITS_PER_READING = 4,
};

/* Whether most hits fall on a few points of a round of this length, each of which is hit far more
 * often than the thread's share of the processor explains. A point that is hit only early or only
 * late is drifting through the program's round, which is as good as chance. */
static bool repeats(const struct prof_pacing_window *window, uint32_t round)
{
    enum { EARLY = 1, LATE = 4 };
    struct {
        uint16_t count;
        uint8_t thirds; /* of the window in which it was hit, a bit for each */
    } seen[LONGEST_ROUND];
    prof_zero(seen, round * sizeof *seen);
    uint32_t hits = 0;
    for (uint32_t word = 0; word < PROF_PACING_TICKS / 64; word++) {
        for (uint64_t bits = window->hits[word]; bits; bits &= bits - 1, hits++) {
            uint32_t tick = word * 64 + (uint32_t)__builtin_ctzll(bits);
            seen[tick % round].count++;
            seen[tick % round].thirds |=
                tick < window->length ? 1U << tick * 3 / window->length : LATE;
        }
    }
    uint64_t by_chance = window->cpu_time / window->tick / round;
    uint64_t often = by_chance + window->length / round / 4;
    uint32_t points = 0;
    uint32_t hits_on_points = 0;
    for (uint32_t point = 0; point < round; point++) {
        bool is_fixed =
            seen[point].count > often && (seen[point].thirds & (EARLY | LATE)) == (EARLY | LATE);
        points += is_fixed;
        hits_on_points += is_fixed ? seen[point].count : 0;
    }
    return hits >= FEWEST_HITS && points <= MOST_POINTS && hits_on_points * 4 >= hits * 3;
}

/* A thread that only takes turns with another is regular too, but does not sleep in each round. */
bool prof_pacing_is_in_step(const struct prof_pacing_window *window)
{
    for (uint32_t round = 1; round <= LONGEST_ROUND && round * FEWEST_ROUNDS <= window->length;
         round++)
        if (window->sleeps * 2 >= window->length / round && repeats(window, round))
            return true;
    return false;
}

uint64_t prof_pacing_time(const struct prof_pacing *pacing)
{
    return pacing->earlier_time +
           (prof_pacing_is_in_step(&pacing->window) ? pacing->window.cpu_time : 0);
}

void prof_pacing_end_window(struct prof_pacing *pacing)
{
    pacing->earlier_time = prof_pacing_time(pacing);
    pacing->window.length = pacing->hit_count = 0;
    prof_zero(pacing->window.hits, sizeof pacing->window.hits);
}

static void read_usage(struct prof_pacing *pacing)
{
    struct rusage usage;
    if (PROF_SYSTEM(getrusage, RUSAGE_THREAD, &usage) < 0)
        return;
    uint64_t cpu_time = prof_read_clock(CLOCK_THREAD_CPUTIME_ID);
    if (!pacing->hit_count) {
        pacing->start_cpu_time = cpu_time;
        pacing->start_sleeps = (uint64_t)usage.ru_nvcsw;
    }
    pacing->window.cpu_time = cpu_time - pacing->start_cpu_time;
    pacing->window.sleeps = (uint64_t)usage.ru_nvcsw - pacing->start_sleeps;
}

void prof_pacing_note_tick(struct prof_pacing *pacing, uint64_t tick)
{
    uint64_t now = prof_read_clock(CLOCK_MONOTONIC);
    if (pacing->hit_count && (now + tick / 2 - pacing->start) / tick >= PROF_PACING_TICKS)
        prof_pacing_end_window(pacing);
    if (!pacing->hit_count)
        pacing->start = now;
    if (pacing->hit_count % HITS_PER_READING == 0)
        read_usage(pacing);
    uint32_t index = (uint32_t)((now + tick / 2 - pacing->start) / tick);
    pacing->window.tick = tick;
    pacing->window.hits[index / 64] |= UINT64_C(1) << index % 64;
    pacing->window.length = index + 1;
    pacing->hit_count++;
}
