#include "gcc/placeholders.h"

#include "gcc/assembly.h"

namespace profpass {
namespace {

const char disguise_text[] = "# profpass placeholder";
const char side_effect_text[] = "# profpass side effect";

// It has no effect, and GCC's own calls of it are gone once there is a flow graph.
const internal_fn harmless_function = IFN_ANNOTATE;

bool is_assembly(const gimple *statement, const char *text)
{
    const gasm *assembly = dyn_cast<const gasm *>(statement);
    return assembly && strcmp(gimple_asm_string(assembly), text) == 0;
}

gcall *build_launder(const std::vector<tree> &arguments)
{
    auto_vec<tree> copy;
    for (tree argument : arguments)
        copy.safe_push(argument);
    return gimple_build_call_internal_vec(IFN_LAUNDER, copy);
}

void replace_keeping_location(gimple *statement, gimple *replacement)
{
    gimple_set_location(replacement, gimple_location(statement));
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_replace(&at, replacement, false);
}

void exchange(gimple *present, gimple *absent)
{
    insert_before(present, absent);
    gimple_stmt_iterator at = gsi_for_stmt(present);
    gsi_remove(&at, false);
}

} // namespace

gcall *build_placeholder(Placeholder kind, const std::vector<tree> &operands)
{
    std::vector<tree> arguments = {build_int_cst(integer_type_node, static_cast<int>(kind))};
    arguments.insert(arguments.end(), operands.begin(), operands.end());
    return build_launder(arguments);
}

Placeholder placeholder_kind(const gimple *statement)
{
    if (!gimple_call_internal_p(statement, IFN_LAUNDER) || gimple_call_num_args(statement) < 2)
        return Placeholder::none;
    return static_cast<Placeholder>(tree_to_shwi(gimple_call_arg(statement, 0)));
}

std::vector<tree> placeholder_operands(const gimple *statement)
{
    std::vector<tree> operands;
    for (unsigned i = 1; i < gimple_call_num_args(statement); i++)
        operands.push_back(gimple_call_arg(statement, i));
    return operands;
}

tree build_text(const std::string &text)
{
    tree constant = build_string(text.size() + 1, text.c_str());
    TREE_TYPE(constant) = build_array_type_nelts(char_type_node, text.size() + 1);
    TREE_READONLY(constant) = 1;
    TREE_STATIC(constant) = 1;
    return build_fold_addr_expr(constant);
}

std::string text_of(tree address)
{
    tree constant = TREE_OPERAND(address, 0);
    return {TREE_STRING_POINTER(constant), static_cast<size_t>(TREE_STRING_LENGTH(constant) - 1)};
}

void disguise_placeholders(function *body)
{
    for (gimple *statement : statements_of(body)) {
        if (placeholder_kind(statement) == Placeholder::none || gimple_call_lhs(statement))
            continue;
        std::vector<Operand> inputs;
        for (unsigned i = 0; i < gimple_call_num_args(statement); i++)
            inputs.push_back({"r", gimple_call_arg(statement, i)});
        replace_keeping_location(statement, build_assembly(disguise_text, {}, inputs));
    }
}

void reveal_placeholders(function *body)
{
    for (gimple *statement : statements_of(body)) {
        if (!is_assembly(statement, disguise_text))
            continue;
        gasm *disguise = as_a<gasm *>(statement);
        std::vector<tree> arguments(gimple_asm_ninputs(disguise));
        for (size_t i = 0; i < arguments.size(); i++)
            arguments[i] = TREE_VALUE(gimple_asm_input_op(disguise, i));
        replace_keeping_location(statement, build_launder(arguments));
    }
}

void disarm_placeholders(function *body)
{
    for (gimple *statement : statements_of(body))
        if (placeholder_kind(statement) != Placeholder::none)
            gimple_call_set_internal_fn(as_a<gcall *>(statement), harmless_function);
}

void rearm_placeholders(function *body)
{
    for (gimple *statement : statements_of(body))
        if (gimple_call_internal_p(statement, harmless_function))
            gimple_call_set_internal_fn(as_a<gcall *>(statement), IFN_LAUNDER);
}

void add_side_effect(function *body)
{
    for (gimple *statement : statements_of(body))
        if (placeholder_kind(statement) != Placeholder::none)
            return insert_before(statement, build_assembly(side_effect_text, {}, {}));
}

void remove_side_effect(function *body)
{
    for (gimple *statement : statements_of(body))
        if (is_assembly(statement, side_effect_text))
            remove_statement(statement);
}

HiddenPlaceholders::HiddenPlaceholders(const std::vector<gimple *> &statements)
{
    for (gimple *statement : statements)
        if (placeholder_kind(statement) != Placeholder::none && !gimple_call_lhs(statement))
            placeholders_and_no_ops.emplace_back(statement, gimple_build_nop());
    for (auto [placeholder, no_op] : placeholders_and_no_ops)
        exchange(placeholder, no_op);
}

HiddenPlaceholders::~HiddenPlaceholders()
{
    for (auto [placeholder, no_op] : placeholders_and_no_ops)
        exchange(no_op, placeholder);
}

} // namespace profpass
