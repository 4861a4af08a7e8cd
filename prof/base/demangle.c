#include "base/demangle.h"

#include "base/cxx_name.h"
#include "base/text.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <string.h>

/* Back-references let a short mangled name stand for gigabytes of text. */
enum { DEMANGLED_SIZE_LIMIT = 64 << 10 };

/* The demangler's own limit. */
enum { MANGLED_SIZE_LIMIT = 1024 };

struct demangling {
    char text[DEMANGLED_SIZE_LIMIT];
    size_t size;
    jmp_buf too_large;
};

bool is_mangled(const char *name)
{
    return starts_with(name, "_Z");
}

/* The callback form of the demangler allocates nothing, so it is safe to jump out of. */
static void append(const char *text, size_t size, void *context)
{
    struct demangling *demangling = context;
    if (size >= sizeof demangling->text - demangling->size)
        longjmp(demangling->too_large, 1);
    memcpy(demangling->text + demangling->size, text, size);
    demangling->size += size;
}

static bool run_demangler(struct demangling *demangling, const char *name, int options)
{
    demangling->size = 0;
    if (setjmp(demangling->too_large))
        return false;
    return cplus_demangle_v3_callback(name, options, append, demangling);
}

/* NULL if it cannot. */
static char *demangle_exactly(const char *name, int options)
{
    struct demangling demangling;
    if (!is_mangled(name) || !run_demangler(&demangling, name, options))
        return NULL;
    return format_text("%.*s", (int)demangling.size, demangling.text);
}

static bool may_have_constraints(const char *name)
{
    return is_mangled(name) && strlen(name) <= MANGLED_SIZE_LIMIT &&
           (strchr(name, 'Q') || strstr(name, "Tk") || strstr(name, "Tn"));
}

/* Older demanglers fail on C++20's constraints. These follow the function's own name, in its
 * template arguments or after its parameters, so that much can still be had. NULL if not. */
static char *demangle_before_constraints(const char *name)
{
    char *result = demangle_exactly(name, DMGL_ANSI);
    for (int size = (int)strlen(name) - 1; !result && size > 2; size--) {
        if (name[size] != 'I')
            continue;
        char *start = format_text("%.*s%s", size, name, name[2] == 'N' ? "E" : "");
        char *qualified = demangle_exactly(start, DMGL_ANSI);
        result = qualified ? format_text("%s<...>", qualified) : NULL;
        free(qualified);
        free(start);
    }
    return result;
}

static char *demangle_with(const char *name, int options)
{
    char *exact = demangle_exactly(name, options);
    if (exact)
        return exact;
    char *partial = may_have_constraints(name) ? demangle_before_constraints(name) : NULL;
    char *result = format_text("%s%s", partial ? partial : name,
                               partial && options & DMGL_PARAMS ? "(...)" : "");
    free(partial);
    return result;
}

char *demangle(const char *name)
{
    return demangle_with(name, DMGL_PARAMS | DMGL_ANSI);
}

char *demangle_without_result(const char *name)
{
    return demangle_with(name, DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP);
}

char *demangle_without_parameters(const char *name)
{
    return demangle_with(name, DMGL_ANSI);
}

bool demangle_alike(const char *left, const char *right)
{
    char *left_text = demangle_exactly(left, DMGL_PARAMS | DMGL_ANSI);
    char *right_text = demangle_exactly(right, DMGL_PARAMS | DMGL_ANSI);
    bool alike = strcmp(left_text ? left_text : left, right_text ? right_text : right) == 0;
    free(left_text);
    free(right_text);
    return alike;
}

char *without_template_arguments(const char *name)
{
    name_parts parts = split_name(name);
    struct text_builder text;
    FILE *out = text_start(&text);
    for (size_t i = 0; i < parts.count; i++) {
        struct span word = parts.items[i].word;
        struct span parameters = parts.items[i].brackets[PARAMETERS];
        fprintf(out, "%s%.*s%.*s", i ? "::" : "", word.size, word.start, parameters.size,
                parameters.start);
    }
    free(parts.items);
    return text_finish(&text);
}
