/* What fast.S knows of the trace engine's structures. Their headers assert that it is so. */
#ifndef PROF_TRACE_BUFFERS_LAYOUT_H
#define PROF_TRACE_BUFFERS_LAYOUT_H

/* In memory an event is a word and up to PROF_TRACE_WORD_LIMIT more. The first has the low half of
 * the time below and a head above: id << 10 | further words << 3 | prof_trace_event. A head of 0
 * instead gives the high half of the times that follow. */
#define PROF_HEAD_LENGTH_SHIFT 3
#define PROF_HEAD_ID_SHIFT 10

/* A function's tag is its id << 10 and these flags. With PLAIN it has no other, and is the head of
 * its entry: both ends go to the thread's buffer, without values, and nothing else happens. */
#define PROF_TAG_PLAIN 1
#define PROF_TAG_BUFFERED 2
#define PROF_TAG_INDENTS 4
#define PROF_TAG_TRIGGERS 8
#define PROF_TAG_HELD 16 /* in place of BUFFERED, under minduration */

#define PROF_TRACE_LOCAL_BLOCK 0
#define PROF_TRACE_LOCAL_HOLDER 8
#define PROF_TRACE_LOCAL_STAMP 16

#define PROF_TRACE_BLOCK_CURSOR 0
#define PROF_TRACE_BLOCK_LIMIT 8

#define PROF_TRACE_STATE_GENERATION 0

#endif
