#include "symbols/inlined_rows.h"

#include "base/demangle.h"
#include "symbols/variants.h"

#include <string.h>

enum { CANDIDATE_LIMIT = 1 << 16 };

/* Small line tables say nothing of definitions, but the code itself lies in the function. */
struct position inlined_position_within(const struct inlined_query *query)
{
    struct position position = inlined_definition(query->copy);
    if (position.file)
        return position;
    return query->inner ? inlined_call_site(query->inner)
                        : debug_info_position(query->info, query->address);
}

/* How many trailing components two paths share; either may be relative. */
static unsigned shared_components(const char *left, const char *right)
{
    size_t left_size = strlen(left);
    size_t right_size = strlen(right);
    unsigned shared = 0;
    while (left_size && right_size && left[left_size - 1] == right[right_size - 1]) {
        left_size--;
        right_size--;
        bool left_starts = !left_size || left[left_size - 1] == '/';
        bool right_starts = !right_size || right[right_size - 1] == '/';
        shared += left_starts && right_starts;
    }
    return shared;
}

/* The best file, and in it the last definition that starts at or before the position. */
static struct inlined_row choose_by_position(const struct inlined_query *query, uint32_t first,
                                             bool by_short_name)
{
    struct position position = inlined_position_within(query);
    struct inlined_row row = {.ambiguous = !position.file};
    uint64_t best_score = 0;
    uint32_t number = position.file ? first : 0;
    for (int tried = 0; number && tried < CANDIDATE_LIMIT; tried++) {
        const struct record *record = binary_record(query->binary, number);
        uint64_t shared = shared_components(record->file, position.file);
        uint64_t score = shared << 32 | (record->line <= position.line ? record->line : 0);
        if (shared && score > best_score)
            row = (struct inlined_row){.record = number};
        else if (shared && score == best_score)
            row = (struct inlined_row){.ambiguous = true};
        if (shared && score > best_score)
            best_score = score;
        number = by_short_name ? record->next_of_short_name : record->next_of_name;
    }
    return row;
}

/* A lone candidate inside instrumented code needs no check, which spares reading line tables. */
static struct inlined_row choose(const struct inlined_query *query, uint32_t first,
                                 bool by_short_name)
{
    const struct record *record = binary_record(query->binary, first);
    bool alone = !(by_short_name ? record->next_of_short_name : record->next_of_name);
    bool is_c = record->name == record->short_name;
    if (alone && query->host->record && (!by_short_name || is_c))
        return (struct inlined_row){.record = first};
    return choose_by_position(query, first, by_short_name);
}

static uint32_t look_up(struct binary *binary, const struct map *names, const char *name)
{
    return map_get(names, (uintptr_t)pool_add(&binary->strings, name), 0);
}

/* Records name the base variant of a constructor or destructor, C2 or D2. */
static uint32_t look_up_base_variant(struct binary *binary, const char *linkage_name)
{
    char *name = format_text("%s", linkage_name);
    uint32_t first = 0;
    for (char *next = name; !first && (next = strpbrk(next, "CD")); next++) {
        char variant = next[1];
        if (variant < '0' || variant > '5' || !next[2] || !strchr("EIB", next[2]))
            continue;
        next[1] = '2';
        first = look_up(binary, &binary->records_by_name, name);
        next[1] = variant;
    }
    free(name);
    return first;
}

/* A plain name could be any static or method, so its symbol must come from the same unit. */
static struct inlined_row find_routine(const struct inlined_query *query, const char *name,
                                       bool is_linkage_name)
{
    struct binary *binary = query->binary;
    uint32_t number = look_up(binary, &binary->routines_by_name, name);
    for (int tried = 0; number && tried < CANDIDATE_LIMIT; tried++) {
        const struct routine *routine = binary_routine(binary, number);
        if ((is_linkage_name && !binary_is_static(binary, routine)) ||
            debug_info_same_unit(query->info, query->address, routine->start))
            return (struct inlined_row){.routine = number};
        number = routine->next_of_name;
    }
    return (struct inlined_row){0};
}

struct inlined_row find_inlined_row(const struct inlined_query *query)
{
    struct binary *binary = query->binary;
    const char *linkage_name = inlined_linkage_name(query->copy);
    if (linkage_name) {
        const char *unhashed = binary_name_before_hashing(binary, linkage_name);
        linkage_name = unhashed ? unhashed : linkage_name;
        uint32_t first = look_up(binary, &binary->records_by_name, linkage_name);
        if (!first)
            first = look_up_base_variant(binary, linkage_name);
        if (first)
            return choose(query, first, false);
        return find_routine(query, variant_base_name(&binary->strings, linkage_name), true);
    }
    const char *name = inlined_name(query->copy);
    if (!name)
        return (struct inlined_row){0};
    char *short_name = without_template_arguments(name);
    uint32_t first = look_up(binary, &binary->records_by_short_name, short_name);
    free(short_name);
    struct inlined_row row = first ? choose(query, first, true) : (struct inlined_row){0};
    return row.record || row.ambiguous
               ? row
               : find_routine(query, name, inlined_is_external(query->copy));
}
