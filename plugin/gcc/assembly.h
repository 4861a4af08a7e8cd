// Builds the asm statements that placeholders become, and puts statements in place.
//
// As asm, an update is one instruction at any optimisation level, and sanitizers do not see it.
#ifndef PROF_PLUGIN_GCC_ASSEMBLY_H
#define PROF_PLUGIN_GCC_ASSEMBLY_H

#include "gcc/gcc.h"

namespace profpass {

struct Operand {
    const char *constraint;
    tree value;
};

// A volatile statement. Outputs may be fresh SSA names.
gasm *build_assembly(const std::string &text, const std::vector<Operand> &outputs,
                     const std::vector<Operand> &inputs, bool clobbers_memory = false);

// A line of an asm statement, for either setting of -masm.
std::string instruction(const std::string &att, const std::string &intel);

// Text that assembles the lines behind the section's other code, where they delay nothing.
std::string out_of_line(const std::string &lines);

// A line that puts the symbol's address in the operand, such as "%0".
std::string load_address(const std::string &symbol, const std::string &operand);

// The symbol and offset of a field of struct prof_module.
std::string module_field(size_t offset);

// A line that loads such a field into the operand.
std::string load_module_field(size_t offset, const std::string &operand);

// A line that loads the word at the offset in one operand from the thread pointer into another.
std::string load_thread_word(const std::string &offset, const std::string &operand);

void insert_before(gimple *position, gimple *statement);
// A single statement is a sequence too.
void insert_after(gimple *position, gimple_seq statements);
void remove_statement(gimple *statement);

} // namespace profpass

#endif
