// The calls in a function's source that may allocate, and the types that it gives their blocks: see
// common/holders.h.
//
// A call's type is kept in a tag, an attribute of the function type that the call is made with. It
// means nothing to the optimiser, which still carries it along, and through LTO.
#ifndef PROF_PLUGIN_GCC_ALLOCATIONS_H
#define PROF_PLUGIN_GCC_ALLOCATIONS_H

#include "gcc/gcc.h"

namespace profpass {

// Has the calls tagged while functions are parsed. Later, conversions between pointers are gone.
void tag_allocations_while_parsing(const char *plugin_name);

// One that the optimiser knows, and may replace or remove. The callee may be null.
bool is_allocator(tree callee);

struct Tag {
    tree name;      // the type's, as text
    bool is_likely; // worth giving up a tail call for
};

std::optional<Tag> tag_of_function_type(tree type);
tree with_tag(tree function_type, const Tag &tag);
tree without_tag(tree function_type);

} // namespace profpass

#endif
