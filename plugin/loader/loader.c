/* libprofpass.so: finds out which compiler has loaded it, and opens the build for that compiler.
 *
 * A plugin fits one major version of one compiler. Given to another Clang it may do nothing and say
 * nothing, so the choice cannot be left to the user. */
#include "common/host.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

struct compiler {
    const char *family;
    long version;
};

/* Returns the directory of the builds, with a slash at its end. */
static const char *builds_directory(void)
{
    static char directory[PATH_MAX + sizeof PROF_BUILDS_DIRECTORY + 2];
    char path[PATH_MAX];
    Dl_info self;
    if (dladdr(directory, &self) && realpath(self.dli_fname, path)) {
        *strrchr(path, '/') = '\0';
        snprintf(directory, sizeof directory, "%s/" PROF_BUILDS_DIRECTORY "/", path);
    }
    return directory;
}

static void list_builds(const char *directory)
{
    char pattern[2 * PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s*-[0-9]*.so", directory);
    glob_t builds;
    if (glob(pattern, 0, NULL, &builds) != 0) {
        fputs(" no compiler", stderr);
        return;
    }
    for (size_t i = 0; i < builds.gl_pathc; i++) {
        const char *name = strrchr(builds.gl_pathv[i], '/') + 1;
        fprintf(stderr, "%s %.*s", i ? "," : "", (int)strcspn(name, "."), name);
    }
    globfree(&builds);
}

static void explain_missing_build(struct compiler host, const char *directory)
{
    fprintf(stderr, "profpass: error: this compiler is %s-%ld, but %s has plugins for", host.family,
            host.version, directory);
    list_builds(directory);
    fputs("\nprofpass: use one of those, or install ", stderr);
    if (strcmp(host.family, "gcc") == 0)
        fprintf(stderr, "gcc-%ld-plugin-dev", host.version);
    else
        fprintf(stderr, "llvm-%ld-dev and libclang-%ld-dev", host.version, host.version);
    fputs(" and build profpass again\n", stderr);
}

/* Returns null after a message. */
static void *open_build(struct compiler host)
{
    const char *directory = builds_directory();
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s-%ld.so", directory, host.family, host.version);
    FILE *file = fopen(path, "rb");
    if (!file) {
        explain_missing_build(host, directory);
        return NULL;
    }
    fclose(file);

    /* Lazily, since a GCC build refers to functions that only some front ends have. */
    void *build = dlopen(path, RTLD_LAZY);
    if (!build)
        fprintf(stderr,
                "profpass: error: the plugin for %s-%ld does not fit this compiler: %s\n"
                "profpass: build profpass again against this compiler's headers\n",
                host.family, host.version, dlerror());
    return build;
}

/* libstdc++'s std::string, which the "cxx11" in the function's name vouches for. A C++ function
 * returns one as C returns a large structure: into memory that the caller provides. */
struct cxx_string {
    const char *data;
    size_t size;
    char short_data[16];
};
#define CLANG_VERSION_FUNCTION "_ZN5clang22getClangFullCPPVersionB5cxx11Ev"

/* Returns 0 if the host is not a Clang that tells its version. */
static long clang_version(void)
{
    void (*describe)(struct cxx_string *);
    *(void **)&describe = dlsym(RTLD_DEFAULT, CLANG_VERSION_FUNCTION);
    if (!describe)
        return 0;
    struct cxx_string description;
    describe(&description);
    const char *name = strstr(description.data, "Clang ");
    return name ? strtol(name + strlen("Clang "), NULL, 10) : 0;
}

/* Clang calls no function of a plugin: it expects constructors to register what there is. */
__attribute__((constructor)) static void start_in_clang(void)
{
    if (dlsym(RTLD_DEFAULT, "plugin_default_version_check"))
        return;
    struct compiler host = {"clang", clang_version()};
    if (!host.version)
        fputs("profpass: error: libprofpass.so is a plugin for Clang and GCC, and this program is "
              "neither, or is a Clang that was not built with libstdc++; give it to the compiler "
              "with -fplugin=\n",
              stderr);
    if (!host.version || !open_build(host))
        exit(EXIT_FAILURE);
}

/* GCC loads only plugins that have this symbol. */
EXPORT int plugin_is_GPL_compatible;

/* The start of GCC's struct plugin_gcc_version. */
struct gcc_version {
    const char *base_version;
};

EXPORT int plugin_init(void *plugin, struct gcc_version *version)
{
    void *build = open_build((struct compiler){"gcc", strtol(version->base_version, NULL, 10)});
    if (!build)
        return 1;
    int (*start)(void *, struct gcc_version *);
    *(void **)&start = dlsym(build, "plugin_init");
    return start ? start(plugin, version) : 1;
}
