#include "common/options.h"
#include "suite.h"

#include <string.h>

static const struct prof_names method = {"_ZN2ns6Parser4nextENS_5TokenE", "ns::Parser::next",
                                         "/project/tests/src/parser.cpp"};

static const struct {
    const char *argument;
    bool excluded;
} exclusions[] = {
    {"exclude=ns::Parser::next", true},
    {"--prof-exclude=other,ns::*", true},
    {"prof-exclude=_ZN2ns6Parser4nextENS_5TokenE", true},
    {"exclude=parser.cpp", true},
    {"exclude=./src/*.cpp", true},
    {"exclude=/project/*", true},
    {"exclude=next", false},
    {"exclude=*Token*", false},
    {"exclude=test*", false},
    {"exclude=arser.cpp", false},
};

START_TEST(globs_match_functions_and_files)
{
    struct prof_options *options = prof_options_create();
    ck_assert_ptr_null(prof_options_apply(options, exclusions[_i].argument));
    ck_assert_int_eq(prof_options_exclude(options, &method), exclusions[_i].excluded);
    prof_options_destroy(options);
}
END_TEST

START_TEST(globs_add_up_until_a_keyword_resets_them)
{
    struct prof_options *options = prof_options_create();
    ck_assert_int_eq(prof_options_probing(options), PROF_PROBING_CALLS);
    prof_options_apply(options, "probes=ns::*");
    prof_options_apply(options, "probes=other");
    ck_assert_int_eq(prof_options_probing(options), PROF_PROBING_SOURCE);
    ck_assert(prof_options_probe_source(options, &method));
    prof_options_apply(options, "probes=none");
    ck_assert_int_eq(prof_options_probing(options), PROF_PROBING_NONE);
    ck_assert(!prof_options_probe_source(options, &method));
    prof_options_apply(options, "probes=all");
    ck_assert(prof_options_probe_source(options, &method));
    prof_options_destroy(options);
}
END_TEST

static const char *const mistakes[] = {"probe=all", "probes", "probes=", "exclude=a,,b",
                                       "exclude=a,"};

START_TEST(a_mistake_is_named_with_what_is_allowed)
{
    struct prof_options *options = prof_options_create();
    const char *message = prof_options_apply(options, mistakes[_i]);
    ck_assert_ptr_nonnull(message);
    ck_assert_ptr_nonnull(strstr(message, mistakes[_i]));
    ck_assert_ptr_nonnull(strstr(message, "--prof-probes=calls|all|none"));
    prof_options_destroy(options);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, globs_match_functions_and_files, 0,
                        sizeof exclusions / sizeof *exclusions);
    tcase_add_test(tests, globs_add_up_until_a_keyword_resets_them);
    tcase_add_loop_test(tests, a_mistake_is_named_with_what_is_allowed, 0,
                        sizeof mistakes / sizeof *mistakes);
}
