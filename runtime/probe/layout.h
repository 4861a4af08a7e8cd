/* What assembly knows of the probes' structures. frame.h and body.h assert that it is so. */
#ifndef PROF_PROBE_LAYOUT_H
#define PROF_PROBE_LAYOUT_H

#define PROF_FRAME_GUARD 0
#define PROF_FRAME_PARENT 8
#define PROF_FRAME_KEY 16
#define PROF_FRAME_CALLS 24
#define PROF_FRAME_TARGET 32
#define PROF_FRAME_ORIGIN 40
#define PROF_FRAME_SIBLING 48
#define PROF_FRAME_MASK 56
#define PROF_FRAME_LINK 60
#define PROF_FRAME_CHILDREN 64
#define PROF_FRAME_PROBED 72
#define PROF_FRAME_SPARE 80
#define PROF_FRAME_DATA 88
#define PROF_FRAME_TAG 104

#define PROF_GUESS_COUNT 2048

/* Of endbr64, which may come before an entry probe. */
#define PROF_LANDING_SIZE 4

#define PROF_BODY_KEY 0
#define PROF_BODY_NEXT 8
#define PROF_BODY_PROBED 16
#define PROF_BODY_TAG 24

/* Applied to a key, gives the offset of its chain in prof_probe_bodies. */
#define PROF_BODY_BUCKET_MASK 0x7fff8

/* Flags that are subtracted from a guard. Any of them fails the simplest test for a return. */
#define PROF_GUARD_OBSERVED 1 /* the observer has heard of its enter */
#define PROF_GUARD_ENTERED 2  /* its PROF_EVENT_ENTER has come */
#define PROF_GUARD_LINKED 4   /* its `link` says what is special about it */
#define PROF_GUARD_FLAGS 7

/* A chain of tail calls needs no stack, so it must not need frames without end either. Past so many
 * calls, each takes the place of the one before. */
#define PROF_TAIL_CALL_LIMIT 7

#endif
