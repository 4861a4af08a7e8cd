#include "gcc/allocators.h"

#include "common/allocators.h"
#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/source.h"

namespace profpass {
namespace {

const prof_options *allocator_options;

bool has_parameter(const std::string &signature, prof_parameter parameter)
{
    return signature.find(parameter) != std::string::npos;
}

bool fits_signature(const std::string &signature, const std::vector<tree> &arguments, tree result)
{
    if (arguments.size() != signature.size())
        return false;
    for (size_t i = 0; i < signature.size(); i++) {
        tree type = TREE_TYPE(arguments[i]);
        bool fits =
            signature[i] == PROF_PARAMETER_SIZE ? INTEGRAL_TYPE_P(type) : POINTER_TYPE_P(type);
        if (!fits && signature[i] != PROF_PARAMETER_OTHER)
            return false;
    }
    if (has_parameter(signature, PROF_PARAMETER_TARGET))
        return INTEGRAL_TYPE_P(result);
    return !has_parameter(signature, PROF_PARAMETER_SIZE) || POINTER_TYPE_P(result);
}

const char *find_prefixed(tree declaration)
{
    if (!declaration || (DECL_CONTEXT(declaration) && TYPE_P(DECL_CONTEXT(declaration))))
        return nullptr;
    return prof_prefixed_allocator(allocator_options, name_of(declaration).c_str());
}

// Adds an assignment to a new variable.
template <typename... Operands> tree compute(gimple_seq *code, tree type, Operands... operands)
{
    tree variable = create_tmp_reg(type);
    gimple_seq_add_stmt(code, gimple_build_assign(variable, operands...));
    return variable;
}

// One call of an allocator. It copies the arguments, which may change meanwhile.
class Request {
public:
    Request(const std::string &signature, const std::vector<tree> &arguments)
        : allocates(has_parameter(signature, PROF_PARAMETER_SIZE))
    {
        tree former = null_pointer_node;
        for (size_t i = 0; i < signature.size(); i++) {
            if (signature[i] == PROF_PARAMETER_OTHER)
                continue;
            tree copy =
                compute(&beginning, TYPE_MAIN_VARIANT(TREE_TYPE(arguments[i])), arguments[i]);
            if (signature[i] == PROF_PARAMETER_SIZE)
                factors.push_back(copy);
            else
                (signature[i] == PROF_PARAMETER_BLOCK ? former : target) = copy;
        }
        Placeholder kind = allocates ? Placeholder::request_event : Placeholder::free_event;
        gimple_seq_add_stmt(&beginning, build_placeholder(kind, {former}));
    }

    gimple_seq build_end(tree result) const
    {
        gimple_seq code = nullptr;
        tree size = size_one_node;
        for (tree factor : factors)
            size = compute(&code, sizetype, MULT_EXPR, compute(&code, sizetype, NOP_EXPR, factor),
                           size);
        tree block = target ? load_block(&code, result) : result;
        gimple_seq_add_stmt(&code, build_placeholder(Placeholder::allocation_event, {block, size}));
        return code;
    }

    gimple_seq beginning = nullptr;
    const bool allocates;

private:
    tree load_block(gimple_seq *code, tree status) const
    {
        tree any_pointer = build_pointer_type_for_mode(ptr_type_node, ptr_mode, true);
        tree stored = compute(code, ptr_type_node,
                              build2(MEM_REF, ptr_type_node, target, build_zero_cst(any_pointer)));
        tree succeeded =
            compute(code, boolean_type_node, EQ_EXPR, status, build_zero_cst(TREE_TYPE(status)));
        return compute(code, ptr_type_node, COND_EXPR, succeeded, stored, null_pointer_node);
    }

    std::vector<tree> factors;
    tree target = NULL_TREE;
};

void report_call(gcall *call)
{
    const char *signature = find_prefixed(gimple_call_fndecl(call));
    if (!signature)
        return;
    std::vector<tree> arguments(gimple_call_num_args(call));
    for (size_t i = 0; i < arguments.size(); i++)
        arguments[i] = gimple_call_arg(call, i);
    if (!fits_signature(signature, arguments, gimple_call_return_type(call)))
        return;
    Request request(signature, arguments);
    gimple_seq_set_location(request.beginning, gimple_location(call));
    gimple_stmt_iterator at = gsi_for_stmt(call);
    gsi_insert_seq_before(&at, request.beginning, GSI_SAME_STMT);
    if (!request.allocates || must_be_tail_call(call))
        return;
    if (!gimple_call_lhs(call))
        gimple_call_set_lhs(call, create_tmp_reg(gimple_call_return_type(call)));
    gimple_call_set_tail(call, false);
    if (is_gimple_val(gimple_call_lhs(call)))
        insert_after(call, request.build_end(gimple_call_lhs(call)));
}

void report_definition(function *body)
{
    const char *signature = find_prefixed(body->decl);
    if (!signature && TREE_PUBLIC(body->decl))
        signature = prof_replaced_allocator(linkage_name(body->decl).c_str());
    if (!signature)
        return;
    std::vector<tree> parameters;
    for (tree parameter = DECL_ARGUMENTS(body->decl); parameter; parameter = DECL_CHAIN(parameter))
        parameters.push_back(parameter);
    std::vector<gimple *> statements = statements_of(body);
    if (!fits_signature(signature, parameters, TREE_TYPE(TREE_TYPE(body->decl))) ||
        std::any_of(statements.begin(), statements.end(), must_be_tail_call))
        return;
    Request request(signature, parameters);
    gsi_insert_seq_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(body)),
                                     request.beginning);
    for (gimple *statement : statements) {
        greturn *exit = dyn_cast<greturn *>(statement);
        tree result = exit ? gimple_return_retval(exit) : NULL_TREE;
        if (!request.allocates || !result || !is_gimple_val(result))
            continue;
        gimple_seq end = request.build_end(result);
        gimple_seq_set_location(end, DECL_SOURCE_LOCATION(body->decl));
        gimple_stmt_iterator at = gsi_for_stmt(exit);
        gsi_insert_seq_before(&at, end, GSI_SAME_STMT);
    }
}

} // namespace

void choose_allocators(const prof_options *options)
{
    allocator_options = options;
}

void report_allocators(function *body)
{
    if (!allocator_options)
        return;
    for (gimple *statement : statements_of(body))
        if (gcall *call = dyn_cast<gcall *>(statement))
            report_call(call);
    report_definition(body);
}

} // namespace profpass
