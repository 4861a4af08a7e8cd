#include "viewer/page.h"

#include "viewer/data.h"

#include <string.h>

static const char viewer_page[] =
#include "page.inc"
    ;

static const char placeholder[] = "@DATA@";

/* In JSON a "<" can only be in a string. Escaped, it cannot end the element that holds the data,
 * nor begin a comment that would hide that end. */
static const char escaped_bracket[] = "\\u003c";

char *page_with_data(const char *data)
{
    size_t size = strlen(viewer_page) + 1;
    for (const char *next = data; *next; next++)
        size += *next == '<' ? strlen(escaped_bracket) : 1;
    char *page = allocate(size, 1);
    const char *place = strstr(viewer_page, placeholder);
    char *end = mempcpy(page, viewer_page, (size_t)(place - viewer_page));
    for (const char *next = data; *next; next++) {
        if (*next == '<')
            end = stpcpy(end, escaped_bracket);
        else
            *end++ = *next;
    }
    stpcpy(end, place + strlen(placeholder));
    return page;
}

bool write_page(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    char *data = page_data(report, output, 0);
    char *page = page_with_data(data);
    fputs(page, output->stream);
    free(page);
    free(data);
    return true;
}
