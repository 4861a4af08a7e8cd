/* In AT&T syntax. Each update is one instruction, which no signal can divide. */
#include "common/snippets.h"

#include "abi/tables.h"

#define EMBED(name)                                                                                \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" ARCH_DIRECTORY "/" #name ".s\"\n"        \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(stub);
EMBED(forwarder);

#define DIRECT "%fs:<symbol>@tpoff+<offset>"
#define SHARED "<symbol>+<offset>(%rip)"

/* The lines go behind the section's other code, so that the usual path takes no branch. */
#define RARELY(jump, lines)                                                                        \
    jump " .Lprof_rare<unique>\n.subsection 1\n.Lprof_rare<unique>:\n" lines                       \
         "jmp .Lprof_back<unique>\n.previous\n.Lprof_back<unique>:"

#define ATTACH "call <ATTACH>\n"
#define ATTACH_BELOW_RED_ZONE "leaq -128(%rsp),%rsp\n" ATTACH "leaq 128(%rsp),%rsp\n"

#define LOAD_COUNTER_SLOT "movq <MODULE>+<counter_slot>(%rip),<1>\n"
#define ATTACH_IF_NEW "cmpq $0,%fs:(<1>)\n" RARELY("je", ATTACH_BELOW_RED_ZONE LOAD_COUNTER_SLOT)
#define DISPLACE "leaq <symbol>(%rip),<0>\naddq %fs:(<1>),<0>"

#define LOAD_HELD_CALL_SLOT(operand) "movq <MODULE>+<held_call_slot>(%rip)," operand "\n"
#define FORGET_STALE_CALLS                                                                         \
    "cmpl %esp,%fs:(<1>)\nja .Lprof_live<unique>\nmovq $0,%fs:(<1>)\n.Lprof_live<unique>:\n"

const struct prof_target prof_target = {
    .snippets[PROF_INCREMENT_DIRECT] = {.text = "incq " DIRECT},
    .snippets[PROF_ADD_DIRECT] = {"addq <0>," DIRECT, .inputs = {"r"}},
    .snippets[PROF_INCREMENT_SHARED] = {.text = "lock incq " SHARED},
    .snippets[PROF_ADD_SHARED] = {"lock addq <0>," SHARED, .inputs = {"r"}},
    .snippets[PROF_INCREMENT_DISPLACED] = {"incq <offset>(<0>)", .inputs = {"r"}},
    .snippets[PROF_ADD_DISPLACED] = {"addq <1>,<offset>(<0>)", .inputs = {"r", "r"}},

    .snippets[PROF_COUNT_DOWN_AT_ENTRY] = {.text = "subq $1," DIRECT "\n" RARELY("jc", ATTACH)},
    .snippets[PROF_COUNT_DOWN] = {.text =
                                      "subq $1," DIRECT "\n" RARELY("jc", ATTACH_BELOW_RED_ZONE)},

    .snippets[PROF_FIND_COUNTERS] = {LOAD_COUNTER_SLOT DISPLACE, .result = "=r", .scratch = "=r"},
    .snippets[PROF_ATTACH_AND_FIND_COUNTERS] = {LOAD_COUNTER_SLOT ATTACH_IF_NEW "\n" DISPLACE,
                                                .result = "=r", .scratch = "=r"},

    .snippets[PROF_LOAD_ADDRESS] = {"leaq <symbol>(%rip),<0>", .result = "=r"},
    .snippets[PROF_TEST_EVENTS] = {"cmpb $0,<MODULE>+<events>(%rip)", .result = "=@ccne"},

    .snippets[PROF_OPEN_MARKS] = {"movq $0,<mark>(<1>)\nmovq $0,<scope>(<1>)\n"
                                  "leaq <SEAL_SALT>(<1>,<2>),<0>\nmovq <0>,(<1>)",
                                  .scratch = "=&r", .inputs = {"r", "r"}},
    .snippets[PROF_SET_MARKS] = {"movq <1>,<offset>(<0>)", .inputs = {"r", "r"}},

    .snippets[PROF_HOLD_CALL] = {LOAD_HELD_CALL_SLOT("<1>") FORGET_STALE_CALLS
                                 "movq %fs:(<1>),<0>\nmovl %esp,%fs:(<1>)\nincl %fs:4(<1>)",
                                 .result = "=r", .scratch = "=r"},
    .snippets[PROF_RELEASE_CALL] = {LOAD_HELD_CALL_SLOT("<0>") "movq <1>,%fs:(<0>)",
                                    .scratch = "=&r", .inputs = {"r"}},

    /* The number is DW_EH_PE_pcrel | DW_EH_PE_sdata4. */
    .snippets[PROF_BAR_UNWINDING] = {.text = ".cfi_personality 0x1b,<BAR>"},

    .stub = stub,
    .forwarder = forwarder,
    .dormant_probe = ".byte " PROF_DORMANT_PROBE "\n",
    .return_padding = ".byte 0xcc,0xcc,0xcc,0xcc\n",
    .thread_offset = "@tpoff",
};
