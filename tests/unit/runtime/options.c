#include "base/options.h"

#include "suite.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static struct prof_run_options parse(const char *text)
{
    struct prof_run_options options;
    struct prof_option_error error;
    ck_assert_msg(prof_run_options_parse(text, &options, &error), "refused: %s", text);
    return options;
}

START_TEST(defaults)
{
    ck_assert_uint_eq(parse(NULL).rate, 1000);
    ck_assert_uint_eq(parse(" , ,").rate, 1000);
    ck_assert_int_eq(parse("").clock, PROF_CLOCK_CPU);
    ck_assert_int_eq(parse("").engine, PROF_ENGINE_NONE);
}

START_TEST(values)
{
    ck_assert_uint_eq(parse("rate=5,rate=0").rate, 0);
    ck_assert_uint_eq(parse("\tRATE = 100000\r\n").rate, 100000);
    ck_assert_int_eq(parse("clock=wall").clock, PROF_CLOCK_WALL);
    ck_assert_int_eq(parse("engine=perf").engine, PROF_ENGINE_PERF);
    ck_assert_uint_eq(parse("flush=2").flush_interval, 2000000000);
    ck_assert_uint_eq(parse("flush=.25").flush_interval, 250000000);
    ck_assert_uint_eq(parse("flush=1.0000000019").flush_interval, 1000000001);
    ck_assert_int_eq(parse("signal=SIGUSR1").snapshot_signal, SIGUSR1);
    ck_assert_int_eq(parse("signal=hup").snapshot_signal, SIGHUP);
    ck_assert_int_eq(parse("signal=RTMIN+3").snapshot_signal, SIGRTMIN + 3);
    ck_assert_int_eq(parse("signal=SIGRTMAX").snapshot_signal, SIGRTMAX);
    ck_assert(parse("alloc").tree && parse("alloc").alloc && !parse("tree").alloc);
    ck_assert_uint_eq(parse("heap").heap_interval, 524288);
    ck_assert_uint_eq(parse("heap=100").heap_interval, 100);
    ck_assert_uint_eq(parse("heap = 64 KiB").heap_interval, 65536);
    ck_assert_uint_eq(parse("heap=1G").heap_interval, 1073741824);
    ck_assert(!parse("heap").tree);
    ck_assert(parse("paused,live").paused && parse("paused,live").live);
}

static const char *const mistakes[] = {
    "rate",
    "rate=",
    "rate=-1",
    "rate=1.5",
    "rate=100001",
    "rate=4294967297",
    "rate=18446744073709551617",
    "rates=1",
    "clock=",
    "clock=cpus",
    "engine=best",
    "tree=1",
    "heap=",
    "heap=0",
    "heap=k",
    "heap=1025m",
    "heap=1.5m",
    "flush=0",
    "flush=.",
    "flush=1s",
    "flush=99999999999999999999",
    "signal=KILL",
    "signal=SEGV",
    "signal=URG",
    "signal=RTMIN+",
    "signal=RTMIN+99",
    "signal=RTMAX+1",
    "=",
};

START_TEST(a_mistake_is_quoted_and_leaves_the_defaults)
{
    char text[64];
    snprintf(text, sizeof text, "tree,rate=7, %s ,paused", mistakes[_i]);
    struct prof_run_options options;
    struct prof_option_error error;
    ck_assert(!prof_run_options_parse(text, &options, &error));
    ck_assert_uint_eq(error.item_length, strlen(mistakes[_i]));
    ck_assert_mem_eq(error.item, mistakes[_i], error.item_length);
    ck_assert(options.rate == 1000 && !options.tree && !options.paused);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, defaults);
    tcase_add_test(tests, values);
    tcase_add_loop_test(tests, a_mistake_is_quoted_and_leaves_the_defaults, 0,
                        sizeof mistakes / sizeof *mistakes);
}
