/* The input is PROFTRACE and, after a null byte, every properties file. */
#include "base/memory.h"
#include "trace/options/options.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static struct prof_trace_options options, reparsed;
static char pools[2][PROF_OPTION_POOL_SIZE];
static struct prof_span file;

void *prof_map(size_t size)
{
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void prof_unmap(void *memory, size_t size)
{
    munmap(memory, size);
}

static long read_file(const char *path, char *bytes, size_t capacity, const char **reason)
{
    (void)path;
    (void)reason;
    size_t size = prof_span_size(file) < capacity ? prof_span_size(file) : capacity;
    memcpy(bytes, file.start, size);
    return (long)size;
}

/* What `what` prints of selectors can be typed again. */
static void reparse(const char *option, void *unused)
{
    (void)unused;
    char mistake[PROF_MISTAKE_SIZE];
    if (!strstr(option, "output=") && !prof_trace_options_parse(&reparsed, option, NULL, mistake))
        abort();
}

static void check_accepted(const char *text)
{
    prof_trace_options_reset(&reparsed, pools[1]);
    prof_trace_options_describe(&options, reparse, NULL);
    for (uint32_t i = 0; i <= PROF_LEVEL_LIMIT; i++) {
        const struct prof_point_identity point = {i % 2 ? "mt" : "db", "entry", i, i};
        if (prof_trace_options_destinations(&options, &point) !=
            prof_trace_options_destinations(&reparsed, &point))
            abort();
    }
    for (size_t i = 0; i < options.pattern_count && i < 4; i++)
        prof_pattern_matches(&options.patterns[i], text, "src/a.c");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    size_t length = strlen(text);
    file = (struct prof_span){(const char *)data + length + (length < size),
                              (const char *)data + size};
    char mistake[PROF_MISTAKE_SIZE];
    prof_trace_options_reset(&options, pools[0]);
    if (prof_trace_options_parse(&options, text, read_file, mistake))
        check_accepted(text);
    else if (!strchr(mistake, '"'))
        abort();
    free(text);
    return 0;
}
