// Lets -fprofile-use take a profile from a plain build, and the reverse.
//
// GCC knows a function by a checksum of its flow graph, in which it ends a block at every call that
// may have an effect. So while it reads or instruments that graph, counting is made to look as if
// it had none.
#ifndef PROF_PLUGIN_GCC_FEEDBACK_H
#define PROF_PLUGIN_GCC_FEEDBACK_H

#include "gcc/gcc.h"

namespace profpass {

// Each of these handles the whole unit.
void hide_from_feedback(function *);
void reveal_after_feedback(function *);

} // namespace profpass

#endif
