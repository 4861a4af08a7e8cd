#include "life/own_memory.h"

#include "arch/system.h"
#include "base/local.h"
#include "base/memory.h"

#include <link.h>
#include <sys/single_threaded.h>

extern const Elf64_Ehdr own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

/* From glibc 2.35 on: where the kernel looks, at each signal, for a sequence to restart. */
extern const ptrdiff_t sequence_offset __asm__("__rseq_offset") __attribute__((weak));

/* For a library from dlopen, glibc learns where its storage is only when asked to look it up. */
static char *find_storage(const struct dl_phdr_info *module)
{
    if (!*module->dlpi_name)
        return module->dlpi_tls_data;
    if ((const char *)module->dlpi_phdr != (const char *)&own_header + own_header.e_phoff)
        return NULL;
    size_t offset = 0;
    PROF_OFFSET_IN_LIBRARY_STORAGE(prof_local, offset);
    return (char *)&prof_local - offset;
}

struct range {
    char *start, *end;
};

static void include(struct range *range, char *start, size_t size)
{
    range->start = start < range->start ? start : range->start;
    range->end = start + size > range->end ? start + size : range->end;
}

/* The program's counters are thread-local, and so is some of the runtime's state. */
static int include_storage(struct dl_phdr_info *module, size_t size, void *range)
{
    (void)size;
    char *start = find_storage(module);
    for (size_t index = 0; start && index < module->dlpi_phnum; index++)
        if (module->dlpi_phdr[index].p_type == PT_TLS)
            include(range, start, module->dlpi_phdr[index].p_memsz);
    return 0;
}

/* All of it is one allocation of glibc's. */
static void take_over_thread_storage(void)
{
    struct range range = {prof_thread_pointer(), prof_thread_pointer() + 1};
    dl_iterate_phdr(include_storage, &range);
    if (&sequence_offset)
        include(&range, prof_thread_pointer() + sequence_offset, 1);
    prof_memory_take_over(range.start, range.end, false);
}

void prof_take_over_memory(void)
{
    prof_memory_start();
    if (!__libc_single_threaded)
        return;
    uint64_t mask = prof_change_mask(SIG_BLOCK, PROF_ALL_SIGNALS);
    prof_memory_take_over(prof_zeroed_variables[0], prof_zeroed_variables[1], true);
    take_over_thread_storage();
    prof_change_mask(SIG_SETMASK, mask);
}
