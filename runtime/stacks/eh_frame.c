#include "stacks/eh_frame.h"

/* The only form in which linkers write the index of .eh_frame_hdr: two signed 32-bit distances from
 * the section's start, to the code and to its FDE. */
enum { INDEX_VERSION = 1, INDEX_ENCODING = 0x3b, INDEX_ROW_SIZE = 8 };

struct prof_bytes prof_segment_at(const struct prof_segments *segments, uintptr_t address,
                                  unsigned flags)
{
    for (size_t index = 0; index < segments->count; index++) {
        const Elf64_Phdr *header = &segments->headers[index];
        uintptr_t start = segments->bias + header->p_vaddr;
        if (header->p_type == PT_LOAD && (header->p_flags & flags) == flags &&
            address - start < header->p_filesz)
            return (struct prof_bytes){(const unsigned char *)start,
                                       (const unsigned char *)start + header->p_filesz, false};
    }
    return (struct prof_bytes){.spoiled = true};
}

static struct prof_bytes read_from(const struct prof_segments *segments, uintptr_t address)
{
    struct prof_bytes bytes = prof_segment_at(segments, address, PF_R);
    if (!bytes.spoiled)
        bytes.next = (const unsigned char *)address;
    return bytes;
}

static uintptr_t find_index(const struct prof_segments *segments)
{
    for (size_t index = 0; index < segments->count; index++)
        if (segments->headers[index].p_type == PT_GNU_EH_FRAME)
            return segments->bias + segments->headers[index].p_vaddr;
    return 0;
}

static uintptr_t read_distance(const unsigned char *field)
{
    int32_t distance = 0;
    __builtin_memcpy(&distance, field, sizeof distance);
    return (uintptr_t)distance;
}

/* The FDE of the last function that starts at or before the address, or 0. */
static uintptr_t search_index(const struct prof_segments *segments, uintptr_t address)
{
    uintptr_t origin = find_index(segments);
    struct prof_bytes index = read_from(segments, origin);
    uint64_t version = prof_bytes_fixed(&index, 1);
    unsigned section_encoding = (unsigned)prof_bytes_fixed(&index, 1);
    unsigned count_encoding = (unsigned)prof_bytes_fixed(&index, 1);
    if (version != INDEX_VERSION || prof_bytes_fixed(&index, 1) != INDEX_ENCODING)
        return 0;
    prof_bytes_pointer(&index, section_encoding & PROF_POINTER_FORMAT);
    size_t count = prof_bytes_pointer(&index, count_encoding);
    if (!count || count > prof_bytes_left(&index) / INDEX_ROW_SIZE)
        return 0;
    const unsigned char *row = index.next;
    for (; count > 1; count -= count / 2) {
        const unsigned char *middle = row + count / 2 * INDEX_ROW_SIZE;
        if (origin + read_distance(middle) <= address)
            row = middle;
    }
    return origin + read_distance(row + INDEX_ROW_SIZE / 2);
}

/* The contents of a CIE or FDE. */
static struct prof_bytes read_record(const struct prof_segments *segments, uintptr_t address)
{
    struct prof_bytes bytes = read_from(segments, address);
    return prof_bytes_take(&bytes, prof_bytes_fixed(&bytes, 4));
}

/* How a CIE says that its FDEs are written. */
struct form {
    unsigned encoding;
    bool has_augmentation;
};

static bool read_augmentation(const unsigned char *letters, struct prof_bytes data,
                              struct form *form, struct prof_unwind_entry *entry)
{
    for (; *letters; letters++) {
        if (*letters == 'R')
            form->encoding = (unsigned)prof_bytes_fixed(&data, 1);
        else if (*letters == 'P')
            prof_bytes_pointer(&data, prof_bytes_fixed(&data, 1) & PROF_POINTER_FORMAT);
        else if (*letters == 'L')
            prof_bytes_fixed(&data, 1);
        else if (*letters == 'S')
            entry->is_signal_trampoline = true;
        else
            break;
    }
    return !data.spoiled;
}

static bool read_common(struct prof_bytes common, struct form *form,
                        struct prof_unwind_entry *entry)
{
    if (prof_bytes_fixed(&common, 4) != 0)
        return false;
    uint64_t version = prof_bytes_fixed(&common, 1);
    const unsigned char *letters = common.next;
    while (prof_bytes_fixed(&common, 1))
        continue;
    entry->code_unit = prof_bytes_unsigned(&common);
    entry->data_unit = prof_bytes_signed(&common);
    entry->return_column =
        version == 1 ? prof_bytes_fixed(&common, 1) : prof_bytes_unsigned(&common);
    entry->is_signal_trampoline = false;
    if (common.spoiled || (version != 1 && version != 3) || (*letters && *letters != 'z'))
        return false;
    form->has_augmentation = *letters == 'z';
    if (form->has_augmentation &&
        !read_augmentation(letters + 1, prof_bytes_take(&common, prof_bytes_unsigned(&common)),
                           form, entry))
        return false;
    entry->common_program = common;
    return true;
}

bool prof_unwind_entry_find(const struct prof_segments *segments, uintptr_t address,
                            struct prof_unwind_entry *entry)
{
    struct prof_bytes own = read_record(segments, search_index(segments, address));
    uintptr_t common = (uintptr_t)own.next;
    common -= prof_bytes_fixed(&own, 4);
    struct form form = {0};
    if (own.spoiled || !read_common(read_record(segments, common), &form, entry))
        return false;
    entry->start = prof_bytes_pointer(&own, form.encoding);
    entry->end = entry->start + prof_bytes_pointer(&own, form.encoding & PROF_POINTER_FORMAT);
    if (form.has_augmentation)
        prof_bytes_take(&own, prof_bytes_unsigned(&own));
    entry->own_program = own;
    return !own.spoiled && address >= entry->start && address < entry->end;
}
