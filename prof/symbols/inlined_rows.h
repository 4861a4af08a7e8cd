/* Which of a binary's functions an inlined copy is a copy of. */
#ifndef PROF_SYMBOLS_INLINED_ROWS_H
#define PROF_SYMBOLS_INLINED_ROWS_H

#include "symbols/binary.h"
#include "symbols/debug_info.h"

struct inlined_query {
    struct binary *binary;
    struct debug_info *info;
    uint64_t address;
    const struct routine *host;
    const struct inlined *copy;
    const struct inlined *inner; /* the copy within it at this address, or NULL */
};

/* At most one member is set. */
struct inlined_row {
    uint32_t record;
    uint32_t routine; /* the out-of-line copy of a function without a record */
    bool ambiguous;
};

/* A place in the copy's own source: its definition, if that is known. */
struct position inlined_position_within(const struct inlined_query *query);

struct inlined_row find_inlined_row(const struct inlined_query *query);

#endif
