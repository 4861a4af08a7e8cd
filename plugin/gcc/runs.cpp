#include "gcc/runs.h"

#include "common/calls.h"
#include "gcc/assembly.h"
#include "gcc/source.h"
#include "gcc/tables.h"
#include "gcc/threads.h"

#include <sreal.h>

namespace profpass {
namespace {

// Leaves the plan room to add up factors in 32 bits.
const uint64_t largest_factor = 1 << 12;

bool has_open_start(basic_block block)
{
    edge arrival;
    edge_iterator at;
    FOR_EACH_EDGE (arrival, at, block->preds) {
        if ((arrival->flags & (EDGE_COMPLEX | EDGE_DFS_BACK)) || arrival->src->index == ENTRY_BLOCK)
            return true;
    }
    return false;
}

bool has_open_end(basic_block block)
{
    edge departure;
    edge_iterator at;
    FOR_EACH_EDGE (departure, at, block->succs) {
        if ((departure->flags & EDGE_COMPLEX) || departure->dest->index == EXIT_BLOCK)
            return true;
    }
    return EDGE_COUNT(block->succs) == 0;
}

// Control reaches these by edges that exist only on paper, so code before them would not run.
bool must_come_first(const gimple *statement)
{
    return gimple_call_internal_p(statement, IFN_ABNORMAL_DISPATCHER) ||
           gimple_call_builtin_p(statement, BUILT_IN_SETJMP_RECEIVER) ||
           (is_gimple_call(statement) && (gimple_call_flags(statement) & ECF_RETURNS_TWICE));
}

// Unoptimised code counts right even after a fault there. No counter may follow a tail call.
bool surely_returns(gimple *statement)
{
    gcall *call = dyn_cast<gcall *>(statement);
    tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
    return optimize && callee && DECL_EXTERNAL(callee) && !gimple_call_tail_p(call) &&
           !stmt_ends_bb_p(call) && prof_surely_returns(linkage_name(callee).c_str());
}

} // namespace

Runs::Runs(function *body, Inheritance &inheritance)
    : body(body), inheritance(inheritance), flow(prof_flow_create(), prof_flow_destroy)
{
    edge entry = single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(body));
    basic_block first = single_pred_p(entry->dest) ? entry->dest : split_edge(entry);
    mark_dfs_back_edges();
    bounds.resize(last_basic_block_for_fn(body));
    divide(first);
    basic_block block;
    FOR_EACH_BB_FN (block, body) {
        if (block != first)
            divide(block);
    }
}

// Not even a no-op may stay before a call that returns twice.
Runs::~Runs()
{
    for (const Run &run : all)
        if (run.start)
            remove_statement(run.start);
}

// Every run starts with a no-op, which stays put while the statements around it change.
void Runs::divide(basic_block block)
{
    std::vector<gimple *> statements = statements_of(block);
    gimple_stmt_iterator start = gsi_after_labels(block);
    gsi_insert_before(&start, gimple_build_nop(), GSI_NEW_STMT);
    bounds[block->index] = {all.size(), all.size()};
    unsigned flags = has_open_start(block) ? PROF_RUN_OPEN_START : 0;
    all.push_back({block, gsi_stmt(start), flags, false, NULL_TREE, {}});

    for (gimple *statement : statements) {
        gimple *first = all[last_of(block)].start;
        if (!gimple_has_location(first))
            gimple_set_location(first, gimple_location(statement));
        if (std::optional<Marker> marker = read_marker(statement)) {
            // Unoptimised code counts right even where a fault ends it between two markers.
            if (!optimize && (last_of(block) != 0 || !all[0].entries.empty()))
                split(statement, false);
            absorb(statement, *marker);
            continue;
        }
        Run &current = all[last_of(block)];
        if (tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE)
            if (std::optional<prof_tally> entries = inheritance[DECL_UID(callee)])
                current.entries.emplace_back(*entries, 1);
        if (!ends_run(statement) || surely_returns(statement))
            continue;
        if (must_come_first(statement) && current.entries.empty())
            current.flags |= PROF_RUN_NO_ROOM;
        split(statement, may_switch_threads(statement));
    }
    if (has_open_end(block))
        all[last_of(block)].flags |= PROF_RUN_OPEN_END;
}

// Ends the block's last run with the statement.
void Runs::split(gimple *statement, bool may_be_on_new_thread)
{
    basic_block block = gimple_bb(statement);
    all[last_of(block)].flags |= PROF_RUN_OPEN_END;
    Run next = {block, nullptr, PROF_RUN_OPEN_START, may_be_on_new_thread, NULL_TREE, {}};
    if (stmt_ends_bb_p(statement))
        next.flags |= PROF_RUN_NO_ROOM;
    else
        insert_after(statement, next.start = gimple_build_nop());
    bounds[block->index].second = all.size();
    all.push_back(next);
}

void Runs::add_total(gimple *position, tree amount, const Additions &entries)
{
    gimple *start = gimple_build_nop();
    insert_before(position, start);
    all.push_back({gimple_bb(position), start,
                   PROF_RUN_OPEN_START | PROF_RUN_OPEN_END | PROF_RUN_PINNED, false, amount,
                   entries});
}

void Runs::absorb(gimple *statement, const Marker &marker)
{
    Additions few;
    for (const Entries &entries : marker.entries) {
        prof_tally tally = tally_of(entries.description);
        if (marker.is_pending) {
            few.emplace_back(prof_tally_pending(tally), tree_to_shwi(marker.amount));
            continue;
        }
        if (entries.times <= largest_factor) {
            few.emplace_back(tally, entries.times);
            continue;
        }
        tree product = make_ssa_name(uint64_type_node);
        insert_before(statement,
                      gimple_build_assign(product, MULT_EXPR, marker.amount,
                                          build_int_cstu(uint64_type_node, entries.times)));
        add_total(statement, product, {{tally, 1}});
    }
    Additions &own = all[last_of(gimple_bb(statement))].entries;
    if (marker.is_pending || integer_onep(marker.amount))
        own.insert(own.end(), few.begin(), few.end());
    else if (!few.empty())
        add_total(statement, marker.amount, few);
    remove_statement(statement);
}

size_t Runs::first_of(basic_block block) const
{
    return bounds[block->index].first;
}

size_t Runs::last_of(basic_block block) const
{
    return bounds[block->index].second;
}

double Runs::frequency(size_t run) const
{
    profile_count entry = ENTRY_BLOCK_PTR_FOR_FN(body)->count;
    return all[run].block->count.to_sreal_scale(entry).to_double();
}

bool Runs::has_entries() const
{
    return std::any_of(all.begin(), all.end(), [](const Run &run) { return !run.entries.empty(); });
}

void Runs::connect(basic_block block)
{
    edge departure;
    edge_iterator at;
    FOR_EACH_EDGE (departure, at, block->succs) {
        if (!(departure->flags & EDGE_COMPLEX) && departure->dest->index != EXIT_BLOCK)
            prof_flow_add_edge(flow.get(), last_of(block), first_of(departure->dest));
    }
}

const prof_plan &Runs::plan(const std::vector<double> &weights)
{
    for (size_t run = 0; run < all.size(); run++) {
        prof_flow_add_run(flow.get(), weights.empty() ? frequency(run) : weights[run],
                          all[run].flags);
        for (auto [tally, times] : all[run].entries)
            prof_flow_add_entries(flow.get(), run, tally, times);
    }
    basic_block block;
    FOR_EACH_BB_FN (block, body) {
        connect(block);
    }
    return *prof_flow_plan(flow.get());
}

void Runs::insert(size_t run, gimple *statement) const
{
    insert_before(all[run].start, statement);
}

} // namespace profpass
