#include "sample/table.h"

#include "suite.h"

#include <stdlib.h>

enum { FRAME_COUNT = 1000, SUBJECT_COUNT = 3, SAMPLE_COUNT = 100000, PERIOD = 1000003 };

START_TEST(sums_as_an_array_does)
{
    static uint64_t expected[FRAME_COUNT][SUBJECT_COUNT];
    struct prof_sample_table table = {0};
    unsigned seed = 1;
    for (int turn = 0; turn < SAMPLE_COUNT; turn++) {
        struct prof_sample_key key = {(uint32_t)rand_r(&seed) % FRAME_COUNT,
                                      (uint32_t)rand_r(&seed) % SUBJECT_COUNT};
        prof_sample_table_add(&table, key, PERIOD, 2);
        expected[key.frame][key.subject]++;
    }
    uint64_t total = 0;
    for (const struct prof_sample *sample = table.newest; sample; sample = sample->older) {
        ck_assert(sample->count == expected[sample->key.frame][sample->key.subject] &&
                  sample->pending[0] == sample->count * PERIOD &&
                  sample->pending[1] == sample->count * 2);
        total += sample->count;
    }
    ck_assert_uint_eq(total, SAMPLE_COUNT);
}

START_TEST(settled_time_is_not_scaled_again)
{
    struct prof_sample_table table = {0};
    prof_sample_table_add(&table, (struct prof_sample_key){0}, 100, 10);
    prof_sample_table_settle(&table, 2, 3);
    prof_sample_table_add(&table, (struct prof_sample_key){0}, 100, 10);
    prof_sample_table_settle(&table, 0.5, 1);
    ck_assert_uint_eq(table.size, 1);
    ck_assert_uint_eq(table.newest->settled[0], 200 + 50);
    ck_assert_uint_eq(table.newest->settled[1], 30 + 10);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sums_as_an_array_does);
    tcase_add_test(tests, settled_time_is_not_scaled_again);
}
