// The uses of MARK and MARK_SCOPE, from the front end's statements until they are instrumented.
// Meanwhile each step is an asm statement that names its use.
#ifndef PROF_PLUGIN_GCC_MARK_USES_H
#define PROF_PLUGIN_GCC_MARK_USES_H

#include "gcc/gcc.h"

namespace profpass {

// All copies of a use, as in a template, share one of these.
struct MarkUse {
    std::string name;
    location_t location;
    bool is_scope;
    const MarkUse *enclosing; // the scope in whose block it stands, or null
};

struct MarkStep {
    enum Kind {
        pass,
        leave, // a scope
        renew, // it is current again, as a coroutine goes on
    } kind;
    const MarkUse *use;
};

// Call while blocks are still nested. Reports a name that is used twice in one file.
void read_mark_uses(function *body);

// Makes the open scope current again on resumption. A coroutine has no room to keep its mark while
// it is suspended, so that is renewed only where it can be only one. Call while suspensions are
// still calls.
void carry_marks_over_suspensions(function *body);

std::optional<MarkStep> mark_step(const gimple *statement);

// The innermost scope that is open before the statement, or null.
const MarkUse *scope_before(gimple *statement);

} // namespace profpass

#endif
