#include "base/map.h"
#include "base/pool.h"
#include "suite.h"

enum { SIDE = 64 };

START_TEST(a_map_agrees_with_an_array)
{
    static uint32_t expected[SIDE][SIDE];
    struct map map = {0};
    unsigned seed = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint64_t first = (uint64_t)rand_r(&seed) % SIDE;
        uint64_t second = (uint64_t)rand_r(&seed) % SIDE;
        expected[first][second]++;
        ++*map_at(&map, first << 40, second);
    }
    for (uint64_t first = 0; first < SIDE; first++)
        for (uint64_t second = 0; second < SIDE; second++)
            ck_assert_uint_eq(map_get(&map, first << 40, second), expected[first][second]);
    map_free(&map);
}
END_TEST

START_TEST(equal_strings_share_an_address)
{
    struct pool pool = {0};
    const char *first = pool_add(&pool, "name");
    for (int i = 0; i < 1000; i++)
        ck_assert_ptr_ne(pool_take(&pool, format_text("name%d", i)), first);
    ck_assert_ptr_eq(pool_add_bytes(&pool, "names", 4), first);
    ck_assert_ptr_eq(pool_add_bytes(&pool, "name\0rest", 9), first);
    ck_assert_str_eq(pool_add_bytes(&pool, NULL, 0), "");
    pool_free(&pool);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_map_agrees_with_an_array);
    tcase_add_test(tests, equal_strings_share_an_address);
}
