// What the plugin must know of GCC's back end. arch/PROCESSOR/gcc.cpp defines it.
#ifndef PROF_PLUGIN_GCC_TARGET_H
#define PROF_PLUGIN_GCC_TARGET_H

#include "gcc/gcc.h"

namespace profpass::target {

// Reports options that choose an ABI which the runtime does not have.
void check_abi();

// Lets text in the syntax of common/snippets.h stand among the compiler's own assembly.
std::string embed(const std::string &text);

// The constraint of an output that holds a floating-point type, or null if no register does.
const char *float_constraint(tree type);

// Whether an indirect branch has to land on this instruction, so that nothing may go before it.
bool is_branch_landing(const rtx_insn *insn);

// Whether this return can be a PROF_SITE_RETURN.
bool is_plain_return(const rtx_insn *insn);

// Whether a probe before this jump to `address` could overwrite what the jump reads.
bool probe_would_spoil_jump(rtx address);

// The registers that a probe may change at entry and exit.
const std::vector<unsigned> &probe_registers();

} // namespace profpass::target

#endif
