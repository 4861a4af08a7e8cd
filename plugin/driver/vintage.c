#include "driver/vintage.h"

#include "abi/module.h"
#include "driver/message.h"
#include "driver/objects.h"

#include <libiberty/libiberty.h>
#include <string.h>

static bool notes_name_other_version(Elf_Data *notes, unsigned *version)
{
    GElf_Nhdr note;
    size_t owner;
    size_t description;
    for (size_t next = 0; (next = gelf_getnote(notes, next, &note, &owner, &description));) {
        if (note.n_namesz == sizeof PROF_NOTE_OWNER && note.n_type != PROF_ABI_VERSION &&
            memcmp((const char *)notes->d_buf + owner, PROF_NOTE_OWNER, note.n_namesz) == 0) {
            *version = note.n_type;
            return true;
        }
    }
    return false;
}

static bool has_other_version(Elf *elf, void *version)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_NOTE &&
            notes_name_other_version(elf_getdata(section, NULL), version))
            return true;
    }
    return false;
}

void vintage_check_product(const struct request *request)
{
    unsigned version;
    if (!objects_find_in_file(request->output, has_other_version, &version))
        return;
    unlink_if_ordinary(request->output);
    const char *culprit = objects_find_in_inputs(request, has_other_version, &version);
    message_fail("%s was compiled by another version of profpass (ABI %u; this is ABI %d); "
                 "compile it again, for example after 'make clean'",
                 culprit ? culprit : "an object in one of the libraries", version,
                 PROF_ABI_VERSION);
}
