#include "base/cursor.h"
#include "suite.h"

#define OVER(bytes) cursor_over(bytes, sizeof(bytes) - 1, false)

START_TEST(numbers_fill_64_bits)
{
    struct cursor cursor = OVER("\x00\x7f\xe5\x8e\x26\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01");
    ck_assert_uint_eq(cursor_number(&cursor), 0);
    ck_assert_uint_eq(cursor_number(&cursor), 127);
    ck_assert_uint_eq(cursor_number(&cursor), 0x65 + (0x0e << 7) + (0x26 << 14));
    ck_assert_uint_eq(cursor_number(&cursor), UINT64_MAX);
    ck_assert(!cursor.failed && !cursor.left);
}
END_TEST

START_TEST(malformed_numbers_fail)
{
    struct cursor too_large = OVER("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02");
    struct cursor cut_short = OVER("\x80");
    ck_assert(cursor_number(&too_large) == 0 && too_large.failed);
    ck_assert(cursor_number(&cut_short) == 0 && cut_short.failed);
}
END_TEST

START_TEST(fixed_fields_follow_the_byte_order)
{
    struct cursor little = cursor_over("\x01\x02\x03\x04", 4, false);
    struct cursor big = cursor_over("\x01\x02\x03\x04", 4, true);
    ck_assert_uint_eq(cursor_fixed(&little, 4), 0x04030201);
    ck_assert_uint_eq(cursor_fixed(&big, 4), 0x01020304);
}
END_TEST

START_TEST(a_failure_lasts)
{
    struct cursor cursor = OVER("\x05\x01\x01");
    ck_assert(cursor_record(&cursor).failed);
    ck_assert(cursor_fixed(&cursor, 1) == 0 && cursor.failed);
}
END_TEST

START_TEST(missing_fields_are_zero)
{
    struct cursor cursor = OVER("\x01\x07\x09");
    struct cursor record = cursor_record(&cursor);
    ck_assert_uint_eq(field_number(&record), 7);
    ck_assert_uint_eq(field_number(&record), 0);
    ck_assert_uint_eq(field_bytes(&record).left, 0);
    ck_assert(!record.failed && cursor.left == 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_fill_64_bits);
    tcase_add_test(tests, malformed_numbers_fail);
    tcase_add_test(tests, fixed_fields_follow_the_byte_order);
    tcase_add_test(tests, a_failure_lasts);
    tcase_add_test(tests, missing_fields_are_zero);
}
