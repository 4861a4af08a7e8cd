/* The chunks of a profile. Each comment lists a record's fields in order; those marked $ are
 * strings. Times are in nanoseconds.
 *
 * Modules, threads, frames and nodes are numbered from 1 and 0 stands for none. A function is two
 * fields: its module, and its index in that module's table. A record refers only to what precedes
 * it in the file. */
#ifndef PROF_ABI_PROFILE_H
#define PROF_ABI_PROFILE_H

#include "abi/container.h"

enum prof_profile_chunk {
    /* One record: pid, parent's pid, $program name, $host, MPI rank + 1, start (since the epoch),
     * duration, prof_ending, signal, snapshot number, prof_recording flags, run, $the directory in
     * which the run began, revision. Each profile of a process supersedes those with a lower
     * revision; a snapshot has 0, and is apart from that. */
    PROF_CHUNK_PROCESS = PROF_CHUNK_FIRST_PROFILE,

    /* One record: prof_clock, prof_engine, rate asked (Hz), user time, system time, threads seen.
     * The two times cover the whole process while it was recording. */
    PROF_CHUNK_CLOCK,

    /* number, $path, $build id (raw bytes), prof_module_flag flags, load bias, lowest address, end
     * address, file size, file modification time, when loaded, when unloaded (both since the start;
     * the last is 0 if it stayed). Size and time identify a file that has no build id. */
    PROF_CHUNK_MODULES,

    /* module, index, $name, $file, line, prof_function_flag flags, owner's index + 1, calls,
     * whether a loop that was under way had yet to add to them. Functions that were never called
     * and that nothing refers to are left out. */
    PROF_CHUNK_FUNCTIONS,

    /* number, kernel's thread id, $name, how many threads it stands for, CPU time. Past a bound,
     * threads that have ended share a record. */
    PROF_CHUNK_THREADS,

    /* number, parent, thread, prof_node_kind, function, calls. Parents come first; a thread's
     * outermost calls have none. Siblings may name the same function, and are then to be added. */
    PROF_CHUNK_NODES,

    /* Only in version 1: thread, node, module, address, current mark (a function; module 0 if
     * none), samples, time. The address is as in the module's file, without the load bias; with no
     * module it is the address in memory. Records with equal keys are to be added. */
    PROF_CHUNK_SAMPLES,

    /* thread, frame, $type (empty if unknown), and then allocations and bytes four times: all, the
     * live ones, those that were live at the peak, and the temporary ones. Records with equal keys
     * are to be added. Version 1 has a node for the frame, and only the first two pairs. */
    PROF_CHUNK_ALLOCATIONS,

    /* prof_loss, amount, $what the user should know, as a phrase. */
    PROF_CHUNK_LOSSES,

    /* number, caller, prof_frame_kind, module, value. A frame stands for the whole stack that ends
     * in it. Callers come first, and an outermost frame has none. Stacks are the machine's, from
     * _start or clone down, without the runtime's own frames. Numbers rise, with gaps. */
    PROF_CHUNK_FRAMES,

    /* thread, frame, samples, time, and the parts of that time that were spent in the kernel,
     * blocked, and waiting for a processor. Records with equal keys are to be added. Time that
     * could not be placed has frame 0, and thread 0 if even that is unknown. */
    PROF_CHUNK_STACKS,

    /* thread, frame, prof_path_kind, function, calls, stand-in frame. Records with equal keys are
     * to be added.
     *
     * A large recursion has too many paths of call sites, so it shares them. With a stand-in, what
     * these calls called in turn is recorded as if they had come from that frame. That is the same
     * path in the source, unless the two frames differ in their inlined functions. */
    PROF_CHUNK_PATHS,

    /* thread, frame, module, address, prof_futex_role, time. The address is that of the word on
     * which threads were blocked, as in the module's file if it lies in one. A waiter's time is
     * part of its time in STACKS. A holder's is the time that others waited meanwhile, so a mutex's
     * holders add up to no more than its waiters. Records with equal keys are to be added. */
    PROF_CHUNK_FUTEXES,

    /* One record: the bytes that a sampled block stands for (0 if every block was recorded), and by
     * how much the program's private memory grew at most while allocations were recorded. */
    PROF_CHUNK_HEAP,

    /* time (since the start), live bytes from then on, the most live bytes since the record before.
     * Times rise. */
    PROF_CHUNK_HEAP_SIZES,

    /* module, caller's index, callee's index + 1, $callee's name, $file, line, calls, whether a
     * loop had yet to add to them: as in struct prof_call_site. Records with equal keys are to be
     * added. */
    PROF_CHUNK_CALL_SITES,
};

/* An address is as in the module's file, without the load bias; with no module it is the address in
 * memory. */
enum prof_frame_kind {
    /* The value is the address of the instruction at which the thread was interrupted. */
    PROF_FRAME_INSTRUCTION = 0,
    /* The value is a return address, so the call lies just before it. */
    PROF_FRAME_RETURN = 1,
    /* The value is a mark's index in its module's table. The closest frame of the kinds above,
     * among its callers, was in that mark or scope; several follow each other from the outermost
     * in. It holds only if the mark's owner is one of the source functions at that frame's address.
     */
    PROF_FRAME_MARK = 2,
    /* An outermost frame that stands for callers which could not be found. */
    PROF_FRAME_TRUNCATED = 3,
    /* The value is the address of a tail call's jump. Only probes see such a frame, since it is no
     * longer on the stack. */
    PROF_FRAME_JUMP = 4,
    /* An outermost frame that stands for callers which a full tree had no room for. */
    PROF_FRAME_OVERFLOW = 5,
};

enum prof_path_kind {
    /* The frame called the function's own body. Code without probes has no function and no calls,
     * and a record only for the sake of its stand-in. */
    PROF_PATH_CALL = 0,
    /* The function started at the frame's address, where it is the innermost one, inlined or not.
     * Such a function has these records for all its calls, and none with calls of the first kind.
     */
    PROF_PATH_START = 1,
    /* The frame is that of a mark, which is the function, and control passed it. */
    PROF_PATH_MARK = 2,
};

enum prof_futex_role { PROF_FUTEX_WAITER = 0, PROF_FUTEX_HOLDER = 1 };

enum prof_ending {
    PROF_ENDING_EXIT = 0,
    PROF_ENDING_SIGNAL = 1,
    PROF_ENDING_EXEC = 2,
    PROF_ENDING_MONITOR = 3,
    PROF_ENDING_SNAPSHOT = 4,
    PROF_ENDING_FLUSH = 5,
};

enum prof_recording {
    PROF_RECORDED_TREE = 1,
    PROF_RECORDED_ALLOCATIONS = 2,
    PROF_RECORDED_RANGE = 4,  /* monitor() limited the addresses, so samples are not all the time */
    PROF_RECORDED_PAUSES = 8, /* recording was off for part of the run */
    PROF_RECORDED_STACKS = 16,  /* time is in STACKS, and not in SAMPLES */
    PROF_RECORDED_PATHS = 32,   /* calls are in PATHS, not NODES, and ALLOCATIONS refer to frames */
    PROF_RECORDED_PEAK = 64,    /* ALLOCATIONS refer to frames, and have all their fields */
    PROF_RECORDED_TRACED = 128, /* PROFTRACE followed calls, and its cost is in the times */
    PROF_RECORDED_CALL_SITES = 1 << 16,
};

enum prof_clock { PROF_CLOCK_CPU = 0, PROF_CLOCK_WALL = 1 };

enum prof_engine {
    PROF_ENGINE_NONE = 0,
    PROF_ENGINE_PERF = 1,  /* the task clock samples user mode, and a timer the kernel */
    PROF_ENGINE_TIMER = 2, /* a timer samples both, at the scheduler's ticks */
    PROF_ENGINE_BOTH = 3,  /* for some threads or periods, the timer alone */
};

enum prof_module_flag {
    PROF_MODULE_PROGRAM = 1,
    PROF_MODULE_INSTRUMENTED = 2,
    PROF_MODULE_VDSO = 4,
};

enum prof_node_kind {
    PROF_NODE_FUNCTION = 0, /* or a mark */
    PROF_NODE_OVERFLOW = 1, /* all that no longer fitted below its parent; it has no function */
};

enum prof_loss {
    PROF_LOSS_OTHER = 0,
    PROF_LOSS_SAMPLES = 1,           /* taken, but there was no memory to keep them */
    PROF_LOSS_UNSAMPLED_THREADS = 2, /* no clock could be started */
    PROF_LOSS_UNSAMPLED_TIME = 3,    /* such as with the sampling signal blocked */
    PROF_LOSS_SHARED_COUNTERS = 4,   /* threads shared counters, so counts may be low */
    PROF_LOSS_TREE = 5,
    PROF_LOSS_ALLOCATIONS = 6,
    PROF_LOSS_PROBES = 7, /* modules whose code could not be patched */
    PROF_LOSS_PACED = 8,  /* time whose samples kept step with the program, and so are biased */
    PROF_LOSS_UNPLACED_WAITS = 9, /* time spent blocked at unknown places */
    PROF_LOSS_SWITCHES = 10,      /* a kind of recording began or ended in mid-run */
};

#endif
