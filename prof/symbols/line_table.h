/* One unit's rows of .debug_line. libdw sorts the rows of all sequences together, so that those of
 * functions which the linker dropped, and moved to address 0, hide the rows of live code. */
#ifndef PROF_SYMBOLS_LINE_TABLE_H
#define PROF_SYMBOLS_LINE_TABLE_H

#include "base/cursor.h"
#include "base/memory.h"

struct line_row {
    uint64_t address;
    uint32_t file; /* as DWARF numbers them */
    uint32_t line;
};

/* Rows with rising addresses, for one stretch of code. */
struct line_sequence {
    uint64_t start;
    uint64_t end;
    size_t first_row;
    size_t row_count;
};

/* Empty when zeroed. */
struct line_table {
    LIST(struct line_row) rows;
    LIST(struct line_sequence) sequences;
};

/* The bytes start at the unit's header. Of a damaged table, the sequences before the damage stay.
 */
void line_table_read(struct line_table *table, struct cursor bytes);
void line_table_free(struct line_table *table);

/* NULL if no row covers the address. */
const struct line_row *line_table_find(const struct line_table *table, uint64_t address);

#endif
