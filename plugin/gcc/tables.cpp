#include "gcc/tables.h"

#include "abi/module.h"
#include "common/host.h"
#include "gcc/placeholders.h"
#include "gcc/source.h"
#include "gcc/target.h"

// Defined in the assembly of every compilation that has the plugin.
#define PRESENCE_SYMBOL ".Lprof_plugin_present"

namespace profpass {
namespace {

size_t add_source(const Source &source, size_t owner)
{
    prof_source_function function = {
        {source.linkage.c_str(), source.qualified.c_str(), source.file.c_str()},
        source.line,
        source.flags,
        owner,
        source.repeated};
    return prof_unit_function(output_unit(), &function);
}

size_t add_record(const std::string &description)
{
    static std::unordered_map<std::string, size_t> numbers;
    auto [known, is_new] = numbers.try_emplace(description, PROF_NO_FUNCTION);
    if (is_new) {
        std::vector<Source> sources = read_description(description);
        for (auto source = sources.rbegin(); source != sources.rend(); ++source)
            known->second = add_source(*source, known->second);
    }
    return known->second;
}

prof_tally add_call_site(const Call &call)
{
    prof_source_call site = {
        add_record(call.caller), call.callee.empty() ? PROF_NO_FUNCTION : add_record(call.callee),
        call.callee_name.c_str(), call.file.empty() ? nullptr : call.file.c_str(), call.line};
    return prof_unit_call_site(output_unit(), &site);
}

bool writes_code()
{
    return asm_out_file && !flag_wpa && (!flag_generate_lto || flag_fat_lto_objects);
}

// GCC notes no reference to a name that an asm label gives, which it stores after a star.
bool may_be_referenced(tree declaration)
{
    tree name = DECL_ASSEMBLER_NAME(declaration);
    return TREE_SYMBOL_REFERENCED(name) || IDENTIFIER_POINTER(name)[0] == '*';
}

void import_undefined_functions()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        tree declaration = node->decl;
        if (DECL_EXTERNAL(declaration) && !node->in_other_partition &&
            DECL_ASSEMBLER_NAME_SET_P(declaration) && may_be_referenced(declaration))
            prof_unit_import(output_unit(), linkage_name(declaration).c_str());
    }
}

} // namespace

prof_unit *output_unit()
{
    static prof_unit *unit = prof_unit_create(prof_host_runtime_path(), false);
    return unit;
}

size_t record_number(tree description)
{
    return add_record(text_of(description));
}

prof_tally tally_of(tree description)
{
    static std::unordered_map<std::string, prof_tally> tallies;
    auto [known, is_new] = tallies.try_emplace(text_of(description));
    if (is_new) {
        std::optional<Call> call = read_call(known->first);
        known->second = call ? add_call_site(*call)
                             : prof_tally_of(PROF_TALLY_FUNCTION, add_record(known->first));
    }
    return known->second;
}

std::string record_symbol(tree description)
{
    return prof_unit_function_symbol(output_unit(), record_number(description));
}

std::string anchor_text(prof_site_kind kind, tree description)
{
    return prof_unit_site(output_unit(), kind, record_number(description), "%=", nullptr);
}

void require_plugin_at_link_time()
{
    static const char check[] =
        ".ifndef " PRESENCE_SYMBOL "\n"
        ".error \"profpass: an object that was compiled with -flto needs the plugin when it is "
        "linked too; link with profcc, or add -fplugin=libprofpass.so\"\n"
        ".endif";
    if (flag_generate_lto)
        symtab->finalize_toplevel_asm(build_string(sizeof check, check));
}

void start_tables()
{
    if (writes_code())
        fputs(".set " PRESENCE_SYMBOL ",1\n", asm_out_file);
}

void finish_tables()
{
    if (!writes_code() || seen_error())
        return;
    import_undefined_functions();
    fputs(target::embed(prof_unit_finish(output_unit())).c_str(), asm_out_file);
}

} // namespace profpass
