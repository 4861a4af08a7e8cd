#include "sample/table.h"

#include "suite.h"

#include <stdlib.h>

enum { ADDRESS_COUNT = 3000, NODE_COUNT = 3, SAMPLE_COUNT = 100000, PERIOD = 1000003 };

START_TEST(sums_as_an_array_does)
{
    static uint64_t expected[ADDRESS_COUNT][NODE_COUNT];
    struct prof_sample_table table = {0};
    unsigned seed = 1;
    for (int turn = 0; turn < SAMPLE_COUNT; turn++) {
        struct prof_sample_key key = {.address = (uintptr_t)rand_r(&seed) % ADDRESS_COUNT,
                                      .node = (uintptr_t)rand_r(&seed) % NODE_COUNT};
        expected[key.address][key.node] += prof_sample_table_add(&table, &key, 1, PERIOD);
    }
    uint64_t total = 0;
    for (const struct prof_sample *sample = table.newest; sample; sample = sample->older) {
        ck_assert(sample->count == expected[sample->key.address][sample->key.node] &&
                  sample->time == sample->count * PERIOD);
        total += sample->count;
    }
    ck_assert_uint_eq(total, SAMPLE_COUNT);
}

START_TEST(one_address_neither_wraps_nor_grows_the_table)
{
    struct prof_sample_table table = {0};
    for (int turn = 0; turn < SAMPLE_COUNT; turn++)
        prof_sample_table_add(&table, &(struct prof_sample_key){.address = 1}, 1, PERIOD);
    ck_assert_uint_eq(table.size, 1);
    ck_assert_uint_eq(table.newest->count, SAMPLE_COUNT);
    ck_assert_uint_eq(table.newest->time, (uint64_t)SAMPLE_COUNT * PERIOD);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sums_as_an_array_does);
    tcase_add_test(tests, one_address_neither_wraps_nor_grows_the_table);
}
