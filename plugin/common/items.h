/* The inside of a unit, for the files that write its assembly.
 *
 * Whatever several units may share is named by a hash of its contents and put in a COMDAT group of
 * its own. In the group of the function that uses it, it would keep that function alive under
 * --gc-sections. */
#ifndef PROF_PLUGIN_ITEMS_H
#define PROF_PLUGIN_ITEMS_H

#include "common/unit.h"

#include <stdio.h>

/* A string, a function record, a call site, one function's call sites, or a block. */
struct prof_item {
    uint64_t hash;
    size_t number; /* among those of its kind */
    bool repeated; /* other units may have it too */
    char symbol[40];
};

/* See counts.c. */
struct prof_counts {
    struct call_site *sites;
    size_t site_count;
    struct block *blocks;
    size_t block_count;
};

struct prof_unit {
    char *runtime_path;
    bool merged;
    uint64_t api_bits;
    void *items; /* a tree of <search.h> */
    const struct prof_item **functions;
    size_t function_count;
    struct prof_counts counts;
    FILE *out;
    char *assembly;
    size_t assembly_size;
    char *site;
};

uint64_t prof_hash_number(uint64_t hash, uint64_t number);
uint64_t prof_hash_string(uint64_t hash, const char *string);

/* Finds or adds the item, and returns whether it is new. Its symbol starts with `prefix`. */
bool prof_item_add(struct prof_unit *unit, const char *prefix, uint64_t hash,
                   struct prof_item **item);

/* Where units are joined, only the first keeps what is written between these two. */
void prof_item_begin(struct prof_unit *unit, const struct prof_item *item);
void prof_item_end(struct prof_unit *unit);

/* `group` may be null. */
void prof_push_section(struct prof_unit *unit, const char *name, const char *flags,
                       const char *type, const struct prof_item *group);

void prof_item_define(struct prof_unit *unit, const struct prof_item *item, bool visible);

/* Writes the string if it is new, and returns its symbol. */
const char *prof_item_string(struct prof_unit *unit, const char *string);

/* Writes the blocks, and the call sites that they count. */
void prof_counts_write(struct prof_unit *unit);
void prof_counts_free(struct prof_counts *counts);

#endif
