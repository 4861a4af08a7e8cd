#include "heap/byte_sampler.h"
#include "suite.h"

#include <math.h>

enum { INTERVAL = 4096, ROUNDS = 20000, SEEDS = 20 };

/* Sites that take turns. With their extra bytes the first five fill one interval, so points at a
 * fixed distance would always hit the same site. */
static const uint64_t sizes[] = {0, 7, 100, 984, 3000, INTERVAL - 1, 1 << 20};
enum { SITES = sizeof sizes / sizeof *sizes };

static uint32_t request(struct prof_byte_sampler *sampler, uint64_t *countdown, uint64_t size)
{
    if (size >= *countdown)
        return prof_bytes_sample(sampler, countdown, size);
    prof_bytes_skip(countdown, size);
    return 0;
}

/* That of a count, with Poisson's points. */
static double deviation(double blocks, uint64_t size)
{
    return sqrt(blocks * INTERVAL / (double)(size + 1));
}

START_TEST(each_site_is_within_its_expected_error)
{
    double sums[SITES] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct prof_byte_sampler sampler;
        uint64_t countdown = prof_bytes_start(&sampler, INTERVAL, seed);
        double counts[SITES] = {0};
        for (int round = 0; round < ROUNDS; round++)
            for (size_t site = 0; site < SITES; site++)
                counts[site] += request(&sampler, &countdown, sizes[site]);
        for (size_t site = 0; site < SITES; site++) {
            ck_assert_double_le(fabs(counts[site] - ROUNDS), 4 * deviation(ROUNDS, sizes[site]));
            sums[site] += counts[site];
        }
    }
    for (size_t site = 0; site < SITES; site++) {
        double allowed =
            sizes[site] < INTERVAL - 1 ? 3 * deviation(SEEDS * ROUNDS, sizes[site]) : 0;
        ck_assert_double_le(fabs(sums[site] - SEEDS * ROUNDS), allowed);
    }
}
END_TEST

START_TEST(short_lives_add_up_without_bias)
{
    enum { THREADS = 200000, SIZE = 99 };
    double count = 0;
    for (uint64_t seed = 0; seed < THREADS; seed++) {
        struct prof_byte_sampler sampler;
        uint64_t countdown = prof_bytes_start(&sampler, INTERVAL, seed);
        count += request(&sampler, &countdown, SIZE);
    }
    ck_assert_double_le(fabs(count - THREADS), 3 * deviation(THREADS, SIZE));
}
END_TEST

START_TEST(an_interval_of_one_takes_every_block)
{
    struct prof_byte_sampler sampler;
    uint64_t countdown = prof_bytes_start(&sampler, 1, 0);
    for (size_t site = 0; site < SITES; site++)
        ck_assert_uint_eq(request(&sampler, &countdown, sizes[site]), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_site_is_within_its_expected_error);
    tcase_add_test(tests, short_lives_add_up_without_bias);
    tcase_add_test(tests, an_interval_of_one_takes_every_block);
}
