#include "gcc/marks.h"

#include "abi/marks.h"
#include "gcc/assembly.h"
#include "gcc/mark_uses.h"
#include "gcc/markers.h"
#include "gcc/placeholders.h"
#include "gcc/positions.h"
#include "gcc/source.h"
#include "gcc/tables.h"

namespace profpass {
namespace {

// Null stands for the function itself.
tree describe(const MarkUse *use, const Subject &subject)
{
    Source owner = read_description(subject.description).front();
    std::vector<Source> sources;
    for (; use; use = use->enclosing)
        sources.push_back(source_of_mark(use->name, use->location, use->is_scope, owner));
    sources.push_back(owner);
    return build_description(sources);
}

std::vector<gimple *> build_step(const MarkStep &step, const Subject &subject)
{
    auto mark = [&] { return describe(step.use, subject); };
    bool passes = step.kind == MarkStep::pass;
    bool reports = subject.probing != PROF_PROBING_NONE;
    std::vector<gimple *> code;
    auto add = [&](Placeholder kind, const std::vector<tree> &operands) {
        code.push_back(build_placeholder(kind, operands));
    };
    if (step.kind == MarkStep::leave) {
        if (reports)
            add(Placeholder::leave_event, {mark(), build_zero_cst(uint64_type_node)});
        add(Placeholder::set_scope, {describe(step.use->enclosing, subject)});
    } else if (step.use->is_scope) {
        add(Placeholder::set_scope, {mark()});
    } else {
        add(Placeholder::set_mark, {mark(), build_int_cst(integer_type_node, passes)});
    }
    if (passes)
        code.push_back(build_marker(mark()));
    if (passes && reports && step.use->is_scope)
        add(Placeholder::enter_event, {mark(), build_text("v")});
    else if (passes && reports)
        add(Placeholder::mark_event, {mark()});
    return code;
}

// The empty statements keep loads and stores, and so the work around them, on their own side.
void instrument_step(gimple *statement, const MarkStep &step, const Subject &subject)
{
    insert_before(statement, build_assembly("", {}, {}, true));
    for (gimple *added : build_step(step, subject))
        insert_before(statement, added);
    insert_before(statement, build_assembly("", {}, {}, true));
    remove_statement(statement);
}

// A longjmp leaves scopes without running their cleanups.
void resume_scope(gimple *statement, const Subject &subject)
{
    if (placeholder_kind(statement) == Placeholder::resume_event)
        gimple_call_set_arg(statement, 1, describe(scope_before(statement), subject));
    else if (is_gimple_call(statement) && (gimple_call_flags(statement) & ECF_RETURNS_TWICE))
        insert_after(statement, build_placeholder(Placeholder::set_scope,
                                                  {describe(scope_before(statement), subject)}));
}

bool may_recurse(cgraph_node *node)
{
    std::set<cgraph_node *> reached;
    for (std::vector<cgraph_node *> pending = {node}; !pending.empty() && !reached.count(node);) {
        cgraph_edge *call = pending.back()->callees;
        for (pending.pop_back(); call; call = call->next_callee)
            if (reached.insert(call->callee->ultimate_alias_target()).second)
                pending.push_back(call->callee->ultimate_alias_target());
    }
    return reached.count(node);
}

bool accesses_record(const gimple *statement)
{
    Placeholder kind = placeholder_kind(statement);
    return kind == Placeholder::open_marks || kind == Placeholder::set_mark ||
           kind == Placeholder::set_scope || kind == Placeholder::close_marks;
}

// The records in a machine function's frame: one for each source function, whose copies never nest.
using Records = std::map<size_t, tree>;

tree address_of_record(Records &records, const Source &owner)
{
    tree &record = records[record_number(build_description({owner}))];
    if (!record) {
        record = create_tmp_var(
            build_array_type_nelts(uint64_type_node, sizeof(prof_marks) / sizeof(uint64_t)),
            "marks");
        TREE_ADDRESSABLE(record) = 1;
    }
    return build_fold_addr_expr(record);
}

tree find_frame_address(gimple *position)
{
    gcall *call = gimple_build_call(builtin_decl_explicit(BUILT_IN_DWARF_CFA), 0);
    gimple_call_set_lhs(call, make_ssa_name(ptr_type_node));
    insert_before(position, call);
    return gimple_call_lhs(call);
}

void lower_record_access(gimple *statement, Records &records)
{
    Placeholder kind = placeholder_kind(statement);
    std::vector<tree> operands = placeholder_operands(statement);
    std::vector<Source> sources = read_description(operands[0]);
    tree record = address_of_record(records, sources.back());
    tree value = build_zero_cst(uint64_type_node);
    if (sources.size() > 1) {
        value = make_ssa_name(uint64_type_node);
        insert_before(statement,
                      build_operation(PROF_LOAD_ADDRESS, value, {}, {record_symbol(operands[0])}));
    }
    size_t field = kind == Placeholder::set_mark    ? offsetof(prof_marks, mark)
                   : kind == Placeholder::set_scope ? offsetof(prof_marks, scope)
                                                    : offsetof(prof_marks, seal);
    if (kind == Placeholder::open_marks)
        insert_before(statement, build_operation(PROF_OPEN_MARKS, NULL_TREE,
                                                 {record, find_frame_address(statement)}));
    else
        insert_before(statement,
                      build_operation(PROF_SET_MARKS, NULL_TREE, {record, value}, {"", field}));
    if (kind == Placeholder::set_mark && integer_onep(operands[1]))
        insert_before(statement, build_assembly(anchor_text(PROF_SITE_MARK, operands[0]), {}, {}));
    remove_statement(statement);
}

} // namespace

bool has_marks(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    return std::any_of(statements.begin(), statements.end(), mark_step);
}

void instrument_marks(function *body, const Subject &subject)
{
    // Inlined into itself, it would share its record with its caller.
    if (!has_attribute(body->decl, "always_inline") && may_recurse(cgraph_node::get(body->decl)))
        DECL_UNINLINABLE(body->decl) = 1;

    for (gimple *statement : statements_of(body))
        resume_scope(statement, subject);
    for (gimple *statement : statements_of(body)) {
        if (std::optional<MarkStep> step = mark_step(statement))
            instrument_step(statement, *step, subject);
        else if (is_a<greturn *>(statement))
            insert_before(statement, build_placeholder(Placeholder::close_marks,
                                                       {describe(nullptr, subject)}));
    }
    insert_at_entry(body, build_placeholder(Placeholder::open_marks, {describe(nullptr, subject)}));
}

void keep_marks_together(void *runs, void *)
{
    if (!cfun || !cfun->cfg || !current_pass->name || !strstr(current_pass->name, "fnsplit"))
        return;
    std::vector<gimple *> statements = statements_of(cfun);
    if (std::any_of(statements.begin(), statements.end(), accesses_record))
        *static_cast<bool *>(runs) = false;
}

void lower_marks(function *body)
{
    Records records;
    for (gimple *statement : statements_of(body))
        if (accesses_record(statement))
            lower_record_access(statement, records);
    if (!records.empty()) {
        mark_virtual_operands_for_renaming(body);
        update_ssa(TODO_update_ssa_only_virtuals);
    }
}

} // namespace profpass
