#include "probe/patch.h"

#include "arch/probe/jumps.h"
#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/membarrier.h>
#include <sys/mman.h>

struct patcher {
    const struct prof_image *image;
    const prof_code *targets;
    long memory; /* a descriptor of /proc/self/mem, or negative if the code is writable */
    int error;
};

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

/* A direct call may skip the instruction on which the relay's jump has to land. */
static uintptr_t destination_of(struct patcher *patcher, const struct prof_patch *patch)
{
    prof_code target = patcher->targets[patch->target];
    uintptr_t destination =
        (uintptr_t)prof_after_preamble((const unsigned char *)(uintptr_t)target);
    if (prof_patch_reaches(patch->code, patch->form, destination))
        return destination;
    struct prof_module *module = patcher->image->module;
    module->relay_targets[patch->target] = target;
    destination = (uintptr_t)module->relays + (uintptr_t)patch->target * PROF_RELAY_SIZE;
    if (!prof_patch_reaches(patch->code, patch->form, destination))
        patcher->error = -ERANGE;
    return destination;
}

static void take_step(struct patcher *patcher, struct prof_patch *patch, unsigned step)
{
    uintptr_t destination = patch->wanted ? destination_of(patcher, patch) : 0;
    struct prof_edit edit = prof_patch_edit(patch->code, patch->form, destination, step);
    if (edit.size)
        put(patcher, patch->code + edit.offset, edit.bytes, edit.size);
    if (step == PROF_PATCH_STEP_COUNT - 1)
        patch->on = patch->wanted && !patcher->error;
}

static bool is_due(const struct prof_patch *patch)
{
    return patch->wanted != patch->on && (patch->wanted || patch->form == PROF_PATCH_ENTRY);
}

static void run_steps(struct patcher *patcher, struct prof_patch *patches, size_t count)
{
    for (unsigned step = 0; step < PROF_PATCH_STEP_COUNT && !patcher->error; step++) {
        for (struct prof_patch *patch = patches; patch < patches + count; patch++)
            if (is_due(patch))
                take_step(patcher, patch, step);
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
