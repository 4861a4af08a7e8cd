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

enum { MESSAGE_SIZE = 1024, LOSS_LIMIT = 32, LETTER_LIMIT = 8 };
enum { EMPTY, IN_HAND, WAITING };

static dev_t first_device;
static ino_t first_inode;
static PROF_THREAD_LOCAL bool lacks_descriptor;
static PROF_THREAD_LOCAL int diversion = -1;

/* Messages of threads that lack standard error. */
static struct letter {
    atomic_int state;
    size_t length;
    char text[MESSAGE_SIZE];
} letters[LETTER_LIMIT];
static atomic_bool has_letters;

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

void prof_messages_leave_for_others(void)
{
    lacks_descriptor = true;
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

static bool leave_for_others(const char *line, size_t length)
{
    for (struct letter *letter = letters; letter < letters + LETTER_LIMIT; letter++) {
        if (!atomic_compare_exchange_strong(&letter->state, &(int){EMPTY}, IN_HAND))
            continue;
        letter->length = length < sizeof letter->text ? length : sizeof letter->text;
        prof_copy(letter->text, line, letter->length);
        letter->state = WAITING;
        has_letters = true;
        return true;
    }
    return false;
}

void prof_messages_deliver(void)
{
    if (!has_letters || lacks_descriptor || !atomic_exchange(&has_letters, false))
        return;
    for (struct letter *letter = letters; letter < letters + LETTER_LIMIT; letter++) {
        if (!atomic_compare_exchange_strong(&letter->state, &(int){WAITING}, IN_HAND))
            continue;
        write_line(STDERR_FILENO, letter->text, letter->length);
        letter->state = EMPTY;
    }
}

void prof_messages_fork_child(void)
{
    for (struct letter *letter = letters; letter < letters + LETTER_LIMIT; letter++)
        if (letter->state != EMPTY)
            letter->state = EMPTY;
}

bool prof_message_bytes(const char *bytes, size_t size)
{
    if (diversion >= 0)
        return prof_write_all(diversion, bytes, size) == 0;
    if (lacks_descriptor)
        return leave_for_others(bytes, size);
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

void prof_withdraw_loss(const char *phrase)
{
    for (struct loss *loss = losses; loss < losses + LOSS_LIMIT; loss++)
        if (loss->phrase == phrase)
            loss->amount = 0;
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
