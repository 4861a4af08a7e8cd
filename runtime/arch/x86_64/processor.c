#include "abi/module.h"
#include "arch/calls.h"
#include "arch/layout.h"

#include <sys/platform/x86.h>

_Static_assert(offsetof(struct prof_module, counter_slot) == PROF_MODULE_COUNTER_SLOT, "offset");
_Static_assert(PROF_IDLE_COUNTER_SLOT == PROF_MODULE_IDLE_SLOT, "value");

/* x87, SSE, AVX, and the three parts of AVX-512. */
enum { VECTOR_COMPONENTS = 0xe7 };

unsigned prof_saved_components;

/* glibc has asked already, and in a virtual machine CPUID is slow. */
void prof_processor_start(void)
{
    if (CPU_FEATURE_PRESENT(OSXSAVE))
        prof_saved_components = VECTOR_COMPONENTS;
}
