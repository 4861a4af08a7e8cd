/* Tracepoint records in a program, and the chunks of a trace. Each chunk's comment lists a record's
 * fields in order; those marked $ are strings.
 *
 * A file has one part or, if it wraps, several of one size, back to back after the header. Each
 * part starts with PART and CLOCK and defines every id before using it, so that it reads alone. In
 * a file that wraps, a chunk header of zeros ends each part but the last, and END counts the chunks
 * of its own part. */
#ifndef PROF_ABI_TRACE_H
#define PROF_ABI_TRACE_H

#include "abi/container.h"
#include "abi/tables.h"

#include <stdbool.h>

/* What the macro of <proftrace.h> leaves in PROF_TRACEPOINTS_SECTION, once for each copy of the
 * code that the compiler makes. */
struct prof_tracepoint {
    uint32_t id; /* set by the runtime; 0 while nothing wants the tracepoint */
    prof_reference component;
    prof_reference group;
    prof_reference format;
    prof_reference file;
    uint32_t line;
    uint32_t level;
};

enum prof_trace_chunk {
    /* One record: pid, $program, $why it was written, start (nanoseconds since the epoch), ticks at
     * the start, number of the part (from 0, counting on through generations), size of each part in
     * bytes (0 unless the file wraps). */
    PROF_CHUNK_TRACE_PART = PROF_CHUNK_FIRST_TRACE,

    /* One record: ticks, nanoseconds since the start. Ticks run evenly, so the latest is enough. */
    PROF_CHUNK_TRACE_CLOCK,

    /* id, prof_trace_subject, $component, number, $text, $linkage name, $file, line,
     * prof_function_flag flags, $library (its file's name; empty in the program). The text is a
     * function's qualified name, a mark's name or a tracepoint's format. */
    PROF_CHUNK_TRACE_DEFINITIONS,

    /* No records, only numbers: the stream, then events. Streams are numbered from 0, and each has
     * its events in order of time. An event is
     *
     *     id << 4 | has words << 3 | prof_trace_event
     *     ticks since the chunk's previous event, or since 0
     *     if it has words: how many, then each
     *
     * and the first of a chunk is THREAD. Readers skip events of kinds that they do not know. */
    PROF_CHUNK_TRACE_EVENTS,
};

enum prof_trace_subject { PROF_TRACE_FUNCTION = 0, PROF_TRACE_MARK = 1, PROF_TRACE_TRACEPOINT = 2 };

enum prof_trace_event {
    /* Words, if any: the letters of a signature (abi/module.h), then a value for each. Where a word
     * holds text, the first byte is the lowest. */
    PROF_TRACE_ENTER = 1,
    PROF_TRACE_EXIT = 2,
    /* A mark that is no scope, or a tracepoint. Words: see format/printf.h. */
    PROF_TRACE_POINT = 3,
    /* Whose the following events are. Words: see prof_trace_thread_word. */
    PROF_TRACE_THREAD = 4,
    /* Events are missing here. Words: see prof_trace_gap_word. */
    PROF_TRACE_GAP = 5,
    /* A call's stack is switched back to, or away from. They nest as ENTER and EXIT do. */
    PROF_TRACE_SWITCH_IN = 6,
    PROF_TRACE_SWITCH_OUT = 7,
};

static inline bool prof_trace_opens(enum prof_trace_event kind)
{
    return kind == PROF_TRACE_ENTER || kind == PROF_TRACE_SWITCH_IN;
}

static inline bool prof_trace_closes(enum prof_trace_event kind)
{
    return kind == PROF_TRACE_EXIT || kind == PROF_TRACE_SWITCH_OUT;
}

enum prof_trace_thread_word {
    PROF_TRACE_THREAD_ID = 0,     /* the kernel's */
    PROF_TRACE_THREAD_SHARED = 1, /* 1 in the exception buffer */
    PROF_TRACE_THREAD_NAME = 2,   /* two words */
    PROF_TRACE_THREAD_WORDS = 4,
};

enum prof_trace_gap_word {
    PROF_TRACE_GAP_LOST = 0,    /* events that were wanted; 0 if tracing was only suspended */
    PROF_TRACE_GAP_CLOSED = 1,  /* calls that were open and ended; all bits set if unknown */
    PROF_TRACE_GAP_OPENED = 2,  /* calls that began and are still open */
    PROF_TRACE_GAP_OUTLINE = 3, /* a prof_trace_outline */
    PROF_TRACE_GAP_WORDS = 4,
};

/* A Snap starts a stream that has wrapped with an outline: the entries of the calls that were under
 * way at its oldest event. All else that happened between them has been overwritten. */
enum prof_trace_outline { PROF_TRACE_OUTLINE_BEGINS = 1, PROF_TRACE_OUTLINE_ENDS = 2 };

enum {
    PROF_TRACE_KIND_MASK = 7,
    PROF_TRACE_HAS_WORDS = 8,
    PROF_TRACE_ID_SHIFT = 4,
    PROF_TRACE_ID_LIMIT = 1 << 22,
    PROF_TRACE_STREAM_LIMIT = 1 << 20,
    PROF_TRACE_WORD_LIMIT = 127,
    PROF_TRACE_PART_LIMIT = 16, /* in one file */
};

/* The words of one event. */
struct prof_trace_words {
    const uint64_t *next;
    size_t count;
};

#endif
