#include "life/programs.h"

#include "abi/module.h"
#include "arch/system.h"
#include "base/text.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* How much is read of a segment of notes, and how many segments are tried. */
enum { NOTES_SIZE = 1024, SEGMENT_LIMIT = 64 };

/* Threads with small stacks start programs too. */
enum { NAME_SIZE = 1024 };

/* To open anything else, such as a FIFO, could have an effect. */
static bool is_executable(const char *path)
{
    struct stat status;
    return PROF_SYSTEM(newfstatat, AT_FDCWD, path, &status, 0) == 0 && S_ISREG(status.st_mode) &&
           (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH));
}

static bool holds_note(long file, const Elf64_Phdr *segment)
{
    char notes[NOTES_SIZE];
    size_t wanted = segment->p_filesz < sizeof notes ? segment->p_filesz : sizeof notes;
    long size = PROF_SYSTEM(pread64, file, notes, wanted, segment->p_offset);
    for (long offset = 0; offset + (long)sizeof PROF_NOTE_OWNER <= size; offset += 4)
        if (prof_equal_bytes(notes + offset, PROF_NOTE_OWNER, sizeof PROF_NOTE_OWNER))
            return true;
    return false;
}

/* Apart, so that only its callers need the stack for it. */
__attribute__((noinline)) static bool has_note(const char *path)
{
    long file = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return false;
    Elf64_Ehdr header;
    bool is_elf = PROF_SYSTEM(pread64, file, &header, sizeof header, 0) == sizeof header &&
                  prof_equal_bytes((const char *)header.e_ident, ELFMAG, SELFMAG);
    size_t count = is_elf && header.e_phnum <= SEGMENT_LIMIT ? header.e_phnum : 0;
    bool found = false;
    for (size_t index = 0; !found && index < count; index++) {
        Elf64_Phdr segment;
        uint64_t offset = header.e_phoff + index * sizeof segment;
        found = PROF_SYSTEM(pread64, file, &segment, sizeof segment, offset) == sizeof segment &&
                segment.p_type == PT_NOTE && holds_note(file, &segment);
    }
    PROF_SYSTEM(close, file);
    return found;
}

static bool holds(const char *text, char letter)
{
    while (*text && *text != letter)
        text++;
    return *text;
}

static const char *search_path(void)
{
    static const char prefix[] = "PATH=";
    for (char **entry = environ; entry && *entry; entry++)
        if (prof_equal_bytes(*entry, prefix, sizeof prefix - 1))
            return *entry + sizeof prefix - 1;
    return "/bin:/usr/bin";
}

static bool is_profiled(const char *name, bool is_sought)
{
    if (!is_sought || holds(name, '/'))
        return is_executable(name) && has_note(name);
    char path[NAME_SIZE];
    for (const char *directory = search_path();; directory++) {
        int length = 0;
        while (directory[length] && directory[length] != ':')
            length++;
        if (prof_format(path, sizeof path, "%.*s%s%s", length, directory, length ? "/" : "", name) <
                sizeof path &&
            is_executable(path))
            return has_note(path);
        directory += length;
        if (!*directory)
            return false;
    }
}

static bool ends_command(char letter)
{
    return holds(";&|()`\n", letter);
}

/* Without its quotes, and cut short if it is too long. Returns what follows it. */
static const char *take_word(const char *text, char word[NAME_SIZE])
{
    size_t length = 0;
    for (char quote = '\0'; *text; text++) {
        if (!quote && (ends_command(*text) || holds(" \t<>", *text)))
            break;
        if (*text == quote)
            quote = '\0';
        else if (!quote && holds("'\"", *text))
            quote = *text;
        else if (length < NAME_SIZE - 1)
            word[length++] = *text;
    }
    word[length] = '\0';
    return text;
}

/* Only programs are looked at. To open and close a file of data would undo the process's locks. */
bool prof_command_is_profiled(const char *command)
{
    char word[NAME_SIZE];
    for (bool is_first = true; *command;) {
        command = take_word(command, word);
        if (is_first && *word && !holds(word, '=') && !prof_equal(word, "exec") &&
            !prof_equal(word, "env")) {
            if (is_profiled(word, true))
                return true;
            is_first = false;
        }
        is_first = ends_command(*command) || (is_first && !holds("<>", *command));
        command += *command != '\0';
    }
    return false;
}

static const char *shell_command(const struct prof_program *program)
{
    size_t length = prof_length(program->path);
    char *const *arguments = program->arguments;
    return length >= 2 && prof_equal(program->path + length - 2, "sh") && arguments &&
                   arguments[0] && arguments[1] && prof_equal(arguments[1], "-c")
               ? arguments[2]
               : NULL;
}

bool prof_program_is_profiled(const struct prof_program *program)
{
    if (!program->path)
        return false;
    const char *command = shell_command(program);
    return is_profiled(program->path, program->is_sought) ||
           (command && prof_command_is_profiled(command));
}
