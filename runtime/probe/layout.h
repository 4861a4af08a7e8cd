/* What assembly knows of the probes' structures. frame.h and body.h assert that it is so. */
#ifndef PROF_PROBE_LAYOUT_H
#define PROF_PROBE_LAYOUT_H

#define PROF_FRAME_GUARD 0
#define PROF_FRAME_PARENT 8
#define PROF_FRAME_KEY 16
#define PROF_FRAME_CALLS 24
#define PROF_FRAME_CHILDREN 32
#define PROF_FRAME_MASK 40
#define PROF_FRAME_SIBLING 48
#define PROF_FRAME_PROBED 64
#define PROF_FRAME_SPARE 72
#define PROF_FRAME_DATA 80
#define PROF_FRAME_TAG 96
#define PROF_FRAME_INLINED 100
#define PROF_FRAME_TARGET 104
#define PROF_FRAME_ORIGIN 112

#define PROF_BODY_KEY 0
#define PROF_BODY_NEXT 8
#define PROF_BODY_PROBED 16
#define PROF_BODY_TAG 24

/* Applied to a key, gives the offset of its chain in prof_probe_bodies. */
#define PROF_BODY_BUCKET_MASK 0x7fff8

/* Flags that are subtracted from a guard. Any of them fails the simplest test for a return. */
#define PROF_GUARD_OBSERVED 1 /* the observer has heard of its enter */
#define PROF_GUARD_ENTERED 2  /* its PROF_EVENT_ENTER has come */
#define PROF_GUARD_LINKED 4   /* there is more to do at its end than to pop it */
#define PROF_GUARD_FLAGS 7

#endif
