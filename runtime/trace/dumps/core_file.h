/* Writes an ELF core file of the running process. The runtime does it itself, since the kernel's
 * would need a process to die, and would depend on the core limit and on core_pattern.
 * Async-signal-safe. */
#ifndef PROF_TRACE_DUMPS_CORE_FILE_H
#define PROF_TRACE_DUMPS_CORE_FILE_H

void prof_write_core_file(void);

#endif
