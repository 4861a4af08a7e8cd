/* Allocators that no hook can reach: those with other names than libc's, such as je_malloc, and
 * those that a program defines for itself. The plugins put events into their definitions, and
 * around the calls of the first kind, which may have been compiled without us. */
#ifndef PROF_PLUGIN_ALLOCATORS_H
#define PROF_PLUGIN_ALLOCATORS_H

#include "common/options.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The letters of a signature, one for each parameter. A function whose parameters do not fit its
 * signature is no allocator. */
enum prof_parameter {
    PROF_PARAMETER_SIZE = 's',   /* an integer; the product of these is the size of the new block */
    PROF_PARAMETER_BLOCK = 'b',  /* a pointer to the block that is freed or resized */
    PROF_PARAMETER_TARGET = 't', /* where the new block is stored, if the function returns 0 */
    PROF_PARAMETER_OTHER = '-',
};

/* For the unqualified name of a function that is no member. Null unless it is of the first kind. */
const char *prof_prefixed_allocator(const struct prof_options *options, const char *name);

/* For the symbol of a global function. Null unless it replaces one of libc's, `new` or `delete`. */
const char *prof_replaced_allocator(const char *symbol);

#ifdef __cplusplus
}
#endif

#endif
