#include "gcc/assembly.h"

#include "abi/module.h"

namespace profpass {
namespace {

tree build_constraint(const char *text)
{
    return build_string(strlen(text) + 1, text);
}

vec<tree, va_gc> *build_operands(const std::vector<Operand> &operands)
{
    vec<tree, va_gc> *list = nullptr;
    for (const Operand &operand : operands) {
        tree constraint = build_tree_list(NULL_TREE, build_constraint(operand.constraint));
        vec_safe_push(list, build_tree_list(constraint, operand.value));
    }
    return list;
}

void inherit_location(gimple *statement, const gimple *neighbour)
{
    if (!gimple_has_location(statement))
        gimple_set_location(statement, gimple_location(neighbour));
}

} // namespace

gasm *build_assembly(const std::string &text, const std::vector<Operand> &outputs,
                     const std::vector<Operand> &inputs, bool clobbers_memory)
{
    // Without any operand or clobber, GCC would take the text literally.
    vec<tree, va_gc> *clobbers = nullptr;
    vec_safe_push(clobbers,
                  build_tree_list(NULL_TREE, build_constraint(clobbers_memory ? "memory" : "cc")));
    gasm *statement = gimple_build_asm_vec(text.c_str(), build_operands(inputs),
                                           build_operands(outputs), clobbers, nullptr);
    gimple_asm_set_volatile(statement, true);
    gimple_asm_set_inline(statement, true);
    for (const Operand &output : outputs)
        if (TREE_CODE(output.value) == SSA_NAME)
            SSA_NAME_DEF_STMT(output.value) = statement;
    return statement;
}

std::string instruction(const std::string &att, const std::string &intel)
{
    return (ASSEMBLER_DIALECT == ASM_INTEL ? intel : att) + "\n";
}

std::string out_of_line(const std::string &lines)
{
    return ".subsection 1\n" + lines + ".previous\n";
}

std::string load_address(const std::string &symbol, const std::string &operand)
{
    return instruction("leaq " + symbol + "(%%rip)," + operand,
                       "lea " + operand + ",[rip+" + symbol + "]");
}

std::string module_field(size_t offset)
{
    return PROF_MODULE_SYMBOL "+" + std::to_string(offset);
}

std::string load_module_field(size_t offset, const std::string &operand)
{
    return instruction("movq " + module_field(offset) + "(%%rip)," + operand,
                       "mov " + operand + ",[rip+" + module_field(offset) + "]");
}

std::string load_thread_word(const std::string &offset, const std::string &operand)
{
    return instruction("movq %%fs:(" + offset + ")," + operand,
                       "mov " + operand + ",fs:[" + offset + "]");
}

void insert_before(gimple *position, gimple *statement)
{
    inherit_location(statement, position);
    gimple_stmt_iterator at = gsi_for_stmt(position);
    gsi_insert_before(&at, statement, GSI_SAME_STMT);
}

void insert_after(gimple *position, gimple_seq statements)
{
    gimple_seq_set_location(statements, gimple_location(position));
    if (!stmt_ends_bb_p(position)) {
        gimple_stmt_iterator at = gsi_for_stmt(position);
        gsi_insert_seq_after(&at, statements, GSI_SAME_STMT);
    } else if (edge onward = find_fallthru_edge(gimple_bb(position)->succs)) {
        gsi_insert_seq_on_edge_immediate(onward, statements);
    }
}

void remove_statement(gimple *statement)
{
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_remove(&at, true);
}

} // namespace profpass
