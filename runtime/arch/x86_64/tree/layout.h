/* What assembly knows of the tree's structures. tree/node.h and tree/shadow.h assert that it is so.
 */
#ifndef PROF_ARCH_TREE_LAYOUT_H
#define PROF_ARCH_TREE_LAYOUT_H

#define PROF_NODE_DIRECT_SITE 0
#define PROF_NODE_SITE 8
#define PROF_NODE_PLAIN_ENTRY 16
#define PROF_NODE_CALLER_SHADOW 24
#define PROF_NODE_PARENT 32
#define PROF_NODE_SHADOW 40
#define PROF_NODE_CALLS 48
#define PROF_NODE_STAND_IN 56
#define PROF_NODE_OPEN_ENTRY 64
#define PROF_NODE_CONDITION 72
#define PROF_NODE_NEXT 80
#define PROF_NODE_DEAD_END 88

#define PROF_SHADOW_STATE 0
#define PROF_SHADOW_NODE 8
#define PROF_SHADOW_ORIGIN 16
#define PROF_SHADOW_TARGET 24
#define PROF_SHADOW_SLOT 32

#define PROF_GUESS_COUNT 4096
#define PROF_NODE_BUCKET_COUNT 0x20000

#endif
