#include "driver/compiler.h"

#include "driver/message.h"
#include "driver/process.h"

#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Holds a character for each profcc among this process's ancestors. */
#define DEPTH_VARIABLE "PROFCC_DEPTH"
enum { DEPTH_LIMIT = 4 };

static bool is_driver(const char *path)
{
    char *real = lrealpath(path);
    bool found = word_matches(lbasename(real), PATTERNS("profcc", "profc++"));
    free(real);
    return found;
}

static bool is_usable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0 &&
           !is_driver(path);
}

/* As the shell would, but passing over links to profcc. Returns null if there is none. */
static const char *search_path(const char *name)
{
    if (strchr(name, '/'))
        return is_usable(name) ? name : NULL;
    const char *variable = getenv("PATH");
    char *directories = xstrdup(variable ? variable : "/bin:/usr/bin");
    char *found = NULL;
    for (char *rest = directories; rest && !found;) {
        const char *directory = strsep(&rest, ":");
        char *path = concat(*directory ? directory : ".", "/", name, NULL);
        if (is_usable(path))
            found = path;
        else
            free(path);
    }
    free(directories);
    return found;
}

static const char *find_default(const struct language *language)
{
    const char *path = search_path(language->preferred_compiler);
    if (!path)
        path = search_path(language->usual_compiler);
    if (!path)
        message_fail("found neither %s nor %s; install one, or name a compiler in %s",
                     language->preferred_compiler, language->usual_compiler, language->variable);
    return path;
}

static const char *find_named(const struct language *language, const char *name)
{
    const char *path = search_path(name);
    if (path)
        return path;
    if (is_driver(name))
        return find_default(language);
    message_fail("cannot find the compiler '%s', which %s names", name, language->variable);
}

static struct words read_setting(const struct language *language)
{
    struct words command = {0};
    const char *setting = getenv(language->variable);
    if (!setting || setting[strspn(setting, " \t\n")] == '\0') {
        words_add(&command, find_default(language));
    } else if (strchr(setting, '/') && is_usable(setting)) { /* even with blanks in it */
        words_add(&command, xstrdup(setting));
    } else {
        char **words = buildargv(setting);
        words_add(&command, find_named(language, words[0]));
        for (char **word = words + 1; *word; word++)
            words_add(&command, *word);
    }
    return command;
}

/* Returns how many times profcc has been entered before. */
static size_t enter(const struct language *language)
{
    const char *marks = getenv(DEPTH_VARIABLE);
    size_t depth = marks ? strlen(marks) : 0;
    if (depth >= DEPTH_LIMIT)
        message_fail("the compiler leads back to this program; set %s to the path of Clang or GCC",
                     language->variable);
    char *more = concat("+", marks, NULL);
    setenv(DEPTH_VARIABLE, more, 1);
    free(more);
    unsetenv(language->variable);
    return depth;
}

struct compiler compiler_find(const struct language *language)
{
    struct compiler compiler = {language, read_setting(language), .first_option = 1};
    while (compiler.first_option < compiler.command.count &&
           compiler.command.items[compiler.first_option][0] != '-')
        compiler.first_option++;
    compiler.nested = enter(language) > 0;
    return compiler;
}

struct compiler compiler_adopt(const struct language *language, struct words command)
{
    return (struct compiler){language, command, command.count, enter(language) > 0};
}

static const char *written_name(const struct compiler *compiler)
{
    return compiler->command.items[compiler->first_option - 1];
}

const char *compiler_path(const struct compiler *compiler)
{
    const char *path = search_path(written_name(compiler));
    return lrealpath(path ? path : written_name(compiler));
}

bool compiler_has_launcher(const struct compiler *compiler)
{
    return compiler->first_option > 1 || strstr(lbasename(compiler_path(compiler)), "ccache");
}

static bool family_from_name(const char *path, enum compiler_family *family)
{
    const char *name = lbasename(path);
    bool clang = strstr(name, "clang");
    *family = clang ? COMPILER_CLANG : COMPILER_GCC;
    return clang || strstr(name, "gcc") || strstr(name, "g++") || strstr(name, "gfortran");
}

static enum compiler_family family_from_macros(const struct compiler *compiler)
{
    struct words command = {0};
    words_add_all(&command, &compiler->command);
    words_add_all(&command, &WORDS("-w", "-E", "-dM", "-xc", "/dev/null"));
    char *macros = process_output(&command);
    bool clang = strstr(macros, "#define __clang__ ");
    if (!clang && !strstr(macros, "#define __GNUC__ "))
        message_fail("%s is neither Clang nor GCC; asked for its macros, it said:\n%.400s",
                     written_name(compiler), macros);
    free(macros);
    return clang ? COMPILER_CLANG : COMPILER_GCC;
}

enum compiler_family compiler_family(const struct compiler *compiler)
{
    enum compiler_family family;
    if (family_from_name(compiler_path(compiler), &family) ||
        family_from_name(written_name(compiler), &family))
        return family;
    return family_from_macros(compiler);
}
