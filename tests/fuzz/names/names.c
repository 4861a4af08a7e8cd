/* Any name can be demangled and shortened, and is plain text on a terminal and valid in JSON. */
#include "analysis/shorten.h"
#include "base/cxx_name.h"
#include "base/demangle.h"
#include "base/json.h"
#include "base/text.h"

#include <jansson.h>
#include <string.h>

static void check_printable(const char *name)
{
    char *safe = printable(name);
    for (const char *next = safe; *next; next += character_size(next))
        if (!character_size(next) || (unsigned char)*next < ' ')
            abort();
    free(safe);
}

static void check_json(const char *name)
{
    char *json;
    size_t size;
    FILE *out = open_memstream(&json, &size);
    json_write_string(out, name);
    fclose(out);
    json_t *parsed = json_loads(json, JSON_DECODE_ANY, NULL);
    char *expected = valid_utf8(name);
    if (!json_is_string(parsed) || strcmp(json_string_value(parsed), expected) != 0 ||
        strstr(json, "</"))
        abort();
    free(expected);
    json_decref(parsed);
    free(json);
}

static const char *name_any_closure(struct span type, void *context)
{
    (void)context;
    return type.size % 2 ? "lambda" : NULL;
}

int LLVMFuzzerTestOneInput(const char *input, size_t size)
{
    char *name = memcpy(allocate(size + 1, 1), input, size);
    check_printable(name);
    check_json(name);
    char *full = demangle(name);
    tidy_name(full);
    char *renamed = rename_closures(full, name_any_closure, NULL);
    struct shortening pair[] = {{1, full, "", .is_scoped = true}, {2, name, "", .is_scoped = true}};
    shorten_names(pair, COUNT_OF(pair));
    if (strcmp(pair[0].result, pair[1].result) == 0)
        abort();
    free(pair[0].result);
    free(pair[1].result);
    free(renamed);
    free(without_template_arguments(full));
    free(full);
    free(name);
    return 0;
}
