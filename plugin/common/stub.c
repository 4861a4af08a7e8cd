#include "common/stub.h"

#include "abi/module.h"
#include "common/text.h"

#include <string.h>

__asm__(".pushsection .rodata\n"
        "stub_source: .incbin \"" STUB_FILE "\"\n"
        ".byte 0\n"
        ".popsection");
extern const char stub_source[] __attribute__((visibility("hidden")));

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

/* What each <NAME> in stub.s stands for: a text, or else a number. */
struct blank {
    const char *name;
    const char *text;
    size_t number;
};

#define OFFSET(field) #field, NULL, offsetof(struct prof_module, field)
static const struct blank blanks[] = {
    {"MODULE", PROF_MODULE_SYMBOL, 0},
    {"ATTACH", PROF_ATTACH_SYMBOL, 0},
    {"EVENT", PROF_EVENT_SYMBOL, 0},
    {"REGISTER", PROF_REGISTER_SYMBOL, 0},
    {"SONAME", PROF_RUNTIME_SONAME, 0},
    {"NOTE_OWNER", PROF_NOTE_OWNER, 0},
    {"FUNCTIONS", PROF_FUNCTIONS_SECTION, 0},
    {"BLOCKS", PROF_BLOCKS_SECTION, 0},
    {"COUNTERS", PROF_COUNTERS_SECTION, 0},
    {"TRACEPOINTS", PROF_TRACEPOINTS_SECTION, 0},
    {"VERSION", NULL, PROF_ABI_VERSION},
    {"NOTE_OWNER_SIZE", NULL, sizeof PROF_NOTE_OWNER},
    {"IDLE_COUNTER_SLOT", NULL, PROF_IDLE_COUNTER_SLOT},
    {"IDLE_REGION_SLOT", NULL, PROF_IDLE_REGION_SLOT},
    {"RELAY_COUNT", NULL, PROF_RELAY_COUNT},
    {"RELAY_SIZE", NULL, PROF_RELAY_SIZE},
    {"MODULE_SIZE", NULL, sizeof(struct prof_module)},
    {OFFSET(events)},
    {OFFSET(attach)},
    {OFFSET(event)},
    {OFFSET(finish)},
    {OFFSET(relay_targets)},
    {OFFSET(relays)},
};

static void fill_blank(FILE *out, const char *name, size_t length, const char *runtime_path)
{
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++) {
        if (strncmp(blanks[i].name, name, length) != 0 || blanks[i].name[length])
            continue;
        if (blanks[i].text)
            fputs(blanks[i].text, out);
        else
            fprintf(out, "%zu", blanks[i].number);
        return;
    }
    /* The one other blank. */
    prof_write_string(out, runtime_path);
}

static void write_source(FILE *out, const char *runtime_path)
{
    for (const char *next = stub_source; *next;) {
        size_t length = strcspn(next, "<#");
        fwrite(next, 1, length, out);
        next += length;
        if (*next == '#') {
            next += strcspn(next, "\n");
        } else if (*next == '<') {
            length = strcspn(++next, ">");
            fill_blank(out, next, length, runtime_path);
            next += length + 1;
        }
    }
}

static void write_forwarder(FILE *out, size_t index)
{
    const char *name = api_names[index];
    fprintf(out, ".ifndef .Lprof_forward_%s\n", name);
    fprintf(out, ".pushsection .text.%s,\"axG\",@progbits,__prof_forward_%s,comdat\n", name, name);
    fprintf(out, ".weak %s\n.hidden %s\n.type %s,@function\n", name, name, name);
    fprintf(out, "%s:\n.Lprof_forward_%s:\n.cfi_startproc\nendbr64\n", name, name);
    /* %rax must survive, as it describes the arguments of a variadic call. */
    fprintf(out, "mov " PROF_MODULE_SYMBOL "+%zu(%%rip),%%r11\n",
            offsetof(struct prof_module, api));
    fprintf(out, "test %%r11,%%r11\njz 1f\njmp *%zu(%%r11)\n", index * sizeof(prof_code));
    fputs("1: mov $-1,%eax\nret\n.cfi_endproc\n.popsection\n.endif\n", out);
}

void prof_stub_write(FILE *out, const char *runtime_path, uint64_t api_bits)
{
    write_source(out, runtime_path);
    for (size_t i = 0; i < API_COUNT; i++)
        if (api_bits >> i & 1)
            write_forwarder(out, i);
}
