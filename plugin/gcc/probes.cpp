#include "gcc/probes.h"

#include "gcc/assembly.h"
#include "gcc/counters.h"
#include "gcc/subjects.h"
#include "gcc/tables.h"
#include "gcc/target.h"

namespace profpass {
namespace {

rtx_insn *skip_branch_landing(rtx_insn *position)
{
    rtx_insn *next = next_nonnote_nondebug_insn(position);
    return next && target::is_branch_landing(next) ? next : position;
}

// Writes the sites of one function, in the order of its code.
class Sites {
public:
    explicit Sites(tree description) : record(record_number(description))
    {
    }

    void enter_section(bool cold)
    {
        bool was_cold = in_cold_section_p;
        in_cold_section_p = cold;
        // Sections of one name may still differ in their group or flags.
        bool is_common = !DECL_ONE_ONLY(cfun->decl) && !DECL_SECTION_NAME(cfun->decl);
        own_symbol.clear();
        section_symbol = is_common ? &common_symbols[current_function_section()] : &own_symbol;
        in_cold_section_p = was_cold;
    }

    std::string text(prof_site_kind kind)
    {
        static unsigned long count;
        std::string unique = "_" + std::to_string(count++);
        std::string label;
        if (section_symbol->empty()) {
            *section_symbol = ".Lprof_section" + unique;
            label = *section_symbol + ":\n";
        }
        return label +
               prof_unit_site(output_unit(), kind, record, unique.c_str(),
                              section_symbol->c_str()) +
               "\n";
    }

    void add_after(prof_site_kind kind, rtx_insn *position)
    {
        emit_text_after(text(kind), position,
                        INSN_P(position) ? INSN_LOCATION(position) : UNKNOWN_LOCATION);
    }

    void add_before(prof_site_kind kind, rtx_insn *insn)
    {
        emit_text_after(text(kind), PREV_INSN(insn), INSN_LOCATION(insn));
    }

private:
    static inline std::map<section *, std::string> common_symbols;
    size_t record;
    std::string own_symbol;
    std::string *section_symbol = nullptr;
};

std::set<rtx> resumption_labels(function *body)
{
    std::set<rtx> labels;
    eh_landing_pad pad;
    for (unsigned i = 1; vec_safe_iterate(body->eh->lp_array, i, &pad); i++)
        if (pad && pad->landing_pad)
            labels.insert(pad->landing_pad);
    for (rtx_insn_list *list = nonlocal_goto_handler_labels; list; list = list->next())
        labels.insert(list->insn());
    return labels;
}

// A part that GCC split off a function goes on with a call that has been counted already.
bool is_probed_part(tree declaration)
{
    cgraph_node *node = cgraph_node::get(declaration);
    std::optional<Subject> subject = node ? subject_of(declaration) : std::nullopt;
    return subject && node->split_part && subject->probing != PROF_PROBING_NONE;
}

rtx call_target(const rtx_insn *insn)
{
    return XEXP(XEXP(get_call_rtx_from(insn), 0), 0);
}

void probe_instruction(Sites &sites, rtx_insn *insn, const std::set<rtx> &resumptions)
{
    if (JUMP_P(insn) && returnjump_p(insn)) {
        if (target::is_plain_return(insn))
            sites.add_after(PROF_SITE_RETURN, insn);
        else
            sites.add_before(PROF_SITE_LEAVE, insn);
    } else if (CALL_P(insn) && SIBLING_CALL_P(insn)) {
        bool is_hidden = target::probe_would_spoil_jump(call_target(insn));
        sites.add_before(is_hidden ? PROF_SITE_HIDDEN_TAIL : PROF_SITE_TAIL, insn);
    } else if ((LABEL_P(insn) && resumptions.count(insn)) ||
               (CALL_P(insn) && find_reg_note(insn, REG_SETJMP, NULL_RTX))) {
        sites.add_after(PROF_SITE_RESUME, skip_branch_landing(insn));
    }
}

bool must_preserve_registers(function *body)
{
    const std::vector<unsigned> &registers = target::probe_registers();
    return DECL_STATIC_CHAIN(body->decl) ||
           lookup_attribute("no_caller_saved_registers", TYPE_ATTRIBUTES(TREE_TYPE(body->decl))) ||
           std::any_of(registers.begin(), registers.end(), [](unsigned number) {
               return fixed_regs[number] || !crtl->abi->clobbers_full_reg_p(number);
           });
}

// Under -fipa-ra, callers keep values in the registers that a function seems to leave alone.
void clobber_probe_registers(rtx_insn *position)
{
    for (unsigned number : target::probe_registers())
        emit_insn_after(gen_rtx_CLOBBER(VOIDmode, gen_rtx_REG(word_mode, number)), position);
}

// The assembler starts a row of the line table only at an instruction, which the bytes of a probe
// are not. A debugger needs a row at the function's first byte to find the end of the prologue.
std::string starting_line_row(const std::string &text)
{
    return ".loc_mark_labels 1\n" + text + ".loc_mark_labels 0\n";
}

} // namespace

void add_probes(function *body)
{
    std::optional<Subject> subject = subject_of(body->decl);
    std::string counter = take_entry_counter();
    rtx_insn *start = skip_branch_landing(get_insns());
    if (!subject) {
        if (!counter.empty())
            emit_text_after(counter, start, prologue_location);
        return;
    }

    bool has_entry = subject->is_whole && subject->probing != PROF_PROBING_NONE;
    bool has_probes = has_entry || is_probed_part(body->decl);
    Sites sites(subject->description);
    sites.enter_section(false);
    std::string entry = sites.text(PROF_SITE_BODY);
    if (has_probes)
        entry += starting_line_row(sites.text(has_entry ? PROF_SITE_ENTRY : PROF_SITE_PART));
    bool preserves = must_preserve_registers(body);
    if (has_probes && preserves)
        entry += sites.text(PROF_SITE_PRESERVE_ALL);
    start = emit_text_after(entry + counter, start, prologue_location);
    if (has_probes && !preserves)
        clobber_probe_registers(start);

    std::set<rtx> resumptions = resumption_labels(body);
    for (rtx_insn *insn = start; insn; insn = NEXT_INSN(insn)) {
        if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS) {
            sites.enter_section(true);
            if (has_probes)
                sites.add_after(PROF_SITE_COLD, insn);
            sites.add_after(PROF_SITE_BODY, insn);
        } else if (has_probes) {
            probe_instruction(sites, insn, resumptions);
        }
    }
}

} // namespace profpass
