#include "symbols/elf_file.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define SYSTEM_DEBUG_DIRECTORY "/usr/lib/debug"

enum { SEGMENT_LIMIT = 256 };

static bool adopt(struct elf_file *file, Elf *elf, const char *path, struct error *error)
{
    GElf_Ehdr header;
    if (!elf || !gelf_getehdr(elf, &header) || header.e_ident[EI_DATA] != ELFDATA2LSB) {
        elf_end(elf);
        return FAIL(error, "not a program or library (little-endian ELF)");
    }
    const void *id = NULL;
    ssize_t id_size = dwelf_elf_gnu_build_id(elf, &id);
    file->elf = elf;
    file->path = format_text("%s", path);
    file->build_id = hexadecimal(id, id_size > 0 ? (size_t)id_size : 0);
    return true;
}

/* The file is mapped or read whole, so that hundreds of modules need no descriptors. */
static Elf *load(int descriptor)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (elf && elf_cntl(elf, ELF_C_FDREAD) != 0) {
        elf_end(elf);
        return NULL;
    }
    return elf;
}

bool elf_file_open(struct elf_file *file, const char *path, struct error *error)
{
    *file = (struct elf_file){0};
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(error, "%s", strerror(errno));
    /* The path comes from a profile; opening a device or a pipe could block or have effects. */
    if (!S_ISREG(status.st_mode))
        return FAIL(error, "not a regular file");
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return FAIL(error, "%s", strerror(errno));
    Elf *elf = load(descriptor);
    close(descriptor);
    file->size = (uint64_t)status.st_size;
    file->modification_time =
        (uint64_t)status.st_mtim.tv_sec * NANOSECONDS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec;
    return adopt(file, elf, path, error);
}

bool elf_file_open_memory(struct elf_file *file, char *bytes, size_t size, struct error *error)
{
    *file = (struct elf_file){.size = size};
    elf_version(EV_CURRENT);
    return adopt(file, elf_memory(bytes, size), "", error);
}

void elf_file_close(struct elf_file *file)
{
    elf_end(file->elf);
    free(file->path);
    free(file->build_id);
    *file = (struct elf_file){0};
}

static bool has_checksum(const struct elf_file *file, GElf_Word checksum)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(file->elf, &size);
    return bytes && crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

/* Frees the path. The checksum decides only where there is no build id. */
static bool try_debug_file(struct elf_file *debug, const struct elf_file *file, char *path,
                           GElf_Word checksum)
{
    struct error ignored;
    bool opened = elf_file_open(debug, path, &ignored);
    free(path);
    if (!opened)
        return false;
    bool matches = *file->build_id ? strcmp(file->build_id, debug->build_id) == 0
                                   : has_checksum(debug, checksum);
    if (!matches)
        print_warning("%s belongs to another build of %s; ignored", debug->path, file->path);
    if (matches && elf_file_find(debug, ".symtab", NULL))
        return true;
    elf_file_close(debug);
    return false;
}

static bool find_by_build_id(struct elf_file *debug, const struct elf_file *file, const char *root)
{
    const char *id = file->build_id;
    return root && *id &&
           try_debug_file(debug, file, format_text("%s/.build-id/%.2s/%s.debug", root, id, id + 2),
                          0);
}

static bool find_by_link(struct elf_file *debug, const struct elf_file *file, const char *root)
{
    GElf_Word sum;
    const char *link = dwelf_elf_gnu_debuglink(file->elf, &sum);
    char *real_path = link ? realpath(file->path, NULL) : NULL;
    if (!real_path)
        return false;
    char *home = directory_name(real_path);
    link = base_name(link);
    bool found =
        try_debug_file(debug, file, format_text("%s/%s", home, link), sum) ||
        try_debug_file(debug, file, format_text("%s/.debug/%s", home, link), sum) ||
        (root && try_debug_file(debug, file, format_text("%s/%s", root, link), sum)) ||
        (root && try_debug_file(debug, file, format_text("%s%s/%s", root, home, link), sum)) ||
        try_debug_file(debug, file, format_text(SYSTEM_DEBUG_DIRECTORY "%s/%s", home, link), sum);
    free(home);
    free(real_path);
    return found;
}

bool elf_file_is_system_debug(const struct elf_file *file)
{
    static const char prefix[] = SYSTEM_DEBUG_DIRECTORY "/";
    return file->elf && strncmp(file->path, prefix, strlen(prefix)) == 0;
}

bool elf_file_open_debug(struct elf_file *debug, const struct elf_file *file, const char *directory)
{
    return find_by_build_id(debug, file, directory) ||
           find_by_build_id(debug, file, SYSTEM_DEBUG_DIRECTORY) ||
           find_by_link(debug, file, directory);
}

Elf_Scn *elf_file_find(const struct elf_file *file, const char *name, Elf_Scn *previous)
{
    size_t names;
    if (!file->elf || elf_getshdrstrndx(file->elf, &names) != 0)
        return NULL;
    for (Elf_Scn *section = previous; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type == SHT_NOBITS)
            continue;
        const char *actual = elf_strptr(file->elf, names, header.sh_name);
        if (actual && strcmp(actual, name) == 0)
            return section;
    }
    return NULL;
}

struct section elf_section_contents(Elf_Scn *section)
{
    GElf_Shdr header;
    Elf_Data *data = section ? elf_rawdata(section, NULL) : NULL;
    if (!data || !data->d_buf || !gelf_getshdr(section, &header))
        return (struct section){0};
    return (struct section){header.sh_addr, cursor_over(data->d_buf, data->d_size, false)};
}

struct cursor elf_file_bytes_at(const struct elf_file *file, uint64_t address)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(file->elf, &size);
    struct cursor whole = cursor_over(bytes, bytes ? size : 0, false);
    GElf_Phdr segment;
    for (int i = 0; i < SEGMENT_LIMIT && gelf_getphdr(file->elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD || address - segment.p_vaddr >= segment.p_filesz)
            continue;
        cursor_take(&whole, segment.p_offset);
        struct cursor contents = cursor_take(&whole, segment.p_filesz);
        cursor_take(&contents, address - segment.p_vaddr);
        return contents;
    }
    return (struct cursor){.failed = true};
}
