#include "driver/command.h"

#include "common/host.h"
#include "driver/cache.h"
#include "driver/installation.h"
#include "driver/message.h"

#include <libiberty/libiberty.h>

static void add_headers(struct words *command, const struct compiler *compiler)
{
    words_add(command, "-D" PROF_PLUGIN_MACRO "=1");
    /* Searched last, since the directory may hold other packages' headers too. */
    words_add(command, "-idirafter");
    words_add(command, installation_part("include"));
    cache_add_marker(command, compiler);
}

static void add_plugin(struct words *command, const struct compiler *compiler,
                       const struct request *request, enum compiler_family family)
{
    const char *prefix =
        family == COMPILER_CLANG ? "-fplugin-arg-profpass-" : "-fplugin-arg-libprofpass-";
    words_add(command, concat("-fplugin=", installation_part("lib/libprofpass.so"), NULL));
    if (compiler_has_launcher(compiler))
        words_add(command, concat(prefix, cache_plugin_argument(compiler), NULL));
    for (size_t index = 0; index < request->plugin_arguments.count; index++)
        words_add(command, concat(prefix, request->plugin_arguments.items[index], NULL));
}

static void add_line_tables(struct words *command, const struct request *request,
                            enum compiler_family family)
{
    words_add(command, "-g1");
    if (family != COMPILER_CLANG)
        return;
    /* The first lets the tables tell one inlined instantiation from another. It would also make the
     * inliner choose as it does with profile feedback, which the second undoes. */
    words_add(command, "-fdebug-info-for-profiling");
    const char *no_deferral = "-enable-npm-pgo-inline-deferral=false";
    /* With -fembed-bitcode, Clang's driver refuses an -mllvm that it sees. */
    if (request->embeds_bitcode)
        words_add_all(command, &WORDS("-Xclang", "-mllvm", "-Xclang", no_deferral));
    else
        words_add_all(command, &WORDS("-mllvm", no_deferral));
    /* Clang warns of the checksums in its own DWARF 5 when it assembles what -save-temps kept. */
    if (request->saves_assembly)
        words_add(command, "-fdebug-default-version=4");
}

static void add_instrumentation(struct words *command, const struct compiler *compiler,
                                const struct request *request)
{
    enum compiler_family family = compiler_family(compiler);
    /* With LTO, GCC generates the code when it links. */
    if (request->compiles || family == COMPILER_GCC)
        add_plugin(command, compiler, request, family);
    if (!request->compiles)
        return;
    if (!request->sets_debug_level)
        add_line_tables(command, request, family);
    /* Other code counts in the executable's thread-local storage, which a library cannot reach. */
    if (request->links && request->product == PRODUCT_LIBRARY &&
        !request->sets_position_independence)
        words_add(command, "-fPIC");
}

/* -Xlinker keeps the path from a preceding -x, and from being split at commas. */
static void add_archive(struct words *command, const char *name)
{
    words_add_all(command, &WORDS("-Xlinker", installation_part(name)));
}

/* See keep_probes.c. */
static void help_gold(struct words *command, const struct request *request)
{
    if (request->product == PRODUCT_OBJECT || !request_names_linker(request, "gold"))
        return;
    words_add(command, "-Wl,-u,prof_keep_probes");
    add_archive(command, "lib/profpass/libprof_keep_probes.a");
}

/* The runtime lists the arguments that each kind of link needs. */
static const char *link_arguments(const struct compiler *compiler, const struct request *request)
{
    if (!request->is_static && request->has_interceptors)
        return "lib/profpass/link-sanitized.rsp";
    if (!request->is_static)
        return "lib/profpass/link-dynamic.rsp";
    if (compiler->driver->links_cxx_library || request->cxx_library)
        return "lib/profpass/link-static-cxx.rsp";
    return "lib/profpass/link-static.rsp";
}

static void add_runtime(struct words *command, const struct compiler *compiler,
                        const struct request *request)
{
    words_add(command, concat("@", installation_part(link_arguments(compiler, request)), NULL));
    add_archive(command, "lib/libprofrt.a");
    /* The runtime comes after the libraries that the command names, and needs them too. */
    if (request->is_static && request->cxx_library)
        words_add(command, concat("-l", request->cxx_library, NULL));
    if (request->omits_libraries)
        words_add(command, "-lc");
}

static void add_profiling(struct words *command, const struct compiler *compiler,
                          const struct request *request)
{
    bool links_program = request->links && request->product == PRODUCT_PROGRAM;
    if (links_program && request->omits_libraries && !request->names_libc) {
        message_warn("%s will not be profiled, since it is linked without the C library",
                     request->output);
        return;
    }
    /* The plugins refuse it too, but a link runs none. */
    if (request->splits_stacks && links_program)
        message_fail(PROF_NO_SPLIT_STACKS);
    if (request->preprocesses)
        add_headers(command, compiler);
    if (request->compiles || request->links)
        add_instrumentation(command, compiler, request);
    if (request->links)
        help_gold(command, request);
    if (links_program)
        add_runtime(command, compiler, request);
}

struct words command_compose(const struct compiler *compiler, const struct request *request)
{
    struct words command = {0};
    words_add_all(&command, &compiler->command);
    words_add_all(&command, &request->arguments);
    if (!compiler->nested)
        add_profiling(&command, compiler, request);
    words_add_all(&command, &request->operands);
    return command;
}
