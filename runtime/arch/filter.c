/* Runs classic BPF, as far as seccomp takes it. A filter that the kernel would refuse allows
 * nothing. */
#include "arch/filter.h"

#include "arch/machine.h"
#include "arch/system.h"

#include <errno.h>
#include <linux/seccomp.h>

const struct prof_filter *_Atomic prof_filters;

union call {
    struct seccomp_data data;
    uint32_t words[sizeof(struct seccomp_data) / sizeof(uint32_t)];
};

static uint32_t calculate(unsigned operation, uint32_t left, uint32_t right)
{
    switch (operation) {
    case BPF_ADD:
        return left + right;
    case BPF_SUB:
        return left - right;
    case BPF_MUL:
        return left * right;
    case BPF_DIV:
        return right ? left / right : 0;
    case BPF_AND:
        return left & right;
    case BPF_OR:
        return left | right;
    case BPF_XOR:
        return left ^ right;
    case BPF_LSH:
        return left << right % 32;
    case BPF_RSH:
        return left >> right % 32;
    default:
        return -left;
    }
}

static uint32_t distance_of_jump(const struct sock_filter *step, uint32_t left, uint32_t right)
{
    switch (BPF_OP(step->code)) {
    case BPF_JEQ:
        return left == right ? step->jt : step->jf;
    case BPF_JGT:
        return left > right ? step->jt : step->jf;
    case BPF_JGE:
        return left >= right ? step->jt : step->jf;
    case BPF_JSET:
        return left & right ? step->jt : step->jf;
    default:
        return step->k;
    }
}

static uint32_t load(const struct sock_filter *step, const union call *call, const uint32_t *memory)
{
    switch (BPF_MODE(step->code)) {
    case BPF_ABS:
        return call->words[step->k % sizeof *call / sizeof *call->words];
    case BPF_MEM:
        return memory[step->k % BPF_MEMWORDS];
    case BPF_LEN:
        return sizeof *call;
    default:
        return step->k;
    }
}

static uint32_t run(const struct prof_filter *filter, const union call *call)
{
    uint32_t accumulator = 0;
    uint32_t index = 0;
    uint32_t memory[BPF_MEMWORDS];
    prof_zero(memory, sizeof memory);
    for (size_t next = 0; next < filter->length;) {
        const struct sock_filter *step = &filter->steps[next++];
        uint32_t operand = BPF_SRC(step->code) == BPF_X ? index : step->k;
        switch (BPF_CLASS(step->code)) {
        case BPF_LD:
            accumulator = load(step, call, memory);
            break;
        case BPF_LDX:
            index = load(step, call, memory);
            break;
        case BPF_ST:
        case BPF_STX:
            memory[step->k % BPF_MEMWORDS] = BPF_CLASS(step->code) == BPF_ST ? accumulator : index;
            break;
        case BPF_ALU:
            accumulator = calculate(BPF_OP(step->code), accumulator, operand);
            break;
        case BPF_JMP:
            next += distance_of_jump(step, accumulator, operand);
            break;
        case BPF_MISC:
            accumulator = index = BPF_MISCOP(step->code) == BPF_TAX ? accumulator : index;
            break;
        default:
            return BPF_RVAL(step->code) == BPF_A ? accumulator : step->k;
        }
    }
    return SECCOMP_RET_KILL_PROCESS;
}

static bool passes(long number, const long arguments[6], bool may_fail)
{
    union call call;
    call.data.nr = (int)number;
    call.data.arch = PROF_AUDIT_ARCHITECTURE;
    call.data.instruction_pointer = (uintptr_t)prof_system_call;
    prof_copy(call.data.args, arguments, sizeof call.data.args);
    for (const struct prof_filter *filter = prof_filters; filter; filter = filter->earlier) {
        uint32_t verdict = run(filter, &call) & SECCOMP_RET_ACTION_FULL;
        if (verdict != SECCOMP_RET_ALLOW && verdict != SECCOMP_RET_LOG &&
            (!may_fail || verdict != SECCOMP_RET_ERRNO))
            return false;
    }
    return true;
}

bool prof_filters_allow(long number, const long arguments[6])
{
    return passes(number, arguments, false);
}

bool prof_filters_tolerate(long number, const long arguments[6])
{
    return passes(number, arguments, true);
}

bool prof_system_is_filtered(void)
{
    return prof_filters != NULL;
}

long prof_checked_call(long number, long first, long second, long third, long fourth, long fifth,
                       long sixth)
{
    if (prof_filters &&
        !prof_filters_allow(number, (const long[]){first, second, third, fourth, fifth, sixth}))
        return -EPERM;
    return prof_system_call(number, first, second, third, fourth, fifth, sixth);
}
