#include "driver/vintage.h"

#include "abi/module.h"
#include "driver/message.h"

#include <fcntl.h>
#include <gelf.h>
#include <libiberty/libiberty.h>
#include <string.h>
#include <unistd.h>

struct stranger {
    const char *name; /* null if there is none */
    unsigned version;
};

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

static bool has_other_version(Elf *elf, unsigned *version)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_NOTE &&
            notes_name_other_version(elf_getdata(section, NULL), version))
            return true;
    }
    return false;
}

static struct stranger search_archive(int descriptor, Elf *archive, const char *path)
{
    struct stranger stranger = {0};
    for (Elf_Cmd next = ELF_C_READ_MMAP; next != ELF_C_NULL && !stranger.name;) {
        Elf *member = elf_begin(descriptor, next, archive);
        if (has_other_version(member, &stranger.version))
            stranger.name = xasprintf("%s(%s)", path, elf_getarhdr(member)->ar_name);
        next = elf_next(member);
        elf_end(member);
    }
    return stranger;
}

static struct stranger search_file(const char *path)
{
    struct stranger stranger = {0};
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        return stranger;
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (elf_kind(elf) == ELF_K_AR)
        stranger = search_archive(descriptor, elf, path);
    else if (has_other_version(elf, &stranger.version))
        stranger.name = path;
    elf_end(elf);
    close(descriptor);
    return stranger;
}

static const char *find_culprit(const struct words *inputs)
{
    for (size_t index = 0; index < inputs->count; index++) {
        struct stranger stranger = search_file(inputs->items[index]);
        if (stranger.name)
            return stranger.name;
    }
    return "an object in one of the libraries";
}

void vintage_check_product(const struct request *request)
{
    elf_version(EV_CURRENT);
    struct stranger stranger = search_file(request->output);
    if (!stranger.name)
        return;
    unlink_if_ordinary(request->output);
    message_fail("%s was compiled by another version of profpass (ABI %u; this is ABI %d); "
                 "compile it again, for example after 'make clean'",
                 find_culprit(&request->inputs), stranger.version, PROF_ABI_VERSION);
}
