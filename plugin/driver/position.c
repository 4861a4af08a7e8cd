#include "driver/position.h"

#include "common/unit.h"
#include "driver/message.h"
#include "driver/objects.h"

#include <string.h>

static bool has_direct_counters(Elf *object, void *context)
{
    (void)context;
    size_t names;
    if (elf_getshdrstrndx(object, &names) != 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(object, names, header.sh_name) : NULL;
        if (name && strcmp(name, PROF_DIRECT_COUNTERS_SECTION) == 0)
            return true;
    }
    return false;
}

void position_explain_failure(const struct request *request)
{
    if (request->product != PRODUCT_LIBRARY)
        return;
    const char *culprit = objects_find_in_inputs(request, has_direct_counters, NULL);
    if (culprit)
        message_note("%s was compiled without -fPIC, so its counters cannot go into a shared "
                     "library; compile it again with -fPIC (in CMake, set "
                     "CMAKE_POSITION_INDEPENDENT_CODE)",
                     culprit);
}
