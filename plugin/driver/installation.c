#include "driver/installation.h"

#include "common/host.h"
#include "driver/message.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static char *find_prefix(void)
{
    char *program = realpath("/proc/self/exe", NULL);
    if (!program) /* A build root may have no /proc. */
        program = realpath((const char *)getauxval(AT_EXECFN), NULL);
    if (!program)
        message_fail("cannot find where it is installed: %s", strerror(errno));
    return dirname(dirname(program));
}

const char *installation_part(const char *name)
{
    static const char *prefix;
    if (!prefix)
        prefix = find_prefix();
    const char *path = concat(prefix, "/", name, NULL);
    if (access(path, R_OK) != 0)
        message_fail("cannot read %s: %s; install profpass again, and move it only as a whole",
                     path, strerror(errno));
    return path;
}

bool installation_serves(const char *family)
{
    DIR *builds = opendir(installation_part("lib/" PROF_BUILDS_DIRECTORY));
    if (!builds)
        return false;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(builds));)
        found = strncmp(entry->d_name, family, strlen(family)) == 0;
    closedir(builds);
    return found;
}
