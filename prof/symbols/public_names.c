/* glibc does a function's work under reserved names, such as ____strtoul_l_internal or
 * __memcpy_avx_unaligned_erms. Those that decorate a public name of the binary get that name. */
#include "symbols/binary.h"

#include "base/text.h"

#include <fnmatch.h>
#include <string.h>

static const char *without_prefixes(const char *name)
{
    static const char *const prefixes[] = {"_", "GI_", "libc_", "isoc99_", "isoc23_", "ieee754_"};
    for (size_t i = 0; i < COUNT_OF(prefixes);) {
        bool has_it = starts_with(name, prefixes[i]);
        name += has_it ? strlen(prefixes[i]) : 0;
        i = has_it ? 0 : i + 1;
    }
    return name;
}

static bool is_decoration(const char *word)
{
    static const char *const patterns[] = {
        "internal", "l",    "chk", "finite", "generic",    "avx*", "evex*",      "sse*",  "ssse3",
        "fma*",     "erms", "rtm", "movbe",  "*unaligned", "no",   "vzeroupper", "[0-9]",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], word, 0) == 0)
            return true;
    return false;
}

static const char *undecorated(struct binary *binary, const char *name)
{
    char *bare = format_text("%s", without_prefixes(name));
    for (char *last; (last = strrchr(bare, '_')) && is_decoration(last + 1);)
        *last = '\0';
    return pool_take(&binary->strings, bare);
}

void find_public_names(struct binary *binary)
{
    static const char inner_alias[] = "__GI_";
    struct map public = {0}; /* name, 0 -> the twin of its current version + 1 */
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        const struct routine *routine = binary_routine(binary, number);
        for (uint32_t i = 0; i < routine->symbol_count && !routine->record; i++) {
            const struct symbol *symbol = binary_symbol(binary, routine) + i;
            if (!symbol->is_static && *symbol->stem != '_' && !symbol->is_superseded)
                *map_at(&public, (uintptr_t)symbol->stem, 0) =
                    binary_routine(binary, routine->whole)->twin + 1;
        }
    }
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        struct routine *routine = binary_routine(binary, number);
        const struct symbol *symbol = binary_symbol(binary, routine);
        if (!symbol || routine->record || !starts_with(symbol->stem, "__"))
            continue;
        const char *name = undecorated(binary, symbol->stem);
        uint32_t twin = map_get(&public, (uintptr_t)name, 0);
        routine->public_twin = twin ? twin - 1 : 0;
        /* A static program may lack the function itself. */
        if (twin || starts_with(symbol->stem, "__isoc") ||
            !fnmatch("__[a-z]*_internal", symbol->stem, 0))
            routine->public_name = name;
        else if (starts_with(symbol->stem, inner_alias))
            routine->public_name = pool_add(&binary->strings, symbol->stem + strlen(inner_alias));
    }
    map_free(&public);
}
