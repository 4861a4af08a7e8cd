# For C code that probes call, since they save only the general registers.
set(prof_general_registers_only -mgeneral-regs-only)
