/* What the portable code needs to know of the processor. All of this is async-signal-safe. */
#ifndef PROF_ARCH_MACHINE_H
#define PROF_ARCH_MACHINE_H

#include <elf.h>
#include <linux/audit.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROF_PAGE_SIZE = 4096, PROF_CACHE_LINE_SIZE = 64 };

/* So far below the stack pointer a function may keep data. */
enum { PROF_RED_ZONE_SIZE = 128 };

/* The largest frame that the kernel builds for a signal. AT_MINSIGSTKSZ also allows for AMX, but
 * the kernel itself checks the stacks of AMX's users. */
enum { PROF_SIGNAL_FRAME_LIMIT = 4096 };

/* How a seccomp filter knows our system calls. */
#define PROF_AUDIT_ARCHITECTURE AUDIT_ARCH_X86_64

static inline char *prof_thread_pointer(void)
{
    char *pointer;
    __asm__("movq %%fs:0, %0" : "=r"(pointer));
    return pointer;
}

/* Finds a thread-local variable's offset in the storage of its shared library. */
#define PROF_OFFSET_IN_LIBRARY_STORAGE(variable, offset)                                           \
    __asm__("movq $" #variable "@dtpoff, %0" : "=r"(offset))

/* The cycle counter. */
static inline uint64_t prof_read_ticks(void)
{
    return __builtin_ia32_rdtsc();
}

/* Changes nothing, but as a write. A new page that is first read takes two faults, not one. */
static inline void prof_touch_word(void *word)
{
    __asm__("orq $0, %0" : "+m"(*(uint64_t *)word) : : "memory");
}

/* Adds 1 or -1 to the count by which Valgrind reports no errors of this thread. To the processor,
 * the instructions of its request do nothing. */
static inline void prof_hush_valgrind(long change)
{
    enum { CHANGE_ERROR_DISABLEMENT = 0x1801 };
    const long request[6] = {CHANGE_ERROR_DISABLEMENT, change};
    long result = 0;
    __asm__ volatile("rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi; rolq $51, %%rdi\n\t"
                     "xchgq %%rbx, %%rbx"
                     : "+d"(result)
                     : "a"(request)
                     : "cc", "memory");
}

/* The two may overlap if `target` comes first. */
void prof_copy(void *target, const void *source, size_t size);
void prof_zero(void *target, size_t size);

/* Whether a dynamic relocation of this type stores a symbol's address in a word. */
static inline bool prof_relocation_is_address(uint64_t type)
{
    return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64;
}

/* Reduces a prefix of the bytes, begun with this CRC-32 remainder, to a few that leave the same
 * remainder when begun with 0. Returns the prefix's size, which may be 0. */
enum { PROF_FOLDED_SIZE = 16 };
size_t prof_checksum_fold(uint32_t remainder, const unsigned char *bytes, size_t size,
                          unsigned char folded[PROF_FOLDED_SIZE]);

#endif
