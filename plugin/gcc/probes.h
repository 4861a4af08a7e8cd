// Adds the sites of abi/tables.h to a function whose instructions are final.
#ifndef PROF_PLUGIN_GCC_PROBES_H
#define PROF_PLUGIN_GCC_PROBES_H

#include "gcc/gcc.h"

namespace profpass {

void add_probes(function *body);

} // namespace profpass

#endif
