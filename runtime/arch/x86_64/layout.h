/* Offsets in struct prof_module, for assembly. arch/processor.c checks them. */
#ifndef PROF_ARCH_LAYOUT_H
#define PROF_ARCH_LAYOUT_H

#define PROF_MODULE_COUNTER_SLOT 0
#define PROF_MODULE_IDLE_SLOT 0x38

#endif
