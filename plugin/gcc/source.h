// What the profile says of a source function: its names, file and line.
#ifndef PROF_PLUGIN_GCC_SOURCE_H
#define PROF_PLUGIN_GCC_SOURCE_H

#include "gcc/gcc.h"

namespace profpass {

struct Source {
    std::string linkage;
    std::string qualified;
    std::string file;
    uint32_t line;
    uint32_t flags; // enum prof_function_flag
    bool repeated;  // other units may define it too
};

// These need the front end, so they do not work in lto1.
Source source_of_function(tree declaration);
Source source_of_mark(const std::string &name, location_t location, bool is_scope,
                      const Source &owner);

// A description is a constant that holds a function's Source, or a mark's and then those of
// the scopes and the function that hold it.
tree build_description(const std::vector<Source> &sources);
std::vector<Source> read_description(const std::string &text);
std::vector<Source> read_description(tree description);

// A call site, as in struct prof_source_call. Functions are the texts of their descriptions.
struct Call {
    std::string caller, callee, callee_name;
    std::string file = {};
    uint32_t line = 0;
};

void locate_call(Call &call, location_t location, tree caller);

// A description can hold a call site too. Reading one of another kind gives nothing.
tree build_description(const Call &call);
std::optional<Call> read_call(const std::string &text);

bool is_thunk(tree declaration);

// The symbol, as the linker sees it.
std::string linkage_name(tree declaration);

} // namespace profpass

#endif
