#include "trace/options/options.h"
#include "suite.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (int)(sizeof(array) / sizeof *(array))

static struct prof_trace_options options;
static char pool[PROF_OPTION_POOL_SIZE];
static char mistake[PROF_MISTAKE_SIZE];
static struct prof_span file;

static long read_file(const char *path, char *bytes, size_t capacity, const char **reason)
{
    *reason = "absent";
    if (strcmp(path, "p") != 0)
        return -1;
    size_t size = prof_span_size(file) < capacity ? prof_span_size(file) : capacity;
    memcpy(bytes, file.start, size);
    return (long)size;
}

static bool add(const char *text)
{
    return prof_trace_options_parse(&options, text, read_file, mistake);
}

static bool parse(const char *text)
{
    prof_trace_options_reset(&options, pool);
    return add(text);
}

static unsigned destinations(const char *component, const char *group, uint32_t number,
                             uint32_t level)
{
    return prof_trace_options_destinations(
        &options, &(struct prof_point_identity){component, group, number, level});
}

START_TEST(later_rules_win)
{
    ck_assert(parse("maximal=all{level1},count=db,minimal=db.2-3,iprint={db{io},!db.3},none=net"));
    ck_assert_uint_eq(destinations("app", "event", 0, 1), PROF_TO_MAXIMAL);
    ck_assert_uint_eq(destinations("app", "event", 0, 2), 0);
    ck_assert_uint_eq(destinations("net", "event", 0, 0), 0);
    ck_assert_uint_eq(destinations("DB", "io", 2, 0),
                      PROF_TO_MINIMAL | PROF_TO_COUNT | PROF_TO_IPRINT);
    ck_assert_uint_eq(destinations("db", "io", 3, 9), PROF_TO_MINIMAL | PROF_TO_COUNT);
}

START_TEST(values_have_units)
{
    ck_assert(
        parse("OUTPUT = { t#.out , 1.5M , 36 },exception.output={e,2g},buffers={8k,NoDynamic},"
              "sleeptime=20,trigger=slow{f,2.5us,snap,3},trigger=method{a.c:n::f(),,abort,4}"));
    ck_assert_str_eq(options.output.path, "t#.out");
    ck_assert_uint_eq(options.output.size, 3 << 19);
    ck_assert_uint_eq(options.output.generations, 36);
    ck_assert_uint_eq(options.exception_output.size, UINT64_C(2) << 30);
    ck_assert(options.buffer_size == 8192 && options.fixed_buffers);
    ck_assert_uint_eq(options.sleep_time, 20000000);
    ck_assert(options.triggers[0].duration == 2500 && options.triggers[0].match == 3);
    const struct prof_trigger *method = &options.triggers[1];
    ck_assert_str_eq(method->pattern.file, "a.c");
    ck_assert_str_eq(method->pattern.name, "n::f");
    ck_assert(!method->action && method->exit_action == PROF_ACTION_ABORT);
    ck_assert(method->delay == 4 && method->match == PROF_UNLIMITED);
}

static const char *const mistakes[][2] = {
    {"prnt=mt", "\"prnt\" in \"prnt=mt\": expected one of minimal, maximal,"},
    {"print=mt,db", "\"db\": expected one of"},
    {"methods={a,b", "each { needs its }"},
    {"print=mt}", "each { needs its }"},
    {"print=db{level10}", "N from 0 to 9"},
    {"print=db.5-2", "\"db.5-2\" in"},
    {"print=db.1{io}", "comp.N-M"},
    {"print={db,,mt}", "expected all, comp"},
    {"methods=", "expected a glob"},
    {"methods={:f}", "\":f\" in"},
    {"output=", "expected a file's name"},
    {"output={t,5x}", "\"5x\" in"},
    {"output={t,1k}", "needs 2k"},
    {"output={t,99999999999999999999}", "expected a size"},
    {"output={t#,1m,37}", "from 2 to 36"},
    {"output={t#,1m,1}", "from 2 to 36"},
    {"output={t,1m,5}", "a # in the name"},
    {"output={t#,,5}", "need a size"},
    {"exception.output={t#,1m,5}", "expected {file,size}"},
    {"buffers=2g", "from 1k to 1g"},
    {"trigger=method{f}", "with an action"},
    {"trigger=method{f,snap,,1,2,3}", "method{spec,entry action,exit action,delay,match}"},
    {"trigger=method{f,snap,,-1}", "\"-1\" in"},
    {"trigger=slow{f,5,snap}", "as 5ms"},
    {"trigger=call{f,snap}", "expected method{...}"},
    {"suspend=1", "takes no value"},
    {"stackdepth=0", "from 1 to 4096"},
    {"suspendcount=1,resumecount=2", "only one of"},
    {"properties=q", "cannot read the file: absent"},
};

START_TEST(a_mistake_names_the_text_and_what_is_allowed)
{
    ck_assert(!parse(mistakes[_i][0]));
    ck_assert_msg(strstr(mistake, mistakes[_i][1]), "%s", mistake);
}

/* clang-format off */
#define BYTES(text) {text, &(text)[sizeof(text) - 1]}
/* clang-format on */

static const struct prof_span clean_files[] = {
    BYTES("print=a\nmethods={\xc3\xa9}\n"),
    BYTES("\xef\xbb\xbfprint=a\r\n\r\nmethods={\xc3\xa9}"),
    BYTES("# one\r\t// two\r  PRINT\t=\ta\xc2\xa0\rMethods = { \xc3\xa9 } \r"),
    BYTES("print=\"a\" # one, {two\nmethods='{\xc3\xa9}'\t// three"),
    BYTES("\xff\xfep\0r\0i\0n\0t\0=\0a\0\r\0\n\0m\0e\0t\0h\0o\0d\0s\0=\0\xe9\0"),
    BYTES("\xfe\xff\0p\0r\0i\0n\0t\0=\0a\0\n\0m\0e\0t\0h\0o\0d\0s\0=\0\xe9"),
};

START_TEST(properties_read_alike_however_saved)
{
    file = clean_files[_i];
    ck_assert_msg(parse("properties=p"), "%s", mistake);
    ck_assert(options.rule_count == 1 && options.pattern_count == 1);
    ck_assert_uint_eq(destinations("a", "event", 0, 0), PROF_TO_PRINT);
    ck_assert_str_eq(options.patterns[0].name, "\xc3\xa9");
}

START_TEST(file_names_are_not_comments)
{
    file = prof_span_of("output={ #.out,1m,2} # one\nexception.output=a//b#c //two");
    ck_assert_msg(parse("properties=p"), "%s", mistake);
    ck_assert_str_eq(options.output.path, "#.out");
    ck_assert_str_eq(options.exception_output.path, "a//b#c");
}

START_TEST(properties_have_limits)
{
    file = prof_span_of("print=a\r\n\r\nwrong\r\n");
    ck_assert(!parse("properties=p") && strstr(mistake, "p, line 3: \"wrong\""));
    file = (struct prof_span)BYTES("w\0h\0a\0t\0");
    ck_assert(!parse("properties=p") && strstr(mistake, "UTF-16 with a byte-order mark"));
    file = (struct prof_span)BYTES("\xff\xfew\0h");
    ck_assert(!parse("properties=p") && strstr(mistake, "cannot convert"));
    file = prof_span_of("properties=p");
    ck_assert(!parse("properties=p") && strstr(mistake, "nested 4 deep"));
    static char large[PROF_PROPERTIES_SIZE_LIMIT + 1];
    file = (struct prof_span){large, large + sizeof large};
    ck_assert(!parse("properties=p") && strstr(mistake, "at most 1 MiB"));
}

START_TEST(switching_to_and_fro_meets_no_limit)
{
    ck_assert(parse(""));
    for (int round = 0; round < 2 * PROF_PATTERN_LIMIT; round++)
        if (!add("print={db,!db.1},methods={f,!g},trigger=method{f,snap}") ||
            !add("none=db,methods={!f},trigger=none"))
            ck_abort_msg("round %d: %s", round, mistake);
    ck_assert_uint_eq(destinations("db", "event", 0, 0), 0);
}

START_TEST(globs_match_as_fnmatch_does)
{
    static const char *const pieces[] = {"a", "b",    "c",    "*",     "*",
                                         "?", "[ab]", "[!a]", "[a-c]", "\\*"};
    unsigned seed = 1;
    for (int round = 0; round < 50000; round++) {
        char glob[64] = "", name[8] = "";
        for (int count = rand_r(&seed) % 6, used = 0; count--;)
            used += sprintf(glob + used, "%s", pieces[rand_r(&seed) % COUNT_OF(pieces)]);
        for (int length = rand_r(&seed) % 7; length--;)
            name[length] = "abcd*"[rand_r(&seed) % 5];
        if (prof_pattern_matches(&(struct prof_pattern){.name = glob}, name, "") !=
            (fnmatch(glob, name, 0) == 0))
            ck_abort_msg("%s on %s", glob, name);
    }
}

START_TEST(operators_are_names)
{
    ck_assert(parse("methods={V::operator(),V::operator()(),V::operator[]}"));
    ck_assert(options.pattern_count == 2 && options.patterns[0].wants_values);
    ck_assert(prof_pattern_matches(&options.patterns[0], "V::operator()", ""));
    ck_assert(prof_pattern_matches(&options.patterns[1], "V::operator[]", ""));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, later_rules_win);
    tcase_add_test(tests, values_have_units);
    tcase_add_loop_test(tests, a_mistake_names_the_text_and_what_is_allowed, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, properties_read_alike_however_saved, 0, COUNT_OF(clean_files));
    tcase_add_test(tests, file_names_are_not_comments);
    tcase_add_test(tests, properties_have_limits);
    tcase_add_test(tests, switching_to_and_fro_meets_no_limit);
    tcase_add_test(tests, globs_match_as_fnmatch_does);
    tcase_add_test(tests, operators_are_names);
}
