#include "analysis/shorten.h"
#include "base/cxx_name.h"
#include "base/demangle.h"
#include "base/text.h"
#include "suite.h"

#include <string.h>

static void expect(char *actual, const char *expected)
{
    ck_assert_str_eq(actual, expected);
    free(actual);
}

START_TEST(only_harmless_characters_are_printed)
{
    expect(printable("caf\xc3\xa9 \xf0\x9f\x98\x80"), "caf\xc3\xa9 \xf0\x9f\x98\x80");
    expect(printable("\033[2J\n"), "\\x1b[2J\\x0a");
    expect(printable("\xc2\x9b"), "\\xc2\\x9b");
    expect(printable("\xc0\xaf"), "\\xc0\\xaf");
    expect(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");
    expect(printable("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");
    expect(printable("\xe2\x82"), "\\xe2\\x82");
    expect(valid_utf8("\n\xff"), "\n\\xff");
}
END_TEST

START_TEST(names_are_demangled)
{
    expect(demangle("_ZN2ns3BoxIiE3putEi"), "ns::Box<int>::put(int)");
    expect(demangle_without_parameters("_ZN2ns3BoxIiE3putEi"), "ns::Box<int>::put");
    expect(demangle_without_result("_Z1fIiEvT_"), "f<int>(int)");
    expect(demangle("i"), "i");
    expect(demangle("_Znonsense"), "_Znonsense");
    ck_assert(demangle_alike("_ZN1AC1Ev", "_ZN1AC2Ev"));
    ck_assert(!demangle_alike("_ZN1AC1Ev", "_ZN1AC1Ei"));
}
END_TEST

/* A newer demangler may know the rest, so only the start is compared. */
static void expect_start(char *actual, const char *start)
{
    ck_assert_msg(strncmp(actual, start, strlen(start)) == 0, "%s", actual);
    free(actual);
}

START_TEST(constrained_templates_keep_their_names)
{
    expect_start(demangle_without_parameters("_Z3conITk3NumiEiT_"), "con<");
    expect_start(demangle("_ZN1BIiE1mEiQ3NumIT_E"), "B<int>::m(");
    expect_start(demangle_without_result("_ZN1BIiE1kITnDaLi0EEEiv"), "B<int>::k<");
    ck_assert(!demangle_alike("_Z3conITk3NumiEiT_", "_Z3conITk3NumlEiT_"));
}
END_TEST

/* Each parameter is a pair of the one before, so the text would double 25 times. */
START_TEST(a_name_that_explodes_stays_mangled)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char name[512] = "_Z1f1PIiiE";
    for (int i = 0; i < 25; i++)
        snprintf(name + strlen(name), sizeof name - strlen(name), "S_IS%c_S%c_E", digits[i],
                 digits[i]);
    expect(demangle(name), name);
    name[strlen("_Z1f1PIiiES_IS0_S0_E")] = '\0';
    expect(demangle(name), "f(P<int, int>, P<P<int, int>, P<int, int> >)");
}
END_TEST

START_TEST(operators_are_not_brackets)
{
    expect(without_template_arguments("a<b<c> >::operator<< <d>"), "a::operator<<");
    expect(without_template_arguments("a<b>::operator->"), "a::operator->");
    expect(without_template_arguments("cooperator<int>"), "cooperator");
}
END_TEST

static char *tidied(const char *name)
{
    char *copy = strdup(name);
    tidy_name(copy);
    return copy;
}

START_TEST(tidying_leaves_what_the_programmer_wrote)
{
    expect(tidied("(anonymous namespace)::f[abi:cxx11](std::__cxx11::basic_string<char, "
                  "std::char_traits<char>, std::allocator<char> > const&)"),
           "f(std::string const&)");
    expect(tidied("std::__1::map<int, a<b>, std::less<int>, std::allocator<c<d> > >::at"),
           "std::map<int, a<b>>::at");
    expect(tidied("std::vector<a<b>, std::allocator<a<b>>>"), "std::vector<a<b>>");
    expect(tidied("f(int, std::allocator<char> const&)"), "f(int, std::allocator<char> const&)");
}
END_TEST

/* Names and their expected short forms, in turns. */
static void expect_short(const char *const *texts, size_t count)
{
    struct shortening names[8];
    for (uint32_t i = 0; i < count / 2; i++)
        names[i] = (struct shortening){i, texts[2 * (size_t)i], "", .is_scoped = true};
    shorten_names(names, count / 2);
    for (size_t i = 0; i < count / 2; i++)
        expect(names[i].result, texts[2 * i + 1]);
}

#define EXPECT_SHORT(...)                                                                          \
    expect_short((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

START_TEST(short_names_keep_what_tells_them_apart)
{
    EXPECT_SHORT("library::implementation::lexer<a<b>, c>::scan(int) const", "lexer::scan");
    EXPECT_SHORT("library::first_version::lexer::scan()", "first_version::lexer::scan",
                 "library::other_version::lexer::scan()", "other_version::lexer::scan");
    EXPECT_SHORT("box<int>::put(int)", "box<int>::put(int)", "box<int>::put(long)",
                 "box<int>::put(long)", "box<char>::put(int)", "box<char>::put");
    EXPECT_SHORT("f<std::pair<long, std::string>>()", "f<..string..>",
                 "f<std::pair<long, my::thing>>()", "f<..my::thing..>",
                 "f<std::pair<long, your::thing>>()", "f<..your::thing..>");
    EXPECT_SHORT("a::at(unsigned long, int)", "a::at(..)", "a::at(unsigned long, int) const",
                 "a::at(..) const");
    EXPECT_SHORT("same()", "same#1", "same()", "same#2");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_harmless_characters_are_printed);
    tcase_add_test(tests, names_are_demangled);
    tcase_add_test(tests, constrained_templates_keep_their_names);
    tcase_add_test(tests, a_name_that_explodes_stays_mangled);
    tcase_add_test(tests, operators_are_not_brackets);
    tcase_add_test(tests, tidying_leaves_what_the_programmer_wrote);
    tcase_add_test(tests, short_names_keep_what_tells_them_apart);
}
