/* A tiny library with inlined code, an alias, and the tables of abi/tables.h. */
static volatile int sink;

static inline void inner(int value)
{
    sink = value * sink;
}

__attribute__((noinline)) static void local(int value)
{
    __asm__ volatile("local_site:");
    inner(value + 1);
}

void outer(int value)
{
    __asm__ volatile("outer_site:");
    inner(value);
    local(value);
    sink = 0;
}

void alias(int value) __attribute__((alias("outer")));

__asm__(".section .rodata\n"
        "file_name: .asciz \"seed.c\"\n"
        "outer_name: .asciz \"outer\"\n"
        "inner_name: .asciz \"inner\"\n"
        "local_name: .asciz \"local\"\n"
        ".section prof_functions, \"a\"\n"
        "outer_record: .long outer_name - ., outer_name - ., file_name - ., 0, 15, 0\n"
        "inner_record: .long inner_name - ., inner_name - ., file_name - ., 0, 4, 1\n"
        "local_record: .long local_name - ., local_name - ., file_name - ., 0, 9, 1\n"
        "mark_record: .long inner_name - ., inner_name - ., file_name - ., outer_record - ., 1, 2\n"
        ".section prof_sites, \"a\"\n"
        ".long outer_site - ., outer_record - ., 0\n"
        ".long local_site - ., local_record - ., 6\n"
        ".long outer_site - ., mark_record - ., 7\n"
        ".text");
