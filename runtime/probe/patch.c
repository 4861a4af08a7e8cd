#include "probe/patch.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/membarrier.h>
#include <sys/mman.h>

enum {
    CALL = 0xe8,
    JUMP = 0xe9,
    SHORT_JUMP = 0xeb,
    RETURN = 0xc3,
    /* These change only the flags, whatever their operands of one and four bytes. */
    TEST_AL = 0xa8,
    TEST_EAX = 0xa9,
    SHORT_JUMP_SIZE = 2,
};

struct patcher {
    const struct prof_image *image;
    const prof_code *targets;
    long memory; /* a descriptor of /proc/self/mem, or negative if the code is writable */
    int error;
};

bool prof_patch_is_dormant(const unsigned char *code, enum prof_patch_form form)
{
    if (form == PROF_PATCH_RETURN)
        return code[0] == RETURN;
    if (form == PROF_PATCH_SLED)
        return code[0] == SHORT_JUMP && code[1] == PROF_SLED_SIZE - SHORT_JUMP_SIZE;
    return prof_equal_bytes(code, "\x0f\x1f\x44\x00", 4);
}

/* Makes every thread fetch its instructions afresh. */
static void synchronize(void)
{
    if (PROF_SYSTEM(membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE) == 0)
        return;
    if (PROF_SYSTEM(membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE) == 0 &&
        PROF_SYSTEM(membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE) == 0)
        return;
    /* Taking away a page that is in use interrupts each processor that runs this process. */
    char *page = prof_map(PROF_PAGE_SIZE);
    if (!page)
        return;
    *(volatile char *)page = 1;
    prof_unmap(page, PROF_PAGE_SIZE);
}

static int protect_code(const struct prof_image *image, int extra)
{
    int error = 0;
    for (size_t index = 0; index < image->header_count; index++) {
        const Elf64_Phdr *segment = &image->headers[index];
        if (segment->p_type != PT_LOAD || (segment->p_flags & (PF_X | PF_W)) != PF_X)
            continue;
        uintptr_t start = image->bias + segment->p_vaddr, slack = start % PROF_PAGE_SIZE;
        long result = PROF_SYSTEM(mprotect, start - slack, segment->p_memsz + slack,
                                  PROT_READ | PROT_EXEC | extra);
        if (result < 0)
            error = (int)result;
    }
    return error;
}

static void put(struct patcher *patcher, unsigned char *code, const void *bytes, size_t size)
{
    if (patcher->error)
        return;
    if (patcher->memory < 0) {
        prof_copy(code, bytes, size);
        return;
    }
    long written = PROF_SYSTEM(pwrite64, patcher->memory, bytes, size, code);
    if (written != (long)size)
        patcher->error = written < 0 ? (int)written : -EIO;
}

static void put_opcode(struct patcher *patcher, unsigned char *code, unsigned char opcode)
{
    put(patcher, code, &opcode, 1);
}

static void put_operand(struct patcher *patcher, unsigned char *code, unsigned target)
{
    intptr_t next = (intptr_t)code + PROF_PROBE_SIZE;
    intptr_t distance = (intptr_t)patcher->targets[target] - next;
    if (distance != (int32_t)distance) {
        struct prof_module *module = patcher->image->module;
        module->relay_targets[target] = patcher->targets[target];
        distance = (intptr_t)module->relays + (intptr_t)target * PROF_RELAY_SIZE - next;
    }
    if (distance != (int32_t)distance)
        patcher->error = -ERANGE;
    put(patcher, code + 1, &(int32_t){(int32_t)distance}, sizeof(int32_t));
}

static void free_operand(struct patcher *patcher, struct prof_patch *patch)
{
    if (patch->form == PROF_PATCH_ENTRY || patch->form == PROF_PATCH_CALL)
        put_opcode(patcher, patch->code, TEST_EAX);
}

static void write_operand(struct patcher *patcher, struct prof_patch *patch)
{
    unsigned char *code = patch->code;
    if (patch->form == PROF_PATCH_SLED) {
        put(patcher, code + SHORT_JUMP_SIZE, "\x0f\x1f\x40\x00", 4);
        code += PROF_SLED_SIZE - PROF_PROBE_SIZE;
        put_opcode(patcher, code, CALL);
    }
    if (patch->wanted)
        put_operand(patcher, code, patch->target);
}

static void enable_exit(struct patcher *patcher, struct prof_patch *patch)
{
    static const unsigned char opcodes[] = {
        [PROF_PATCH_CALL] = CALL, [PROF_PATCH_RETURN] = JUMP, [PROF_PATCH_SLED] = TEST_AL};
    if (patch->form != PROF_PATCH_ENTRY)
        put_opcode(patcher, patch->code, opcodes[patch->form]);
}

static void enable_entry(struct patcher *patcher, struct prof_patch *patch)
{
    if (patch->form == PROF_PATCH_ENTRY && patch->wanted)
        put_opcode(patcher, patch->code, CALL);
    patch->on = patch->wanted && !patcher->error;
}

static bool is_due(const struct prof_patch *patch)
{
    return patch->wanted != patch->on && (patch->wanted || patch->form == PROF_PATCH_ENTRY);
}

static void run_steps(struct patcher *patcher, struct prof_patch *patches, size_t count)
{
    static void (*const steps[])(struct patcher *, struct prof_patch *) = {
        free_operand, write_operand, enable_exit, enable_entry};
    for (size_t step = 0; step < sizeof steps / sizeof *steps && !patcher->error; step++) {
        for (struct prof_patch *patch = patches; patch < patches + count; patch++)
            if (is_due(patch))
                steps[step](patcher, patch);
        synchronize();
    }
}

int prof_patch_apply(const struct prof_image *image, struct prof_patch *patches, size_t count,
                     const prof_code *targets)
{
    size_t first = 0;
    while (first < count && !is_due(&patches[first]))
        first++;
    if (first == count)
        return 0;

    struct patcher patcher = {image, targets, -1, 0};
    int refusal = protect_code(image, PROT_WRITE);
    if (refusal)
        patcher.memory = PROF_SYSTEM(open, "/proc/self/mem", O_WRONLY | O_CLOEXEC);
    if (refusal && patcher.memory < 0)
        patcher.error = refusal;
    run_steps(&patcher, patches + first, count - first);
    if (patcher.memory >= 0)
        PROF_SYSTEM(close, patcher.memory);
    protect_code(image, 0);
    return patcher.error;
}
