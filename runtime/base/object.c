#include "base/object.h"

#include "abi/module.h"
#include "base/text.h"

static bool has_owner(const Elf64_Nhdr *note, const char *owner)
{
    size_t size = prof_length(owner) + 1;
    return note->n_namesz == size && prof_equal_bytes(note + 1, owner, size);
}

static void read_notes(struct prof_object *object, const Elf64_Phdr *header)
{
    const unsigned char *notes = (const unsigned char *)(object->bias + header->p_vaddr);
    size_t padding = header->p_align == 8 ? 7 : 3;
    size_t offset = 0;
    while (offset + sizeof(Elf64_Nhdr) <= header->p_memsz) {
        const Elf64_Nhdr *note = (const Elf64_Nhdr *)(notes + offset);
        size_t contents = (offset + sizeof *note + note->n_namesz + padding) & ~padding;
        if (contents + note->n_descsz > header->p_memsz)
            return;
        /* gold can leave several, of which tools take the first. */
        if (!object->build_id && note->n_type == NT_GNU_BUILD_ID && has_owner(note, "GNU") &&
            note->n_descsz <= PROF_BUILD_ID_LIMIT) {
            object->build_id = notes + contents;
            object->build_id_size = note->n_descsz;
        }
        if (note->n_type != PROF_ABI_VERSION && has_owner(note, PROF_NOTE_OWNER))
            object->foreign_version = note->n_type;
        offset = (contents + note->n_descsz + padding) & ~padding;
    }
}

void prof_object_examine(struct prof_object *object)
{
    const Elf64_Phdr *end = object->headers + object->header_count;
    object->start = UINTPTR_MAX;
    object->end = 0;
    for (const Elf64_Phdr *header = object->headers; header < end; header++) {
        uintptr_t address = object->bias + header->p_vaddr;
        if (header->p_type == PT_LOAD && address < object->start)
            object->start = address;
        if (header->p_type == PT_LOAD && address + header->p_memsz > object->end)
            object->end = address + header->p_memsz;
    }
    /* Tools that edit binaries can leave a note's header pointing outside the loaded part. */
    for (const Elf64_Phdr *header = object->headers; header < end; header++) {
        uintptr_t address = object->bias + header->p_vaddr;
        if (header->p_type == PT_NOTE && address >= object->start &&
            address + header->p_memsz <= object->end)
            read_notes(object, header);
    }
}
