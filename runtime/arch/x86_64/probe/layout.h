/* What assembly knows of the probes' structures. probe/activation.h and probe/body.h assert that it
 * is so. */
#ifndef PROF_ARCH_PROBE_LAYOUT_H
#define PROF_ARCH_PROBE_LAYOUT_H

#define PROF_ACTIVATION_STATE 0
#define PROF_ACTIVATION_PARENT 8
#define PROF_ACTIVATION_SPARE 16
#define PROF_ACTIVATION_PROBED 24
#define PROF_ACTIVATION_TAG 32

#define PROF_BODY_KEY 0
#define PROF_BODY_NEXT 8
#define PROF_BODY_PROBED 16
#define PROF_BODY_TAG 24

/* Applied to a key, gives the offset of its chain in prof_probe_bodies. */
#define PROF_BODY_BUCKET_MASK 0x7fff8

/* Flags that are subtracted from a state. Any of them fails the simplest test for a return. */
#define PROF_STATE_OBSERVED 1 /* the observer has heard of its enter */
#define PROF_STATE_ENTERED 2  /* its PROF_EVENT_ENTER has come */
#define PROF_STATE_LINKED 4   /* its `link` says what is special about it */
#define PROF_STATE_FLAGS 7

#endif
