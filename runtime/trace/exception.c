#include "trace/exception.h"

#include <stddef.h>
#include <stdint.h>

#define LIBSTDCXX_CLASS UINT64_C(0x474e5543432b2b00) /* "GNUCC++" */

/* The parts of the Itanium C++ ABI's structures that matter here. */

struct type_information {
    const void *virtual_table;
    const char *name;
};

struct exception_header {
    const void *earlier_fields[9];
    const void *adjusted_pointer; /* set once the search has found a handler */
    uint64_t exception_class;
};

struct exception_globals {
    const struct exception_header *caught;
};

const struct type_information *prof_current_exception(void) __asm__("__cxa_current_exception_type")
    __attribute__((weak, visibility("default")));
const struct exception_globals *prof_exception_globals(void) __asm__("__cxa_get_globals")
    __attribute__((weak, visibility("default")));

/* std::terminate makes the exception current as a catch block does. One that leads to abort is
 * taken for uncaught; one that leads to exit only if no handler was found for it. */
const char *prof_uncaught_exception(bool aborting)
{
    if (!prof_current_exception || !prof_exception_globals)
        return NULL;
    const struct exception_header *header = prof_exception_globals()->caught;
    if (!header)
        return NULL;
    bool is_known = (header->exception_class & ~UINT64_C(0xff)) == LIBSTDCXX_CLASS;
    if (!aborting && (!is_known || header->adjusted_pointer))
        return NULL;
    const struct type_information *type = is_known ? prof_current_exception() : NULL;
    return type ? type->name + (type->name[0] == '*') : NULL;
}
