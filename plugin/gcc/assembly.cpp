#include "gcc/assembly.h"

#include "gcc/target.h"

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

std::string operation_text(prof_operation operation, prof_notation notation, const Address &address)
{
    std::unique_ptr<char, void (*)(void *)> text(
        prof_snippet_text(operation, notation, address.symbol.c_str(), address.offset), free);
    return target::embed(text.get());
}

gimple *build_operation(prof_operation operation, tree result, const std::vector<tree> &inputs,
                        const Address &address)
{
    const prof_snippet &snippet = prof_target.snippets[operation];
    std::vector<Operand> written, read;
    if (snippet.result)
        written.push_back({snippet.result, result});
    if (snippet.scratch)
        written.push_back({snippet.scratch, make_ssa_name(uint64_type_node)});
    for (size_t i = 0; i < inputs.size(); i++)
        read.push_back({snippet.inputs[i], inputs[i]});
    return build_assembly(operation_text(operation, PROF_NOTATION_GCC, address), written, read);
}

rtx_insn *emit_text_after(const std::string &text, rtx_insn *position, location_t location)
{
    rtx pattern = gen_rtx_ASM_INPUT_loc(VOIDmode, ggc_strdup(text.c_str()), BUILTINS_LOCATION);
    MEM_VOLATILE_P(pattern) = 1;
    return emit_insn_after_setloc(pattern, position, location);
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
