#include "gcc/markers.h"

#include "gcc/assembly.h"
#include "gcc/placeholders.h"

namespace profpass {
namespace {

// A marker is disguised as an asm statement, which silently drops inputs past 255. Each entry takes
// two.
const ptrdiff_t most_entries = 120;

bool is_harmless_builtin(const gimple *call)
{
    if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
        return false;
    switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMSET:
    case BUILT_IN_PREFETCH:
    case BUILT_IN_ASSUME_ALIGNED:
    case BUILT_IN_STACK_SAVE:
    case BUILT_IN_STACK_RESTORE:
        return true;
    default:
        return !gimple_has_side_effects(call);
    }
}

bool call_ends_run(gimple *call)
{
    switch (placeholder_kind(call)) {
    case Placeholder::none:
        break;
    case Placeholder::enter_event:
    case Placeholder::leave_event:
    case Placeholder::resume_event:
    case Placeholder::mark_event:
        return true;
    default:
        return false;
    }
    if (gimple_call_internal_p(call))
        return gimple_has_side_effects(call) && !gimple_call_internal_p(call, IFN_MASK_STORE);
    return !is_harmless_builtin(call);
}

std::vector<Entries> read_entries(const gimple *marker)
{
    std::vector<tree> operands = placeholder_operands(marker);
    std::vector<Entries> entries;
    for (size_t i = 1; i < operands.size(); i += 2)
        entries.push_back({operands[i], tree_to_uhwi(operands[i + 1])});
    return entries;
}

void merge_into_first(const std::vector<gimple *> &markers)
{
    if (markers.size() < 2)
        return;
    Marker merged = {build_one_cst(uint64_type_node), {}};
    std::unordered_map<tree, size_t> indices;
    for (gimple *marker : markers) {
        for (const Entries &entries : read_entries(marker)) {
            auto [known, is_new] =
                indices.try_emplace(TREE_OPERAND(entries.description, 0), merged.entries.size());
            if (is_new)
                merged.entries.push_back(entries);
            else
                merged.entries[known->second].times += entries.times;
        }
    }
    for (auto first = merged.entries.begin(); first != merged.entries.end();) {
        auto end = first + std::min(merged.entries.end() - first, most_entries);
        insert_before(markers.front(), build_marker(Marker{merged.amount, {first, end}}));
        first = end;
    }
    for (gimple *marker : markers)
        remove_statement(marker);
}

void merge_block_markers(basic_block block)
{
    std::vector<gimple *> markers;
    for (gimple *statement : statements_of(block)) {
        if (ends_run(statement)) {
            merge_into_first(markers);
            markers.clear();
        } else if (placeholder_kind(statement) == Placeholder::marker &&
                   integer_onep(placeholder_operands(statement).front())) {
            markers.push_back(statement);
        }
    }
    merge_into_first(markers);
}

} // namespace

gcall *build_marker(const Marker &marker)
{
    std::vector<tree> operands = {marker.amount};
    for (const Entries &entries : marker.entries) {
        operands.push_back(entries.description);
        operands.push_back(build_int_cstu(uint64_type_node, entries.times));
    }
    return build_placeholder(marker.is_pending ? Placeholder::pending : Placeholder::marker,
                             operands);
}

gcall *build_marker(tree description)
{
    return build_marker(Marker{build_one_cst(uint64_type_node), {{unshare_expr(description), 1}}});
}

std::optional<Marker> read_marker(const gimple *statement)
{
    Placeholder kind = placeholder_kind(statement);
    if (kind != Placeholder::marker && kind != Placeholder::pending)
        return std::nullopt;
    return Marker{placeholder_operands(statement).front(), read_entries(statement),
                  kind == Placeholder::pending};
}

bool ends_run(gimple *statement)
{
    if (gimple_clobber_p(statement))
        return false;
    if (gimple_has_volatile_ops(statement) || stmt_could_throw_p(cfun, statement))
        return true;
    if (gasm *assembly = dyn_cast<gasm *>(statement))
        return gimple_asm_volatile_p(assembly) || gimple_asm_clobbers_memory_p(assembly);
    return is_gimple_call(statement) && call_ends_run(statement);
}

void merge_markers(function *body)
{
    basic_block block;
    FOR_EACH_BB_FN (block, body) {
        merge_block_markers(block);
    }
}

} // namespace profpass
