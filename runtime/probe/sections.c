#include "probe/sections.h"

#include "arch/system.h"
#include "base/message.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *const section_names[PROF_SECTION_KINDS] = {
    [PROF_SECTION_SITES] = PROF_SITES_SECTION,
    [PROF_SECTION_LLVM_ENTRIES] = "__patchable_function_entries",
    [PROF_SECTION_LLVM_EXITS] = "xray_instr_map",
};

static const char other_file[] = "its file has been replaced";
static const char no_headers[] = "its file has no section headers";

struct file {
    const unsigned char *bytes;
    size_t size;
};

static const void *view(const struct file *file, uint64_t offset, uint64_t count, size_t size)
{
    bool fits = offset <= file->size && count <= (file->size - offset) / size;
    return fits ? file->bytes + offset : NULL;
}

const Elf64_Phdr *prof_segment_holding(const struct prof_image *image, uintptr_t address,
                                       size_t size, unsigned flags)
{
    for (size_t index = 0; index < image->header_count; index++) {
        const Elf64_Phdr *segment = &image->headers[index];
        uintptr_t offset = address - image->bias - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (segment->p_flags & flags) == flags &&
            offset <= segment->p_filesz && size <= segment->p_filesz - offset)
            return segment;
    }
    return NULL;
}

/* The notes hold the build id, if there is one. */
static bool is_loaded_file(const struct prof_image *image, const struct file *file,
                           const Elf64_Ehdr *header)
{
    const void *segments = view(file, header->e_phoff, image->header_count, sizeof(Elf64_Phdr));
    if (!segments || header->e_phnum != image->header_count ||
        !prof_equal_bytes(segments, image->headers, image->header_count * sizeof(Elf64_Phdr)))
        return false;
    for (size_t index = 0; index < image->header_count; index++) {
        const Elf64_Phdr *segment = &image->headers[index];
        uintptr_t address = image->bias + segment->p_vaddr;
        if (segment->p_type != PT_NOTE ||
            !prof_segment_holding(image, address, segment->p_filesz, PF_R))
            continue;
        const void *notes = view(file, segment->p_offset, segment->p_filesz, 1);
        if (!notes || !prof_equal_bytes(notes, (const void *)address, segment->p_filesz))
            return false;
    }
    return true;
}

static bool has_name(const struct file *names, const Elf64_Shdr *section, const char *name)
{
    size_t size = prof_length(name) + 1;
    const void *text = view(names, section->sh_name, size, 1);
    return text && prof_equal_bytes(text, name, size);
}

static const char *add_part(const struct prof_image *image, const Elf64_Shdr *section,
                            struct prof_section_parts *list)
{
    uintptr_t address = image->bias + section->sh_addr;
    if (!prof_segment_holding(image, address, section->sh_size, PF_R))
        return "its table of probes is not loaded";
    if (list->count == PROF_SECTION_PART_LIMIT)
        return "its table of probes is in too many pieces";
    list->parts[list->count].start = (const unsigned char *)address;
    list->parts[list->count++].size = section->sh_size;
    list->size += section->sh_size;
    return NULL;
}

const char *prof_sections_parse(const struct prof_image *image, const unsigned char *bytes,
                                size_t size, struct prof_section_parts *sections)
{
    const struct file file = {bytes, size};
    prof_zero(sections, PROF_SECTION_KINDS * sizeof *sections);
    const Elf64_Ehdr *header = view(&file, 0, 1, sizeof *header);
    if (!header || !is_loaded_file(image, &file, header))
        return other_file;

    const Elf64_Shdr *table = view(&file, header->e_shoff, 1, sizeof *table);
    if (!table || !header->e_shoff || header->e_shoff % sizeof(uint64_t))
        return no_headers;
    uint64_t count = header->e_shnum ? header->e_shnum : table->sh_size;
    uint64_t names_index = header->e_shstrndx == SHN_XINDEX ? table->sh_link : header->e_shstrndx;
    if (!view(&file, header->e_shoff, count, sizeof *table) || names_index >= count)
        return no_headers;
    struct file names = {.size = table[names_index].sh_size};
    names.bytes = view(&file, table[names_index].sh_offset, names.size, 1);
    if (!names.bytes)
        return no_headers;

    for (const Elf64_Shdr *section = table; section < table + count; section++) {
        for (size_t kind = 0; kind < PROF_SECTION_KINDS; kind++) {
            if (!section->sh_size || !has_name(&names, section, section_names[kind]))
                continue;
            const char *error = add_part(image, section, &sections[kind]);
            if (error)
                return error;
        }
    }
    return NULL;
}

static const char *read_file(const struct prof_image *image, const char *path,
                             struct prof_section_parts *sections)
{
    long descriptor = PROF_SYSTEM(open, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return prof_error_text(descriptor);
    long size = PROF_SYSTEM(lseek, descriptor, 0, SEEK_END);
    long bytes = PROF_SYSTEM(mmap, NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    PROF_SYSTEM(close, descriptor);
    if (bytes < 0)
        return prof_error_text(bytes);
    const char *error = prof_sections_parse(image, (const unsigned char *)bytes, size, sections);
    PROF_SYSTEM(munmap, bytes, size);
    return error;
}

const char *prof_sections_find(const struct prof_image *image, struct prof_section_parts *sections)
{
    /* The link survives the file's deletion, but names the dynamic linker if that was run. */
    if (image->flags & PROF_MODULE_PROGRAM && !read_file(image, "/proc/self/exe", sections))
        return NULL;
    return read_file(image, image->path, sections);
}
