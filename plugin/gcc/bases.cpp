// Any call may return on another thread, as swapcontext can, so no address is kept across one. An
// era is a set of runs that control enters only through the first, and that no call divides. An
// address serves all the runs of its era that it dominates.
#include "gcc/bases.h"

#include "abi/module.h"
#include "gcc/assembly.h"

namespace profpass {
namespace {

const size_t no_run = SIZE_MAX;
const size_t slot_offset = offsetof(prof_module, counter_slot);

gimple *build_base(tree base, const std::string &symbol)
{
    std::string text = load_module_field(slot_offset, "%1") + load_address(symbol, "%0") +
                       instruction("addq %%fs:(%1),%0", "add %0,fs:[%1]");
    return build_assembly(text, {{"=r", base}, {"=r", make_ssa_name(uint64_type_node)}}, {});
}

std::string move_stack_pointer(const std::string &distance)
{
    return instruction("leaq " + distance + "(%%rsp),%%rsp", "lea rsp,[rsp" + distance + "]");
}

gimple *build_attaching_base(tree base, const std::string &symbol)
{
    std::string load_distance = load_module_field(slot_offset, "%1") + load_thread_word("%1", "%1");
    std::string attach = ".Lprof_new%=:\n" + move_stack_pointer("-128") +
                         "call " PROF_ATTACH_SYMBOL "\n" + move_stack_pointer("+128") +
                         load_distance + "jmp .Lprof_known%=\n";
    std::string text = load_distance + "test %1,%1\njz .Lprof_new%=\n.Lprof_known%=:\n" +
                       out_of_line(attach) + load_address(symbol, "%0") +
                       instruction("addq %1,%0", "add %0,%1");
    return build_assembly(text, {{"=r", base}, {"=r", make_ssa_name(uint64_type_node)}}, {});
}

class Eras {
public:
    explicit Eras(const Runs &runs) : runs(runs), heads(runs.all.size(), no_run)
    {
        order.resize(n_basic_blocks_for_fn(cfun));
        order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
        while (propagate()) {
        }
    }

    // The closest run of the same era that dominates this one, or no_run.
    size_t dominator(size_t run) const
    {
        basic_block block = runs.all[run].block;
        if (heads[run] == run || heads[run] == no_run)
            return no_run;
        if (run != runs.first_of(block))
            return run - 1;
        return runs.last_of(get_immediate_dominator(CDI_DOMINATORS, block));
    }

private:
    size_t head_at_start(basic_block block) const
    {
        size_t run = runs.first_of(block);
        size_t head = no_run;
        if (run == 0 || heads[run] == run)
            return run;
        edge arrival;
        edge_iterator at;
        FOR_EACH_EDGE (arrival, at, block->preds) {
            size_t other = heads[runs.last_of(arrival->src)];
            if ((arrival->flags & EDGE_COMPLEX) ||
                (other != no_run && head != no_run && other != head))
                return run;
            if (other != no_run)
                head = other;
        }
        return head;
    }

    bool propagate()
    {
        bool changed = false;
        for (int index : order) {
            basic_block block = BASIC_BLOCK_FOR_FN(cfun, index);
            size_t head = head_at_start(block);
            for (size_t run = runs.first_of(block);
                 run < heads.size() && runs.all[run].block == block; run++) {
                if (runs.all[run].follows_call)
                    head = run;
                changed |= heads[run] != head;
                heads[run] = head;
            }
        }
        return changed;
    }

    const Runs &runs;
    std::vector<size_t> heads;
    std::vector<int> order;
};

// The rarest place from which an address would reach the run.
size_t cheapest_place(const Runs &runs, const Eras &eras, size_t user)
{
    size_t cheapest = user;
    for (size_t run = user; run != no_run; run = eras.dominator(run))
        if (!(runs.all[run].flags & PROF_RUN_NO_ROOM) &&
            runs.frequency(run) < runs.frequency(cheapest))
            cheapest = run;
    return cheapest;
}

} // namespace

std::vector<tree> place_bases(const Runs &runs, const std::vector<size_t> &users,
                              const std::string &symbol, bool finds_thread)
{
    calculate_dominance_info(CDI_DOMINATORS);
    Eras eras(runs);
    std::vector<bool> wanted(runs.all.size());
    wanted[0] = finds_thread;
    for (size_t user : users)
        wanted[cheapest_place(runs, eras, user)] = true;

    std::map<size_t, tree> placed;
    auto base_at = [&](size_t run) {
        auto [known, is_new] = placed.try_emplace(run);
        if (is_new) {
            tree base = known->second = make_ssa_name(uint64_type_node);
            runs.insert(run, run == 0 && finds_thread ? build_attaching_base(base, symbol)
                                                      : build_base(base, symbol));
        }
        return known->second;
    };
    if (finds_thread)
        base_at(0);
    std::vector<tree> bases;
    for (size_t user : users) {
        size_t earliest = user;
        for (size_t run = user; run != no_run; run = eras.dominator(run))
            if (wanted[run])
                earliest = run;
        bases.push_back(base_at(earliest));
    }
    free_dominance_info(CDI_DOMINATORS);
    return bases;
}

} // namespace profpass
