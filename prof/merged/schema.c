/* These lists are a file format: only ever append to one. The values of function_flag are stored as
 * they are. */
#include "merged/schema.h"

#define MEMBER(name) (((RECORD *)0)->name)
/* clang-format off */
#define FIELD(name) \
    {offsetof(RECORD, name), sizeof MEMBER(name), \
     _Generic(MEMBER(name), const char *: true, default: false)}
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments name members. */
#define PARTS(weight) FIELD(weight.kernel), FIELD(weight.waiting)
#define TIME(weight) FIELD(weight.amount), PARTS(weight)
#define HEAP(use)                                                                                  \
    FIELD(use.allocations), FIELD(use.bytes), FIELD(use.live_allocations), FIELD(use.live_bytes),  \
        FIELD(use.peak_allocations), FIELD(use.peak_bytes), FIELD(use.temporary_allocations),      \
        FIELD(use.temporary_bytes)
/* NOLINTEND(bugprone-macro-parentheses) */

#define RECORD struct totals
static const struct field totals[] = {
    FIELD(recorded), FIELD(displaced_time), FIELD(has_caller_rule), {0}};
#undef RECORD

#define RECORD struct process
static const struct field process[] = {
    FIELD(source),
    FIELD(program),
    FIELD(host),
    FIELD(pid),
    FIELD(parent_pid),
    FIELD(rank),
    FIELD(start),
    FIELD(duration),
    FIELD(ending),
    FIELD(signal),
    FIELD(snapshot),
    FIELD(recording),
    FIELD(clock),
    FIELD(engine),
    FIELD(rate),
    FIELD(threads_seen),
    FIELD(user_time),
    FIELD(system_time),
    FIELD(samples),
    FIELD(sampled_time),
    FIELD(time),
    FIELD(calls),
    FIELD(truncated_time),
    FIELD(heap.sample_interval),
    FIELD(heap.growth),
    FIELD(heap.peak_bytes),
    FIELD(heap.peak_allocations),
    FIELD(heap.kept_bytes),
    FIELD(heap.kept_allocations),
    FIELD(reason),
    {0},
};
#undef RECORD

#define RECORD struct thread
static const struct field thread[] = {
    FIELD(process),    FIELD(number),   FIELD(id),   FIELD(name),
    FIELD(stands_for), FIELD(cpu_time), FIELD(time), {0},
};
#undef RECORD

#define RECORD struct module
static const struct field module[] = {
    FIELD(path),        FIELD(build_id),  FIELD(scope),     FIELD(flags),        FIELD(low_address),
    FIELD(end_address), FIELD(file_size), FIELD(file_time), FIELD(symbol_count), {0},
};
#undef RECORD

#define RECORD struct function
static const struct field function[] = {
    FIELD(key.scope),
    FIELD(key.name),
    FIELD(key.file),
    FIELD(key.twin),
    FIELD(key.flags),
    FIELD(line),
    FIELD(module),
    FIELD(owner),
    FIELD(address),
    FIELD(calls),
    FIELD(time[RULE_SELF].amount),
    FIELD(time[RULE_NEIGHBOUR].amount),
    TIME(time[RULE_CALLER]),
    PARTS(time[RULE_SELF]),
    PARTS(time[RULE_NEIGHBOUR]),
    {0},
};
#undef RECORD

#define RECORD struct alias
static const struct field alias[] = {FIELD(function), FIELD(name), {0}};
#undef RECORD

#define RECORD struct node
static const struct field node[] = {
    FIELD(parent), FIELD(function),    FIELD(counted),
    FIELD(calls),  FIELD(self.amount), FIELD(self.count),
    PARTS(self),   FIELD(inlined),     FIELD(calls_incomplete),
    {0},
};
#undef RECORD

#define RECORD struct allocation
static const struct field allocation[] = {
    FIELD(node),
    FIELD(type),
    HEAP(use),
    {0},
};
#undef RECORD

#define RECORD struct stored_sample
static const struct field sample[] = {
    FIELD(sample.module), FIELD(sample.function), FIELD(sample.address), FIELD(file),
    FIELD(line),          FIELD(count),           FIELD(sample.time),    {0},
};
#undef RECORD

#define RECORD struct loss
static const struct field loss[] = {FIELD(kind), FIELD(amount), FIELD(explanation), {0}};
#undef RECORD

#define RECORD struct call_site
static const struct field call_site[] = {
    FIELD(caller), FIELD(callee), FIELD(calls), FIELD(file), FIELD(line), FIELD(incomplete), {0},
};
#undef RECORD

#define RECORD struct source_line
static const struct field line[] = {
    FIELD(key.function),
    FIELD(key.callee),
    FIELD(key.file),
    FIELD(key.number),
    FIELD(counted),
    FIELD(calls),
    TIME(self),
    TIME(total),
    HEAP(self_heap),
    HEAP(total_heap),
    FIELD(calls_incomplete),
    {0},
};
#undef RECORD

#define RECORD struct heap_size
static const struct field heap_size[] = {
    FIELD(process), FIELD(time), FIELD(bytes), FIELD(highest), {0}};
#undef RECORD

const struct field *const record_fields[RECORD_KIND_COUNT] = {
    [RECORD_TOTALS] = totals,       [RECORD_PROCESS] = process,       [RECORD_THREAD] = thread,
    [RECORD_MODULE] = module,       [RECORD_FUNCTION] = function,     [RECORD_ALIAS] = alias,
    [RECORD_NODE] = node,           [RECORD_ALLOCATION] = allocation, [RECORD_SAMPLE] = sample,
    [RECORD_LOSS] = loss,           [RECORD_CALL_SITE] = call_site,   [RECORD_LINE] = line,
    [RECORD_HEAP_SIZE] = heap_size, [RECORD_LOCK_NODE] = node,
};
