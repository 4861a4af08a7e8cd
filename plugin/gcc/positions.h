// The positions at which control enters a source function, before that is in SSA form.
#ifndef PROF_PLUGIN_GCC_POSITIONS_H
#define PROF_PLUGIN_GCC_POSITIONS_H

#include "gcc/gcc.h"

namespace profpass {

// The statement goes before all others, those inserted earlier included.
void insert_at_entry(function *body, gimple *statement);
void insert_at_start(basic_block block, gimple_seq statements);

// Leaves out those that run no code, since GCC removes them only while they stay empty.
std::vector<basic_block> landing_pads(function *body);

} // namespace profpass

#endif
