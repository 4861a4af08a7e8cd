/* The read-only tables that a plugin leaves in an object file, for the runtime and the reader.
 *
 * References are self-relative, so the tables need no relocation at load time and a program that
 * never looks at a page of them never pays for it. */
#ifndef PROF_ABI_TABLES_H
#define PROF_ABI_TABLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The distance in bytes from the field itself to its target; 0 stands for no target. */
typedef int32_t prof_reference;

static inline const void *prof_follow(const prof_reference *reference)
{
    return *reference ? (const char *)reference + *reference : NULL;
}

#define PROF_FUNCTIONS_SECTION "prof_functions"
#define PROF_CALL_SITES_SECTION "prof_call_sites"
#define PROF_BLOCKS_SECTION "prof_blocks"
#define PROF_COUNTERS_SECTION "prof_counters"
#define PROF_TRACEPOINTS_SECTION "prof_tracepoints"
#define PROF_SITES_SECTION "prof_sites"

enum prof_function_flag {
    PROF_FUNCTION_STATIC = 1, /* internal linkage in the source */
    PROF_FUNCTION_MARK = 2, /* a MARK region of `owner`; both names are the mark's, without "M." */
    PROF_FUNCTION_FOREIGN_PROBES = 4, /* another tool's patch sites are where its probes would be */
    PROF_FUNCTION_SCOPE = 8,          /* with PROF_FUNCTION_MARK, a MARK_SCOPE */
    /* Inline, a template or weak: a call may reach a copy that was not instrumented. */
    PROF_FUNCTION_REPEATED = 256,
};

/* A source function, an instantiation or a mark. Its index in its module's section identifies it
 * in a profile. The linker normally keeps one record for each, but LTO and `ld -r` may leave twins:
 * records with equal `name`, and for statics and marks equal `file`, are the same function. */
struct prof_function {
    prof_reference name;      /* linkage name; the base variant of a constructor or destructor */
    prof_reference qualified; /* "ns::Class::method", without parameters or template arguments */
    prof_reference file;      /* the file that holds the definition */
    prof_reference owner;     /* for a mark, the scope or else the function that holds it */
    uint32_t line;            /* 0 if unknown */
    uint32_t flags;
};

/* The direct calls of one function on one line of another, inlined or not. Twins are to be added.
 */
struct prof_call_site {
    prof_reference caller;
    prof_reference callee;      /* its struct prof_function, if the caller's unit has its source */
    prof_reference callee_name; /* else its linkage name */
    prof_reference file;        /* none if it is the caller's */
    uint32_t line;              /* 0 if unknown */
};

/* Where a block's counters are. Each is 64 bits wide and wraps. */
enum prof_counter_form {
    /* In the executable's own thread-local storage. `counters` is their offset from the thread
     * pointer. */
    PROF_COUNTERS_DIRECT = 0,
    /* For position-independent code. `counters` refers into PROF_COUNTERS_SECTION, and a thread's
     * own copy lies at a distance from there: see prof_module.counter_slot. */
    PROF_COUNTERS_DISPLACED = 1,
    /* For code that runs before threads have storage, such as ifunc resolvers. `counters` refers
     * to one copy for all threads, which is updated atomically. */
    PROF_COUNTERS_SHARED = 2,
};

/* The counters of one machine function, with all that was inlined into it. */
struct prof_block {
    int32_t counters;
    uint32_t form;
    uint32_t counter_count;
    uint32_t term_count;
    prof_reference terms;
};

/* A tally is the sum of factor * counter over every term that names it, modulo 2^64. Factors may be
 * negative. A sum below zero, which only a thread caught between two counters can cause, stands
 * for zero. What `tally` refers to says what is added up:
 *
 *   a struct prof_function   its calls
 *   a struct prof_call_site  its calls, which also count for its `callee` if it has one
 *   PROF_PENDING bytes into either: the loops under way that will add to those calls when they end
 *   a struct prof_block      the real calls of its machine function, where its callers count them
 *
 * The last is the value of that block's PROF_INHERITED_COUNTER. No block inherits from itself,
 * however indirectly. */
struct prof_term {
    prof_reference tally;
    uint32_t counter;
    int32_t factor;
};

enum { PROF_PENDING = 1 };
#define PROF_INHERITED_COUNTER UINT32_MAX

/* Every probe is five bytes that the runtime can turn into a call or a jump. */
#define PROF_DORMANT_PROBE "0x0f,0x1f,0x44,0x00,0x00"
enum { PROF_PROBE_SIZE = 5 };

/* Probes keep every register but the flags, except that ENTRY and RETURN may change %r10 and %r11,
 * as a call through the PLT may. At the first four kinds the stack pointer addresses the function's
 * return address, which is how the runtime tells frames apart. */
enum prof_site_kind {
    PROF_SITE_ENTRY = 0,  /* a no-op, first in the function but for endbr64 */
    PROF_SITE_RETURN = 1, /* a one-byte ret, then four bytes that never run */
    PROF_SITE_LEAVE = 2,  /* a no-op before any other way to return */
    PROF_SITE_TAIL = 3,   /* a no-op directly before the jump of a tail call */
    PROF_SITE_RESUME = 4, /* a no-op in a landing pad, or after a call that returns twice */

    /* In the machine function that is `function` itself, or a variant or a split-off part of it.
     * After LTO a machine function also holds the sites of what it inlined; its own comes first. */
    PROF_SITE_BODY = 5,
    /* As BODY, in a function whose probes LLVM laid out: its entry is the closest address at or
     * before the site in __patchable_function_entries, and its exits are in xray_instr_map. */
    PROF_SITE_LLVM_BODY = 6,
    /* A no-op where control has passed the mark `function`. */
    PROF_SITE_MARK = 7,
    /* A no-op at each PROF_EVENT_ENTER of `function`. */
    PROF_SITE_SOURCE = 8,
    /* In a machine function whose probes must keep %r10 and %r11 too, such as one with a static
     * chain or another calling convention. */
    PROF_SITE_PRESERVE_ALL = 9,
    /* As ENTRY, in a part that was split off `function`: running it is not a call. */
    PROF_SITE_PART = 10,
    /* Where the code of a function with probes goes on in another section. */
    PROF_SITE_COLD = 11,
    /* At a tail call that can have no probe. */
    PROF_SITE_HIDDEN_TAIL = 12,
};

/* The other kinds take no room in the code; they only say what is there. */
static inline bool prof_site_is_probe(uint32_t kind)
{
    return kind <= PROF_SITE_RESUME || kind == PROF_SITE_MARK || kind == PROF_SITE_SOURCE ||
           kind == PROF_SITE_PART;
}

/* No symbol bounds the sites' section, since GNU ld would then keep every function that a site
 * refers to, even under --gc-sections. Find it through the file's section headers. */
struct prof_site {
    prof_reference code;
    prof_reference function;
    uint32_t kind;
};

#endif
