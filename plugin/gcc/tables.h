// The tables of the object file being written.
#ifndef PROF_PLUGIN_GCC_TABLES_H
#define PROF_PLUGIN_GCC_TABLES_H

#include "gcc/gcc.h"

#include "common/unit.h"

namespace profpass {

prof_unit *output_unit();

// The number in output_unit() of a function or mark, and the symbol of its record.
size_t record_number(tree description);
std::string record_symbol(tree description);

// Of the calls of a function, or at a call site.
prof_tally tally_of(tree description);

// Text for an asm statement that leaves a site of a kind that takes no room.
std::string anchor_text(prof_site_kind kind, tree description);

// Makes an object that holds placeholders for LTO fail to link without the plugin, as GCC would
// otherwise drop them in silence.
void require_plugin_at_link_time();

void start_tables();
void finish_tables();

} // namespace profpass

#endif
