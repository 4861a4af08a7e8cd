#include "read/identity.h"

#include "read/container.h"

static bool read_first_record(struct container *container, struct process *process)
{
    struct chunk chunk;
    struct error ignored;
    if (container->kind != PROF_FILE_PROFILE ||
        container_next(container, &chunk, &ignored) != CHUNK_READ ||
        chunk.type != PROF_CHUNK_PROCESS)
        return false;
    struct cursor record = cursor_record(&chunk.data);
    process->pid = field_number(&record);
    field_number(&record); /* its parent */
    field_bytes(&record);  /* its program */
    field_bytes(&record);  /* its host */
    field_number(&record); /* its rank */
    process->start = field_number(&record);
    process->duration = (int64_t)field_number(&record);
    return !record.failed;
}

bool read_identity(FILE *file, struct process *process)
{
    struct container container;
    struct error ignored;
    bool known = false;
    if (container_open(&container, file, &ignored)) {
        known = read_first_record(&container, process);
        container_close(&container);
    }
    return fseek(file, 0, SEEK_SET) == 0 && known;
}
