// GCC's debug information has linkage names only for public functions, and no place for a lambda.
// Inlined lambdas, and templates that they instantiate, could then not be told apart.
#ifndef PROF_PLUGIN_GCC_DEBUG_NAMES_H
#define PROF_PLUGIN_GCC_DEBUG_NAMES_H

#include "gcc/gcc.h"

namespace profpass {

void describe_private_functions();

} // namespace profpass

#endif
