/* Makes nameless routines of the code that .eh_frame describes and no symbol covers. */
#include "symbols/binary.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

/* The only encoding of addresses that x86-64 compilers use for the small and medium code models. */
enum { USUAL_ENCODING = DW_EH_PE_pcrel | DW_EH_PE_sdata4 };

static bool has_usual_encoding(const Dwarf_CIE *common)
{
    const char *letter = strchr(common->augmentation, 'R');
    if (!letter || (letter[1] && strcmp(letter, "RS") != 0) || !common->augmentation_data_size)
        return false;
    return common->augmentation_data[common->augmentation_data_size - 1] == USUAL_ENCODING;
}

static struct routine routine_of(const Dwarf_FDE *description, const struct section *section)
{
    struct cursor fields =
        cursor_over(description->start, (size_t)(description->end - description->start), false);
    uint64_t here = section->address + (uint64_t)(description->start - section->bytes.next);
    uint64_t start = here + (uint64_t)(int32_t)cursor_fixed(&fields, sizeof(int32_t));
    return (struct routine){.start = start, .end = start + cursor_fixed(&fields, sizeof(int32_t))};
}

static void add_described_routines(struct binary *binary, Elf_Scn *frames)
{
    struct section section = elf_section_contents(frames);
    Elf_Data data = {.d_buf = (void *)section.bytes.next, .d_size = section.bytes.left};
    const unsigned char *identity = (unsigned char *)elf_getident(binary->file.elf, NULL);
    struct map usable = {0};
    Dwarf_CFI_Entry entry;
    Dwarf_Off next;
    for (Dwarf_Off offset = 0;
         dwarf_next_cfi(identity, &data, true, offset, &next, &entry) == 0 && next > offset;
         offset = next) {
        if (dwarf_cfi_cie_p(&entry))
            *map_at(&usable, offset, 0) = has_usual_encoding(&entry.cie);
        else if (map_get(&usable, entry.fde.CIE_pointer, 0))
            *LIST_APPEND(&binary->routines) = routine_of(&entry.fde, &section);
    }
    map_free(&usable);
}

static int compare_routines(const void *left_item, const void *right_item)
{
    const struct routine *left = left_item;
    const struct routine *right = right_item;
    return left->start != right->start ? COMPARE(left->start, right->start)
                                       : COMPARE(right->symbol_count, left->symbol_count);
}

static void remove_overlaps(struct binary *binary)
{
    struct routine *routines = binary->routines.items;
    size_t kept = 0;
    for (size_t i = 0; i < binary->routines.count; i++) {
        bool overlaps = kept && routines[i].start < routines[kept - 1].end;
        if (routines[i].end <= routines[i].start || (overlaps && !routines[i].symbol_count))
            continue;
        if (overlaps)
            routines[kept - 1].end = routines[i].start;
        routines[kept++] = routines[i];
    }
    binary->routines.count = kept;
}

void read_unwinding_tables(struct binary *binary)
{
    Elf_Scn *frames = elf_file_find(&binary->file, ".eh_frame", NULL);
    if (!elf_section_contents(frames).bytes.left)
        return;
    add_described_routines(binary, frames);
    LIST_SORT(&binary->routines, compare_routines);
    remove_overlaps(binary);
}
