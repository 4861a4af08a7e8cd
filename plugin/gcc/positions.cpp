#include "gcc/positions.h"

namespace profpass {
namespace {

bool only_unwinds(basic_block block)
{
    for (std::set<basic_block> seen; seen.insert(block).second; block = single_succ(block)) {
        for (gimple *statement : statements_of(block)) {
            if (gimple_code(statement) == GIMPLE_RESX)
                return true;
            if (!is_a<glabel *>(statement) && !gimple_clobber_p(statement))
                return false;
        }
        if (!single_succ_p(block))
            break;
    }
    return false;
}

} // namespace

void insert_at_start(basic_block block, gimple_seq statements)
{
    gimple_stmt_iterator start = gsi_after_labels(block);
    gsi_insert_seq_before(&start, statements, GSI_SAME_STMT);
}

void insert_at_entry(function *body, gimple *statement)
{
    edge entry = single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(body));
    gimple_set_location(statement, DECL_SOURCE_LOCATION(body->decl));
    gimple_set_block(statement, DECL_INITIAL(body->decl));
    insert_at_start(single_pred_p(entry->dest) ? entry->dest : split_edge(entry), statement);
}

std::vector<basic_block> landing_pads(function *body)
{
    std::vector<basic_block> pads;
    basic_block block;
    FOR_EACH_BB_FN (block, body) {
        if (bb_has_eh_pred(block) && !only_unwinds(block))
            pads.push_back(block);
    }
    return pads;
}

} // namespace profpass
