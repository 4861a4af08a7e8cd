#include "symbols/variants.h"

#include <libiberty/demangle.h>
#include <string.h>

/* libiberty takes stack in proportion to a name's length. */
enum { NAME_SIZE_LIMIT = 16 << 10 };

/* The next digit that could tell a variant from the base variant, or NULL. */
static const char *next_variant_digit(const char *name)
{
    for (const char *letter = name; (letter = strpbrk(letter, "CD")); letter++) {
        const char *digit = letter + 1 + (letter[1] == 'I');
        if (*digit && strchr("01345", *digit) && digit[1])
            return digit;
    }
    return NULL;
}

/* Parsing is dear, and most names need none. */
static bool may_be_variant(const char *name)
{
    return strncmp(name, "_Z", 2) == 0 && next_variant_digit(name) &&
           strlen(name) <= NAME_SIZE_LIMIT;
}

enum layer variant_layer(const char *name)
{
    if (!may_be_variant(name))
        return LAYER_BODY;
    enum gnu_v3_dtor_kinds destructor = is_gnu_v3_mangled_dtor(name);
    if (destructor == gnu_v3_deleting_dtor)
        return LAYER_DELETING;
    bool is_complete = destructor == gnu_v3_complete_object_dtor ||
                       is_gnu_v3_mangled_ctor(name) == gnu_v3_complete_object_ctor;
    return is_complete ? LAYER_COMPLETE : LAYER_BODY;
}

/* The same letters occur in identifiers, so each candidate is put to the parser. */
const char *variant_base_name(struct pool *strings, const char *name)
{
    if (!may_be_variant(name))
        return name;
    int variant = (int)is_gnu_v3_mangled_ctor(name) | (int)is_gnu_v3_mangled_dtor(name);
    if (!variant)
        return name;
    char *base = format_text("%s", name);
    for (const char *digit = name; (digit = next_variant_digit(digit));) {
        base[digit - name] = '2';
        if (((int)is_gnu_v3_mangled_ctor(base) | (int)is_gnu_v3_mangled_dtor(base)) != variant)
            return pool_take(strings, base);
        base[digit - name] = *digit;
    }
    free(base);
    return name;
}
