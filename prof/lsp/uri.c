#include "lsp/uri.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

static const char *path_part(const char *uri)
{
    static const char *const prefixes[] = {"file://localhost/", "file:///", "file:/"};
    for (size_t i = 0; uri && i < COUNT_OF(prefixes); i++)
        if (starts_with(uri, prefixes[i]))
            return uri + strlen(prefixes[i]) - 1;
    return NULL;
}

char *path_of_uri(const char *uri)
{
    const char *from = path_part(uri);
    if (!from || from[1] == '/')
        return NULL;
    char *path = allocate(strlen(from) + 1, 1);
    for (char *to = path; *from; to++) {
        bool is_escape =
            *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to = (char)(is_escape ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from);
        from += is_escape ? 3 : 1;
    }
    char *real = realpath(path, NULL);
    if (real)
        free(path);
    return real ? real : path;
}

char *percent_encoded(const char *text)
{
    char *encoded = allocate(strlen(text) + 1, 3);
    for (char *to = encoded; *text; text++) {
        unsigned char byte = *text;
        if ((byte < 0x80 && isalnum(byte)) || strchr("-._~/", byte))
            *to++ = *text;
        else
            to += snprintf(to, sizeof "%XX", "%%%02X", byte);
    }
    return encoded;
}

char *uri_of_path(const char *path)
{
    char *encoded = percent_encoded(path);
    char *uri = format_text("file://%s", encoded);
    free(encoded);
    return uri;
}
