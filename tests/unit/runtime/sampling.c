#include "sample/pacing.h"
#include "sample/scale.h"

#include "suite.h"

#include <stdlib.h>

#define TICK 4e6
#define PERIOD 1e6

static double placed(const struct prof_account *account, struct prof_scale scale)
{
    return account->task_clock_user * scale.task_clock_user +
           account->timer_user * scale.timer_user + account->kernel * scale.kernel;
}

static double random_up_to(unsigned *seed, double limit)
{
    return limit * rand_r(seed) / RAND_MAX;
}

/* Ticks that are up to a fifth off, of which some came while the signal was blocked. */
START_TEST(placed_and_unplaced_time_add_up_to_the_exact)
{
    unsigned seed = 1;
    for (int turn = 0; turn < 1000; turn++) {
        struct prof_account account = {.exact = 1e8 + random_up_to(&seed, 1e10)};
        account.charged = account.exact * (0.8 + random_up_to(&seed, 0.4));
        double seen_part = turn % 2 ? 1 : random_up_to(&seed, 1);
        account.seen = account.charged * seen_part;
        account.kernel = random_up_to(&seed, account.seen);
        account.timer_user = account.seen - account.kernel;
        struct prof_scale scale = prof_account_scale(&account, TICK, PERIOD);
        ck_assert_double_eq_tol(placed(&account, scale), account.exact * seen_part, 1000);
        ck_assert_double_eq_tol(scale.unplaced, account.exact * (1 - seen_part), 1000);
    }
}

START_TEST(a_gap_goes_to_the_kernel_before_the_task_clock)
{
    struct prof_account account = {
        .exact = 1e9, .charged = 1e9, .seen = 1e9, .task_clock_user = 6e8, .kernel = 3e8};
    struct prof_scale scale = prof_account_scale(&account, TICK, PERIOD);
    ck_assert_double_eq_tol(scale.task_clock_user, 1, 1e-9);
    ck_assert_double_eq_tol(scale.kernel, 4.0 / 3, 1e-9);
}

START_TEST(one_tick_does_not_stand_for_a_second)
{
    struct prof_account account = {.exact = 1e9, .charged = TICK, .seen = TICK, .timer_user = TICK};
    ck_assert_double_gt(prof_account_scale(&account, TICK, PERIOD).unplaced, 0.95e9);
}

/* Chance gives 100 ticks a deviation of 10. */
START_TEST(ticks_far_from_chance_are_skewed)
{
    struct prof_account account = {.exact = 100 * TICK, .charged = 75 * TICK};
    ck_assert(!prof_account_is_skewed(&account, TICK));
    account.charged = 50 * TICK;
    ck_assert(prof_account_is_skewed(&account, TICK));
    account.charged = 200 * TICK;
    ck_assert(prof_account_is_skewed(&account, TICK));
    account.task_clock_user = account.exact;
    ck_assert(!prof_account_is_skewed(&account, TICK));
}

/* A thread that works at the start of each frame and sleeps for the rest. Times are in ticks. */
static bool is_in_step(double frame, double work, double jitter)
{
    struct prof_pacing_window window = {.length = 1000, .tick = (uint64_t)TICK};
    unsigned seed = 1;
    double start = 0.6;
    while (start + work < window.length) {
        for (unsigned tick = (unsigned)start + 1; tick < start + work; tick++)
            window.hits[tick / 64] |= UINT64_C(1) << tick % 64;
        window.cpu_time += (uint64_t)(work * TICK);
        window.sleeps += work < frame;
        start += frame + random_up_to(&seed, jitter);
    }
    return prof_pacing_is_in_step(&window);
}

START_TEST(only_frames_that_keep_step_are_reported)
{
    ck_assert(is_in_step(5, 0.7, 0));
    ck_assert(is_in_step(2.5, 0.7, 0));
    ck_assert(is_in_step(25, 3, 0));
    ck_assert(!is_in_step(5, 0.7, 1));
    ck_assert(!is_in_step(5.137, 0.7, 0));
    ck_assert(!is_in_step(5, 5, 0));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, placed_and_unplaced_time_add_up_to_the_exact);
    tcase_add_test(tests, a_gap_goes_to_the_kernel_before_the_task_clock);
    tcase_add_test(tests, one_tick_does_not_stand_for_a_second);
    tcase_add_test(tests, ticks_far_from_chance_are_skewed);
    tcase_add_test(tests, only_frames_that_keep_step_are_reported);
}
