// Decides which functions are instrumented, and how.
//
// The decision is kept in an attribute, which GCC hands on to clones and through LTO.
#ifndef PROF_PLUGIN_GCC_SUBJECTS_H
#define PROF_PLUGIN_GCC_SUBJECTS_H

#include "gcc/gcc.h"

#include "common/options.h"

namespace profpass {

struct Subject {
    tree description; // of the source function
    // False for code that belongs to the source function but does not enter it: a thunk, a
    // delegating variant, a coroutine's actor, an OpenMP region or a part that GCC split off.
    bool is_whole;
    prof_probing probing; // of its unit
    bool is_selected;     // for events with its arguments and result
};

// Call once the unit has been parsed, before anything is optimised.
void choose_subjects(const prof_options *options);

// Empty for a function that is left alone.
std::optional<Subject> subject_of(tree declaration);

// A count is a side effect, so calls of a counted function must not be merged or dropped.
void drop_purity(tree declaration);

} // namespace profpass

#endif
