// A pin is an empty asm statement that seems to change a value. What leads to the value must then
// come before it, and what follows from the value after.
#include "gcc/pins.h"

#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/target.h"

namespace profpass {
namespace {

// Null for a type that needs no pin or fits no register. Work on pointers is loads and stores.
const char *pin_constraint(tree type)
{
    if (INTEGRAL_TYPE_P(type))
        return TYPE_PRECISION(type) <= 64 ? "=r" : nullptr;
    return target::float_constraint(type);
}

// Statements must be numbered in their order.
bool always_precedes(const gimple *first, const gimple *second)
{
    if (gimple_bb(first) == gimple_bb(second))
        return gimple_uid(first) < gimple_uid(second);
    return dominated_by_p(CDI_DOMINATORS, gimple_bb(second), gimple_bb(first));
}

bool is_use_after(const gimple *mark, use_operand_p use)
{
    gphi *join = dyn_cast<gphi *>(USE_STMT(use));
    if (!join)
        return !is_gimple_debug(USE_STMT(use)) && always_precedes(mark, USE_STMT(use));
    edge arrival = gimple_phi_arg_edge(join, PHI_ARG_INDEX_FROM_USE(use));
    return dominated_by_p(CDI_DOMINATORS, arrival->src, gimple_bb(mark));
}

bool is_known_at(const gimple *mark, tree value)
{
    if (SSA_NAME_IS_DEFAULT_DEF(value))
        return TREE_CODE(SSA_NAME_VAR(value)) == PARM_DECL;
    const gimple *definition = SSA_NAME_DEF_STMT(value);
    return gimple_bb(definition) && always_precedes(definition, mark) &&
           placeholder_kind(definition) == Placeholder::none;
}

void pin_value(gimple *mark, tree value)
{
    const char *constraint = pin_constraint(TREE_TYPE(value));
    if (!constraint || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value) || !is_known_at(mark, value))
        return;
    std::vector<use_operand_p> later_uses;
    use_operand_p use;
    imm_use_iterator at;
    FOR_EACH_IMM_USE_FAST (use, at, value) {
        if (is_use_after(mark, use))
            later_uses.push_back(use);
    }
    if (later_uses.empty())
        return;

    tree pinned = make_ssa_name(TREE_TYPE(value));
    for (use_operand_p later : later_uses)
        SET_USE(later, pinned);
    gimple *pin = build_assembly("", {{constraint, pinned}}, {{"0", value}});
    insert_before(mark, pin);
    gimple_set_uid(pin, gimple_uid(mark));
}

} // namespace

void pin_values_at_marks(function *body)
{
    for (gimple *statement : statements_of(body)) {
        Placeholder kind = placeholder_kind(statement);
        if (kind != Placeholder::set_mark && kind != Placeholder::set_scope)
            continue;
        calculate_dominance_info(CDI_DOMINATORS);
        renumber_gimple_stmt_uids(body);
        for (unsigned i = 1, count = num_ssa_names; i < count; i++)
            if (ssa_name(i) && !virtual_operand_p(ssa_name(i)))
                pin_value(statement, ssa_name(i));
    }
}

} // namespace profpass
