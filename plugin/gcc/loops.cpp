// A marker becomes the increment of a local, whose total is added after the loop. Where the marker
// was passed on every iteration, GCC then replaces the local by the trip count.
#include "gcc/loops.h"

#include "gcc/assembly.h"
#include "gcc/markers.h"
#include "gcc/placeholders.h"

namespace profpass {
namespace {

std::vector<gimple *> statements_in_loop(class loop *loop)
{
    std::vector<gimple *> statements;
    basic_block *blocks = get_loop_body_in_dom_order(loop);
    for (unsigned i = 0; i < loop->num_nodes; i++)
        for (gimple *statement : statements_of(blocks[i]))
            statements.push_back(statement);
    free(blocks);
    return statements;
}

bool has_placeholder_in_loop(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    return std::any_of(statements.begin(), statements.end(), [](gimple *statement) {
        return placeholder_kind(statement) != Placeholder::none &&
               loop_outer(gimple_bb(statement)->loop_father);
    });
}

bool has_trip_count(class loop *loop)
{
    edge exit = single_exit(loop);
    tree_niter_desc trips;
    if (!exit || (exit->flags & EDGE_COMPLEX) ||
        !number_of_iterations_exit_assumptions(loop, exit, &trips, nullptr))
        return false;
    for (class loop *inner = loop->inner; inner; inner = inner->next)
        if (!has_trip_count(inner))
            return false;
    return true;
}

bool is_bounded(class loop *loop, const std::vector<gimple *> &statements)
{
    for (gimple *statement : statements)
        if (ends_run(statement) || (gimple_bb(statement)->flags & BB_IRREDUCIBLE_LOOP))
            return false;
    // GCC takes any call for a way out of its loop, and then finds fewer trip counts.
    HiddenPlaceholders hidden(statements);
    return has_trip_count(loop);
}

// A total that needs a register is no cheaper than a counter, except in a vectorised loop.
bool may_vectorise_conditions(const class loop *loop)
{
    return !loop->inner && (loop->force_vectorize || (flag_tree_loop_vectorize && optimize >= 3));
}

void mark_pending(edge position, int change, const gimple *statement, Marker marker)
{
    marker.is_pending = true;
    marker.amount = build_int_cst(integer_type_node, change);
    for (Entries &entries : marker.entries)
        entries = {unshare_expr(entries.description), 1};
    gimple *pending = build_marker(marker);
    gimple_set_location(pending, gimple_location(statement));
    gsi_insert_on_edge_immediate(position, pending);
}

void hoist_marker(class loop *loop, gimple *statement, Marker marker)
{
    mark_pending(loop_preheader_edge(loop), 1, statement, marker);
    mark_pending(single_exit(loop), -1, statement, marker);
    tree total = create_tmp_reg(uint64_type_node, "entries");
    gsi_insert_on_edge_immediate(loop_preheader_edge(loop),
                                 gimple_build_assign(total, build_zero_cst(uint64_type_node)));
    insert_before(statement, gimple_build_assign(total, PLUS_EXPR, total, marker.amount));
    marker.amount = total;
    gimple *addition = build_marker(marker);
    gimple_set_location(addition, gimple_location(statement));
    gsi_insert_on_edge_immediate(single_exit(loop), addition);
    remove_statement(statement);
}

struct Hoist {
    class loop *loop;
    gimple *statement;
};

void find_hoists(class loop *loop, std::vector<Hoist> &hoists)
{
    for (class loop *inner = loop->inner; inner; inner = inner->next)
        find_hoists(inner, hoists);
    if (!loop_outer(loop))
        return;
    std::vector<gimple *> statements = statements_in_loop(loop);
    std::vector<gimple *> own;
    for (gimple *statement : statements)
        if (placeholder_kind(statement) != Placeholder::none &&
            gimple_bb(statement)->loop_father == loop)
            own.push_back(statement);
    if (own.empty() || !is_bounded(loop, statements))
        return;
    for (gimple *statement : own)
        if (may_vectorise_conditions(loop) ||
            dominated_by_p(CDI_DOMINATORS, loop->latch, gimple_bb(statement)))
            hoists.push_back({loop, statement});
}

} // namespace

void hoist_markers(function *body)
{
    if (!loops_for_fn(body) || !has_placeholder_in_loop(body))
        return;
    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    calculate_dominance_info(CDI_DOMINATORS);
    scev_initialize();
    std::vector<Hoist> hoists;
    find_hoists(loops_for_fn(body)->tree_root, hoists);
    scev_finalize();

    for (const Hoist &hoist : hoists) {
        if (std::optional<Marker> marker = read_marker(hoist.statement))
            hoist_marker(hoist.loop, hoist.statement, *marker);
    }
    update_ssa(TODO_update_ssa);
    loop_optimizer_finalize();
}

} // namespace profpass
