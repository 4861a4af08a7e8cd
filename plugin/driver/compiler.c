#include "driver/compiler.h"

#include "driver/installation.h"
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

static const struct driver drivers[] = {
    {"profcc", "cc", "PROFCC", "clang", false}, {"profc++", "c++", "PROFCXX", "clang++", true},
    {"profgcc", "gcc", NULL, NULL, false},      {"profg++", "g++", NULL, NULL, true},
    {"profclang", "clang", NULL, NULL, false},  {"profclang++", "clang++", NULL, NULL, true},
};

const struct driver *driver_named(const char *name)
{
    for (size_t index = 0; index < sizeof drivers / sizeof *drivers; index++)
        if (strcmp(drivers[index].name, name) == 0)
            return &drivers[index];
    return NULL;
}

static bool is_driver(const char *path)
{
    char *real = lrealpath(path);
    bool found = driver_named(lbasename(real));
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

static const char *find_default(const struct driver *driver)
{
    const char *path = NULL;
    if (driver->preferred_compiler && installation_serves("clang"))
        path = search_path(driver->preferred_compiler);
    if (!path)
        path = search_path(driver->compiler);
    if (!path && !driver->variable)
        message_fail("cannot find %s; install it, or use profcc or profc++", driver->compiler);
    if (!path)
        message_fail("found neither %s nor %s; install one, or name a compiler in %s",
                     driver->preferred_compiler, driver->compiler, driver->variable);
    return path;
}

static const char *find_named(const struct driver *driver, const char *name)
{
    const char *path = search_path(name);
    if (path)
        return path;
    const struct driver *named = driver_named(lbasename(name));
    if (named || is_driver(name))
        return find_default(named && !named->variable ? named : driver);
    message_fail("cannot find the compiler '%s', which %s names", name, driver->variable);
}

static struct words read_setting(const struct driver *driver)
{
    struct words command = {0};
    const char *setting = driver->variable ? getenv(driver->variable) : NULL;
    if (!setting || setting[strspn(setting, " \t\n")] == '\0') {
        words_add(&command, find_default(driver));
    } else if (strchr(setting, '/') && is_usable(setting)) { /* even with blanks in it */
        words_add(&command, xstrdup(setting));
    } else {
        char **words = buildargv(setting);
        words_add(&command, find_named(driver, words[0]));
        for (char **word = words + 1; *word; word++)
            words_add(&command, *word);
    }
    return command;
}

/* Returns how many times profcc has been entered before. */
static size_t enter(const struct driver *driver)
{
    const char *marks = getenv(DEPTH_VARIABLE);
    size_t depth = marks ? strlen(marks) : 0;
    if (depth >= DEPTH_LIMIT && !driver->variable)
        message_fail("%s leads back to this program; put the real one first in PATH",
                     driver->compiler);
    if (depth >= DEPTH_LIMIT)
        message_fail("the compiler leads back to this program; set %s to the path of Clang or GCC",
                     driver->variable);
    char *more = concat("+", marks, NULL);
    setenv(DEPTH_VARIABLE, more, 1);
    free(more);
    if (driver->variable)
        unsetenv(driver->variable);
    return depth;
}

struct compiler compiler_find(const struct driver *driver)
{
    struct compiler compiler = {driver, read_setting(driver), .first_option = 1};
    while (compiler.first_option < compiler.command.count &&
           compiler.command.items[compiler.first_option][0] != '-')
        compiler.first_option++;
    compiler.nested = enter(driver) > 0;
    return compiler;
}

struct compiler compiler_adopt(const struct driver *driver, struct words command)
{
    return (struct compiler){driver, command, command.count, enter(driver) > 0};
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
