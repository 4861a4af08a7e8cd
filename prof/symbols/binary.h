/* What a program or library says about its code. Links between its lists are an index + 1, with 0
 * for none. Strings belong to `strings`. */
#ifndef PROF_SYMBOLS_BINARY_H
#define PROF_SYMBOLS_BINARY_H

#include "base/map.h"
#include "base/pool.h"
#include "symbols/elf_file.h"

struct symbol {
    uint64_t address;
    uint64_t end;
    const char *name;
    const char *stem; /* the name of the base variant, without a suffix such as ".constprop.0" */
    const char *file; /* of a static; may be empty */
    bool is_static;
    bool is_exported;   /* neither static nor hidden */
    bool is_superseded; /* a version that only old programs link to */
    bool is_resolver;   /* of an indirect function */
    bool is_weak;
    bool has_size;
};

/* A machine function, or a split-off part of one. */
struct routine {
    uint64_t start;
    uint64_t end;
    uint32_t first_symbol; /* index of its best name; its aliases follow */
    uint32_t symbol_count; /* 0 if only the unwinding tables know it */
    uint32_t record;
    uint32_t whole;          /* the routine that stands for its row: often itself */
    uint32_t global_before;  /* the routine that takes its time under -l, if it is static */
    uint32_t twin;           /* as function_key.twin */
    uint32_t next_of_name;   /* among the whole routines that have no record */
    bool instrumented;       /* a site shows it */
    const char *public_name; /* of the function whose work it does under a reserved name; or NULL */
    uint32_t public_twin;
    bool probed;
    bool in_runtime;
    bool is_resolver;
};

/* A prof_function of abi/tables.h. */
struct record {
    const char *name;
    const char *short_name; /* unqualified */
    const char *file;
    uint32_t line;
    uint32_t flags;
    uint32_t original; /* the first of its twins: often itself */
    uint32_t routine;  /* its main machine function */
    uint32_t next_of_name;
    uint32_t next_of_short_name;
    uint64_t mark_address; /* of a mark's first copy in the code, or 0 */
};

/* A word of the global offset table, through which calls leave for other modules. */
struct slot {
    const char *symbol; /* NULL for an indirect function of this module */
    uint64_t resolver;  /* of that */
};

struct binary {
    struct elf_file file;
    struct elf_file debug_file; /* closed if there is none */
    struct pool strings;
    const char *empty; /* the pool's "" */
    LIST(struct symbol) symbols;
    LIST(struct routine) routines; /* by address, and disjoint */
    LIST(struct record) records;
    struct map records_by_name;       /* name, 0 -> record */
    struct map records_by_short_name; /* short name, 0 -> record */
    struct map routines_by_name;      /* stem, 0 -> whole routine without a record */
    struct map marks;                 /* routine, record of a mark that it holds -> 1 */
    LIST(struct section) plt;         /* the linker's stubs for calls of other modules */
    LIST(struct slot) slots;
    struct map slots_by_address; /* address, 0 -> slot */
    struct map globals;          /* name, whether it must be exported -> routine */
    bool has_slots;              /* these are filled when first needed */
    bool has_globals;
    bool stripped;
};

/* Takes over the file. `debug_directory` may be NULL. */
struct binary *binary_read(struct elf_file *file, const char *debug_directory);
void binary_free(struct binary *binary);

/* The routine that holds an address, or 0. */
uint32_t binary_find_routine(const struct binary *binary, uint64_t address);

bool binary_plt_holds(const struct binary *binary, uint64_t address);

/* NULL if the dynamic linker puts no function there. */
const struct slot *binary_find_slot(struct binary *binary, uint64_t address);

/* The routine that other modules reach by a name, or 0. */
uint32_t binary_find_export(struct binary *binary, const char *name);
/* The same for the module's own units, which also reach hidden ones. */
uint32_t binary_find_global(struct binary *binary, const char *name);

static inline struct routine *binary_routine(const struct binary *binary, uint32_t routine)
{
    return &binary->routines.items[routine - 1];
}

static inline struct record *binary_record(const struct binary *binary, uint32_t record)
{
    return &binary->records.items[record - 1];
}

/* The routine's best name, or NULL. */
static inline const struct symbol *binary_symbol(const struct binary *binary,
                                                 const struct routine *routine)
{
    return routine->symbol_count ? &binary->symbols.items[routine->first_symbol] : NULL;
}

bool binary_is_static(const struct binary *binary, const struct routine *routine);

/* Undoes Clang's -funique-internal-linkage-names: the name that a record would have for this
 * symbol, from the pool; or NULL if that option left the symbol alone. */
const char *binary_name_before_hashing(struct binary *binary, const char *symbol);

/* The steps of binary_read, in order; each has a file. */
void read_symbol_table(struct binary *binary);
void read_unwinding_tables(struct binary *binary);
void read_source_tables(struct binary *binary);
void find_public_names(struct binary *binary); /* once the parts are joined */

#endif
