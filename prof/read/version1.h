/* Profiles of version 1 have no stacks: a sample is one address, and the tree is one of probed
 * machine functions. */
#ifndef PROF_READ_VERSION1_H
#define PROF_READ_VERSION1_H

#include "read/reading.h"

record_reader read_node, read_sample, read_allocation_at_node;

#endif
