/* Writes what one translation unit adds to its object file (abi/tables.h, abi/module.h) as
 * assembly, which is the one language that both compilers share. The compilers' own code only
 * declares the symbols named here, as external and hidden. */
#ifndef PROF_PLUGIN_UNIT_H
#define PROF_PLUGIN_UNIT_H

#include "abi/tables.h"
#include "common/flow.h"
#include "common/options.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PROF_DIRECT_COUNTERS_SECTION ".tbss.prof_counters"

struct prof_unit;

/* `runtime_path` is where the program should look for libprofrt.so if it was not linked with a
 * runtime. `merged` says that the unit's code may later be moved into other units, and its assembly
 * joined with theirs, as under Clang's LTO. */
struct prof_unit *prof_unit_create(const char *runtime_path, bool merged);
void prof_unit_destroy(struct prof_unit *unit);

#define PROF_NO_FUNCTION SIZE_MAX

struct prof_source_function {
    struct prof_names names;
    uint32_t line;
    uint32_t flags; /* enum prof_function_flag */
    size_t owner;   /* as in struct prof_function, or PROF_NO_FUNCTION */
    bool repeated;  /* other units may define it too: inline, a template, or static in a header */
};

/* Returns the function's number in this unit, the same for the same function. It copies the
 * strings. */
size_t prof_unit_function(struct prof_unit *unit, const struct prof_source_function *function);

/* The symbol of the function's struct prof_function. It lasts as long as the unit. */
const char *prof_unit_function_symbol(const struct prof_unit *unit, size_t function);

struct prof_source_call {
    size_t caller;
    size_t callee;           /* PROF_NO_FUNCTION if the unit does not have its source */
    const char *callee_name; /* needed only then */
    const char *file;        /* null if it is the caller's */
    uint32_t line;
};

/* Returns the same tally for the same call site. It copies the strings. */
prof_tally prof_unit_call_site(struct prof_unit *unit, const struct prof_source_call *call);

struct prof_unit_block {
    /* Of its counters. It lasts as long as the unit, and is thread-local in the DIRECT form. */
    const char *symbol;
    /* If the plan inherits, each real call of the machine function must add 1 to this. */
    prof_tally entries;
};

/* Adds a machine function's counters. `repeated` says that other units may emit the same machine
 * function, as with one in a COMDAT group. */
struct prof_unit_block prof_unit_add_block(struct prof_unit *unit, const struct prof_plan *plan,
                                           enum prof_counter_form form, bool repeated);

/* Tells the unit of a function that it calls or refers to and does not define. If that is one of
 * PROF_API_FUNCTIONS, the unit gets a forwarder. */
void prof_unit_import(struct prof_unit *unit, const char *name);

/* Returns the assembly for a site, to be placed in a function's code. It has the site's own bytes,
 * except that for PROF_SITE_RETURN it goes directly after the ret. It reads the same in every
 * syntax of the assembler, has none of the characters $ % { | } but for those in the arguments, and
 * lasts until the next call.
 *
 * `unique` must differ for each copy that reaches the assembler: "${:uid}" in LLVM, "%=" or a
 * number in GCC. The linker keeps the site as long as the code's section. `section_symbol`, if not
 * null, is a symbol in that section; sites that name the same one share a section of their own,
 * which saves GNU as time that grows with the square of their number. */
const char *prof_unit_site(struct prof_unit *unit, enum prof_site_kind kind, size_t function,
                           const char *unique, const char *section_symbol);

/* Returns all else, in the syntax of the snippets, to be placed once outside any function. It
 * leaves the current section as it was, and lasts as long as the unit. */
const char *prof_unit_finish(struct prof_unit *unit);

#ifdef __cplusplus
}
#endif

#endif
