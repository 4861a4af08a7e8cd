#include "gcc/live_ranges.h"

namespace profpass {

// Each round hopes that a loop stays in the range that it starts in, and then finds where it did
// not.
LiveRanges::LiveRanges(const Runs &runs) : runs(runs)
{
    calculate_dominance_info(CDI_DOMINATORS);
    std::vector<int> order(n_basic_blocks_for_fn(cfun));
    order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
    for (bool settled = false; !settled;) {
        heads.assign(runs.all.size(), no_run);
        for (int index : order)
            assign_heads(BASIC_BLOCK_FOR_FN(cfun, index));
        settled = true;
        for (int index : order) {
            basic_block block = BASIC_BLOCK_FOR_FN(cfun, index);
            if (head_at_start(block) != heads[runs.first_of(block)] && joins.insert(block).second)
                settled = false;
        }
    }
}

size_t LiveRanges::head(size_t run) const
{
    return heads[run];
}

size_t LiveRanges::dominator(size_t run) const
{
    basic_block block = runs.all[run].block;
    if (heads[run] == run || heads[run] == no_run)
        return no_run;
    if (run != runs.first_of(block))
        return run - 1;
    return runs.last_of(get_immediate_dominator(CDI_DOMINATORS, block));
}

size_t LiveRanges::head_at_start(basic_block block) const
{
    size_t run = runs.first_of(block);
    if (run == 0 || joins.count(block))
        return run;
    size_t head = no_run;
    for (edge arrival : block->preds) {
        size_t other = heads[runs.last_of(arrival->src)];
        if ((arrival->flags & EDGE_COMPLEX) || (other != no_run && head != no_run && other != head))
            return run;
        if (other != no_run)
            head = other;
    }
    return head;
}

void LiveRanges::assign_heads(basic_block block)
{
    size_t head = head_at_start(block);
    for (size_t run = runs.first_of(block); run < heads.size() && runs.all[run].block == block;
         run++)
        heads[run] = head = runs.all[run].may_be_on_new_thread ? run : head;
}

} // namespace profpass
