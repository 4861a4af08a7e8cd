#include "driver/cache.h"

#include "common/host.h"
#include "driver/installation.h"

#include <dirent.h>
#include <libiberty/hashtab.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void hash_text(hashval_t *hash, const char *text)
{
    *hash = iterative_hash(text, strlen(text) + 1, *hash);
}

/* By size and time, as ccache identifies a compiler. */
static void hash_file(hashval_t *hash, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    long facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    hash_text(hash, lbasename(path));
    *hash = iterative_hash(facts, sizeof facts, *hash);
}

static void hash_directory(hashval_t *hash, const char *directory)
{
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    for (int index = 0; index < count; index++) {
        char *path = concat(directory, "/", entries[index]->d_name, NULL);
        hash_file(hash, path);
        free(path);
        free(entries[index]);
    }
    free((void *)entries);
}

/* In angle brackets, so that it is the name of neither a file nor a function. */
static const char *fingerprint(const struct compiler *compiler)
{
    hashval_t hash = 0;
    for (size_t index = 0; index < compiler->command.count; index++)
        hash_text(&hash, compiler->command.items[index]);
    hash_file(&hash, compiler_path(compiler));
    hash_file(&hash, installation_part("lib/libprofpass.so"));
    hash_directory(&hash, installation_part("lib/" PROF_BUILDS_DIRECTORY));
    return xasprintf("<profpass-%08x>", hash);
}

const char *cache_plugin_argument(const struct compiler *compiler)
{
    return concat("exclude=", fingerprint(compiler), NULL);
}

void cache_add_marker(struct words *command, const struct compiler *compiler)
{
    /* ccache sets this for the commands that it runs, so that it does not run inside itself. */
    if (!getenv("CCACHE_DISABLE"))
        return;
    words_add(command, xasprintf("-D__PROFPASS_BUILD__=\"%s\"", fingerprint(compiler)));
    words_add(command, "-include");
    words_add(command, installation_part("lib/" PROF_BUILDS_DIRECTORY "/cache-marker.h"));
}
