#include "trace/dumps/core_file.h"

#include "arch/system.h"
#include "arch/trace/core_file.h"
#include "base/lock.h"
#include "base/memory.h"
#include "core/process.h"
#include "core/thread.h"
#include "trace/dumps/mappings.h"
#include "trace/files/report.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/procfs.h>
#include <unistd.h>

#define PAGE_PRESENT_OR_SWAPPED (UINT64_C(3) << 62)

enum { PAGES_AT_ONCE = 512, SMALL_FILE_SIZE = 1024 };

struct core {
    struct prof_report report;
    struct prof_mappings *mappings;
    uint64_t offset;
    int page_map; /* negative if it cannot be read */
};

static void put(struct core *core, const void *bytes, size_t size)
{
    prof_report_write(&core->report, bytes, size);
    core->offset += size;
}

static void seek(struct core *core, uint64_t offset)
{
    PROF_SYSTEM(lseek, core->report.output.descriptor, offset, SEEK_SET);
    core->offset = offset;
}

static void align(struct core *core, uint64_t alignment)
{
    seek(core, (core->offset + alignment - 1) & -alignment);
}

static void begin_note(struct core *core, uint32_t type, size_t size)
{
    static const char owner[8] = "CORE";
    align(core, sizeof(Elf64_Word));
    put(core, &(Elf64_Nhdr){sizeof "CORE", (Elf64_Word)size, type}, sizeof(Elf64_Nhdr));
    put(core, owner, sizeof owner);
}

static void put_note(struct core *core, uint32_t type, const void *bytes, size_t size)
{
    begin_note(core, type, size);
    put(core, bytes, size);
}

/* Returns the size, and ends the bytes with a null. */
static size_t read_small_file(const char *path, char bytes[SMALL_FILE_SIZE])
{
    prof_zero(bytes, SMALL_FILE_SIZE);
    long descriptor = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    long size = PROF_SYSTEM(read, descriptor, bytes, SMALL_FILE_SIZE - 1);
    PROF_SYSTEM(close, descriptor);
    return size < 0 ? 0 : (size_t)size;
}

static void put_thread(struct core *core, int id, struct user_regs_struct *registers)
{
    struct elf_prstatus status;
    prof_zero(&status, sizeof status);
    status.pr_pid = id;
    status.pr_ppid = prof_process.parent_id;
    prof_copy(&status.pr_reg, registers, sizeof status.pr_reg);
    put_note(core, NT_PRSTATUS, &status, sizeof status);
}

/* Stopping other threads would interrupt their system calls. Of one that is waiting, the kernel
 * tells where it is: the line ends with its stack pointer and its instruction. */
static void put_waiting_thread(struct core *core, const struct prof_thread *thread)
{
    char path[PROF_REPORT_NAME_SIZE];
    char line[SMALL_FILE_SIZE];
    prof_format(path, sizeof path, "/proc/self/task/%d/syscall", thread->id);
    if (!read_small_file(path, line) || line[0] == 'r')
        return;
    uintptr_t stack = 0, instruction = 0;
    for (const char *cursor = line; *cursor;) {
        stack = instruction;
        instruction = prof_scan_hexadecimal(&cursor);
    }
    struct user_regs_struct registers;
    prof_core_registers(&registers, instruction, stack, prof_thread_storage(thread));
    put_thread(core, thread->id, &registers);
}

static void put_process(struct core *core)
{
    struct elf_prpsinfo process;
    prof_zero(&process, sizeof process);
    process.pr_pid = prof_process.id;
    process.pr_ppid = prof_process.parent_id;
    prof_format(process.pr_fname, sizeof process.pr_fname, "%s", prof_process.name);
    prof_format(process.pr_psargs, sizeof process.pr_psargs, "%s", prof_process.name);
    put_note(core, NT_PRPSINFO, &process, sizeof process);

    char vector[SMALL_FILE_SIZE];
    size_t size = read_small_file("/proc/thread-self/auxv", vector);
    put_note(core, NT_AUXV, vector, size);
}

static void put_file_names(struct core *core)
{
    const struct prof_mappings *mappings = core->mappings;
    const uint64_t head[] = {mappings->named_count, PROF_PAGE_SIZE};
    begin_note(core, NT_FILE,
               sizeof head + mappings->named_count * 3 * sizeof(uint64_t) + mappings->names_size);
    put(core, head, sizeof head);
    for (size_t i = 0; i < mappings->count; i++) {
        const struct prof_mapping *mapping = &mappings->items[i];
        const uint64_t entry[] = {mapping->start, mapping->end,
                                  mapping->file_offset / PROF_PAGE_SIZE};
        if (mapping->is_named)
            put(core, entry, sizeof entry);
    }
    put(core, mappings->names, mappings->names_size);
}

/* Memory that another thread has unmapped meanwhile is left as zeros. */
static void put_memory(struct core *core, uint64_t offset, uint64_t address, size_t size)
{
    if (!size)
        return;
    seek(core, offset);
    put(core, (const void *)address, size); // NOLINT(performance-no-int-to-ptr)
    if (core->report.error == -EFAULT)
        core->report.error = 0;
}

/* Pages that were never touched stay holes in the file. */
static void put_pages(struct core *core, uint64_t offset, uint64_t address, size_t count,
                      bool is_anonymous)
{
    uint64_t states[PAGES_AT_ONCE];
    long size = (long)(count * sizeof *states);
    bool known = is_anonymous && PROF_SYSTEM(pread64, core->page_map, states, size,
                                             address / PROF_PAGE_SIZE * sizeof *states) == size;
    size_t first = 0;
    for (size_t page = 0; page <= count; page++) {
        if (page < count && (!known || (states[page] & PAGE_PRESENT_OR_SWAPPED)))
            continue;
        put_memory(core, offset + first * PROF_PAGE_SIZE, address + first * PROF_PAGE_SIZE,
                   (page - first) * PROF_PAGE_SIZE);
        first = page + 1;
    }
}

static void put_segment_header(struct core *core, size_t index, const Elf64_Phdr *header)
{
    seek(core, sizeof(Elf64_Ehdr) + index * sizeof *header);
    put(core, header, sizeof *header);
}

static void put_segments(struct core *core)
{
    uint64_t offset = core->offset;
    for (size_t i = 0; i < core->mappings->count && !core->report.error; i++) {
        const struct prof_mapping *mapping = &core->mappings->items[i];
        put_segment_header(core, 1 + i,
                           &(Elf64_Phdr){PT_LOAD, mapping->flags, offset, mapping->start, 0,
                                         mapping->saved_size, mapping->end - mapping->start,
                                         PROF_PAGE_SIZE});
        uint64_t pages = mapping->saved_size / PROF_PAGE_SIZE;
        for (uint64_t page = 0; page < pages; page += PAGES_AT_ONCE)
            put_pages(core, offset + page * PROF_PAGE_SIZE, mapping->start + page * PROF_PAGE_SIZE,
                      pages - page < PAGES_AT_ONCE ? pages - page : PAGES_AT_ONCE,
                      mapping->is_anonymous);
        offset += mapping->saved_size;
    }
    /* The file must reach past a last hole. */
    seek(core, offset);
    put(core, "", 1);
}

static void put_contents(struct core *core, struct user_regs_struct *registers)
{
    const Elf64_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_CORE,
        .e_machine = PROF_CORE_MACHINE,
        .e_version = EV_CURRENT,
        .e_phoff = sizeof header,
        .e_ehsize = sizeof header,
        .e_phentsize = sizeof(Elf64_Phdr),
        .e_phnum = (Elf64_Half)(1 + core->mappings->count)};
    put(core, &header, sizeof header);

    uint64_t notes = sizeof header + header.e_phnum * sizeof(Elf64_Phdr);
    seek(core, notes);
    put_thread(core, (int)PROF_SYSTEM(gettid), registers);
    put_process(core);
    put_file_names(core);
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->local && thread != prof_local.thread)
            put_waiting_thread(core, thread);
    align(core, sizeof(Elf64_Word));
    uint64_t end = core->offset;
    put_segment_header(core, 0,
                       &(Elf64_Phdr){PT_NOTE, 0, notes, 0, 0, end - notes, 0, sizeof(Elf64_Word)});
    seek(core, end);
    align(core, PROF_PAGE_SIZE);
    put_segments(core);
}

static void write_core(void *registers)
{
    struct core core;
    core.offset = 0;
    if (!prof_report_open_dump(&core.report, "Core", "dmp"))
        return;
    PROF_SYSTEM(fchmod, core.report.output.descriptor, 0600);
    core.mappings = prof_map(sizeof *core.mappings);
    core.report.error = core.mappings ? prof_mappings_read(core.mappings) : -ENOMEM;
    core.page_map =
        (int)PROF_SYSTEM(openat, AT_FDCWD, "/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC);
    if (!core.report.error)
        put_contents(&core, registers);
    if (core.page_map >= 0)
        PROF_SYSTEM(close, core.page_map);
    if (core.mappings)
        prof_unmap(core.mappings, sizeof *core.mappings);
    prof_report_close(&core.report);
}

/* The rest runs on another stack, so this frame is saved as the registers describe it. */
__attribute__((noinline)) void prof_write_core_file(void)
{
    struct user_regs_struct registers;
    prof_core_own_registers(&registers);
    prof_run_locked(write_core, &registers);
}
