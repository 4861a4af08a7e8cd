#include "gcc/target.h"

#include <insn-constants.h>

namespace profpass::target {

void check_abi()
{
    if (!TARGET_LP64)
        error_at(UNKNOWN_LOCATION, "profpass: only x86-64 code with 64-bit pointers can be "
                                   "profiled; compile without %<-m32%>, %<-mx32%> and %<-m16%>");
}

// Under -masm=intel, GCC names the operands' registers without their prefix.
std::string embed(const std::string &text)
{
    if (ASSEMBLER_DIALECT != ASM_INTEL)
        return text + "\n";
    return ".att_syntax noprefix\n" + text + "\n.intel_syntax noprefix\n";
}

const char *float_constraint(tree type)
{
    return TARGET_SSE2 && (TYPE_MODE(type) == SFmode || TYPE_MODE(type) == DFmode) ? "=x" : nullptr;
}

bool is_branch_landing(const rtx_insn *insn)
{
    return NONJUMP_INSN_P(insn) && GET_CODE(PATTERN(insn)) == UNSPEC_VOLATILE &&
           XINT(PATTERN(insn), 1) == UNSPECV_NOP_ENDBR;
}

bool is_plain_return(const rtx_insn *insn)
{
    return ANY_RETURN_P(PATTERN(insn)) && ix86_instrument_return == instrument_return_none &&
           cfun->machine->function_return_type == indirect_branch_keep &&
           !(ix86_harden_sls & harden_sls_return);
}

// A probe is a call, whose return address goes into the red zone.
bool probe_would_spoil_jump(rtx address)
{
    return MEM_P(address) && cfun->machine->frame.red_zone_size > 0;
}

const std::vector<unsigned> &probe_registers()
{
    static const std::vector<unsigned> registers = {R10_REG, R11_REG};
    return registers;
}

} // namespace profpass::target
