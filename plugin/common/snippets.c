#include "common/snippets.h"

#include "abi/marks.h"
#include "abi/module.h"
#include "common/memory.h"
#include "common/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define API_NAME(name) #name,
static const char *const api_names[] = {PROF_API_FUNCTIONS(API_NAME)};
enum { API_COUNT = sizeof api_names / sizeof *api_names };

uint64_t prof_stub_api_bit(const char *name)
{
    for (size_t i = 0; i < API_COUNT; i++)
        if (strcmp(name, api_names[i]) == 0)
            return UINT64_C(1) << i;
    return 0;
}

/* What each blank stands for: a text, or else a number. */
struct blank {
    const char *name;
    const char *text;
    size_t number;
};

#define OFFSET(field) #field, NULL, offsetof(struct prof_module, field)
static const struct blank blanks[] = {
    {"MODULE", PROF_MODULE_SYMBOL, 0},
    {"ATTACH", PROF_ATTACH_SYMBOL, 0},
    {"BAR", PROF_BAR_SYMBOL, 0},
    {"EVENT", PROF_EVENT_SYMBOL, 0},
    {"REGISTER", PROF_REGISTER_SYMBOL, 0},
    {"SONAME", PROF_RUNTIME_SONAME, 0},
    {"NOTE_OWNER", PROF_NOTE_OWNER, 0},
    {"FUNCTIONS", PROF_FUNCTIONS_SECTION, 0},
    {"BLOCKS", PROF_BLOCKS_SECTION, 0},
    {"COUNTERS", PROF_COUNTERS_SECTION, 0},
    {"TRACEPOINTS", PROF_TRACEPOINTS_SECTION, 0},
    {"CALL_SITES", PROF_CALL_SITES_SECTION, 0},
    {"VERSION", NULL, PROF_ABI_VERSION},
    {"NOTE_OWNER_SIZE", NULL, sizeof PROF_NOTE_OWNER},
    {"IDLE_COUNTER_SLOT", NULL, PROF_IDLE_COUNTER_SLOT},
    {"IDLE_HELD_CALL_SLOT", NULL, PROF_IDLE_HELD_CALL_SLOT},
    {"RELAY_COUNT", NULL, PROF_RELAY_COUNT},
    {"RELAY_SIZE", NULL, PROF_RELAY_SIZE},
    {"MODULE_SIZE", NULL, sizeof(struct prof_module)},
    {"SEAL_SALT", NULL, PROF_SEAL_SALT},
    {"mark", NULL, offsetof(struct prof_marks, mark)},
    {"scope", NULL, offsetof(struct prof_marks, scope)},
    {OFFSET(counter_slot)},
    {OFFSET(held_call_slot)},
    {OFFSET(events)},
    {OFFSET(api)},
    {OFFSET(attach)},
    {OFFSET(event)},
    {OFFSET(finish)},
    {OFFSET(relay_targets)},
    {OFFSET(relays)},
};

static const struct {
    char escape; /* starts an operand, and is doubled to stand for itself */
    const char *unique;
} notations[] = {
    [PROF_NOTATION_PLAIN] = {0, NULL},
    [PROF_NOTATION_GCC] = {'%', "%="},
    [PROF_NOTATION_LLVM] = {'$', "${:uid}"},
};

static bool fill_from(FILE *out, const char *name, const struct blank *table, size_t count)
{
    for (const struct blank *blank = table; blank < table + count; blank++) {
        size_t length = strlen(blank->name);
        if (strncmp(blank->name, name, length) != 0 || name[length] != '>')
            continue;
        if (blank->text)
            fputs(blank->text, out);
        else
            fprintf(out, "%zu", blank->number);
        return true;
    }
    return false;
}

/* Comments are dropped. */
static void write_template(FILE *out, const char *text, enum prof_notation notation,
                           const char *symbol, size_t offset)
{
    static size_t serial;
    const struct blank own[] = {{"symbol", symbol, 0},
                                {"offset", NULL, offset},
                                {"unique", notations[notation].unique, serial++}};
    char escape = notations[notation].escape;
    for (const char *next = text; *next; next++) {
        if (*next == '#') {
            next += strcspn(next, "\n") - 1;
        } else if (*next == '<') {
            if (isdigit(*++next))
                fprintf(out, "%c%c", escape, *next);
            else if (!fill_from(out, next, own, sizeof own / sizeof *own) &&
                     !fill_from(out, next, blanks, sizeof blanks / sizeof *blanks))
                abort();
            next += strcspn(next, ">");
        } else {
            if (*next == escape)
                fputc(escape, out);
            fputc(*next, out);
        }
    }
}

char *prof_snippet_text(enum prof_operation operation, enum prof_notation notation,
                        const char *symbol, size_t offset)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = prof_require(open_memstream(&text, &size));
    write_template(out, prof_target.snippets[operation].text, notation, symbol, offset);
    return prof_require(fclose(out) == 0 ? text : NULL);
}

void prof_stub_write(FILE *out, const char *runtime_path, uint64_t api_bits)
{
    char *path = prof_quote(runtime_path);
    write_template(out, prof_target.stub, PROF_NOTATION_PLAIN, path, 0);
    free(path);
    for (size_t i = 0; i < API_COUNT; i++)
        if (api_bits >> i & 1)
            write_template(out, prof_target.forwarder, PROF_NOTATION_PLAIN, api_names[i],
                           i * sizeof(prof_code));
}
