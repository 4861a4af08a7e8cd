#include "gcc/marks.h"

#include "common/host.h"
#include "gcc/assembly.h"
#include "gcc/markers.h"
#include "gcc/placeholders.h"
#include "gcc/positions.h"
#include "gcc/source.h"
#include "gcc/tables.h"
#include "gcc/threads.h"

namespace profpass {
namespace {

// Stands for a mark that becomes current again, without being passed.
const char renewal_prefix[] = "# profpass renew ";

struct MarkUse {
    std::string name;
    std::string number; // the same in all copies of one use
    bool is_renewal;
};

std::optional<MarkUse> read_mark(gimple *statement)
{
    gasm *assembly = dyn_cast<gasm *>(statement);
    std::string text = assembly ? gimple_asm_string(assembly) : "";
    bool is_renewal = starts_with(text, renewal_prefix);
    if (!is_renewal && !starts_with(text, PROF_MARK_PREFIX))
        return std::nullopt;
    text.erase(0, strlen(is_renewal ? renewal_prefix : PROF_MARK_PREFIX));
    size_t blank = std::min(text.rfind(' '), text.size());
    return MarkUse{text.substr(0, blank), text.substr(blank), is_renewal};
}

// The marks that control may have passed last on its way to the end of the block. Null stands for
// none.
std::set<gimple *> marks_reaching(basic_block end)
{
    std::set<gimple *> marks;
    std::set<basic_block> seen = {end};
    for (std::vector<basic_block> pending = {end}; !pending.empty();) {
        basic_block block = pending.back();
        pending.pop_back();
        std::vector<gimple *> statements = statements_of(block);
        auto last = std::find_if(statements.rbegin(), statements.rend(), [](gimple *statement) {
            std::optional<MarkUse> use = read_mark(statement);
            return use && !use->is_renewal;
        });
        if (last != statements.rend() || block->index == ENTRY_BLOCK) {
            marks.insert(last == statements.rend() ? nullptr : *last);
            continue;
        }
        for (edge arrival : block->preds)
            if (seen.insert(arrival->src).second)
                pending.push_back(arrival->src);
    }
    return marks;
}

location_t location_of_mark(const gimple *statement)
{
    return expansion_point_location(gimple_location(statement));
}

gimple *build_yielding(Placeholder kind, tree operand, tree result)
{
    gcall *placeholder = build_placeholder(kind, {unshare_expr(operand)});
    gimple_call_set_lhs(placeholder, result);
    return placeholder;
}

// The empty statements keep loads and stores, and so the work around them, on their own side.
void instrument_mark(gimple *statement, const MarkUse &use, const Subject &subject, tree current)
{
    Source owner = read_description(subject.description).front();
    location_t location = location_of_mark(statement);
    tree mark = build_description({source_of_mark(use.name, location, owner), owner});
    tree record = create_tmp_reg(uint64_type_node, "mark");
    insert_before(statement, build_assembly("", {}, {}, true));
    insert_before(statement, build_yielding(Placeholder::find_mark, mark, record));
    insert_before(statement, build_placeholder(Placeholder::set_region, {record}));
    insert_before(statement, gimple_build_assign(current, record));
    if (!use.is_renewal)
        insert_before(statement, build_marker(mark));
    if (subject.is_whole && subject.probing != PROF_PROBING_NONE)
        insert_before(statement, build_placeholder(Placeholder::mark_event, {unshare_expr(mark)}));
    insert_before(statement, build_assembly("", {}, {}, true));
    remove_statement(statement);
}

// Only a volatile variable still holds the last mark after a longjmp.
tree create_current_mark(function *body)
{
    if (!body->calls_setjmp)
        return create_tmp_reg(uint64_type_node, "current_mark");
    tree current = create_tmp_var(uint64_type_node, "current_mark");
    TREE_TYPE(current) = build_qualified_type(uint64_type_node, TYPE_QUAL_VOLATILE);
    TREE_THIS_VOLATILE(current) = 1;
    TREE_SIDE_EFFECTS(current) = 1;
    return current;
}

gimple_seq build_refresh(tree current)
{
    gimple_seq code = nullptr;
    tree record = create_tmp_reg(uint64_type_node, "mark");
    gimple_seq_add_stmt_without_update(&code, gimple_build_assign(record, current));
    gimple_seq_add_stmt_without_update(&code,
                                       build_placeholder(Placeholder::refresh_region, {record}));
    return code;
}

bool may_run_marks(gimple *statement)
{
    return is_gimple_call(statement) && !gimple_call_internal_p(statement) &&
           !gimple_call_noreturn_p(statement) &&
           !(gimple_call_builtin_p(statement) && (gimple_call_flags(statement) & ECF_LEAF));
}

// Returns what the statement becomes, or null if it is not about marks.
gimple *lower_mark_statement(gimple *statement, bool has_thread)
{
    Placeholder kind = placeholder_kind(statement);
    if (kind == Placeholder::none)
        return nullptr;
    tree operand = placeholder_operands(statement).front();
    auto result = [&] {
        return gimple_call_lhs(statement) ? gimple_call_lhs(statement)
                                          : make_ssa_name(uint64_type_node);
    };
    switch (kind) {
    case Placeholder::save_region:
        return has_thread ? build_operation(PROF_TAKE_REGION, result())
                          : gimple_build_assign(result(), build_zero_cst(uint64_type_node));
    case Placeholder::find_mark:
        insert_before(statement, build_assembly(anchor_text(PROF_SITE_MARK, operand), {}, {}));
        return build_operation(PROF_LOAD_ADDRESS, result(), {}, {record_symbol(operand)});
    case Placeholder::set_region:
    case Placeholder::refresh_region:
    case Placeholder::restore_region:
        return has_thread ? build_operation(PROF_SET_REGION, NULL_TREE, {operand})
                          : gimple_build_nop();
    default:
        return nullptr;
    }
}

} // namespace

void check_marks(function *body)
{
    struct FirstUse {
        std::string number;
        location_t location;
    };
    static std::map<std::pair<std::string, std::string>, FirstUse> by_file_and_name;

    for (gimple *statement : statements_of(body)) {
        std::optional<MarkUse> use = read_mark(statement);
        if (!use)
            continue;
        location_t location = location_of_mark(statement);
        const char *file = LOCATION_FILE(location);
        const FirstUse &first =
            by_file_and_name
                .try_emplace({file ? file : "", use->name}, FirstUse{use->number, location})
                .first->second;
        if (first.number == use->number)
            continue;
        error_at(std::max(location, first.location),
                 "profpass: MARK(%s) is used twice in this file", use->name.c_str());
        inform(std::min(location, first.location), "its first use is here");
    }
}

void carry_marks_over_suspensions(function *body)
{
    if (!body->coroutine_component)
        return;
    for (gimple *statement : statements_of(body)) {
        if (!gimple_call_internal_p(statement, IFN_CO_YIELD))
            continue;
        std::set<gimple *> marks = marks_reaching(gimple_bb(statement));
        gimple *mark = marks.size() == 1 ? *marks.begin() : nullptr;
        std::optional<MarkUse> use = mark ? read_mark(mark) : std::nullopt;
        if (!use)
            continue;
        gimple *renewal = build_assembly(renewal_prefix + use->name + use->number, {}, {});
        gimple_set_location(renewal, gimple_location(mark));
        tree resumption = TREE_OPERAND(gimple_call_arg(statement, 2), 0);
        insert_at_start(label_to_block(body, resumption), renewal);
    }
}

bool has_marks(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    return std::any_of(statements.begin(), statements.end(), read_mark);
}

void instrument_marks(function *body, const Subject &subject)
{
    tree saved = create_tmp_reg(uint64_type_node, "saved_mark");
    tree current = create_current_mark(body);

    for (gimple *statement : statements_of(body)) {
        if (std::optional<MarkUse> use = read_mark(statement))
            instrument_mark(statement, *use, subject, current);
        else if (may_run_marks(statement) && !must_be_tail_call(statement))
            insert_after(statement, build_refresh(current));
        else if (is_a<greturn *>(statement))
            insert_before(statement, build_placeholder(Placeholder::restore_region, {saved}));
    }
    for (basic_block pad : landing_pads(body))
        insert_at_start(pad, build_refresh(current));
    insert_at_entry(body, gimple_build_assign(current, build_zero_cst(uint64_type_node)));
    insert_at_entry(body, build_yielding(Placeholder::save_region, subject.description, saved));
}

void lower_marks(function *body)
{
    bool has_thread = counter_form(body->decl) != PROF_COUNTERS_SHARED;
    for (gimple *statement : statements_of(body)) {
        if (gimple *lowered = lower_mark_statement(statement, has_thread)) {
            gimple_call_set_lhs(statement, NULL_TREE);
            insert_before(statement, lowered);
            remove_statement(statement);
        }
    }
}

} // namespace profpass
