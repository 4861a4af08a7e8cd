/* Linked in when the linker is gold. Nothing refers to the lists of probes, which are to live as
 * long as the code that they describe (SHF_LINK_ORDER); gold's --gc-sections does not know that
 * rule and drops them. It keeps a section whose start is referred to. */
#include "abi/tables.h"

#define KEEP(section)                                                                              \
    ".weak __start_" section "\n"                                                                  \
    ".hidden __start_" section "\n"                                                                \
    ".reloc .,R_X86_64_NONE,__start_" section "\n"

void prof_keep_probes(void)
{
    __asm__(KEEP(PROF_SITES_SECTION) KEEP("xray_instr_map") KEEP("__patchable_function_entries"));
}
