#include "gcc/events.h"

#include "abi/module.h"
#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/positions.h"
#include "gcc/tables.h"

namespace profpass {
namespace {

char signature_letter(tree type)
{
    if (VOID_TYPE_P(type))
        return 'v';
    if (TREE_CODE(type) == BOOLEAN_TYPE)
        return 'b';
    if (POINTER_TYPE_P(type))
        return 'p';
    if (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= 64)
        return TYPE_UNSIGNED(type) ? 'u' : 'i';
    tree plain = TYPE_MAIN_VARIANT(type);
    return plain == float_type_node || plain == double_type_node || plain == long_double_type_node
               ? 'd'
               : '?';
}

// A class that travels by invisible reference is no pointer to the user.
char letter_of(tree declaration)
{
    return DECL_BY_REFERENCE(declaration) ? '?' : signature_letter(TREE_TYPE(declaration));
}

char result_letter()
{
    return letter_of(DECL_RESULT(cfun->decl));
}

// Returns an operand for the value, and adds the statement that loads it if it is in memory.
tree shown_value(tree value, char letter, std::vector<gimple *> &loads)
{
    if (!value || letter == '?' || letter == 'v')
        return build_zero_cst(uint64_type_node);
    if (is_gimple_val(value))
        return value;
    tree copy = create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    loads.push_back(gimple_build_assign(copy, value));
    return copy;
}

void add_enter_event(function *body, tree description)
{
    std::string signature(1, result_letter());
    std::vector<tree> operands = {unshare_expr(description), NULL_TREE};
    std::vector<gimple *> loads;
    for (tree parameter = DECL_ARGUMENTS(body->decl);
         parameter && signature.size() <= PROF_EVENT_VALUE_LIMIT;
         parameter = DECL_CHAIN(parameter)) {
        if (name_of(parameter) == "__vtt_parm" || name_of(parameter) == "__in_chrg")
            continue;
        signature += letter_of(parameter);
        operands.push_back(shown_value(parameter, signature.back(), loads));
    }
    operands[1] = build_text(signature);
    insert_at_entry(body, build_placeholder(Placeholder::enter_event, operands));
    for (gimple *load : loads)
        insert_at_entry(body, load);
}

void add_leave_event(greturn *exit, tree description)
{
    std::vector<gimple *> loads;
    tree result = shown_value(gimple_return_retval(exit), result_letter(), loads);
    for (gimple *load : loads)
        insert_before(exit, load);
    insert_before(exit,
                  build_placeholder(Placeholder::leave_event, {unshare_expr(description), result}));
}

tree event_function()
{
    tree name = get_identifier(PROF_EVENT_SYMBOL);
    if (cgraph_node *known = cgraph_node::get_for_asmname(name))
        return known->decl;
    tree type = build_varargs_function_type_list(void_type_node, uint32_type_node, uint64_type_node,
                                                 nullptr);
    tree declaration = build_fn_decl(PROF_EVENT_SYMBOL, type);
    SET_DECL_ASSEMBLER_NAME(declaration, name);
    DECL_VISIBILITY(declaration) = VISIBILITY_HIDDEN;
    DECL_VISIBILITY_SPECIFIED(declaration) = 1;
    return cgraph_node::get_create(declaration)->decl;
}

tree widen_value(gimple_seq *code, tree value)
{
    if (!SCALAR_FLOAT_TYPE_P(TREE_TYPE(value)))
        return gimple_convert(code, uint64_type_node, value);
    tree as_double = gimple_convert(code, double_type_node, value);
    return gimple_build(code, VIEW_CONVERT_EXPR, uint64_type_node, as_double);
}

tree load_record(gimple_seq *code, tree description)
{
    tree record = make_ssa_name(uint64_type_node);
    gimple_seq_add_stmt(
        code, build_operation(PROF_LOAD_ADDRESS, record, {}, {record_symbol(description)}));
    return record;
}

gimple_seq build_event_call(prof_event event, const std::vector<tree> &operands)
{
    gimple_seq code = nullptr;
    auto_vec<tree> arguments;
    arguments.safe_push(build_int_cst(uint32_type_node, event));
    arguments.safe_push(event >= PROF_EVENT_TYPE ? widen_value(&code, operands[0])
                                                 : load_record(&code, operands[0]));
    for (size_t i = 1; i < operands.size(); i++)
        arguments.safe_push(widen_value(&code, operands[i]));
    gimple_seq_add_stmt(&code, gimple_build_call_vec(event_function(), arguments));
    return code;
}

// Replaces the statement by a test of prof_module.events, and returns the block that runs if it
// passes.
basic_block replace_by_test(gimple *statement)
{
    tree wanted = make_ssa_name(boolean_type_node);
    insert_before(statement, build_operation(PROF_TEST_EVENTS, wanted));
    gcond *test = gimple_build_cond(NE_EXPR, wanted, boolean_false_node, NULL_TREE, NULL_TREE);
    gimple_set_location(test, gimple_location(statement));
    basic_block conditional =
        insert_cond_bb(gimple_bb(statement), statement, test, profile_probability::very_unlikely());
    remove_statement(statement);
    return conditional;
}

std::optional<prof_event> event_of(const gimple *statement)
{
    switch (placeholder_kind(statement)) {
    case Placeholder::enter_event:
        return PROF_EVENT_ENTER;
    case Placeholder::leave_event:
        return PROF_EVENT_LEAVE;
    case Placeholder::resume_event:
        return PROF_EVENT_RESUME;
    case Placeholder::mark_event:
        return PROF_EVENT_MARK;
    case Placeholder::type_event:
    case Placeholder::weak_type_event:
        return PROF_EVENT_TYPE;
    case Placeholder::free_event:
        return PROF_EVENT_FREE;
    case Placeholder::request_event:
        return PROF_EVENT_REQUEST;
    case Placeholder::allocation_event:
        return PROF_EVENT_ALLOCATION;
    default:
        return std::nullopt;
    }
}

void lower_event(gimple *statement, prof_event event)
{
    std::vector<tree> operands = placeholder_operands(statement);
    if (event == PROF_EVENT_ENTER)
        insert_before(statement,
                      build_assembly(anchor_text(PROF_SITE_SOURCE, operands[0]), {}, {}));
    gimple_seq call = build_event_call(event, operands);
    gimple_seq_set_location(call, gimple_location(statement));
    gimple_stmt_iterator start = gsi_start_bb(replace_by_test(statement));
    gsi_insert_seq_after(&start, call, GSI_NEW_STMT);
}

} // namespace

void report_entry_and_exit(function *body, tree description)
{
    for (gimple *statement : statements_of(body))
        if (greturn *exit = dyn_cast<greturn *>(statement))
            add_leave_event(exit, description);
    add_enter_event(body, description);
}

void report_resumptions(function *body, tree description)
{
    auto resume = [&] {
        return build_placeholder(Placeholder::resume_event, {unshare_expr(description)});
    };
    for (gimple *statement : statements_of(body)) {
        if (is_gimple_call(statement) && (gimple_call_flags(statement) & ECF_RETURNS_TWICE))
            insert_after(statement, resume());
    }
    for (basic_block pad : landing_pads(body))
        insert_at_start(pad, resume());
}

bool lower_events(function *body)
{
    bool found = false;
    for (gimple *statement : statements_of(body)) {
        if (std::optional<prof_event> event = event_of(statement)) {
            free_dominance_info(CDI_DOMINATORS);
            lower_event(statement, *event);
            found = true;
        }
    }
    return found;
}

} // namespace profpass
