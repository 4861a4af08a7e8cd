// Spells names as the Clang plugin does, so that both compilers give the same profile.
#ifndef PROF_PLUGIN_GCC_SPELLING_H
#define PROF_PLUGIN_GCC_SPELLING_H

#include "gcc/gcc.h"

namespace profpass {

// "ns::Class::method", without parameters or template arguments.
std::string spell_function(tree declaration);

// With typedefs resolved, and without the type's own qualifiers.
std::string spell_type(tree type);

} // namespace profpass

#endif
