// Statements that stand for instrumentation while GCC optimises, and become code at the very end.
//
// A placeholder is a call of the internal function LAUNDER with extra arguments. Such a call costs
// the inliner nothing, touches no memory and has a side effect, so it is copied along with the code
// around it but never dropped. Its arguments say all there is to know, so it survives LTO.
#ifndef PROF_PLUGIN_GCC_PLACEHOLDERS_H
#define PROF_PLUGIN_GCC_PLACEHOLDERS_H

#include "gcc/gcc.h"

namespace profpass {

// Each comment lists the operands. Functions and marks are descriptions: see source.h.
enum class Placeholder {
    none,
    marker,           // amount, then pairs of a function or call site and its calls for each unit
    pending,          // the same, where a loop that owes those calls starts (1) or ends (-1)
    open_marks,       // function
    set_mark,         // mark, whether control passes it here
    set_scope,        // scope, or the function if none is open
    close_marks,      // function
    enter_event,      // function, signature, values
    leave_event,      // function, result
    resume_event,     // function
    mark_event,       // mark
    type_event,       // type name, block
    weak_type_event,  // the same, unless that would prevent a tail call
    free_event,       // block
    request_event,    // block
    allocation_event, // block, size
};

gcall *build_placeholder(Placeholder kind, const std::vector<tree> &operands);
Placeholder placeholder_kind(const gimple *statement);
std::vector<tree> placeholder_operands(const gimple *statement);

// The address of a constant that holds the text, which may have null bytes, and the reverse.
tree build_text(const std::string &text);
std::string text_of(tree address);

// Code motion assumes that any call may fail to return. For it, placeholders can pass for volatile
// asm statements until they are revealed.
void disguise_placeholders(function *body);
void reveal_placeholders(function *body);

// Between these two they seem to have no effect, so no pass may run that removes dead code. GCC
// otherwise takes each for a call that may not return, and misjudges which code is cold.
void disarm_placeholders(function *body);
void rearm_placeholders(function *body);

// Mod/ref analysis overlooks the side effect of a call that touches no memory, and would let GCC
// drop calls of the function. While it looks, one volatile asm statement shows it.
void add_side_effect(function *body);
void remove_side_effect(function *body);

// While this lasts, the placeholders among the statements are no-ops. Nothing may change the
// function meanwhile.
class HiddenPlaceholders {
public:
    explicit HiddenPlaceholders(const std::vector<gimple *> &statements);
    ~HiddenPlaceholders();

private:
    std::vector<std::pair<gimple *, gimple *>> placeholders_and_no_ops;
};

} // namespace profpass

#endif
