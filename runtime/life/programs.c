#include "life/programs.h"

#include "abi/module.h"
#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/line.h"
#include "life/shell.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* How much is read of a segment of notes, and how many segments are tried. */
enum { NOTES_SIZE = 1024, SEGMENT_LIMIT = 64 };

/* Threads with small stacks start programs too. */
enum { NAME_SIZE = 1024 };

/* How much is read of a script, how deep scripts are followed, and how many commands in all. */
enum { SCRIPT_SIZE = 64 << 10, DEPTH_LIMIT = 4, COMMAND_LIMIT = 500 };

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

static const char *search_path(void)
{
    static const char prefix[] = "PATH=";
    for (char **entry = environ; entry && *entry; entry++)
        if (prof_equal_bytes(*entry, prefix, sizeof prefix - 1))
            return *entry + sizeof prefix - 1;
    return NULL;
}

/* A shell and all that it may start. */
struct inquiry {
    char *const *environment;
    int depth, commands;
};

/* Too large for the stack. */
struct script {
    struct prof_shell shell;
    char path[NAME_SIZE];
    char text[SCRIPT_SIZE];
};

/* Returns the program's path, which may lie in `path`, or null. */
static const char *find(const char *name, const char *directory, char path[NAME_SIZE])
{
    if (prof_among('/', name))
        return is_executable(name) ? name : NULL;
    for (directory = directory ? directory : "/bin:/usr/bin";; directory++) {
        int length = 0;
        while (directory[length] && directory[length] != ':')
            length++;
        if (prof_format(path, NAME_SIZE, "%.*s%s%s", length, directory, length ? "/" : "", name) <
                NAME_SIZE &&
            is_executable(path))
            return path;
        directory += length;
        if (!*directory)
            return NULL;
    }
}

/* A script may have changed to its own directory. */
static const char *find_command(struct script *script)
{
    const struct prof_shell *shell = &script->shell;
    const char *path =
        find(shell->word, prof_shell_variable(shell, "PATH", sizeof "PATH" - 1), script->path);
    if (path || !shell->name || *shell->word != '.')
        return path;
    prof_format(script->path, NAME_SIZE, "%.*s%s", (int)(prof_base_name(shell->name) - shell->name),
                shell->name, shell->word);
    return is_executable(script->path) ? script->path : NULL;
}

/* Whether the text up to there ends with the name of one. */
static bool is_shell(const char *text, size_t length)
{
    static const char names[][5] = {"sh", "ash", "bash", "dash", "ksh", "zsh"};
    size_t start = length;
    while (start && !prof_among(text[start - 1], "/ "))
        start--;
    for (size_t index = 0; index < sizeof names / sizeof *names; index++)
        if (prof_length(names[index]) == length - start &&
            prof_equal_bytes(text + start, names[index], length - start))
            return true;
    return false;
}

/* A first line with #! is the interpreter's command. What follows is kept only for a shell. */
static const char *read_script(const char *path, char text[SCRIPT_SIZE])
{
    struct stat status;
    if (PROF_SYSTEM(newfstatat, AT_FDCWD, path, &status, 0) < 0 || !S_ISREG(status.st_mode))
        return "";
    long file = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return "";
    PROF_SYSTEM(read, file, text, SELFMAG);
    if (!prof_equal(text, ELFMAG))
        PROF_SYSTEM(read, file, text + SELFMAG, SCRIPT_SIZE - SELFMAG - 1);
    PROF_SYSTEM(close, file);
    if (!prof_equal_bytes(text, "#!", 2))
        return prof_equal(text, ELFMAG) ? "" : text;
    size_t length = 0;
    for (; text[length] && text[length] != '\n'; length++)
        if (prof_among(text[length + 1], " \t\n") && is_shell(text, length + 1))
            return text + 2;
    text[length] = '\0';
    return text + 2;
}

/* Of a command or, if that is null, of the script of that name. Only programs and scripts are
 * looked at. To open and close a file of data would undo the process's locks. */
static bool starts_profiled(struct inquiry *inquiry, const char *command, const char *name,
                            const char *argument)
{
    struct script *script = inquiry->depth < DEPTH_LIMIT ? prof_map(sizeof *script) : NULL;
    if (!script)
        return false;
    struct prof_shell *shell = &script->shell;
    shell->text = command ? command : read_script(name, script->text);
    shell->name = name;
    shell->argument = argument;
    shell->environment = inquiry->environment;
    bool found = false;
    inquiry->depth++;
    while (!found && inquiry->commands++ < COMMAND_LIMIT && prof_shell_next_command(shell)) {
        const char *path = find_command(script);
        found = path && (has_note(path) || starts_profiled(inquiry, NULL, path, NULL));
    }
    inquiry->depth--;
    prof_unmap(script, sizeof *script);
    return found;
}

bool prof_command_is_profiled(const char *command)
{
    return starts_profiled(&(struct inquiry){.environment = environ}, command, NULL, NULL);
}

static const char *argument_of(const struct prof_program *program, size_t position)
{
    for (size_t index = 0; program->arguments && program->arguments[index]; index++)
        if (index == position)
            return program->arguments[index];
    return NULL;
}

bool prof_program_is_profiled(const struct prof_program *program, char *const *environment)
{
    char buffer[NAME_SIZE];
    const char *path =
        program->path ? find(program->path, program->is_sought ? search_path() : "", buffer) : NULL;
    if (!path || has_note(path))
        return path != NULL;
    struct inquiry inquiry = {.environment = environment};
    const char *first = argument_of(program, 1);
    if (starts_profiled(&inquiry, NULL, path, first))
        return true;
    const char *second = argument_of(program, 2);
    if (!first || !is_shell(path, prof_length(path)))
        return false;
    if (!prof_equal(first, "-c"))
        return starts_profiled(&inquiry, NULL, first, second);
    return second &&
           starts_profiled(&inquiry, second, argument_of(program, 3), argument_of(program, 4));
}
