#include "gcc/unwinding.h"

#include "gcc/assembly.h"

#include <debug.h>

namespace profpass {
namespace {

bool tables_were_refused;

} // namespace

void require_unwind_tables()
{
    if (flag_asynchronous_unwind_tables)
        return;
    tables_were_refused = !flag_unwind_tables;
    flag_asynchronous_unwind_tables = 1;
}

// With LTO, the function may have come from any unit. Its cold part has a table of its own.
void bar_unwinding(function *)
{
    if (!tables_were_refused || flag_exceptions || in_lto_p || !dwarf2out_do_cfi_asm())
        return;
    std::string text = operation_text(PROF_BAR_UNWINDING, PROF_NOTATION_PLAIN, {});
    emit_text_after(text, get_insns(), UNKNOWN_LOCATION);
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
            emit_text_after(text, insn, UNKNOWN_LOCATION);
}

} // namespace profpass
