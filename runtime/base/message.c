#include "base/message.h"

#include "arch/system.h"
#include "base/local.h"
#include "base/write.h"
#include "base/writer.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MESSAGE_SIZE = 1024, LOSS_LIMIT = 32 };

static dev_t first_device;
static ino_t first_inode;
static PROF_THREAD_LOCAL bool borrows_descriptor;
static PROF_THREAD_LOCAL int diversion = -1;

static struct loss {
    const char *_Atomic phrase;
    enum prof_loss kind;
    _Atomic uint64_t amount;
} losses[LOSS_LIMIT];

void prof_messages_start(void)
{
    struct stat status;
    if (PROF_SYSTEM(fstat, STDERR_FILENO, &status) < 0)
        return;
    first_device = status.st_dev;
    first_inode = status.st_ino;
}

void prof_messages_divert(int descriptor)
{
    diversion = descriptor;
}

void prof_messages_borrow_descriptor(void)
{
    borrows_descriptor = true;
}

/* A program that has closed its descriptors may since have opened its data as number 2. A file that
 * is only appended to is taken for a log. */
static bool is_for_messages(int descriptor)
{
    struct stat status;
    if (PROF_SYSTEM(fstat, descriptor, &status) < 0)
        return false;
    if (status.st_dev == first_device && status.st_ino == first_inode)
        return true;
    long flags = PROF_SYSTEM(fcntl, descriptor, F_GETFL);
    return flags >= 0 && (flags & O_APPEND);
}

static bool write_line(int descriptor, const char *line, size_t length)
{
    return is_for_messages(descriptor) && prof_write_all(descriptor, line, length) == 0;
}

static bool write_line_borrowing(const char *line, size_t length)
{
    long process = PROF_SYSTEM(pidfd_open, PROF_SYSTEM(getpid), 0);
    if (process < 0)
        return false;
    long descriptor = PROF_SYSTEM(pidfd_getfd, process, STDERR_FILENO, 0);
    PROF_SYSTEM(close, process);
    if (descriptor < 0)
        return false;
    bool written = write_line((int)descriptor, line, length);
    PROF_SYSTEM(close, descriptor);
    return written;
}

bool prof_message_bytes(const char *bytes, size_t size)
{
    if (diversion >= 0)
        return prof_write_all(diversion, bytes, size) == 0;
    if (borrows_descriptor)
        return write_line_borrowing(bytes, size);
    return write_line(STDERR_FILENO, bytes, size);
}

bool prof_message(const char *pattern, ...)
{
    char line[MESSAGE_SIZE];
    size_t length = prof_format(line, sizeof line, "profpass: ");
    va_list arguments;
    va_start(arguments, pattern);
    prof_format_list(line + length, sizeof line - length, pattern, arguments);
    va_end(arguments);
    for (; line[length]; length++)
        if ((unsigned char)line[length] < ' ' || line[length] == '\x7f')
            line[length] = '?';
    line[length++] = '\n';
    return prof_message_bytes(line, length);
}

const char *prof_error_text(long error)
{
    const char *text = strerrordesc_np((int)(error < 0 ? -error : error));
    return text ? text : "Unknown error";
}

void prof_note_loss(enum prof_loss kind, uint64_t amount, const char *phrase)
{
    for (struct loss *loss = losses; loss < losses + LOSS_LIMIT; loss++) {
        const char *found = NULL;
        if (atomic_compare_exchange_strong(&loss->phrase, &found, phrase) || found == phrase) {
            loss->kind = kind;
            loss->amount += amount;
            return;
        }
    }
}

void prof_loss_write(struct prof_writer *writer, enum prof_loss kind, uint64_t amount,
                     const char *phrase)
{
    PROF_WRITE_NUMBERS(writer, kind, amount);
    prof_writer_string(writer, phrase);
    prof_writer_end_record(writer);
}

void prof_losses_write(struct prof_writer *writer)
{
    for (struct loss *loss = losses; loss < losses + LOSS_LIMIT; loss++) {
        uint64_t amount = loss->amount;
        if (!amount)
            continue;
        prof_loss_write(writer, loss->kind, amount, loss->phrase);
    }
}

/* What is wrong with a module stays wrong in a child. */
void prof_losses_clear(void)
{
    for (struct loss *loss = losses; loss < losses + LOSS_LIMIT; loss++)
        if (loss->kind != PROF_LOSS_PROBES && loss->kind != PROF_LOSS_SHARED_COUNTERS &&
            loss->kind != PROF_LOSS_OTHER)
            loss->amount = 0;
}
