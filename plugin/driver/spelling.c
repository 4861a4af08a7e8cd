#include "driver/spelling.h"

#include "driver/words.h"

#include <string.h>

enum { EVERY_TREATMENT = TREATMENT_PREPROCESS | TREATMENT_COMPILE | TREATMENT_LINK };

struct input_kind {
    unsigned treatment;
    const char *const *suffixes;
    const char *const *languages;
};

/* Any other input is only linked, or assembled and linked. */
static const struct input_kind input_kinds[] = {
    {EVERY_TREATMENT,
     PATTERNS(".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CC", ".CPP", ".CXX", ".C++",
              ".cppm", ".ccm", ".cxxm", ".c++m", ".m", ".mm", ".M", ".F", ".FOR", ".FTN", ".fpp",
              ".FPP", ".F90", ".F95", ".F03", ".F08"),
     PATTERNS("c", "c++", "c++-module", "objective-c", "objective-c++", "f77-cpp-input",
              "f95-cpp-input")},
    {TREATMENT_COMPILE | TREATMENT_LINK,
     PATTERNS(".i", ".ii", ".iim", ".mi", ".mii", ".pcm", ".f", ".for", ".ftn", ".f90", ".f95",
              ".f03", ".f08"),
     PATTERNS("cpp-output", "c++-cpp-output", "objective-c-cpp-output", "objective-c++-cpp-output",
              "f77", "f95")},
    {TREATMENT_PREPROCESS | TREATMENT_COMPILE,
     PATTERNS(".h", ".hh", ".H", ".hp", ".hxx", ".hpp", ".HPP", ".h++", ".tcc"),
     PATTERNS("c-header", "c++-header", "c++-system-header", "c++-user-header",
              "objective-c-header", "objective-c++-header")},
    {TREATMENT_PREPROCESS | TREATMENT_LINK, PATTERNS(".S", ".sx"), PATTERNS("assembler-with-cpp")},
};

unsigned spelling_treatment(const char *file, const char *language)
{
    if (!language && strcmp(file, "-") == 0)
        language = "c";
    const char *suffix = strrchr(file, '.');
    for (size_t index = 0; index < sizeof input_kinds / sizeof *input_kinds; index++) {
        const struct input_kind *kind = &input_kinds[index];
        if (language ? word_matches(language, kind->languages)
                     : suffix && word_matches(suffix, kind->suffixes))
            return kind->treatment;
    }
    return TREATMENT_LINK;
}

unsigned spelling_ruled_out(const char *option)
{
    if (word_matches(option, PATTERNS("--version", "--help*", "--target-help", "-dumpversion",
                                      "-dumpfullversion", "-dumpmachine", "-dumpspecs", "-print-*",
                                      "--print-*", "-cc1*")))
        return EVERY_TREATMENT;
    if (word_matches(option, PATTERNS("-E", "-M", "-MM", "--preprocess", "--dependencies",
                                      "--user-dependencies", "--analyze")))
        return TREATMENT_COMPILE | TREATMENT_LINK;
    if (word_matches(option, PATTERNS("-c", "-S", "-fsyntax-only", "--compile", "--assemble",
                                      "--precompile", "-emit-ast")))
        return TREATMENT_LINK;
    return 0;
}

bool spelling_takes_value(const char *option)
{
    return word_matches(
        option,
        PATTERNS("-o", "-x", "-A", "-B", "-D", "-F", "-I", "-J", "-L", "-T", "-U", "-e", "-l", "-u",
                 "-z", "-MF", "-MJ", "-MQ", "-MT", "-Tbss", "-Tdata", "-Ttext", "-Xanalyzer",
                 "-Xassembler", "-Xclang", "-Xlinker", "-Xpreprocessor", "-Xarch_*", "-arch",
                 "-aux-info", "-cxx-isystem", "-dependency-dot", "-dependency-file", "-dumpbase",
                 "-dumpbase-ext", "-dumpdir", "-fdebug-compilation-dir", "-gcc-toolchain",
                 "-idirafter", "-imacros", "-imultiarch", "-imultilib", "-include", "-include-pch",
                 "-iprefix", "-iquote", "-isysroot", "-isystem", "-isystem-after", "-ivfsoverlay",
                 "-iwithprefix", "-iwithprefixbefore", "-iwithsysroot", "-mllvm", "-resource-dir",
                 "-rpath", "-serialize-diagnostics", "-specs", "-target", "-working-directory",
                 "-wrapper", "--assert", "--config", "--define-macro", "--entry", "--for-assembler",
                 "--for-linker", "--force-link", "--imacros", "--include", "--include-directory",
                 "--language", "--library-directory", "--output", "--param", "--prefix",
                 "--serialize-diagnostics", "--specs", "--std", "--sysroot", "--undefine-macro"));
}

bool spelling_sets_debug_level(const char *option)
{
    return word_matches(option,
                        PATTERNS("-g", "-g0", "-g1", "-g2", "-g3", "-ggdb*", "-glldb", "-gsce",
                                 "-gdbx", "-gdwarf", "-gdwarf-*", "-gline-*", "-gmlt", "-gfull",
                                 "-gmodules", "-gstabs*", "-gtoggle", "--debug", "--debug=*"));
}
