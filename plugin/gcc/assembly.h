// Builds the asm statements that placeholders become, and puts statements in place.
//
// As asm, an update is one instruction at any optimisation level, and sanitizers do not see it.
#ifndef PROF_PLUGIN_GCC_ASSEMBLY_H
#define PROF_PLUGIN_GCC_ASSEMBLY_H

#include "gcc/gcc.h"

#include "common/snippets.h"

namespace profpass {

struct Operand {
    const char *constraint;
    tree value;
};

// A volatile statement. Outputs may be fresh SSA names.
gasm *build_assembly(const std::string &text, const std::vector<Operand> &outputs,
                     const std::vector<Operand> &inputs, bool clobbers_memory = false);

// What a snippet's blanks stand for.
struct Address {
    std::string symbol;
    size_t offset = 0;
};

// `result` is null if the operation has none.
gimple *build_operation(prof_operation operation, tree result, const std::vector<tree> &inputs = {},
                        const Address &address = {});

std::string operation_text(prof_operation operation, prof_notation notation,
                           const Address &address);

// For the final instructions. Returns the new one.
rtx_insn *emit_text_after(const std::string &text, rtx_insn *position, location_t location);

void insert_before(gimple *position, gimple *statement);
// A single statement is a sequence too.
void insert_after(gimple *position, gimple_seq statements);
void remove_statement(gimple *statement);

} // namespace profpass

#endif
