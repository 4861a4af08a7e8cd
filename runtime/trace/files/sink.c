#include "trace/files/sink.h"

#include "arch/system.h"
#include "base/message.h"
#include "base/write.h"
#include "core/process.h"
#include "format/line.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { USUAL_PART_SIZE = 4 << 10, LEAST_PART_COUNT = 2 };

/* Returns whether the name holds the process's id. */
static bool expand_name(char *path, const struct prof_trace_output *output, struct prof_date date,
                        uint64_t part)
{
    static const char generations[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    bool has_pid = false;
    size_t used = 0;
    for (const char *name = output->path; *name && used < PROF_PATH_SIZE; name++) {
        char *end = path + used;
        size_t room = PROF_PATH_SIZE - used;
        if (*name == '#' && output->generations) {
            used += prof_format(end, room, "%c", generations[part % output->generations]);
        } else if (*name != '%' || !name[1] || !prof_among(name[1], "pdt%#")) {
            used += prof_format(end, room, "%c", *name);
        } else if (*++name == 'p') {
            used += prof_format(end, room, "%d", prof_process.id);
            has_pid = true;
        } else if (*name == 'd' || *name == 't') {
            used += prof_format(end, room, "%0*u", *name == 'd' ? 8 : 6,
                                *name == 'd' ? date.day : date.time);
        } else {
            used += prof_format(end, room, "%c", *name);
        }
    }
    return has_pid;
}

static void name_file(struct prof_sink *sink)
{
    bool has_pid = expand_name(sink->path, sink->output, sink->date, sink->encoder.part);
    size_t used = prof_length(sink->path);
    if (sink->adds_pid && !has_pid)
        prof_format(sink->path + used, PROF_PATH_SIZE - used, ".%d", prof_process.id);
}

static bool is_regular(const struct prof_sink *sink)
{
    return S_ISREG(sink->identity.st_mode);
}

static bool is_own_descriptor(const struct prof_sink *sink)
{
    struct stat status;
    return sink->descriptor >= 0 && PROF_SYSTEM(fstat, sink->descriptor, &status) == 0 &&
           status.st_dev == sink->identity.st_dev && status.st_ino == sink->identity.st_ino;
}

void prof_sink_release(struct prof_sink *sink)
{
    if (is_own_descriptor(sink))
        PROF_SYSTEM(close, sink->descriptor);
    sink->descriptor = -1;
}

/* The lock keeps a traced program that starts another from having its file emptied. */
static long open_locked(struct prof_sink *sink, int flags)
{
    long descriptor = PROF_SYSTEM(openat, AT_FDCWD, sink->path,
                                  O_WRONLY | O_CLOEXEC | O_NOCTTY | flags, PROF_FILE_MODE);
    if (descriptor < 0)
        return descriptor;
    sink->descriptor = (int)descriptor;
    if (!sink->created)
        PROF_SYSTEM(fstat, descriptor, &sink->identity);
    if (!is_regular(sink) || PROF_SYSTEM(flock, descriptor, LOCK_EX | LOCK_NB) != -EWOULDBLOCK)
        return 0;
    prof_sink_release(sink);
    return -EBUSY;
}

static long create(struct prof_sink *sink)
{
    name_file(sink);
    long result = open_locked(sink, O_CREAT);
    if (result == -EBUSY && !sink->adds_pid) {
        sink->adds_pid = true;
        name_file(sink);
        result = open_locked(sink, O_CREAT);
    }
    if (result == 0 && is_regular(sink))
        result = PROF_SYSTEM(ftruncate, sink->descriptor, 0);
    sink->created = result == 0;
    if (!sink->created)
        prof_sink_release(sink);
    return result;
}

/* Where the kernel gave the writer no descriptors of its own, the program may have closed this. */
static long open_file(struct prof_sink *sink)
{
    if (!sink->created)
        return create(sink);
    if (is_own_descriptor(sink))
        return 0;
    long result = open_locked(sink, O_NONBLOCK);
    if (result < 0 || is_own_descriptor(sink))
        return result < 0 ? result : PROF_SYSTEM(fcntl, sink->descriptor, F_SETFL, 0);
    PROF_SYSTEM(close, sink->descriptor);
    sink->descriptor = -1;
    return -ESTALE;
}

static bool write_bytes(struct prof_encoder *encoder, const unsigned char *bytes, size_t size,
                        size_t trailing)
{
    struct prof_sink *sink = (struct prof_sink *)encoder;
    long result = open_file(sink);
    bool seeks = result == 0 && is_regular(sink);
    if (seeks)
        result = PROF_SYSTEM(lseek, sink->descriptor, sink->offset, SEEK_SET);
    if (result >= 0)
        result = prof_write_all(sink->descriptor, bytes, size + (seeks ? trailing : 0));
    if (result == 0) {
        sink->offset += size;
        return true;
    }
    if (seeks && !encoder->wraps)
        PROF_SYSTEM(ftruncate, sink->descriptor, sink->offset);
    if (!sink->error)
        sink->error = (int)result;
    return false;
}

static void next_part(struct prof_encoder *encoder)
{
    struct prof_sink *sink = (struct prof_sink *)encoder;
    if (encoder->wraps) {
        uint64_t slot = (encoder->part + 1) % sink->part_count;
        sink->offset = sizeof(struct prof_file_header) + slot * encoder->part_size;
        return;
    }
    prof_sink_release(sink);
    sink->created = false;
    sink->offset = 0;
}

bool prof_sink_open(struct prof_sink *sink, const struct prof_trace_output *output)
{
    prof_zero(sink, sizeof *sink);
    sink->descriptor = -1;
    sink->date = prof_date_now();
    sink->adds_pid = prof_process.forked;
    struct prof_encoder *encoder = &sink->encoder;
    encoder->write = write_bytes;
    encoder->next_part = next_part;
    encoder->reason = "output";
    encoder->wraps = output->size && !output->generations;
    encoder->part_size = output->size ? output->size - sizeof(struct prof_file_header) : 0;
    if (encoder->wraps) {
        uint64_t count = output->size / USUAL_PART_SIZE;
        count = count < LEAST_PART_COUNT ? LEAST_PART_COUNT : count;
        sink->part_count = count > PROF_TRACE_PART_LIMIT ? PROF_TRACE_PART_LIMIT : (uint32_t)count;
        encoder->part_size /= sink->part_count;
    }
    if (!prof_encoder_open(encoder))
        return false;
    sink->output = output;
    return true;
}

void prof_sink_close(struct prof_sink *sink)
{
    if (sink->created || !prof_process.forked)
        prof_encoder_seal(&sink->encoder, true);
    if (sink->error)
        prof_message("cannot write %s: %s; %lu trace events were lost", sink->path,
                     prof_error_text(sink->error), sink->encoder.lost);
    else if (sink->encoder.lost)
        prof_message("%lu trace events were lost, as the size of %s has no room for their names",
                     sink->encoder.lost, sink->path);
    prof_sink_release(sink);
    prof_encoder_close(&sink->encoder);
    sink->output = NULL;
}

int prof_sink_check(const struct prof_trace_output *output)
{
    char path[PROF_PATH_SIZE];
    expand_name(path, output, prof_date_now(), 0);
    struct stat status;
    if (PROF_SYSTEM(stat, path, &status) != 0)
        path[prof_base_name(path) - path] = '\0';
    else if (S_ISDIR(status.st_mode))
        return -EISDIR;
    else if (output->size && !S_ISREG(status.st_mode))
        return -ESPIPE;
    return (int)PROF_SYSTEM(access, path, W_OK);
}
