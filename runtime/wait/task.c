#include "wait/task.h"

#include "arch/system.h"
#include "base/local.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/mman.h>

enum { CALL_FILE, QUEUEING_FILE, FILE_COUNT };

/* Well below the usual limit on descriptors. Each open file also holds a page of the kernel's. */
enum { KEPT_LIMIT = 256, TEXT_SIZE = 256 };

static bool keeps_files;

void prof_tasks_keep_files(bool keep)
{
    keeps_files = keep;
}

void prof_task_choose(struct prof_task *task, int id)
{
    if (task->id == id)
        return;
    for (size_t file = 0; file < FILE_COUNT; file++)
        if (task->files[file])
            PROF_SYSTEM(close, task->files[file] - 1);
    *task = (struct prof_task){.id = id};
}

static bool read_file(struct prof_task *task, size_t file, char text[TEXT_SIZE])
{
    long descriptor = task->files[file] - 1;
    if (descriptor < 0) {
        prof_format(text, TEXT_SIZE, "/proc/self/task/%d/%s", task->id,
                    file == CALL_FILE ? "syscall" : "schedstat");
        descriptor = PROF_SYSTEM(openat, AT_FDCWD, text, O_RDONLY | O_CLOEXEC);
    }
    if (descriptor < 0)
        return false;
    long length = PROF_SYSTEM(pread64, descriptor, text, TEXT_SIZE - 1, 0);
    if (keeps_files && descriptor < KEPT_LIMIT)
        task->files[file] = (int)descriptor + 1;
    else
        PROF_SYSTEM(close, descriptor);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* By way of a file in memory, as Docker may refuse process_vm_readv, and /proc/self/mem closes to a
 * process that has changed its user. */
size_t prof_copy_safely(void *copy, uintptr_t address, size_t size)
{
    static PROF_THREAD_LOCAL int kept; /* plus 1 */
    long descriptor = kept ? kept - 1 : PROF_SYSTEM(memfd_create, "profpass", MFD_CLOEXEC);
    if (descriptor < 0)
        return 0;
    long copied = PROF_SYSTEM(pwrite64, descriptor, address, size, 0);
    if (copied > 0)
        copied = PROF_SYSTEM(pread64, descriptor, copy, copied, 0);
    if (keeps_files)
        kept = (int)descriptor + 1;
    else
        PROF_SYSTEM(close, descriptor);
    return copied > 0 ? (size_t)copied : 0;
}

/* Reads numbers that are decimal, or hexadecimal after "0x", and returns how many there were. */
static size_t parse(const char *text, uint64_t *numbers, size_t limit)
{
    size_t count = 0;
    for (; count < limit && *text >= '0' && *text <= '9'; text += *text == ' ') {
        unsigned base = text[1] == 'x' ? 16 : 10;
        uint64_t number = 0;
        for (text += base == 16 ? 2 : 0; *text >= '0'; text++)
            number = number * base + (unsigned)(*text <= '9' ? *text - '0' : *text - 'a' + 10);
        numbers[count++] = number;
    }
    return count;
}

/* The file has "running"; or the call's number, its arguments, and the two pointers; or -1 and the
 * two pointers. */
enum prof_activity prof_task_read_activity(struct prof_task *task, struct prof_blocked_call *call)
{
    enum { LONGEST = PROF_SYSTEM_CALL_ARGUMENTS + 3 };
    char text[TEXT_SIZE];
    if (!read_file(task, CALL_FILE, text))
        return PROF_HIDDEN;
    uint64_t numbers[LONGEST];
    bool in_call = *text != '-';
    size_t count = parse(text + !in_call, numbers, LONGEST);
    if (count != (in_call ? LONGEST : 3))
        return PROF_RUNNING;
    *call = (struct prof_blocked_call){.number = in_call ? (long)numbers[0] : -1,
                                       .stack = numbers[count - 2],
                                       .address = numbers[count - 1]};
    for (size_t index = 0; in_call && index < PROF_SYSTEM_CALL_ARGUMENTS; index++)
        call->arguments[index] = numbers[1 + index];
    return PROF_BLOCKED;
}

bool prof_task_read_queueing(struct prof_task *task, struct prof_queueing *queueing)
{
    char text[TEXT_SIZE];
    uint64_t numbers[3];
    /* A kernel that does not keep these figures gives zeros. */
    if (!read_file(task, QUEUEING_FILE, text) || parse(text, numbers, 3) != 3 || !numbers[2])
        return false;
    *queueing = (struct prof_queueing){.time = numbers[1], .turns = numbers[2]};
    return true;
}
